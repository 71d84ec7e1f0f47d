"""Asking what the bot can do."""

from function_calls.normalize import Utterance
from function_calls.rules import Rules
from function_calls.spec import FunctionCall, call
from services.switches import TITLES

rules = Rules()

_TOPIC = "|".join(
    [*TITLES, "提醒|闹钟|定时推送|推送|聊天|管理员?|群管理|群设置|称呼|时区|免打扰|欢迎语|人设|请假|补卡"]
)


@rules.add
def unreadable(u: Utterance) -> FunctionCall | None:
    kind = u.message.kind
    return (
        call("help", unreadable=kind) if kind != "text" and not u.message.attachment and not u.text else None
    )


@rules.add
def overview(u: Utterance) -> FunctionCall | None:
    if u.message.attachment:
        return None
    asked = u.match(
        r"|\?+|/?help|帮助|菜单|功能(?:列表|介绍)?|使用(?:说明|帮助)|(?:你|这个)?[要该]?(?:怎么|如何|咋)使?用你?\??"
        r"|(?:你?都?(?:能|会|可以)(?:帮我)?[做干][些点]?(?:什么|啥|嘛)(?:事情?)?|你都?会些?(?:什么|啥))呢?\??"
        r"|你?都?有(?:什么|啥|哪些)(?:功能|本事)\??"
    )
    return (
        call("help") if asked or u.folded.rstrip("?").endswith(("你可以做什么", "你能帮我做什么")) else None
    )


@rules.add
def topic(u: Utterance) -> FunctionCall | None:
    match = (
        u.match(r"(?:/?help|帮助)[ :]+(?P<topic>\S{1,12})")
        or u.match(rf"(?:帮助|怎么用|如何使用)(?P<topic>{_TOPIC})(?:功能)?\??")
        or u.match(rf"(?P<topic>{_TOPIC})(?:功能)?的?(?:帮助|用法|怎么用|咋用)\??")
        or u.match(rf"(?:怎么|如何|咋)(?:设置?|定|取消|修改|写)?(?P<topic>{_TOPIC})\??")
    )
    return call("help", topic=u.said(match, "topic")) if match else None

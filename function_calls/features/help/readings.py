"""Asking what the bot can do."""

import re

from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_TOPICS = "推送|管理员?|群管理|称呼|时区|免打扰|欢迎语|人设|请假|补卡|出差|外勤|上班时间|城市"
"""Those that are not a feature's name."""
_DO = "(?:使?用|设置?|操作|取消|修改|开启?|关闭?|[定写弄搞打查看补请交])"


@rules.add
def unreadable(u: Utterance) -> FunctionCall | None:
    kind = u.message.kind
    is_readable = kind == "text" or u.text or (kind == "file" and u.message.attachment)
    return None if is_readable else call("help", unreadable=kind)


@rules.add
def menu(u: Utterance) -> FunctionCall | None:
    is_a_file = u.message.kind == "file" and u.message.attachment
    return call("help") if not is_a_file and u.match(r"|\?+|/?help|帮助|菜单|功能(?:列表)?") else None


@rules.hears("help")
def overview(u: Utterance, heard: Heard) -> FunctionCall:
    return call("help")


@rules.add
def topic(u: Utterance) -> FunctionCall | None:
    if not re.search("help|帮助|用法|怎么|如何|咋", u.folded):
        return None
    topics = "|".join([*map(re.escape, u.catalog.titles), _TOPICS])
    match = (
        u.match(rf"(?:/?help|帮助)[ :]+(?P<topic>\S{{1,12}}|{topics})")
        or u.match(rf"(?:帮助|怎么用|如何使用)(?P<topic>{topics})(?:功能)?\??")
        or u.match(rf"(?P<topic>{topics})(?:功能)?的?(?:帮助|用法|[要该]?(?:怎么|咋|如何){_DO})\??")
        or u.match(rf"(?:怎么|如何|咋){_DO}?(?P<topic>{topics})\??")
    )
    if match is None:
        return None
    feature = u.catalog.titles.get(match["topic"])
    return (
        call(feature.help_by) if feature and feature.help_by else call("help", topic=u.said(match, "topic"))
    )

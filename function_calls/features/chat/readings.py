"""Commands about the conversation with the model."""

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import wants_reminding

rules = Rules()


@rules.add
def control(u: Utterance) -> FunctionCall | None:
    if u.match(r"(?:清空|清除|重置|忘掉|清理)(?:一下)?(?:我的)?(?:上下文|对话|记忆|会话)|新对话"):
        return call("chat_clear")
    if u.match(r"(?:查看|看看)?(?:今天的?)?(?:(?:模型|token ?)用量|当前模型|模型列表)"):
        return call("chat_usage")
    if u.match(r"(?:恢复默认|清除|清空|重置|取消|删除)人设"):
        return call("chat_persona")
    if match := u.match(
        r"(?s)(?:(?:设置|设定|修改)人设(?:为|成)?|人设(?:设为|改为|改成|:))[ :]*(?P<persona>.+)"
    ):
        return call("chat_persona", persona=u.said(match, "persona"))
    match = u.match(r"(?:切换|更换|使用|换)模型[到为成 :]*(?P<name>\S+)")
    return call("chat_model", name=u.said(match, "name")) if match and not wants_reminding(u) else None

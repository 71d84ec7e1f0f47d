"""Asking for one's own data to be deleted."""

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_WISH = "(?:我要|我想|我希望|请你?|帮我|申请){0,2}"
_ALL = "(?:(?:所有|全部|一切)的?)?"
_DATA = (
    rf"{_ALL}(?:(?:关于|有关)?我(?:自己|本人)?的?{_ALL}(?:个人|隐私)?|个人){_ALL}(?:记录和)?(?:数据|信息|资料)"
    "|(?:关于|有关)我的(?:一切|所有内容)"
)
_ERASE = "(?:全部|彻底|永久|全|都){0,2}(?:删除|删掉|删了|删光|清除|清空|清掉|抹掉|抹除|销毁|忘掉|忘记)"


@rules.add
def erase(u: Utterance) -> FunctionCall | None:
    asked = u.match(
        rf"{_WISH}(?:{_ERASE}(?:一下|掉)?(?:{_DATA})|[把将]?(?:{_DATA}){_ERASE}(?:掉|一下)?了?"
        "|(?:彻底)?(?:忘掉我|忘记我|忘了我)|把我(?:彻底)?忘[掉了]|注销(?:我的)?(?:账号|帐号|账户))"
    )
    return call("privacy_erase") if asked and not u.asks else None

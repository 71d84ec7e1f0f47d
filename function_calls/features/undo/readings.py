"""撤销 by itself. With an object, as in 撤销打卡, it belongs to that object's feature."""

from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person
from platforms.messages import Message
from services.hub import Services
from services.topics import FOLLOW_UP_WINDOW

rules = Rules()

_HINT = lazy_pattern("撤|[删刪]错|改回")
_SLIP = "(?:(?:不对|算了|[打记写说设导删改弄搞]?错了)[, ]*){0,2}"
_UNDO = "撤[销消回](?:一下|掉|了)?"
_STEP = "(?:刚[才刚]的?(?:那一?[个条步次])?|上一[个条步次]的?)?(?:操作|修改|改动|删除)?"


def _has_just_written(services: Services, message: Message) -> bool:
    """Few messages hold the hint, so the database is seldom asked."""
    if not _HINT.search(message.text):
        return False
    recent = services.inbox.latest(message.chat, message.sender, message.at - FOLLOW_UP_WINDOW)
    return any("inverse" in entry or "undone" in entry for row in recent for entry in row.calls)


@rules.overheard(_has_just_written)
def command(u: Utterance) -> FunctionCall | None:
    said = u.match(
        rf"{_SLIP}(?:帮我)?(?:{_UNDO}{_STEP}|把?{_STEP}{_UNDO}|改回[去来])|删错了(?:[, ]?恢复(?:一下)?)?|导错了"
    )
    if not u.message.to_bot and u.match(".*撤.了"):  # 撤回了 tells the group what has happened.
        return None
    return call("undo") if said and not u.asks and not is_for_a_person(u) else None


@rules.hears("undo")
def loosely(u: Utterance, heard: Heard) -> Reading:
    return Reading([call("undo")], lambda: "撤销上一步", is_grounded=bool(u.topics))

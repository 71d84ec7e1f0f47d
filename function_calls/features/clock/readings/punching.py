"""A punch, and its undoing."""

import re

from chinese.patterns import lazy_pattern
from function_calls.features.clock.handlers.common import CLOCK_TOPIC
from function_calls.features.clock.readings.words import if_said, words_of
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Cue, Utterance
from platforms.messages import Message
from services.hub import Services

_LOOKING_BACK = Cue(
    "clock",
    r"(?s)\A(?!.*(?:提醒|闹[钟铃]|[叫喊催]|别忘|记得|请假|出差))"
    r".*(?:[打补][了过个没]?卡|[上下]班卡|签到|[考出]勤|工时|迟到|早退|缺卡)",
    "past",
)

rules = Rules([_LOOKING_BACK])

_DONE = "[了啦咯喽啰嘞]"
_ME = "那?(?:我人?|俺|本人)?(?:现在|今天|今日)?我?(?:已经?|刚|终于|先|要|来|想|也|这就|准备|开始)*"
_PLACE = "(?:公司|单位|办公室|工位|店里?|门店|工地|厂里|岗位?)"
_CARD = "打(?:一?[个下]|一次)?"
# 刷卡 is also how one pays, and 大卡 is a calorie, so they count only beside 上班 or 下班.
_PUNCH = rf"{_CARD} ?[卡咔咖]|打打卡|把?卡打一?下|把卡打[上了]|(?<=班) ?[刷大]卡|daka|punch|check ?in"
_IN = (
    rf"{_CARD}上班的?卡|把?上班卡(?:打(?!卡))?|上班|签一?[个下]?到|(?<!早)报个?到|记个上班|到岗|上岗|[开上]工|(?<=开始)工作"
    rf"|到达?{_PLACE}|来{_PLACE}?上班|来{_PLACE}|(?:早上|上午|早)(?=打)|clock ?in"
)
_OUT = rf"{_CARD}下班的?卡|把?下班卡(?:打(?!卡))?|下班|签一?[个下]?退|收工|[下放]工|clock ?out|check ?out"
_ARRIVED = rf"到{_DONE}|(?<=[已刚])到|(?<=已经)到"
_GREETING = (
    "(?:大家|各位)?(?:早上好|早安|早|辛苦|拜拜|再见|明天见)(?:大家|各位)?|(?:大家|各位)好|(?:大家|各位)$"
)
_LEAVING = (
    rf"[走撤溜来]{_DONE}|走人|回家(?:吃饭)?|加班结束|加完班|加班到现在|[忙干]完|开完会|就到这[里儿]?|不早了"
)
_ASIDE = (
    rf"{_GREETING}|{_LEAVING}|不好意思|记录?一?下|[帮给替]我|麻烦|那个|就是|好了|ok|(?<=卡)先|[在居]家办公"
)
_FREE = "(?:(?![打签不别没吗么明昨点])[一-鿿]|有点)"
# A clause of its own about the way to work. 跑完了，打卡 is another kind of check-in.
_EXCUSE = rf"(?<![^ ,。!]){_FREE}{{0,5}}(?:堵|(?:地铁|公交)(?:晚点)?|电梯|下雨|[来起]晚|差点|加油|第一个到){_FREE}{{0,5}}(?![^ ,。!])"
_PART = lazy_pattern(
    rf"(?:(?P<excuse>{_EXCUSE})|{_ME}(?:(?P<in>{_IN})|(?P<arrived>{_ARRIVED})|(?P<out>{_OUT})|(?P<bare>{_PUNCH})|{_ASIDE}))"
    rf"(?:一下)?{_DONE}?[啊呀哈哦]?[\s,.。!~、:]*"
)
_PLAINLY = rf"我?(?:[上下]班 ?)?(?:打个?卡|签到|签退)(?: ?[上下]班)?{_DONE}?|打个?[上下]班卡"


def _hears_punches(services: Services, message: Message) -> bool:
    return services.attendance.policy(message.chat).overhears


@rules.overheard(_hears_punches)
def punch(u: Utterance) -> FunctionCall | None:
    """The request must be made of nothing but words for coming, going and punching."""
    if u.mentions or u.end - u.start > 30 or not (u.message.to_bot or u.match(_PLAINLY)):
        return None
    request, tail = u.folded[u.start : u.end], u.folded[u.end :]
    if "?" in tail[:2] or (tail.startswith("吧") and re.search(f"{_DONE}$", request)):  # 打卡了吧
        return None
    said, position = set(), u.start
    while position < u.end:
        if not (part := _PART.match(u.folded, position, u.end)):
            return None
        said.add(part.lastgroup)
        position = part.end()
    # Unless a punch is named, 想下班了 is a wish, 下班吧 a suggestion and 今天上班 the calendar.
    if not re.search("[打签卡]", request) and (
        "excuse" in said
        or tail.startswith("吧")
        or re.search("要|想|准备|(?:今[天日]|也)我?[上下]班$", request)
    ):
        return None
    if u.match(rf"(?:已经|刚)?到{_DONE}?"):  # It may be about a parcel.
        return None
    if u.match(r".*(?:已经?|刚刚?)(?:[上下]班)?[打签].*"):  # It tells of a punch, and asks for none.
        return None
    kinds = {"in" if name == "arrived" else name for name in said} & {"in", "out"}
    if len(kinds) == 1:
        return call("clock_record", kind=kinds.pop())
    return call("clock_record") if "bare" in said and not kinds else None


_UNDO = "(?:撤销|撤回|撤了|取消|删除|删掉|删了|去掉|作废)(?:一下|掉|了)?"
_THAT = "(?:我|的|刚才|刚|上一?[次条个]|最[后近]一?[次条个]|[这那]一?[次条个]|一下)*"
_NOT_YET = "(?:[, ]?我?还没[走到来下上]班?呢?)"
_A_PUNCH = "(?:[上下]班的?打?卡|打的?卡|补的?卡|签到|签退|(?<=[的个])卡)(?:记录)?"
_SLIP = f"(?:{_THAT}(?:打错卡?|卡打错|点错|手滑)了)"
_MISPUNCHED = f"(?:打错卡了|(?:卡|{_A_PUNCH})打?[错早]了|不小心打了(?:[上下]班)?卡)"


@rules.add
def undo(u: Utterance) -> FunctionCall | None:
    words = words_of(u)
    if words is None or len(words.who) > 1:
        return None
    times = [time for time in words.times if time.text not in ("刚才", "刚刚")]
    asked = words.match(
        rf"{_SLIP}?(?:帮我)?(?:{_UNDO}{_THAT}{_A_PUNCH}|把?{_THAT}{_A_PUNCH}(?:[帮给]我)?(?:{_UNDO}|不算))"
        rf"|{_THAT}(?:打错卡|卡打错|打卡打?错)了|{_THAT}{_MISPUNCHED}(?:[帮给]我)?{_UNDO}"
    )
    if not asked or len(times) > 1:
        return None
    return call("clock_undo", **if_said("date", times), **words.whose, **words.kind)


@rules.add
def take_back(u: Utterance) -> FunctionCall | None:
    """Straight after a confirmation, 打错了 and 取消 need no object."""
    topic = u.latest_topic(CLOCK_TOPIC)
    is_fresh = topic and topic.data and u.now <= topic.open_until
    return call("undo") if is_fresh and u.match(rf"(?:打错了[, ]?)?{_UNDO}|打错了{_NOT_YET}?") else None

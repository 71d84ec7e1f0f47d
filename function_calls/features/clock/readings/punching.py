"""A punch, and its undoing."""

import re
from datetime import timedelta

from chinese import Instant, TimeExpression, parse_time
from function_calls.features.clock.handlers.common import CLOCK_TOPIC
from function_calls.features.clock.readings.words import (
    TODAY,
    if_said,
    is_about,
    kind_named,
    members,
    others,
    said_times,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, TIME, Cue, Utterance
from function_calls.understanding.words import clause_at
from platforms.messages import Message
from services.attendance.wording import KINDS
from services.hub import Services

_LOOKING_BACK = Cue(
    "clock",
    r"(?s)\A(?!.*(?:提醒|闹[钟铃]|[叫喊催]|别忘|记得|请假|出差))"
    r".*(?:[打补][了过个没]?卡|[上下]班卡|签[到退]|[考出]勤|工时|迟到|早退|缺卡)",
    "past",
)

rules = Rules([_LOOKING_BACK])

_A_MOMENT = timedelta(minutes=2)
_DONE = "[了啦咯喽]"
_PUNCHING = (
    "[卡咔咖签班岗]|[开上收下放]工|到.{0,3}(?:公司|单位|办公室|工[位地]|店|厂)|报个?到|考勤|daka|c(?:lo|he)ck"
)
_ASKS = "(?<![好没十])几(?![乎分])|多少|[谁哪]"
_GOING = "走(?![得路错着到])|[撤溜闪颠]|跑路|回[家去]|[收下放]工|打烊|[锁关][门店]|离[开岗]|[交完]班|下夜班|[忙干]完|到[这此]|out"
_COMING = "(?<![干忙做熬直])到(?![点家时])|进|开门|就位|接.{0,4}班|来(?:了|公司|店)|[开上返]工|[上在]岗|[早上][上午]打| in"


def _hears_punches(services: Services, message: Message) -> bool:
    return services.attendance.policy(message.chat).overhears


@rules.overheard(_hears_punches)
def plain_punch(u: Utterance) -> FunctionCall | None:
    """Without a mention of the bot, only a named punch counts."""
    named = u.match(
        f"我?(?:今[天日])?(?:[上下]班 ?)?(?:打个?卡|签到|签退)(?: ?[上下]班)?{_DONE}?|打个?[上下]班卡"
    )
    plain = named or (u.message.to_bot and u.match(f"我到{_DONE}|(?:[上下]班|收工){_DONE}?"))
    if not plain or re.match(r".?\?" if named and "了" not in named[0] else r".?\?|吧", u.folded[u.end :]):
        return None
    return call("clock_record", **_kind(u))


@rules.hears("clock.punch")
def punch(u: Utterance, heard: Heard) -> Reading | None:
    said = [time for time in said_times(u) if _dates_the_punch(u, time)]
    times = [t.text for t in said if not u.folded.startswith("见", t.span[1]) and not _is_just_now(u, t)]
    is_now = all(TODAY.fullmatch(time) and not re.search("[点:]", time) for time in times)
    if (
        not is_about(u, _PUNCHING, heard)
        or not is_now
        or (u.asks and not re.search("[帮给]我(?![看查])[^,]*(?:嘛|,.*呢)$", u.folded))
        or re.search("[请休销].{0,4}假|补(?:[上个一打签卡下]|$)", u.folded)
    ):
        return None
    is_a_question = re.search(_ASKS, u.folded) and not re.search(_PUNCHING, u.folded)
    if is_a_question or others(u, f"{_PUNCHING}|{_GOING}|{_COMING}"):
        return None
    kind = _kind(u)
    # Where no hours are kept and nobody has punched in, that work is over may be small talk.
    is_remark = kind.get("kind") == "out" and not re.search("[卡签记]|out", u.folded)
    return Reading(
        [call("clock_record", **kind)],
        lambda: f"打{''.join(word for key, word in KINDS.items() if key in kind.values())}卡",
        is_guess=is_remark and not (u.topic(CLOCK_TOPIC) or u.keeps("clock")),
    )


def _dates_the_punch(u: Utterance, time: TimeExpression) -> bool:
    """In another clause, 昨晚没睡好 and 明天再战 are asides. An hour that has passed may be that of the punch."""
    clause = clause_at(u, time.span[0])
    is_alone = not re.sub(f"{TIME}|[的是了 ]", "", clause)
    return is_alone or bool(re.search(f"{_PUNCHING}|[到来走]的|就[到来走]|[到来走]了|[忘漏]", clause))


def _is_just_now(u: Utterance, time: TimeExpression) -> bool:
    """十点准时到, said at ten, is a punch like any other."""
    said = parse_time(time.text, u.now + _A_MOMENT, "past", workdays=u.workdays)
    return isinstance(said, Instant) and said.hour_said and abs(said.at - u.now) <= _A_MOMENT


def _kind(u: Utterance) -> dict[str, str]:
    """Of several clauses, the last that tells counts: 送走孩子，刚到店."""
    implied = (
        "out" if re.search(_GOING, clause) else "in"
        for clause in reversed(re.split("[,。;!]", u.folded))
        if re.search(f"{_GOING}|{_COMING}", clause)
    )
    return kind_named(u) or if_said("kind", implied)


@rules.add
def plain_take_back(u: Utterance) -> Reading | None:
    return _undoing(u) if u.match(f"撤销(?:{MENTION} ?)?(?:{TIME})?的?(?:[上下]班)?[打补]?卡") else None


@rules.hears("clock.take_back")
def take_back(u: Utterance, heard: Heard) -> Reading | None:
    return _undoing(u, heard)


def _undoing(u: Utterance, heard: Heard | None = None) -> Reading | None:
    if (
        not is_about(u, "[卡签]", heard if u.topic(CLOCK_TOPIC) else None)
        or len(who := members(u)) > 1
        or len(times := said_times(u)) > 1
    ):
        return None
    undo = call("clock_undo", **if_said("date", times), **if_said("who", who), **kind_named(u))
    return Reading([undo], lambda: "撤销打卡", is_grounded=bool(u.latest_topic(CLOCK_TOPIC)))


@rules.add
def take_back_the_last(u: Utterance) -> FunctionCall | None:
    """Straight after a confirmation, 打错了 and 取消 need no object."""
    topic = u.latest_topic(CLOCK_TOPIC)
    is_fresh = topic and topic.data and u.now <= topic.open_until
    said = r"(?:打错了[, ]?)?(?:取消|删[除掉了]|撤了|去掉|作废)(?:一下|掉|了)?|打错了(?:[, ]?我?还没[走到来下上]班?呢?)?"
    return call("undo") if is_fresh and u.match(said) else None

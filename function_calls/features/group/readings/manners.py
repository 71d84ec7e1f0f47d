"""Quiet hours, the welcome, and opting out of teasing."""

import re

from function_calls.features.group.readings.words import BECOMES, HERE, OFF, ON, SET
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.wall_clock import LOOSE_CLOCK, WallClock, read_clock

rules = Rules()

_QUIET = "(?:夜间)?(?:(?:免打扰|勿扰)(?:时间段?|时段|模式|功能)?|(?:安静|静默|静音)(?:时间段?|时段))"
_WELCOME = "(?:(?:入群|进群|新人|新成员|群)?欢迎(?:语|词|消息)|(?:入群|进群|新人)欢迎)(?:功能)?"
_TEASE = "(?:骂|吐槽|怼|损|调侃)"
_SPAN = rf"(?:每天|每晚)?从?(?P<start>{LOOSE_CLOCK})(?:以后)? ?(?:到|至|-+|~|—+|–) ?(?P<end>{LOOSE_CLOCK})"


@rules.add
def quiet(u: Utterance) -> FunctionCall | None:
    if not re.search("扰|静", u.folded):
        return None
    if u.match(rf"{HERE}(?:{OFF}|取消){HERE}{_QUIET}|把?{HERE}{_QUIET}(?:{OFF}|取消)了?"):
        return call("quiet_hours_set", off=True)
    if u.match(rf"{HERE}{ON}{HERE}{_QUIET}"):
        return call("quiet_hours_set")
    if u.match(rf"恢复默认的?{_QUIET}"):
        return call("quiet_hours_set", start="23:00", end="07:00")
    if u.match(rf"{SET}{HERE}{_QUIET}"):
        return call("help", topic="免打扰")
    match = (
        u.match(rf"(?:{SET}|{ON}|把)?{HERE}{_QUIET}{BECOMES}?[ :,]*{_SPAN}")
        or u.match(rf"(?:{SET}|把)?{HERE}{_SPAN}[ ,]*(?:(?:{BECOMES}|{ON})?{_QUIET})")
        or u.match(rf"(?=晚|夜|每晚){_SPAN}[ ,]*(?:别|不要)打扰(?:大家)?")
    )
    if match is None:
        return None
    first, last = read_clock(match["start"]), read_clock(match["end"])
    start, end = _hours(first, last, nightly="每晚" in match[0])
    return call("quiet_hours_set", start=first.at(start), end=last.at(end))


def _hours(first: WallClock, last: WallClock, *, nightly: bool) -> tuple[int, int]:
    """Quiet is for the night or a nap: 10点到7点 starts in the evening, and 12点到2点 at noon."""
    start, end = first.hour, last.hour
    if first.is_bare:
        if 6 <= start <= 12 and end < start and (start < 12 or end > 4):
            start = (start + 12) % 24
        elif 6 <= start < 12 and nightly:
            start += 12
    same_half_day = first.part or start == 12
    if last.is_bare and same_half_day and end < start < end + 12 <= 24:
        end = (end + 12) % 24
    return start, end


@rules.add
def welcome(u: Utterance) -> FunctionCall | None:
    if "欢迎" not in u.folded:
        return None
    drop = f"(?:{OFF}|取消|删除|清除|清空|不要)"
    if u.match(rf"{drop}{HERE}{_WELCOME}了?|把?{HERE}{_WELCOME}{drop}了?"):
        return call("welcome_set", off=True)
    if u.match(rf"{ON}{HERE}{_WELCOME}"):
        return call("welcome_set")
    if u.match(rf"{SET}{HERE}{_WELCOME}"):
        return call("help", topic="欢迎语")
    match = u.match(
        rf"(?s)(?:{SET}{HERE}{_WELCOME}{BECOMES}?|把?{HERE}{_WELCOME}(?:(?![为是]){BECOMES}|设置| ?:))"
        r"(?!怎么|要怎么|了[吗没])[\s:,]*(?P<text>.+)"
    )
    # To the very end: a closing 谢谢 or an emoji is part of the greeting.
    return call("welcome_set", text=u.text[match.start("text") :]) if match else None


@rules.add
def spare(u: Utterance) -> FunctionCall | None:
    if u.match(
        rf"你?(?:以后|今后)?都?请?(?:别|不要|不许|不准|禁止|不可以)再?(?:让[别他]?人)?{_TEASE}我了?"
        rf"|我?(?:不想|不要|拒绝)再?被{_TEASE}了?|我?(?:退出|不参[加与])(?:吐槽|骂人)"
    ):
        return call("insult_opt_out", spared=True)
    # 可以 is trimmed as politeness, which would leave a request to be teased now.
    if re.fullmatch(
        rf"你?(?:现在|以后)?(?:可以|允许){_TEASE}我[了啦]?[。.!~]*|我?(?:加入|参[加与])吐槽", u.folded
    ):
        return call("insult_opt_out", spared=False)
    return None

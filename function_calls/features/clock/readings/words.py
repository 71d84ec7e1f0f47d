"""The values in a request about clock-in: whose record, which punch and which times."""

import re
from collections.abc import Iterable

from chinese import TimeExpression
from chinese.patterns import lazy_pattern
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import members_named

TODAY = lazy_pattern("今[天日儿早晚].{0,2}|[早晚]上|[上中下]午")
LEAVE_KIND = "(?:陪产|产检|育儿|哺乳|护理|探亲|工伤|无薪|带薪|[事病年婚产丧])假|调休"
_LONGEST = 120


def is_about(u: Utterance, subject: str) -> bool:
    """However likely the reader finds it, a request names its subject, is short, and asks for no reminder."""
    return (
        len(u.text) <= _LONGEST
        and bool(re.search(subject, u.folded))
        and not re.search("(?:提醒|[叫喊])一?下?我|[卡到假]的?提醒|闹[钟铃]|别忘", u.folded)
    )


def members(u: Utterance) -> list[str]:
    return members_named(u, "[卡签班勤假]|出差|迟到|工时")


def said_times(u: Utterance) -> list[TimeExpression]:
    return [time for time in u.times if time.text not in ("现在", "刚才", "刚刚", "目前")]


def if_said(name: str, words: Iterable[TimeExpression | str]) -> dict[str, str]:
    """The first of them as the argument of this name, or no argument."""
    first = next(iter(words), None)
    return {name: first if isinstance(first, str) else first.text} if first else {}


def kind_named(u: Utterance) -> dict[str, str]:
    """The argument for the one kind of punch that is named, if one is."""
    came, left = re.search("上班|签个?到", u.folded), re.search("(?<!上)下的?班(?!呢)|签个?退", u.folded)
    return {} if bool(came) == bool(left) else {"kind": "in" if came else "out"}

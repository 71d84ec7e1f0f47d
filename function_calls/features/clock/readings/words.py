"""The values in a request about clock-in: whose record, which punch and which times."""

import re
from collections.abc import Iterable

from chinese import TimeExpression, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import clause_at, members_named, speaks_of

TODAY = lazy_pattern("今[天日儿早晚].{0,2}|[早晚]上|早晨|[上中下]午")
LEAVE_KIND = "(?:陪产|产检|育儿|哺乳|护理|探亲|工伤|无薪|带薪|[事病年婚产丧])假|调休"
_REMINDING = (
    f"提醒一?下?我|(?:^|,|{TIME}|记得|时候?|[再就前后])[叫喊]一?下?我|[卡到假]的?提醒|(?:[定设个]|{TIME}的?)闹[钟铃]"
    "|别忘[^,]*[卡签假班]|[卡签假班][^,]*别忘"
)
_LONGEST = 120


def is_about(u: Utterance, subject: str, heard: Heard | None = None) -> bool:
    """However likely the reader finds it, a request is on the subject, is short, and asks for no reminder."""
    return (
        len(u.text) <= _LONGEST
        and speaks_of(u, subject, heard, "clock")
        and not re.search(_REMINDING, u.shape)
    )


def members(u: Utterance) -> list[str]:
    return members_named(u, "[卡签班勤假]|出差|迟到|工时")


def others(u: Utterance, subject: str) -> list[str]:
    """The members whom a write would be for. The speaker's own name is none, nor is one in an aside."""
    named = [name for name in members(u) if name != u.message.sender_name]
    return named if re.search("[他她]", u.folded) else [n for n in named if not _is_aside(u, n, subject)]


def _is_aside(u: Utterance, name: str, subject: str) -> bool:
    if name.startswith("@") or (at := u.folded.find(fold(name))) < 0:
        return False
    clause, after = clause_at(u, at), u.folded[at + len(name) :]
    is_company = re.search("[跟和同与接]$", u.folded[:at]) and re.match(".{0,2}[交接换]|的班", after)
    is_own = re.search("[我俺]", u.folded[u.start :].replace(clause, "")) or name not in u.known_names()
    return bool(is_company or (is_own and len(clause) > len(name) + 1 and not re.search(subject, clause)))


def without_asides(u: Utterance, times: list[TimeExpression], subject: str) -> list[TimeExpression]:
    """The 昨晚 of 昨晚发烧了，今天请假 dates the reason, since it is over and lies in another clause."""
    bygone = {token.start for token in u.tokens if token.key == "B"}
    return [t for t in times if t.span[0] not in bygone or re.search(subject, clause_at(u, t.span[0]))]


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

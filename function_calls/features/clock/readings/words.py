"""Takes the times and people out of a request, so that a rule need not spell out every word order."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from chinese import TimeExpression, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.utterance import MENTION, TIME, Utterance
from services.attendance import Excuse

MAX_LENGTH = 120

_CUE = lazy_pattern(
    "[卡咔签班勤假差岗]|工[时作]|迟到|早退|调个?休|休[一两三半]天|外出|打[了没上]|[干上来到]了|几点[到来走]的"
)
_MARKS = lazy_pattern(rf"{TIME}|{MENTION}")
_FILLER = lazy_pattern(r"[\s,.。:、!~]")
_NICKNAME = lazy_pattern(r"(?:\A|(?<=[查看下给帮把正改除销]))[老小阿](?![时组结的是板师])[一-鿿](?=.)")


@dataclass(frozen=True, slots=True)
class Words:
    rest: str
    """Folded, with no times, names, spaces or commas."""
    times: list[TimeExpression]
    who: list[str]

    def match(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.rest)

    @property
    def whose(self) -> dict[str, str]:
        """The argument for the one member that is named, if one is."""
        return {"who": self.who[0]} if self.who else {}

    @property
    def kind(self) -> dict[str, str]:
        """The argument for the one kind of punch that is named, if one is."""
        came, left = re.search("(?<!上下)上班|签到", self.rest), re.search("(?<!上)下班|签退", self.rest)
        return {} if bool(came) == bool(left) else {"kind": "in" if came else "out"}

    @property
    def excuse(self) -> Excuse:
        return (
            "trip"
            if re.search("出个?差", self.rest)
            else "field"
            if re.search("外[勤出](?!.*假)", self.rest)
            else "leave"
        )


def if_said(name: str, times: Iterable[TimeExpression]) -> dict[str, str]:
    """The first of the times as the argument of this name, or no argument."""
    first = next(iter(times), None)
    return {name: first.text} if first else {}


def words_of(u: Utterance) -> Words | None:
    """None for a request that cannot be about clock-in."""
    shape = u.shape[u.start : u.end]
    if len(shape) > MAX_LENGTH or not _CUE.search(shape):
        return None
    who = [f"@{mention.name}" for mention, span in u.mentions if span]
    rest = _FILLER.sub("", _MARKS.sub(" ", shape)).replace("咔", "卡")
    for name in sorted(u.known_names(), key=len, reverse=True):
        folded = _FILLER.sub("", fold(name))
        # A member who calls themselves 打卡 must not swallow the word.
        if len(folded) > 1 and folded in rest and not _CUE.search(folded):
            rest = re.sub(f"[和跟]?@?{re.escape(folded)}", "", rest, count=1)
            who.append(name)
    if not who and (nickname := _NICKNAME.search(rest)):
        rest, who = rest.replace(nickname[0], "", 1), [nickname[0]]
    return Words(rest.removeprefix("和") if who else rest, u.times_in(u.start, u.end), who)

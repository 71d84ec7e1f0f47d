"""The people of a split bill, and the answers to the bot's questions about them."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from chinese import NUMBER, fold, parse_amount, parse_number
from function_calls.features.ledger.handlers.sharers import HEADS, REST, TOTAL, WHO
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST
from function_calls.spec import FunctionCall, OpenQuestion
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.spans import MENTION_MARK
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

AA = r"(?:(?<![a-z])aa(?![a-z])制?|[平均分]摊|平分|均分|一人一半)"
ALL = "我们|咱们|大家|所有人|全员|全群|群里"

_COUNT = rf"{NUMBER}|[俩仨]"
_FILLER = r"(?:[\s,、。;:+]|还有|以及|加上|[和跟与加]|剩下的?|其余的?|就是?|是|由|算|给|都)*"


@dataclass
class Named:
    """People as the member named them, for the arguments of `ledger_split`."""

    who: list[str] = field(default_factory=list)
    weights: dict[str, int] = field(default_factory=dict)
    sums: dict[str, str] = field(default_factory=dict)
    without: list[str] = field(default_factory=list)
    ownerless: list[str] = field(default_factory=list)
    """Shares and sums with nobody before them."""

    def arguments(self) -> dict[str, Any]:
        return {
            "who": list(dict.fromkeys(self.who)),
            "weights": self.weights,
            "sums": self.sums,
            "without": self.without,
        }


def count_of(words: str) -> int | None:
    found = re.search(_COUNT, fold(words))
    return ({"俩": 2, "仨": 3}.get(found[0]) or parse_number(found[0])) if found else None


def person_pattern(u: Utterance) -> str:
    """It matches 我, a mention, or the name of a member of the group."""
    names = sorted(u.known_names() if u.message.chat.is_group else (), key=len, reverse=True)
    said = [
        re.escape(fold(name)) for name in names if len(name) > 1 and not name.isdigit() and name in u.text
    ]
    return "(?:" + "|".join([MENTION, *said, "我(?!们)"]) + ")"


def with_members_masked(u: Utterance) -> Utterance:
    """The reader does not know this group's names, so it is shown each as a mention."""
    masked = re.sub(
        f"(?!我){person_pattern(u)}", lambda name: "@" + MENTION_MARK * (len(name[0]) - 1), u.folded
    )
    return replace(u, folded=masked, times=[t for t in u.times if MENTION_MARK not in masked[slice(*t.span)]])


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading | None:
    """A list of names may open with a mention, and is still for the bot."""
    question = u.question
    if question is None or question.call.name != "ledger_split" or len(u.text) > 4 * LONGEST:
        return None
    if u.message.quote and is_for_a_person(u):
        return None
    found = _people(u, question) if question.expects in (WHO, REST) else _figure(u, question)
    return Reading([found], is_grounded=True) if found else None


def _figure(u: Utterance, question: OpenQuestion) -> FunctionCall | None:
    if question.expects == HEADS and (
        match := u.match(rf"(?:一共|就|是|我们|咱们?|我)*({_COUNT}) ?个?[人家]?分?")
    ):
        return question.answered(count_of(match[1]))
    match = u.match(rf"(?:一共|总共|共|是|花了)* ?({AMOUNT})") if question.expects == TOTAL else None
    return question.answered(match[1]) if match and parse_amount(match[1]) else None


def _people(u: Utterance, question: OpenQuestion) -> FunctionCall | None:
    if (named := _listed(u)) is None:
        return None
    earlier = question.call.arguments
    if question.expects == REST:
        if named.weights or named.without:
            return None
        rest = [name for name in named.who if name not in named.sums]
        return question.call.given(sums=earlier.get("sums", {}) | named.sums, rest=rest)
    if named.sums or named.weights:
        # These say all that there is to say, so a count that was wrong no longer stands in the way.
        is_whole = len(named.who) > 1
        weights = named.weights if is_whole else earlier.get("weights", {}) | named.weights
        who = named.who if is_whole else [*earlier.get("who", ()), *named.who]
        counts = {"heads": None, "households": None, "with_payer": False} if is_whole else {}
        return question.call.given(who=who, weights=weights, sums=named.sums, rest=[], **counts)
    if named.without and not named.who:
        return question.call.given(who=["大家"], without=named.without)
    kept = {
        key: {k: v for k, v in earlier.get(key, {}).items() if k in named.who} for key in ("weights", "sums")
    }
    return question.call.given(who=named.who, without=named.without, **kept)


def _listed(u: Utterance) -> Named | None:
    """None unless the whole message is people, each perhaps with their shares or their sum."""
    stranger = rf"|(?:[老小阿][^\W\d])(?={_FILLER}(?:$|\d))" if u.message.to_bot else ""
    one = re.compile(
        rf"{_FILLER}(?P<out>除了|不含|不算|没有)? ?(?P<who>{ALL}|{person_pattern(u)}{stranger})"
        rf"(?:自己)? ?(?:[他她]?们?一?家)? ?(?:[算出占摊付是] ?)?"
        rf"(?:(?P<count>{_COUNT}) ?(?:份|口人?|个?人(?![分平均]))|(?P<sum>{AMOUNT})(?![\d个家人]))?(?P<absent>没[去来吃参加]+|不算)?"
    )
    closing = re.compile(rf"[ ,]?(?:我们|这)?(?:(?:{_COUNT})[个家人]*)?(?:一起|来)?(?:{AA}|[分摊出付])?的?")
    named, at, is_out = Named(), u.start, False
    while not (at > u.start and closing.fullmatch(u.folded, at, u.end)):
        if not (match := one.match(u.folded, at, u.end)):
            return None
        at, name, is_out = match.end(), u.said(match, "who"), is_out or bool(match["out"])
        is_all = re.fullmatch(ALL, match["who"])
        (named.without if is_out or match["absent"] else named.who).append("大家" if is_all else name)
        if match["count"] and not is_all:
            named.weights[name] = count_of(match["count"]) or 0
        elif match["sum"]:
            named.sums[name] = match["sum"]
    return named

"""Training examples for the ledger's two money models, from the amounts tagged in the labelled sentences."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from function_calls.understanding.reader import NO_INTENT, UNTAGGED
from function_calls.understanding.sentences import Sentence
from services.ledger.parsing.clues import kind_clues, role_clues
from services.ledger.parsing.dictation import as_meant
from services.ledger.parsing.figures import Figure, find_figures
from services.ledger.parsing.reading import KIND_TAGS, KINDS, NOT_BOOKED, ROLES
from services.ledger.parsing.sums import Role, sums_of

PATHS = {"roles": ROLES, "kinds": KINDS}
TAGS = {*KIND_TAGS, *Role} - {UNTAGGED}
_JOINTS = ("，", "，", " ", "", "，另外", "，还有", "然后", "；", "\n")
_OF_MONEY = re.compile("[块元万钱花赚挣买卖贵罚付掏请借欠退]|工资")
_LONGEST_JOINED = 20

Example = tuple[list[list[str]], list[str]]


class Marked(NamedTuple):
    folded: str
    figures: list[Figure]
    roles: list[Role]
    kinds: dict[Figure | None, str]
    """Under None stands the kind of a sentence without an amount."""


def is_about_money(sentence: Sentence) -> bool:
    return sentence.intent.startswith("ledger.") and any(tag in KIND_TAGS for tag, _ in sentence.parts)


def is_mere_talk(sentence: Sentence) -> bool:
    """Of money, which the kinds' model learns not to book."""
    return sentence.intent == NO_INTENT and bool(_OF_MONEY.search(sentence.text))


def without_amounts(sentence: Sentence) -> Sentence:
    """As the other models learn it."""
    if not is_about_money(sentence):
        return sentence
    parts: list[tuple[str, str]] = []
    for tag, words in sentence.parts:
        tag = UNTAGGED if tag in TAGS else tag
        parts.append((tag, parts.pop()[1] + words if parts and parts[-1][0] == tag == UNTAGGED else words))
    return Sentence(sentence.intent, tuple(parts))


def marked(sentence: Sentence) -> Marked | None:
    """None if the grammar does not find one figure for each tag."""
    folded = as_meant(sentence.text)
    figures = find_figures(folded)
    tags: dict[Figure | None, str] = {}
    start = 0
    for tag, words in sentence.parts:
        inside = [f for f in figures if f.start < start + len(words) and start < f.end]
        if tag in TAGS:
            is_a_verb = (
                not inside and tag in KIND_TAGS and not re.search(r"[\d一二两三四五六七八九十]", words)
            )
            if not is_a_verb and (len(inside) != 1 or inside[0] in tags):
                return None
            tags[None if is_a_verb else inside[0]] = tag
        start += len(words)
    roles = [Role.BOOKED if tags.get(f) in KIND_TAGS else Role(tags.get(f, UNTAGGED)) for f in figures]
    return Marked(folded, figures, roles, {key: tag for key, tag in tags.items() if tag in KIND_TAGS})


def examples(sentences: Sequence[Sentence], model: str) -> Iterator[Example]:
    for found in filter(None, map(marked, sentences)):
        folded, figures, roles, kinds = found
        if model == "roles" and figures:
            yield role_clues(folded, figures), list(roles)
        elif model == "kinds" and (sums := sums_of(folded, figures, roles)):
            clues = [kind_clues(folded, figures, each.booked, each.span) for each in sums]
            yield clues, [kinds[each.booked] for each in sums]
            yield from _with_an_aside(found)
        elif model == "kinds" and not kinds and (prices := list(filter(_looks_like_a_price, figures))):
            yield [kind_clues(folded, figures, prices[-1], (0, len(folded)))], [NOT_BOOKED]
        elif model == "kinds" and None in kinds:
            yield [kind_clues(folded, figures, None, (0, len(folded)))], [kinds[None]]


def _with_an_aside(found: Marked) -> Iterator[Example]:
    """The sentence as the kinds' model would meet it if a price that was not paid were taken for an entry."""
    folded, figures, roles, kinds = found
    for at, figure in enumerate(figures):
        if roles[at] in (Role.ASIDE, Role.LESS) and _looks_like_a_price(figure):
            sums = sums_of(folded, figures, [*roles[:at], Role.BOOKED, *roles[at + 1 :]])
            clues = [kind_clues(folded, figures, each.booked, each.span) for each in sums]
            yield clues, [kinds.get(each.booked, NOT_BOOKED) for each in sums]


def _looks_like_a_price(figure: Figure) -> bool:
    return figure.amount.is_money or figure.amount.fen > 1000


def variants(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """As dictated without pauses, as one of two in a message, and with its amount unsaid."""
    chance, sentences = Random(0), list(filter(is_about_money, sentences))
    short = [s for s in sentences if len(s.text) <= _LONGEST_JOINED and re.search(r"\d|[十百千]", s.text)]
    for sentence in sentences:
        if "，" in sentence.text and not re.search(
            r"[\d一二两三四五六七八九十百千块]，[\d一二两三四五六七八九十]", sentence.text
        ):
            yield Sentence(
                sentence.intent, tuple((tag, words.replace("，", "")) for tag, words in sentence.parts)
            )
        amounts = [tag for tag, _ in sentence.parts if tag in TAGS]
        if len(amounts) == 1 and chance.random() < 0.15:
            parts = ((tag, "" if tag in TAGS else words) for tag, words in sentence.parts)
            yield Sentence(sentence.intent, tuple(parts))
    for _ in range(len(short) // 8):
        first, second = chance.sample(short, 2)
        yield Sentence(first.intent, (*first.parts, (UNTAGGED, chance.choice(_JOINTS)), *second.parts))

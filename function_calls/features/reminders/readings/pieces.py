"""The tagged words of a message, once the speaker's second thoughts are settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chinese import TimeExpression, amended, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.spans import TIME_KEYS, Token
from function_calls.understanding.utterance import Utterance

WHEN, CONTENT, PERSON, GROUP, INSISTING, TAKEN_BACK, REFERENCE = "wcpgixr"
PUNCTUATION = " ,.。;:!~、\n，；：！～"

_SLIP = lazy_pattern("不对|错了|[哦噢啊哎呃]不|不不|不是,|我是说|更正|口误|也就是|^[, ]*不[, ]")
_NEEDS = {
    INSISTING: lazy_pattern("[没不未无唔]|直到|为止|一直|多|反复|再|催|连"),
    TAKEN_BACK: lazy_pattern("[不唔错别改换挪调推延提从呃哦啊呸太成]|算了|还是|更正|口误|记[混岔反]"),
}
"""Without one of these words there is no insisting and no second thought, and what is so tagged is the schedule."""


@dataclass(frozen=True, slots=True)
class Piece:
    tag: str
    words: str
    start: int
    end: int
    gap: str
    """The untagged words before it, folded."""
    times: tuple[TimeExpression, ...]


def pieces_of(heard: Heard, parts: Sequence[Part] = ()) -> list[Piece]:
    """A time that is taken back lends the next one whatever that leaves out."""
    u, pieces = heard.utterance, list[Piece]()
    gap, retracted = "", ""
    for part in parts or heard.parts:
        words = trimmed(u.text[part.start : part.end])
        if part.tag == UNTAGGED or not words:
            gap += u.folded[part.start : part.end]
            continue
        is_founded = part.tag not in _NEEDS or _NEEDS[part.tag].search(
            fold(words) if part.tag == INSISTING else u.folded
        )
        tag = part.tag if is_founded else WHEN
        piece = Piece(tag, words, part.start, part.end, gap, tuple(u.times_in(part.start, part.end)))
        timed = [at for at, earlier in enumerate(pieces) if earlier.tag == WHEN and earlier.times]
        if tag == WHEN and piece.times and timed and not retracted and _is_second_thought(u, piece):
            pieces[timed[-1]] = replace(pieces[timed[-1]], tag=TAKEN_BACK)
            retracted = pieces[timed[-1]].words
        if piece.times and retracted and piece.tag in (WHEN, TAKEN_BACK):
            piece, retracted = replace(piece, words=amended(retracted, words, u.now)), ""
        if piece.times and piece.tag == TAKEN_BACK:
            retracted = piece.words
        pieces.append(piece)
        gap = ""
    return pieces


def _is_second_thought(u: Utterance, piece: Piece) -> bool:
    settles = piece.gap.endswith("还是") and ("算了" in piece.gap or u.folded.startswith("吧", piece.end))
    return settles or bool(_SLIP.search(piece.gap))


def stray_times(heard: Heard, pieces: list[Piece], doubt: float) -> list[Token]:
    """The times and lengths that no piece uses, though they have more than this `doubt` of being the schedule."""
    used = [piece for piece in pieces if piece.tag != CONTENT or heard.intent.startswith("followup")]
    return [
        token
        for token, odds in heard.odds(WHEN)
        if token.key in TIME_KEYS and odds > doubt
        if not any(
            piece.start <= token.start < piece.end or token.words in fold(piece.words) for piece in used
        )
    ]


def trimmed(words: str) -> str:
    """The semicolon of an HTML entity is no pause."""
    return words.lstrip(PUNCTUATION) if re.search(r"&#?\w+;$", words) else words.strip(PUNCTUATION)


def words_of(pieces: list[Piece], tag: str) -> list[str]:
    return [piece.words for piece in pieces if piece.tag == tag]

"""The tagged words of a message, once the speaker's second thoughts are settled."""

from dataclasses import dataclass, replace

from chinese import TimeExpression, amended, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.reader import UNTAGGED
from function_calls.understanding.readings import Heard

WHEN, CONTENT, PERSON, GROUP, INSISTING, TAKEN_BACK, REFERENCE = "wcpgixr"
PUNCTUATION = " ,.。;:!~、\n，；：！～"

_SLIP = lazy_pattern("不对|错了|[哦噢啊哎呃]不|不不|不是,|我是说|更正|口误|^[, ]*不[, ]")
_UNANSWERED = lazy_pattern("[没不未无唔]|直到|为止|一直|多|反复|再|催|连")
"""A wish to be called again has one of these. Without any, the words limit a repeat."""


@dataclass(frozen=True, slots=True)
class Piece:
    tag: str
    words: str
    start: int
    end: int
    gap: str
    """The untagged words before it, folded."""
    times: tuple[TimeExpression, ...]


def pieces_of(heard: Heard) -> list[Piece]:
    """A time that is taken back lends the next one whatever that leaves out."""
    u, pieces = heard.utterance, list[Piece]()
    gap, retracted = "", ""
    for part in heard.parts:
        words = u.text[part.start : part.end].strip(PUNCTUATION)
        if part.tag == UNTAGGED or not words:
            gap += u.folded[part.start : part.end]
            continue
        tag = WHEN if part.tag == INSISTING and not _UNANSWERED.search(fold(words)) else part.tag
        piece = Piece(tag, words, part.start, part.end, gap, tuple(u.times_in(part.start, part.end)))
        if piece.times and pieces and pieces[-1].tag == WHEN and pieces[-1].times and _SLIP.search(gap):
            pieces[-1] = replace(pieces[-1], tag=TAKEN_BACK)
            retracted = pieces[-1].words
        if piece.times and retracted and piece.tag in (WHEN, TAKEN_BACK):
            piece, retracted = replace(piece, words=amended(retracted, words, u.now)), ""
        if piece.times and piece.tag == TAKEN_BACK:
            retracted = piece.words
        pieces.append(piece)
        gap = ""
    return pieces


def words_of(pieces: list[Piece], tag: str) -> list[str]:
    return [piece.words for piece in pieces if piece.tag == tag]

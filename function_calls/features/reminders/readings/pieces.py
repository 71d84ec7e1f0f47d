"""The tagged words of a message, once the speaker's second thoughts are settled."""

from dataclasses import dataclass, replace

from chinese import TimeExpression, amended
from function_calls.understanding.reader import UNTAGGED
from function_calls.understanding.readings import Heard

WHEN, CONTENT, PERSON, GROUP, INSISTING, TAKEN_BACK, REFERENCE = "wcpgixr"
PUNCTUATION = " ,.。;:!~、\n，；：！～"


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
        piece = Piece(part.tag, words, part.start, part.end, gap, tuple(u.times_in(part.start, part.end)))
        if piece.times and retracted and piece.tag in (WHEN, TAKEN_BACK):
            piece, retracted = replace(piece, words=amended(retracted, words, u.now)), ""
        if piece.times and piece.tag == TAKEN_BACK:
            retracted = piece.words
        pieces.append(piece)
        gap = ""
    return pieces


def words_of(pieces: list[Piece], tag: str) -> list[str]:
    return [piece.words for piece in pieces if piece.tag == tag]

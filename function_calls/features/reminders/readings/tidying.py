"""Mends the tags of a request for a reminder where the shape of the sentence leaves no doubt."""

import re
from dataclasses import replace

from chinese.patterns import lazy_pattern
from chinese.timing import role_of
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON, PUNCTUATION, WHEN, Piece
from function_calls.understanding.readings import Heard
from function_calls.understanding.spans import TIME_KEYS
from function_calls.understanding.utterance import Utterance

ASKS = lazy_pattern("提醒|[叫喊催]|闹[钟铃]|通知")
PAUSE = lazy_pattern("[,。;!\n]")
_ASKS_AT_ONCE = lazy_pattern("(?:的时候|左右|[你就请 ]|记得|准时)*(?:提醒|[叫喊催]|通知)")
_ONE_OF_SEVERAL = lazy_pattern("都|各|分别|也|再|还有|然后|[两三四几][个件次]")
_FOR_ME_ALONE = lazy_pattern("提醒我(?!.*[,、])|[叫喊]我(?![和跟与、]|.*,)")
_MAY_BE_CONTENT = 0.15


def tidied(heard: Heard, pieces: list[Piece]) -> list[Piece]:
    u = heard.utterance
    pieces = _with_events_as_content(u, _with_companions_as_content(u, pieces))
    return (
        _bridged(u, pieces)
        if any(p.tag == CONTENT for p in pieces)
        else pieces + _faint_content(heard, pieces)
    )


def _with_companions_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """After 提醒我, a person is part of the errand, unless they are mentioned or 都 takes them in."""
    for at, piece in enumerate(pieces):
        is_taken_in = piece.words.startswith("@") or "都" in u.folded[piece.end - 1 : piece.end + 1]
        if piece.tag == PERSON and not is_taken_in and (verb := _FOR_ME_ALONE.search(piece.gap)):
            start = piece.start - len(piece.gap) + verb.end()
            pieces[at] = _as_content(u, start, piece.end, piece.gap[: verb.end()])
    return pieces


def _with_events_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Where the request has an hour of its own, an earlier one that nothing asks about is the event's."""
    rings = (p for p in pieces[2:] if p.tag == WHEN and _ASKS_AT_ONCE.match(u.folded, p.end))
    ring = next((piece for piece in rings if role_of(piece.words, u.now) == "hour"), None)
    if ring is None:
        return pieces
    before = pieces[: pieces.index(ring)]
    while before and before[-1].tag == WHEN:
        before.pop()
    gaps = "".join(piece.gap for piece in pieces)
    if not before or ASKS.search(u.folded, 0, ring.start) or _ONE_OF_SEVERAL.search(gaps):
        return pieces
    events = [p for p in before if p.tag == WHEN and p.times and not re.search("每|天天|第一|开始", p.words)]
    if not any(re.search("[点:]", piece.words) for piece in events):
        return pieces
    return [replace(piece, tag=CONTENT) if piece in events else piece for piece in pieces]


def _bridged(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """The words between two stretches of content are content too, unless they do the asking."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        if last.tag == piece.tag == CONTENT and not (ASKS.search(piece.gap) or PAUSE.search(piece.gap)):
            joined[-1] = _as_content(u, last.start, piece.end, last.gap)
        else:
            joined.append(piece)
    return joined


def _as_content(u: Utterance, start: int, end: int, gap: str) -> Piece:
    return Piece(
        CONTENT, u.text[start:end].strip(PUNCTUATION), start, end, gap, tuple(u.times_in(start, end))
    )


def _faint_content(heard: Heard, pieces: list[Piece]) -> list[Piece]:
    """A push without its errand is of little use, so any words that might be one will do."""
    free = [
        token
        for token, odds in heard.odds(CONTENT)
        if odds > _MAY_BE_CONTENT and token.key not in TIME_KEYS
        if not any(piece.tag != WHEN and piece.start <= token.start < piece.end for piece in pieces)
    ]
    words = "".join(heard.utterance.text[token.start : token.end] for token in free).strip(PUNCTUATION)
    return [Piece(CONTENT, words, free[0].start, free[-1].end, "", ())] if words else []

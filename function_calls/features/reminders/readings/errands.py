"""Deals the pieces of a message out among the reminders that it asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise

from chinese import Instant, Repeat, fold
from chinese.patterns import lazy_pattern
from chinese.timing import role_of
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON, WHEN, Piece
from function_calls.features.reminders.readings.tidying import ASKS, PAUSE

_ONCE_MORE = lazy_pattern("再(?:提醒|叫|喊)我?一[遍次回][,。]")
_FOR_ALL = lazy_pattern("都|各|每[个件项条场样]|全|分别|统一|一律")
_PART_OF_DAY = lazy_pattern("[早晚午晨夜]")


@dataclass
class Errand:
    pieces: list[Piece] = field(default_factory=list)

    def tagged(self, tag: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.tag == tag]


def errands_in(pieces: list[Piece], now: datetime) -> list[Errand]:
    if sum(piece.tag == WHEN for piece in pieces) < 2 or sum(piece.tag == CONTENT for piece in pieces) < 2:
        return [Errand(pieces)]
    roles = {piece: role_of(piece.words, now) for piece in pieces if piece.tag == WHEN}
    cuts = [0]
    for at, piece in enumerate(pieces):
        if piece.tag == WHEN and (cut := _cut_before(pieces[cuts[-1] :], at - cuts[-1], roles)):
            cuts.append(cuts[-1] + cut)
    errands = [Errand(pieces[start:end]) for start, end in pairwise([*cuts, len(pieces)])]
    errands = _without_asides(errands, roles)
    if len(errands) > 1:
        _share(errands, roles)
    return errands


def _without_asides(errands: list[Errand], roles: Mapping[Piece, str]) -> list[Errand]:
    """Beside a request with an hour, a clause with no hour that nothing asks about only gives a reason."""
    asked = [any(ASKS.search(piece.gap) for piece in errand.pieces[1:]) for errand in errands]
    timed = [any(roles[piece] in ("hour", "lead") for piece in errand.tagged(WHEN)) for errand in errands]
    if not any(map(all, zip(asked, timed, strict=True))):
        return errands
    kept: list[Errand] = []
    before: list[Piece] = []
    for errand, *marks in zip(errands, asked, timed, strict=True):
        if any(marks):
            kept.append(Errand([] if kept else before))
            kept[-1].pieces += errand.pieces
        else:
            aside = [
                replace(piece, tag=CONTENT) if roles.get(piece) in ("day", "cycle") else piece
                for piece in errand.pieces
            ]
            (kept[-1].pieces if kept else before).extend(aside)
    return kept


def _cut_before(pieces: list[Piece], at: int, roles: Mapping[Piece, str]) -> int:
    """Where a new errand begins, if the time at `at` opens one; else 0."""
    earlier = [piece for piece in pieces[:at] if piece.tag == WHEN]
    if not earlier:
        return 0
    since = pieces.index(earlier[-1]) + 1
    between = [index for index in range(since, at) if pieces[index].tag == CONTENT]
    had_content = any(piece.tag == CONTENT for piece in pieces[:since])
    end = next((index for index in range(at, len(pieces)) if pieces[index].tag != WHEN), len(pieces))
    has_content = any(piece.tag == CONTENT for piece in pieces[end:])
    asked_twice = all(any(ASKS.search(p.gap) for p in side) for side in (pieces[:at], pieces[at : end + 1]))
    if not (between or (had_content and has_content and PAUSE.search(pieces[at].gap))):
        return 0
    if end < len(pieces) and _ONCE_MORE.search(pieces[end].gap):
        return 0
    if not _rivals(earlier, pieces[at:end], roles, asked_twice=asked_twice and has_content):
        return 0
    # What stands before the new time is its own if a pause sets it off, or if each thing leads its time.
    pauses = [index for index in range(since, at + 1) if PAUSE.search(pieces[index].gap)]
    if pauses and (had_content or between[0] < pauses[-1]):
        cut = pauses[-1] if has_content or not between or between[-1] >= pauses[-1] else between[-1]
    elif had_content and between and (len(between) > 1 or pieces[-1].tag == WHEN):
        cut = between[-1]
    else:
        cut = at - (pieces[at - 1].tag == PERSON)
    sides = (pieces[:cut], pieces[cut:])
    return cut if all(any(piece.tag == CONTENT for piece in side) for side in sides) else 0


def _rivals(
    earlier: list[Piece], later: list[Piece], roles: Mapping[Piece, str], *, asked_twice: bool
) -> bool:
    """Whether the later words say again what the earlier have settled, and so cannot merely complete them."""
    old, new = ({roles[piece] for piece in side} for side in (earlier, later))
    if not new - {"limit", "other"} or not old - {"limit", "other"}:
        return False
    if "lead" in new and "hour" not in new and not (asked_twice and any("点" in p.words for p in later)):
        return "lead" in old or bool(new & {"day", "cycle"} and old & {"day", "cycle", "hour"})
    if asked_twice or "lead" in old:
        return True
    if "hour" in new and "hour" in old:
        return not all(map(_lacks_its_hour, earlier)) or any(_PART_OF_DAY.search(p.words) for p in later)
    return all(any(map(_names_a_day, side)) for side in (earlier, later))


def _lacks_its_hour(piece: Piece) -> bool:
    return bool(piece.times) and not re.search("[点:时分钟秒]", fold(piece.words))


def _names_a_day(piece: Piece) -> bool:
    values = [time.value for time in piece.times]
    return any(
        (v.day_said and not v.is_offset)
        if isinstance(v, Instant)
        else not (isinstance(v, Repeat) and v.step_seconds)
        for v in values
    )


def _share(errands: list[Errand], roles: Mapping[Piece, str]) -> None:
    """A lead, a day or a limit that stands at either end of a list may hold for all of it."""
    first, last = errands[0], errands[-1]
    others_ask = any(ASKS.search(piece.gap) for errand in errands[:-1] for piece in errand.pieces[1:])
    opening = first.pieces[: next(at for at, piece in enumerate(first.pieces) if roles.get(piece) != "lead")]
    settled = max(at for at, p in enumerate(last.pieces) if p.tag == CONTENT or roles.get(p) == "hour")
    closing = [
        piece
        for piece in last.pieces[settled + 1 :]
        if piece.tag == WHEN
        if _FOR_ALL.search(piece.gap + piece.words[:2])
        or (roles[piece] == "lead" and not others_ask)
        or roles[piece] == "limit"
        or (roles[piece] in ("day", "cycle") and not any(map(_names_a_day, first.tagged(WHEN))))
    ]
    for errand in errands:
        own = {roles[piece] for piece in errand.tagged(WHEN)}
        errand.pieces += [piece for piece in (*opening, *closing) if roles[piece] not in own]

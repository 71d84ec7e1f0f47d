"""Who is given which shift on what days."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from function_calls.features.clock.shifts.hours import read_break, read_hours, shift_name
from function_calls.features.clock.shifts.pieces import Piece, Pieces

CLEARS = "取消|清[除空掉了]|删|撤[了掉]|去掉|不排了|恢复|不固定"
_ROLES = {"who": "who", "days": "when", "weekly": "when", "shift": "what", "rest": "what", "hours": "what"}
Clause = dict[str, list[Piece]]


def entries_of(pieces: Pieces) -> list[dict[str, Any]]:
    """The arguments for `clock_plan_set`. Empty if some part of them is missing."""
    clears = bool(re.search(CLEARS, pieces.frame))
    entries = []
    for clause in _clauses(pieces):
        who, when = [piece.words for piece in clause.get("who", [])], _when(pieces, clause.get("when", []))
        what = {"clear": True} if clears else _what(pieces, clause.get("what", []))
        if not what or when is None or not (who or (clears and "dates" in when and "what" not in clause)):
            return []
        entries.append({"who": who or ["大家"], **what, **when, **pieces.since})
    return entries if pieces.is_whole else []


def coming(piece: Piece, today: date) -> list[date]:
    """本周 and 本月 mean what is left of them. Days that are named one by one are meant, even if past."""
    days: list[date] = piece.value
    is_vague = not re.search(r"[\d一二三四五六七八九十日号]", piece.words)
    return [day for day in days if day >= today] if is_vague and today in days else days


def _clauses(pieces: Pieces) -> Iterator[Clause]:
    """A clause ends where a role comes round again, and takes from the one before what it leaves out."""
    clause: Clause = {}
    earlier: Clause = {}
    last = ""
    for piece in pieces.items:
        role, lead = _ROLES.get(piece.sort), pieces.before(piece)
        if role is None or (role == "what" and re.search("[不别][上排用再]*$", lead)):
            continue
        if role == last == "what" and re.search("[改调换转]", lead):
            clause.pop(role)
        elif role in clause and role != last and {"who", "what"} <= (earlier | clause).keys():
            yield (earlier := earlier | clause)
            clause = {}
        clause.setdefault(role, []).append(piece)
        last = role
    yield earlier | clause


def _what(pieces: Pieces, said: list[Piece]) -> dict[str, Any]:
    names = {piece.words for piece in said if piece.sort == "shift"}
    hours, rests = ([piece for piece in said if piece.sort == sort] for sort in ("hours", "rest"))
    if rests or len(names) > 1 or len(hours) > 1:
        return {"rest": True} if len(rests) == len(said) else {}
    what: dict[str, Any] = {"shift": shift_name(names.pop())} if names else {}
    for piece in hours:
        name = what.get("shift", "")
        what |= read_hours(piece.value, name)
        for pause in pieces.of("break"):
            what |= read_break(pause.value, name) or {}
    return what


def _when(pieces: Pieces, said: list[Piece]) -> dict[str, Any] | None:
    today = pieces.u.now.date()
    spared = [
        piece
        for piece in said
        if re.search("除[了去]?$", pieces.before(piece)) and not re.search(CLEARS, pieces.frame)
    ]
    if spared and (len(spared) == len(said) or any(piece.sort != "days" for piece in said)):
        return None
    runs = [piece for piece in said if piece.sort == "days" and piece not in spared]
    # In 下周的周三, the week only says which 周三.
    runs = [run for run in runs if not any(set(run.value) > set(other.value) for other in runs)]
    weekdays = sorted({day for piece in said if piece.sort == "weekly" for day in piece.value})
    dates = sorted({day for piece in runs for day in coming(piece, today)})
    if not dates:
        return {"weekdays": weekdays} if weekdays else {}
    if all("周末" in piece.words for piece in runs) and re.search("以后|固定|每|K", pieces.frame):
        return {"weekdays": sorted({*weekdays, 5, 6})}
    dates = [day for day in dates if not any(day in piece.value for piece in spared)]
    chosen = [str(day) for day in dates if not weekdays or day.weekday() in weekdays]
    return {"dates": chosen} if chosen else None

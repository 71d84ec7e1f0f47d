"""From the pieces of a sentence about shifts to calls. The letters in the patterns are `pieces.SIGNS`."""

import re
from typing import Any

from function_calls.features.clock.shifts.assigning import CLEARS, coming, entries_of
from function_calls.features.clock.shifts.hours import (
    read_break,
    read_edge,
    read_hours,
    shift_name,
)
from function_calls.features.clock.shifts.pieces import LONGEST, Piece, Pieces
from function_calls.spec import FunctionCall, call
from function_calls.understanding.wall_clock import CLOCK

REMOVES = "删[除掉了]?|移除|去掉|作废|不[要用]了?|取消|撤销"
SWAPS = "[换调对串]个?班|[互对调交]换|[对互]调|换一?下|[倒调掉]个个儿?"
COVERS = "[替顶代]|[转让]给|W.*[班S](?:D?由|[给让])W|[改换]由?W上"


def assignment_in(pieces: Pieces) -> FunctionCall | None:
    if re.search(CLEARS, pieces.frame) and not re.search("[班SK]", pieces.frame):
        return None  # A rest that is called off is more likely leave.
    if re.search(COVERS, pieces.frame) and len(pieces.of("who")) == 2:
        return swap_in(pieces)
    entries = entries_of(pieces)
    return call("clock_plan_set", entries=entries) if entries else None


def definitions_in(pieces: Pieces) -> list[FunctionCall]:
    names, frame = pieces.of("shift"), pieces.frame
    if not names or (pieces.of("who") and pieces.of("who")[0].is_sure and "我" not in pieces.u.text):
        return []
    if re.search(REMOVES, frame) and not re.search("[HB]", frame):
        if "R" in frame:
            return [call("clock_shift_set", name=shift_name(names[0].words), break_minutes=0)]
        return (
            []
            if pieces.of("days", "weekly")
            else [call("clock_shift_remove", name=shift_name(names[0].words))]
        )
    if pieces.of("weekly") or (pieces.of("days") and pieces.of("hours")):
        return []  # A shift has the same hours on every day.
    calls = []
    for name, following in zip(names, [*(piece.start for piece in names[1:]), LONGEST], strict=True):
        if (said := _details(pieces, name, following)) is None:
            return []
        calls.append(call("clock_shift_set", name=shift_name(name.words), **said, **pieces.since))
    return calls


def _details(pieces: Pieces, name: Piece, until: int) -> dict[str, Any] | None:
    said: dict[str, Any] = {}
    for piece in pieces.of("hours", "break"):
        if name.start < piece.start < until:
            read = (read_hours if piece.sort == "hours" else read_break)(piece.value, name.words)
            if read is None:
                return None
            said |= read
    words = pieces.u.folded[name.end : until]
    edge, clock = re.search("(上班|开始)|下班|结束", words), re.search(CLOCK, words)
    if not said and edge and clock:
        return read_edge(clock[0], "start" if edge[1] else "end", name.words)
    return said or None


def swap_in(pieces: Pieces) -> FunctionCall | None:
    who = list(dict.fromkeys(piece.words for piece in pieces.of("who")))
    if len(who) == 1 and re.match("[^W]*[和跟同与]W", pieces.frame):
        who.insert(0, "我")
    if len(who) != 2 or not pieces.is_whole or pieces.of("weekly", "since"):
        return None
    today = pieces.u.now.date()
    arguments: dict[str, Any] = {
        "dates": sorted({str(day) for run in pieces.of("days") for day in coming(run, today)})
    }
    if re.search(COVERS, pieces.frame) and not re.search(SWAPS, pieces.frame):
        # The one who covers comes first in 甲替乙, and last in 乙的班给甲.
        arguments["cover"] = True
        who = who if re.search("W[^W]*[替顶代帮][^W]*W|W[^W]*给W ?[代顶]班", pieces.frame) else who[::-1]
    return call("clock_plan_swap", who=who, **arguments)


def query_in(pieces: Pieces) -> FunctionCall | None:
    runs, names = pieces.of("days"), pieces.of("shift")
    asks_who = re.search("谁|哪[个位些]|几个?人|有人|名单", pieces.frame)
    who = [] if asks_who else [piece.words for piece in pieces.of("who")]
    arguments: dict[str, Any] = {"who": who} if who else {}
    if len(runs) == 1:
        arguments["date"] = runs[0].words
    elif runs:
        days = [day for run in runs for day in run.value]
        arguments["date"] = f"{min(days)}到{max(days)}"
    elif asks_who:
        arguments["date"] = "今天"
    if not who and len(names) == 1:
        arguments["shift"] = shift_name(names[0].words)
    return call("clock_plan", **arguments) if pieces.is_whole else None

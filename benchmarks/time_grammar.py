"""Accuracy and speed of the time grammar.

    python benchmarks/time_grammar.py CASES [--misses]

CASES is a folder that holds time.jsonl. If jionlp can be imported, it is timed in the same run.
"""

import argparse
import contextlib
import io
import json
import sys
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any
from zoneinfo import ZoneInfo

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from chinese import Day, DayRange, Instant, Repeat, TimeValue, find_times

Case = dict[str, Any]

ZONE = ZoneInfo("Asia/Shanghai")
HOSTILE = (
    "一",
    "1",
    "下",
    "每",
    "周一",
    "3点",
    "3月",
    "1-",
    "明天到",
    "1小时",
    "每天8点、",
    "每周一、",
    "大",
    " ",
)
LENGTHS = (500, 1000, 2000, 4000)


def now_of(case: Case) -> datetime:
    return datetime.fromisoformat(case["now"]).replace(tzinfo=ZONE)


def answer(value: TimeValue, now: datetime) -> str | list[str] | None:
    """In the form that the cases use."""
    match value:
        case Instant(at=at):
            return at.strftime("%Y-%m-%dT%H:%M:%S")
        case Day(day=day):
            return day.isoformat()
        case DayRange(first=first, last=last):
            return [first.isoformat(), last.isoformat()]
        case Repeat() if firing := value.next_after(now):
            return answer(Instant(firing) if value.time_said else Day(firing.date()), now)
    return None


def to_the_minute(found: Any) -> Any:
    return found[:16] if isinstance(found, str) else found


def judge(case: Case, text: str) -> tuple[str, Any]:
    """Only expressions that overlap the case's own count, and there must be exactly one."""
    now, start = now_of(case), max(text.find(case["text"]), 0)
    end = start + len(case["text"])
    found = find_times(text, now, "past" if case["prefer"] == "past" else "future")
    answers = [answer(each.value, now) for each in found if each.span[0] < end and each.span[1] > start]
    if not any(answers):
        return "nothing", None
    accepted = [to_the_minute(each) for each in (case["expect"], *case.get("also", ()))]
    return "exact" if len(answers) == 1 and to_the_minute(answers[0]) in accepted else "wrong", answers


def report_accuracy(title: str, cases: list[tuple[Case, str]], show_misses: bool) -> None:
    verdicts = [(case, text, *judge(case, text)) for case, text in cases]
    counts = Counter(verdict for _, _, verdict, _ in verdicts)
    shares = (
        f"{name} {counts[name]} ({counts[name] / len(cases):.1%})" for name in ("exact", "wrong", "nothing")
    )
    print(f"{title}, {len(cases)} cases: {', '.join(shares)}")
    for case, text, verdict, answers in verdicts:
        if show_misses and verdict != "exact":
            print(f"  {text} at {case['now']}: {answers}, expected {case['expect']}")


def seconds(call: Callable[[], object], runs: int = 5) -> float:
    return min(repeat(call, number=1, repeat=runs))


def load_peer() -> Callable[[str, datetime], None] | None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            jionlp = import_module("jionlp")
    except ImportError:
        return None

    def parse(text: str, now: datetime) -> None:
        with contextlib.suppress(Exception):  # it raises on what it cannot read
            jionlp.parse_time(text, time_base=now.replace(tzinfo=None))

    return parse


def report_speed(cases: list[Case]) -> None:
    parsers: dict[str, Callable[[str, datetime], object]] = {"dingning": find_times}
    if peer := load_peer():
        parsers["jionlp"] = peer
    # Taking turns on each case spreads the machine's noise over both.
    rows = [[seconds(partial(parse, c["text"], now_of(c))) for parse in parsers.values()] for c in cases]
    for name, timings in zip(parsers, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {median(timings) * 1e6:.0f} µs an expression")
    plain = partial(find_times, "帮我看看附近有什么好吃的餐厅", now_of(cases[0]))
    print(f"a sentence with no time: {seconds(plain) * 1e6:.0f} µs")


def report_growth(now: datetime) -> None:
    print("ms for a repetition of", *(f"{length:>7}" for length in LENGTHS), "characters")
    for piece in HOSTILE:
        timings = (seconds(partial(find_times, (piece * size)[:size], now), runs=3) for size in LENGTHS)
        print(" " * 22, *(f"{each * 1e3:7.1f}" for each in timings), repr(piece))


def main() -> None:
    parser = argparse.ArgumentParser(description="Accuracy and speed of the time grammar.")
    parser.add_argument("cases", type=Path, help="the folder that holds time.jsonl")
    parser.add_argument("--misses", action="store_true", help="list the cases that are not exact")
    options = parser.parse_args()
    source = options.cases / "time.jsonl"
    if not source.is_file():
        parser.error(f"{source} does not exist")
    cases = [json.loads(line) for line in source.read_text(encoding="utf-8").splitlines() if line]
    report_accuracy("expressions", [(case, case["text"]) for case in cases], options.misses)
    if sentences := [(case, case["sentence"]) for case in cases if case.get("sentence")]:
        report_accuracy("in their sentences", sentences, options.misses)
    report_speed(cases)
    report_growth(now_of(cases[0]))


if __name__ == "__main__":
    main()

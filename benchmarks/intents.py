"""How many requests the direct rules take, and whether they take any that they should not.

    python benchmarks/intents.py CASES [--misses] [--growth]

CASES is a folder that holds intents.jsonl. No model is used, and nothing is run or stored.

A row is a plainly worded reminder request if it is labelled as setting an alarm or a calendar entry, and
has 提醒我, 叫我, 喊我, 叫醒我 or 唤醒我, or a verb of making followed by 提醒, 闹钟 or 闹铃. The choice rests on the
label and these words alone, never on what the rules make of the row. It counts as taken if its first
direct call is reminder_set; the cases do not say what the time and the content should be.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from timeit import repeat
from zoneinfo import ZoneInfo

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding.explaining import explain

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
REGISTRY = Registry(FEATURES)
SETTING_GROUPS = ("remind_set", "calendar_set")
PLAIN = re.compile("(?:提醒|[叫喊]醒?|唤醒)我|(?:[设定订]|添加|创建|新建).*(?:提醒|闹[钟铃])")
HOSTILE = (
    *(
        " ",
        "，",
        "\n",
        "的",
        "都",
        "不用",
        "没回",
        "如果",
        "提前",
        "设个",
        "在群",
        "顺便",
        "老王、",
        "@",
        "一下",
    ),
    *(
        "提醒",
        "提醒我",
        "闹钟",
        "3点",
        "3点和",
        "明天，",
        "一会儿",
        "8点提醒我吃药，",
        "谢谢",
        "1",
        "a",
        "别忘了",
    ),
)
FRAMES = ("{}", "{}好明天提醒我开会", "明天提醒{}好", "明天提醒我开会{}好", "设个{}的闹钟")
LENGTHS = (1000, 2000, 4000)


@dataclass(frozen=True)
class Row:
    text: str
    group: str
    calls: Sequence[str]

    @property
    def writes(self) -> bool:
        return any(REGISTRY.functions[name].writes for name in self.calls)

    @property
    def is_plain_request(self) -> bool:
        return self.group in SETTING_GROUPS and bool(PLAIN.search(self.text))


def direct_calls(text: str) -> list[str]:
    return [call["name"] for call in explain(text, NOW, REGISTRY, STATUTORY)["calls"]]


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / whole:.2%}" if whole else "no rows"


def report_targets(rows: Sequence[Row], *, show_misses: bool) -> None:
    others = [row for row in rows if row.group == "other"]
    writing = [row for row in others if row.writes]
    plain = [row for row in rows if row.is_plain_request]
    missed = [row for row in plain if list(row.calls[:1]) != ["reminder_set"]]
    print(f"other rows that write: {share(len(writing), len(others))} (target: at most 0.1%)")
    print(f"plain reminder requests taken: {share(len(plain) - len(missed), len(plain))} (target: 90%)")
    for row in [*writing, *missed] if show_misses else []:
        print(f"  {row.group}: {row.text} -> {', '.join(row.calls) or 'model'}")


def report_groups(rows: Sequence[Row]) -> None:
    print("direct share by group:")
    for group, size in Counter(row.group for row in rows).most_common():
        names = Counter(row.calls[0] for row in rows if row.group == group and row.calls)
        detail = ", ".join(f"{name} {count}" for name, count in names.most_common())
        print(f"  {group:16} {share(names.total(), size):20} {detail}")


def milliseconds(frame: str, piece: str, length: int) -> float:
    text = frame.format(piece * ((length - len(frame)) // len(piece)))
    return min(repeat(lambda: direct_calls(text), number=1, repeat=2)) * 1000


def report_growth() -> None:
    print(f"slowest hostile repetitions, in ms at {LENGTHS} characters:")
    texts = [(frame, piece) for frame in FRAMES for piece in HOSTILE]
    for frame, piece in sorted(texts, key=lambda text: -milliseconds(*text, LENGTHS[-1]))[:8]:
        print(f"  {piece!r} in {frame}:", *(f"{milliseconds(frame, piece, n):.0f}" for n in LENGTHS))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the direct rules on intents.jsonl.")
    parser.add_argument("cases", type=Path, help="the folder that holds intents.jsonl")
    parser.add_argument("--misses", action="store_true", help="list the rows that count against a target")
    parser.add_argument("--growth", action="store_true", help="also time hostile repetitions")
    arguments = parser.parse_args()
    path = arguments.cases / "intents.jsonl"
    if not path.is_file():
        parser.error(f"{path} does not exist")
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]
    rows = [Row(case["text"], case["group"], direct_calls(case["text"])) for case in cases]
    report_targets(rows, show_misses=arguments.misses)
    report_groups(rows)
    if arguments.growth:
        report_growth()


if __name__ == "__main__":
    main()

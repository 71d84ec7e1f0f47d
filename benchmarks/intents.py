"""What the reader makes of public requests and chat, and what a hostile message costs. Nothing is run or stored.

    python -m benchmarks.intents CASES [--misses]

CASES is a folder that holds intents.jsonl and chat.txt. They do not say what the time and the content of a request
should be, so this measures only false writes and which feature answers; `benchmarks.talk` grades the rest.
"""

import json
from argparse import ArgumentParser
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from time import process_time
from zoneinfo import ZoneInfo

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding.explaining import explain

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
REGISTRY = Registry(FEATURES)
HOSTILE = " |，|\n|的|不用|提前|老王、|@|提醒我|3点和|明天，|每天|三点不对四点|8点提醒我吃药，|谢谢|1|a|午饭25|记录：|打卡"
FRAMES = ("{}", "{}明天提醒我开会", "明天提醒我开会{}好", "记账 {}", "日报 {}")
LONGEST = 4000


def acted_on(text: str) -> list[str]:
    reading = explain(text, NOW, REGISTRY, STATUTORY)
    return [call["name"] for call in reading["calls"]] if reading["decision"] in ("act", "flag") else []


def report(group: str, texts: list[str], *, show_writes: bool) -> None:
    calls = [(text, acted_on(text)) for text in texts]
    writing = [text for text, names in calls if any(REGISTRY.functions[name].writes for name in names)]
    firsts = Counter(names[0] for _, names in calls if names)
    taken = ", ".join(f"{name} {count / len(texts):.1%}" for name, count in firsts.most_common(3))
    print(f"{group:16} {len(writing)} of {len(texts)} write; {taken}")
    for text in writing if show_writes else ():
        print(" ", text)


def seconds(text: str) -> float:
    start = process_time()
    acted_on(text)
    return process_time() - start


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the chat and other rows that write")
    options = parser.parse_args()
    groups = defaultdict(list, chat=(options.cases / "chat.txt").read_text(encoding="utf-8").splitlines())
    for case in map(json.loads, (options.cases / "intents.jsonl").read_text(encoding="utf-8").splitlines()):
        groups[case["group"]].append(case["text"])
    for group, texts in groups.items():
        report(group, texts, show_writes=options.misses and group in ("chat", "other"))
    hostile = (
        frame.format(piece * ((LONGEST - len(frame)) // len(piece)))
        for frame in FRAMES
        for piece in HOSTILE.split("|")
    )
    cost, text = max((seconds(text), text) for text in hostile)
    print(f"the costliest message of {LONGEST} characters takes {cost:.2f} s: {text[:20]!r}")


if __name__ == "__main__":
    main()

"""python -m benchmarks.speed PEER_PYTHON [MEASURE...] [--against TREE]

PEER_PYTHON is an interpreter that has `nonebot2[fastapi]` and `nonebot-adapter-onebot`.
TREE is a checkout of another release, which then takes its turns in the same run.
"""

import argparse
import re
import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.rig import ROOT, dingning, nonebot, seed

REMIND = "后天下午3点提醒我开会"
TALK = "今天中午大家想吃点什么，楼下新开了一家面馆"
_YEAR_S = 365 * 86400


def _each(trees, words):
    return "".join(f"\n  {tree.name}: {said}" for tree, said in zip(trees, words, strict=True))


def round_trip(folder, peer, trees, pause_s=0.005):
    """With a pause between requests, as in a real chat, the processor's caches go cold."""
    with ExitStack() as stack:
        sides = [(stack.enter_context(nonebot(folder / f"peer{n}", peer, n)), "echo") for n in (1, 20)]
        sides += [(stack.enter_context(dingning(folder / tree.name, tree)), REMIND) for tree in trees]
        # Short turns, so that a slow spell of the machine falls on all alike.
        turns = [[side.median_ms(text, pause_s=pause_s) for side, text in sides] for _ in range(60)]
    bare, among, *ours = map(statistics.median, zip(*turns[5:], strict=True))
    return f"NoneBot2 {bare:.2f} ms bare and {among:.2f} ms among 20 matchers" + _each(
        trees, (f"{ms:.2f} ms, ratios {ms / bare:.2f} and {ms / among:.2f}" for ms in ours)
    )


def back_to_back(folder, peer, trees):
    return round_trip(folder, peer, trees, pause_s=0)


def unaddressed(folder, peer, trees):
    def cpu_us(bot, command, count):
        bot.round_trip(command)
        before = bot.cpu_s()
        for number in range(count):
            bot.say(TALK, to_bot=False, user=2 + number % 50)
            if number % 50 == 49:
                time.sleep(0.01)
        while (spent := bot.cpu_s()) != (time.sleep(0.3) or bot.cpu_s()):
            pass
        return (spent - before) / count * 1e6

    with dingning(folder / "a") as bot, nonebot(folder / "b", peer, 20) as busy:
        ours, theirs = cpu_us(bot, REMIND, 10_000), cpu_us(busy, "echo", 300)
    return f"{ours:.0f} µs of CPU; NoneBot2 {theirs:.0f} µs (ratio {ours / theirs:.3f})"


def launch(folder, peer, trees):
    def seconds(launcher, command):
        with launcher as bot:
            bot.round_trip(command)
            return time.time() - bot.launched

    turns = [
        [seconds(nonebot(folder / "peer", peer, 20), "echo")]
        + [seconds(dingning(folder / tree.name, tree), REMIND) for tree in trees]
        for _ in range(10)
    ]
    theirs, *ours = map(statistics.median, zip(*turns[1:], strict=True))
    return f"NoneBot2 {theirs:.2f} s" + _each(trees, (f"{s:.2f} s, ratio {s / theirs:.2f}" for s in ours))


def footprint(folder, peer, trees):
    return _each(trees, (_footprint(folder / tree.name, tree) for tree in trees))


def _footprint(folder, tree):
    commands = (
        REMIND,
        "每个工作日9点提醒我站会",
        "我的提醒",
        "帮助",
        "记录：修好了导出",
        "打卡",
        "午饭25",
        "讲个笑话",
    )
    with dingning(folder, tree) as bot:  # The first start migrates, which a running bot does not pay for.
        bot.round_trip("帮助")
    with dingning(folder, tree) as bot:
        for number in range(400):
            bot.round_trip(commands[number % len(commands)], user=1000 + number // 8)
        before = bot.cpu_s()
        time.sleep(20)
        return f"{bot.memory_mb():.0f} MB, {(bot.cpu_s() - before) / 20:.2%} of a core idle"


def _far_off(count):
    return (time.time() + 86400 + _YEAR_S * number / count for number in range(count))


def _lateness(bot, count):
    late = []
    while len(late) < count:
        at, text = bot.sent.get(timeout=60)
        late += [at - float(due) for due in re.findall(r"due ([\d.]+)", text)]
    return sorted(late)


def lateness(folder, peer, trees):
    seed(folder, _far_off(100_000))
    start = time.time() + 8
    seed(folder, (start + number * 0.037 for number in range(500)), first=100_000)
    with dingning(folder) as bot:
        late = _lateness(bot, 500)
    return f"median {late[250] * 1000:.0f} ms, p99 {late[494] * 1000:.0f} ms"


def scale(folder, peer, trees):
    def measure(place):
        with dingning(place) as bot:
            bot.round_trip(REMIND)
            return time.time() - bot.launched, bot.median_ms(REMIND, 200), bot.memory_mb()

    seed(folder / "a", _far_off(100_000))
    seed(folder / "b", _far_off(1_000_000))
    turns = [(*measure(folder / "a"), *measure(folder / "b")) for _ in range(4)]
    medians = list(map(statistics.median, zip(*turns[1:], strict=True)))
    pairs = zip(("start s", "round trip ms", "MB"), medians[:3], medians[3:], strict=True)
    return "; ".join(
        f"{name} {small:.2f} to {large:.2f} (ratio {large / small:.2f})" for name, small, large in pairs
    )


def burst(folder, peer, trees):
    turns = [[_burst(folder / f"{tree.name}{turn}", tree) for tree in trees] for turn in range(3)]
    medians = (map(statistics.median, zip(*runs, strict=True)) for runs in zip(*turns, strict=True))
    return _each(
        trees,
        (f"all sent in {sent:.1f} s, and a command answered in {answer:.2f} s" for sent, answer in medians),
    )


def _burst(folder, tree):
    with dingning(folder, tree) as bot:  # It makes its own schema.
        bot.round_trip("帮助")
    start = time.time() + 6
    seed(folder, (start + number / 10_000 for number in range(10_000)))
    with dingning(folder, tree) as bot:
        bot.round_trip("帮助")
        time.sleep(start + 1 - time.time())
        asked, answered, last, count = time.time(), None, start, 0
        bot.say("我的提醒")
        while count < 10_000 or answered is None:
            at, text = bot.sent.get(timeout=60)
            count += text.count("due ")
            last, answered = (at, answered) if "due " in text else (last, at)
    return last - start, answered - asked


def endurance(folder, peer, trees):
    marks = []
    with dingning(folder) as bot:
        for number in range(1, 200_001):
            if number % 10:
                bot.say(TALK, to_bot=False, user=number % 5000, group=number % 200)
            else:
                bot.round_trip(
                    (REMIND, "我的提醒", "取消提醒", "帮助")[number // 10 % 4], user=number // 40 % 2000
                )
            if number % 40_000 == 0:
                marks.append(f"{bot.memory_mb():.0f} MB/{bot.threads()}")
    return f"memory and threads at each 40,000 messages, a tenth of them commands: {', '.join(marks)}"


MEASURES = {
    m.__name__: m
    for m in (round_trip, back_to_back, unaddressed, launch, footprint, lateness, scale, burst, endurance)
}

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("peer")
parser.add_argument("measures", nargs="*", default=MEASURES)
parser.add_argument("--against", type=Path, action="append", default=[])
options = parser.parse_args()
trees = [ROOT, *(tree.resolve() for tree in options.against)]
with TemporaryDirectory() as scratch:
    for name in options.measures:
        Path(scratch, name).mkdir()
        print(f"{name}: {MEASURES[name](Path(scratch, name), options.peer, trees)}", flush=True)

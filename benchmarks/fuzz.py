"""Mutates well-formed input and feeds it to the parsers, and to the whole bot.

    python -m benchmarks.fuzz [--seconds N] [--seed S] [TARGET ...]

A finding is an exception, a broken invariant, a reply that admits an internal error, or an input that takes
more than a second of processor time. A seed gives the same inputs in the same order on any machine.
The exit status is 1 if anything is found.
"""

import argparse
import ast
import random
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from zoneinfo import ZoneInfo

from defusedxml.ElementTree import ParseError
from loguru import logger

from chinese import STATUTORY, Repeat, find_amounts, find_durations, find_times, parse_amount
from platforms.wechat.incoming import read_message
from platforms.wechat.protocol import wcf
from runtime.data_folder import temporary_database
from runtime.settings import Settings
from services.ledger.importing.model import BadBill
from services.ledger.parsing import read_bills
from tests.dialogue import TestBot
from tests.ledger import bill_files
from tests.standins.web import WebServer

ROOT = Path(__file__).resolve().parents[1]
LONGEST, SLOW_S = 4000, 1.0
NUMBERS = (
    *("0", "00", "1", "12", "13", "24", "29", "31", "32", "60", "366", "9999", "99999", "0001", "2100", "-1"),
    *("9" * 10, "9" * 20, "9" * 400, "0.001", "1.5", "1e9", "1,000", "NaN", "²", "٣", "①", "１２"),
    *("零", "〇", "两", "半", "十十", "廿", "几", "一万", "九千九百", "万", "亿", "一万亿", "三点五"),
)
ODD = (*" \n\t\0，。、：:-~./@%_\\\"'{}()<>&¥\u2005\u200b\ufeff😀İß", "\r\n", "&#0;", "]]>", "@李四 ")
NOWS = [
    datetime(*moment, tzinfo=ZoneInfo(zone))
    for moment in ((2026, 3, 2, 9), (2026, 3, 8, 1, 59), (2026, 12, 31, 23, 59), (2028, 2, 29, 0, 30))
    for zone in ("Asia/Shanghai", "America/New_York")
]
WECHAT = (
    (1, "@叮咛\u2005明天提醒@李四\u2005开会"),
    (49, "<msg><appmsg><title>账单.csv</title><type>6</type></appmsg></msg>"),
    (
        49,
        '<?xml version="1.0" encoding="utf-8"?><msg><appmsg><title>好</title><type>57</type><refermsg>'
        "<type>49</type><chatusr>bot</chatusr><content>li:&lt;msg&gt;&lt;/msg&gt;</content></refermsg>"
        "</appmsg></msg>",
    ),
    (10002, "<sysmsg><revokemsg><newmsgid>12</newmsgid></revokemsg></sysmsg>"),
    (10000, '"张三"邀请"李四、王五"加入了群聊'),
    (10000, '"李四"通过扫描"张三"分享的二维码加入群聊'),
    (10000, '"Zhang" invited "Li" to the group chat'),
)
AT_LIST = "<msgsource><atuserlist><![CDATA[bot,li]]></atuserlist></msgsource>"
_TOKEN = re.compile(r"[\d.]+|[零一二两三四五六七八九十百千万]+|[A-Za-z]+|.", re.DOTALL)
_NUMERAL = re.compile(r"[\d零一二两三四五六七八九十]+")

Case = tuple[object, Callable[[], None]]
"""An input, and the check to run on it."""


@cache
def phrases(*patterns: str) -> list[str]:
    """The short Chinese strings in these files: sentences in tests, and the grammars' own words in rules."""
    found = set[str]()
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".py":
            nodes = ast.walk(ast.parse(source))
            source = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
        found.update(re.split(r"[\n\t|()\[\]?*+]", source))
    return sorted(text.strip() for text in found if len(text) < 60 and re.search("[一-鿿]", text))


def mutate(rng: random.Random, text: str, words: list[str]) -> str:
    for _ in range(rng.choice((1, 1, 2, 3))):
        tokens = _TOKEN.findall(text)
        start = rng.randint(0, len(tokens))
        end = start + rng.randint(1, 3)
        head, piece, tail = ("".join(part) for part in (tokens[:start], tokens[start:end], tokens[end:]))
        roll, numerals = rng.random(), list(_NUMERAL.finditer(text))
        if roll < 0.4 and numerals:
            numeral = rng.choice(numerals)
            text = text[: numeral.start()] + rng.choice(NUMBERS) + text[numeral.end() :]
        elif roll < 0.7:
            text = head + rng.choice(words) + rng.choice((piece, "")) + tail
        elif roll < 0.8:
            text = head + rng.choice(ODD) + piece + tail
        elif roll < 0.9:
            text = head + tail
        else:
            word = rng.choice((piece or text, rng.choice(words), rng.choice(ODD))) or " "
            return (head + word * ((LONGEST - len(text)) // len(word)) + piece + tail)[:LONGEST]
    return text[:LONGEST]


def mutants(rng: random.Random, seeds: list[str], words: list[str]) -> Iterator[str]:
    while True:
        yield mutate(rng, rng.choice(seeds), words)


def check_times(text: str, now: datetime, prefer: Any = "future") -> None:
    find_durations(text)
    for found in find_times(text, now, prefer)[:5]:
        assert text[slice(*found.span)] == found.text, "the span is not the text"
        if isinstance(repeat := found.value, Repeat):
            assert repeat.describe(), "no description"
            assert Repeat.model_validate_json(repeat.model_dump_json()) == repeat, "changed by storing"
            moment = now
            for _ in range(3):
                if not (following := repeat.next_after(moment)):
                    break
                assert following.timestamp() > moment.timestamp(), "fires in the past"
                moment = following


def times(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    for text in mutants(rng, phrases("tests/chinese/*.py"), phrases("chinese/**/*.py")):
        arguments = text, rng.choice(NOWS), rng.choice(("future", "past"))
        yield arguments, lambda arguments=arguments: check_times(*arguments)


def amounts(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    def check(text: str) -> None:
        parse_amount(text)
        assert all(isinstance(found.fen, int) and found.fen >= 0 for found in find_amounts(text)), "bad sum"

    seeds = phrases("tests/chinese/*amount*.py", "tests/ledger/amounts.txt")
    for text in mutants(rng, seeds, phrases("chinese/amounts.py") + list(NUMBERS)):
        yield text, lambda text=text: check(text)


def bills(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    def check(text: str) -> None:
        assert all(bill.fen >= 0 for bill in read_bills(text, NOWS[0], STATUTORY).bills), "negative bill"

    for text in mutants(
        rng,
        phrases("function_calls/features/ledger/sentences/*bills.txt"),
        phrases("services/ledger/parsing/*.py"),
    ):
        yield text, lambda text=text: check(text)


def files(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    def check(data: bytes) -> None:
        with suppress(BadBill):
            bill_files.run(bot.services.ledger.importer, data)
            again = bill_files.run(bot.services.ledger.importer, data)
            assert not again.added, "imported twice"

    row = "2026-02-01 08:15:42,餐饮美食,面馆,/,午饭,支出,18.00,余额,交易成功,2026020122001\t,A1\t,,"
    seeds = [bill_files.wechat(), bill_files.alipay(row).decode("gbk")]
    for text in mutants(rng, seeds, phrases("services/ledger/importing/*.py")):
        data = text.encode(rng.choice(("utf-8", "utf-8-sig", "gb18030", "utf-16")))
        damaged = bytearray(bill_files.zipped({"账单.csv": data}) if rng.random() < 0.3 else data)
        for _ in range(rng.choice((0, 0, 1, 4))):
            damaged[rng.randrange(-min(120, len(damaged)), len(damaged))] = rng.randrange(256)
        yield bytes(damaged), lambda data=bytes(damaged): check(data)


def wechat(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    def check(pushed: Any) -> None:
        # The account skips, with a warning, a message whose own body is not XML.
        with suppress(*([ParseError] if pushed.type == 49 else [])):
            read_message(pushed, "wechat", "bot", directory)

    listing = SimpleNamespace(names={"bot": "叮咛", "li": "李四", "zhang": "张三"})
    directory: Any = SimpleNamespace(current=lambda *_: listing, cached=lambda *_: listing)
    words = [word for _, content in WECHAT for word in re.findall(r"<[^>]*>|[^<\"]+", content)]
    while True:
        kind, content = rng.choice(WECHAT)
        xml = mutate(rng, rng.choice((AT_LIST, '<?xml version="1.0" encoding="utf-8"?>' + AT_LIST)), words)
        fields = {"type": kind, "content": mutate(rng, content, words), "xml": rng.choice((xml, AT_LIST))}
        pushed = wcf.WxMsg(id=1, ts=rng.getrandbits(32), sender="zhang", roomid="1@chatroom", **fields)
        yield fields, lambda pushed=pushed: check(pushed)


def messages(rng: random.Random, bot: TestBot) -> Iterator[Case]:
    def check(member: Any, text: str, pause: timedelta) -> None:
        logged: list[Any] = []
        sink = logger.add(lambda line: logged.append(line.record["exception"]), level="ERROR")
        try:
            heard = member.sends(text)
            bot.conversation.clock.now += pause
            bot.services.firing.fire_due(bot.now.astimezone(UTC))
            heard += bot.collect(bot.conversation.settle())
        finally:
            logger.remove(sink)
        for exception in filter(None, logged):
            raise exception.value
        assert not any("我这边出错了" in reply.text for reply in heard), "the reply admits an error"

    areas = ("reminders", "ledger", "clock", "reports", "group", "phrases", "pushes", "summary", "weather")
    sentences = phrases(*(f"tests/{area}/*.py" for area in areas), "function_calls/features/**/*.py")
    texts = mutants(rng, sentences, phrases("function_calls/**/*.py", "chinese/grammar/*.py"))
    for turn in count():
        # A fresh group now and then, since a mutant may switch features off.
        group = f"team{turn // 200}"
        member_id, name = rng.choice((("boss", "王总"), ("zhang", "张三"), ("li", "李四")))
        member = bot.member(member_id, name, rng.choice((group, group, None)))
        text = rng.choice(sentences) if rng.random() < 0.15 else next(texts)
        pause = timedelta(seconds=rng.choice((5, 5, 60, 4000)))
        yield text, lambda arguments=(member, text, pause): check(*arguments)


TARGETS = {target.__name__: target for target in (times, amounts, bills, files, wechat, messages)}


@contextmanager
def offline_bot() -> Iterator[TestBot]:
    with WebServer() as web, temporary_database() as database:
        outside = {"weather": {"base_url": web.url}, "news": {"feeds": [f"{web.url}/feed"]}}
        bot = TestBot(Settings.model_validate({"admins": ["boss"], **outside}), database)
        with closing(bot.services):
            yield bot


def fuzz(
    target: str, bot: TestBot, seed: int, *, seconds: float, most: int | None = None, slow_s: float = SLOW_S
) -> tuple[int, dict[str, str]]:
    """How many inputs were tried, and the shortest input for each kind of finding."""
    findings, tried, deadline = dict[str, str](), 0, None
    for given, check in islice(TARGETS[target](random.Random(seed), bot), most):
        deadline = deadline or time.monotonic() + seconds
        tried, began, kind = tried + 1, time.process_time(), ""
        try:
            check()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [
                f for f in frames if f.filename.startswith(str(ROOT)) and "site-packages" not in f.filename
            ]
            kind = f"{type(error).__name__} at {Path(ours[-1].filename).relative_to(ROOT)}:{ours[-1].lineno}"
        # The first inputs pay for imports and for compiling the grammars.
        if (spent := time.process_time() - began) > slow_s and tried > 20:
            kind = f"input {tried} took {spent:.1f} s"
        if kind:
            shown = re.sub(r"(.{1,60}?)\1{9,}", lambda m: f"«{m[1]}×{len(m[0]) // len(m[1])}»", repr(given))
            findings[kind] = min(findings.get(kind, shown), shown, key=len)
        if time.monotonic() > deadline:
            break
    return tried, findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=25, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    logger.remove()
    found = False
    for target in options.targets or TARGETS:
        with offline_bot() as bot:
            tried, findings = fuzz(target, bot, options.seed, seconds=options.seconds)
        print(f"{target}: {tried} inputs, {len(findings)} findings")
        for kind, given in findings.items():
            print(f"  {kind}: {given[:600]}")
        sys.stdout.flush()
        found = found or bool(findings)
    return int(found)


if __name__ == "__main__":
    sys.exit(main())

"""Lines written and labelled by a model. In `amounts.txt`, `+` marks income, and `~` money that is neither spent nor earned."""

import random
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding.explaining import explain
from services.ledger.parsing import read_bills

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
REGISTRY = Registry(FEATURES)


def lines(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


BILLS = {text: sums.split(",") for text, sums in (line.split("\t") for line in lines("amounts.txt"))}


def entries(text):
    found = [
        call["args"]
        for call in explain(text, NOW, REGISTRY, STATUTORY)["calls"]
        if call["name"] == "ledger_add"
    ]
    marks = [{"income": "+", "expense": ""}.get(args["type"], "~") for args in found]
    return [
        f"{mark}{Decimal(args.get('amount', 0)).normalize():f}"
        for mark, args in zip(marks, found, strict=True)
    ]


def test_after_the_keyword_every_bill_is_read():
    assert {text: found for text in BILLS if (found := entries(f"记账 {text}")) != BILLS[text]} == {}


def test_without_the_keyword_no_amount_is_misread():
    taken = {text: found for text in BILLS if (found := entries(text))}
    assert taken
    assert {text: found for text, found in taken.items() if found != BILLS[text]} == {}


def test_an_amount_that_can_be_read_two_ways_is_left_open():
    readings = {text: read_bills(text, NOW, STATUTORY) for text in lines("doubtful_bills.txt")}
    assert [text for text, reading in readings.items() if reading.is_settled and reading.is_sure] == []


def test_spliced_bills_never_give_a_negative_amount_or_break_the_reading():
    rng = random.Random(6)
    for _ in range(500):
        text = "".join(
            bill[rng.randrange(len(bill)) :] + rng.choice(" \n，;") for bill in rng.sample(list(BILLS), 3)
        )
        bills = read_bills(text, NOW, STATUTORY).bills
        assert bills, text
        assert all(bill.fen >= 0 for bill in bills), text


def test_a_line_reads_the_same_the_second_time():
    for text in list(BILLS)[::10]:
        assert read_bills(text, NOW, STATUTORY) == read_bills(text, NOW, STATUTORY), text

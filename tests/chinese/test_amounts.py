import random

import pytest

from chinese import find_amounts, parse_amount

SUMS = """
廿三块=2300 一百廿块=12000 卅五=3500
38=3800 18.5=1850 ¥1,280.50=128050 ￥１８=1800 12块8=1280 三块三=330 一万二=1200000 两千五=250000 两千零五=200500
1.5万=1500000 3k=300000 1w2=1200000 8万5=8500000 五毛=50 两毛五=25 五分钱=5 一块二毛五=125 两块零五分=205 两块半=250
十二点五元=1250 一点五万=1500000 二十多块=2000 壹佰贰拾元整=12000 一二八元=12800 十二万八=12800000 0.005=1
"""


@pytest.mark.parametrize(("words", "fen"), [pair.split("=") for pair in SUMS.split()])
def test_a_sum_is_read_to_the_fen(words, fen):
    assert parse_amount(words) == int(fen)


@pytest.mark.parametrize("words", ["", "千万", "百度", "25 30", "午饭25", "三百五千", "9" * 30, "1e5", "nan"])
def test_anything_else_is_no_sum(words):
    assert parse_amount(words) is None


@pytest.mark.parametrize(
    ("text", "first"),
    [("五块三斤", "五块"), ("35一杯", "35"), ("两百一斤", "两百"), ("九块九包邮", "九块九")],
)
def test_a_sum_stops_before_a_count(text, first):
    assert text[slice(*find_amounts(text)[0].span)] == first


def test_any_jumble_of_numerals_gives_spans_in_order():
    rng = random.Random(6)
    for _ in range(5000):
        text = "".join(rng.choices("0159一两五十百千万亿零点.,块元毛分半kw¥-壹拾", k=rng.randint(1, 12)))
        edges = [edge for amount in find_amounts(text) for edge in amount.span]
        assert edges == sorted(edges), text

"""Chooses the prices among a line's figures, and works out those that it only implies."""

import re
from dataclasses import replace
from fractions import Fraction

from chinese import Amount
from chinese.numerals import DIGITS
from services.ledger.parsing.figures import Figure, Role
from services.ledger.parsing.words import MONEY_NOUN

_DISCOUNT = re.compile(r"([1-9一二三四五六七八九])[.点]?([1-9一二三四五六七八九])?折(?!后)|半价")


def choose_prices(figures: list[Figure], folded: str) -> list[Amount]:
    """More than one is either several entries or a doubt."""

    def having(*roles: Role) -> list[Amount]:
        return [figure.amount for figure in figures if figure.role in roles]

    if settled := having(Role.PAID) or having(Role.TOTAL):
        return settled
    prices = having(Role.PRICE)
    if (
        len(prices) == 1
        and (change := having(Role.CHANGE))
        and re.search("[给付]", folded[: prices[0].span[0]])
    ):
        return _less(prices[0], change)
    if (
        len(prices) == 2
        and (change := having(Role.CHANGE))
        and prices[1].fen - change[0].fen == prices[0].fen
    ):
        return prices[:1]
    each = [_times_count(figure, figures) for figure in figures if figure.role is Role.EACH]
    if prices:
        if len(prices) == 1 and not each:
            return [_discounted(prices[0], folded)]
        if len(prices) == 1 and _sums_up(prices[0], each, folded):
            return prices
        return sorted(prices + each, key=lambda price: price.span)
    if each:
        return each
    if listed := having(Role.LISTED):
        return _less(_discounted(listed[0], folded), having(Role.OFF))
    loose = having(Role.LOOSE)
    return [amount for amount in loose if amount.is_money] or loose


def _sums_up(price: Amount, each: list[Amount], folded: str) -> bool:
    """Whether a price is for the same goods as the unit prices beside it."""
    if price.fen == sum(part.fen for part in each):
        return True
    between = folded[min(price.span[1], each[0].span[1]) : max(price.span[0], each[0].span[0])]
    return not MONEY_NOUN.search(between)


def _less(price: Amount, reductions: list[Amount]) -> list[Amount]:
    fen = price.fen - sum(reduction.fen for reduction in reductions)
    return [replace(price, fen=fen)] if fen > 0 else []


def _discounted(price: Amount, folded: str) -> Amount:
    """Only a discount said after the price is still to be taken off."""
    if not (discount := _DISCOUNT.search(folded, price.span[1])) or re.search(
        "[花付]了?$", folded[: price.span[0]]
    ):
        return price
    percent = DIGITS[discount[1]] * 10 + DIGITS.get(discount[2], 0) if discount[1] else 50
    return replace(price, fen=(price.fen * percent + 50) // 100)


def _times_count(each: Figure, figures: list[Figure]) -> Amount:
    start, end = each.amount.span
    counts = [
        figure.amount
        for figure in figures
        if figure.role is Role.COUNT
        and each.measure in ("", figure.measure, "人" if figure.measure == "个" else "")
        and figure.amount.fen != 100
    ]
    # What a person pays is the speaker's own share, however many came.
    if not counts or each.measure == "人":
        return each.amount
    count = min(counts, key=lambda count: min(abs(start - count.span[1]), abs(count.span[0] - end)))
    return replace(each.amount, fen=round(Fraction(each.amount.fen * count.fen, 100)))

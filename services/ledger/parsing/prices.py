"""Chooses the prices among a line's figures, and works out those that it only implies."""

import re
from dataclasses import replace
from fractions import Fraction

from chinese import Amount
from chinese.numerals import DIGITS
from chinese.patterns import lazy_pattern
from services.ledger.parsing.figures import Figure, Role
from services.ledger.parsing.words import MONEY_NOUN

_DISCOUNT = lazy_pattern(r"([1-9一二三四五六七八九])[.点]?([1-9一二三四五六七八九])?折(?!后)|半价")
_REDUCING = (Role.OFF, Role.CHANGE)
_HEADS = ("人", "位")
_SPENT = lazy_pattern("[花付](?:了|费了?)? ?$")


def choose_prices(figures: list[Figure], folded: str) -> list[Amount]:
    """More than one is either several entries or a doubt. Two readings of one number share its span."""

    def having(*roles: Role) -> list[Amount]:
        return [figure.amount for figure in figures if figure.role in roles]

    prices, change = having(Role.PRICE), having(Role.CHANGE)
    if settled := having(Role.PAID) or having(Role.TOTAL):
        return settled if change else settled + _further(settled[-1], prices, folded)
    if change and len(prices) == 1 and re.search("[给付]", folded[: prices[0].span[0]]):
        return _less(prices[0], change)
    if change and len(prices) == 2 and prices[1].fen - change[0].fen == prices[0].fen:
        return prices[:1]
    each = [price for f in figures if f.role is Role.EACH for price in _times_count(f, figures)]
    if len(prices) == 1 and not each:
        return _readings(prices[0], figures, folded)
    if len(prices) == 1 and _sums_up(prices[0], each, folded):
        return prices
    if prices or each:
        return sorted(prices + each, key=lambda price: price.span)
    if listed := having(Role.LISTED):
        return _less(_discounted(listed[0], folded), having(Role.OFF, Role.SAVED))
    loose = having(Role.LOOSE)
    return [amount for amount in loose if amount.is_money] or loose


def was_spent(price: Amount, folded: str) -> bool:
    """After 花了 it is final: no discount or count applies to it."""
    return bool(_SPENT.search(folded, max(0, price.span[0] - 4), price.span[0]))


def _further(total: Amount, prices: list[Amount], folded: str) -> list[Amount]:
    """The prices said after a total, unless they are its parts."""
    later = [price for price in prices if price.span > total.span]
    are_parts = re.search("其中|包[括含]|分别", folded[total.span[1] :])
    return [] if are_parts or sum(price.fen for price in later) == total.fen else later


def _readings(price: Amount, figures: list[Figure], folded: str) -> list[Amount]:
    """What a lone price may come to."""
    if was_spent(price, folded):
        return [price]
    if off := [f.amount for f in figures if f.role in _REDUCING and f.amount.span > price.span]:
        return [price, *_less(price, off)]  # 外卖42减了8块 may name the price before or after.
    if folded.startswith("的", price.span[1]) and (count := _count(Figure(price, Role.EACH), figures)):
        return [price, _times(price, count)]  # 两张五十的电话卡, but 三斤二十块的苹果
    return [_discounted(price, folded)]


def _sums_up(price: Amount, each: list[Amount], folded: str) -> bool:
    """Whether a price is for the same goods as the unit prices beside it."""
    if price.fen == sum(part.fen for part in each):
        return True
    if price.fen < each[0].fen and "斤" not in folded:  # Only what is weighed can cost less than its unit.
        return False
    between = folded[min(price.span[1], each[0].span[1]) : max(price.span[0], each[0].span[0])]
    return not MONEY_NOUN.search(between) and "退" not in between


def _less(price: Amount, reductions: list[Amount]) -> list[Amount]:
    fen = price.fen - sum(reduction.fen for reduction in reductions)
    return [replace(price, fen=fen)] if fen > 0 else []


def _discounted(price: Amount, folded: str) -> Amount:
    """Only a discount said after the price is still to be taken off."""
    if not (discount := _DISCOUNT.search(folded, price.span[1])):
        return price
    percent = DIGITS[discount[1]] * 10 + DIGITS.get(discount[2], 0) if discount[1] else 50
    return replace(price, fen=(price.fen * percent + 50) // 100)


def _times_count(each: Figure, figures: list[Figure]) -> list[Amount]:
    if not (count := _count(each, figures)):
        return [each.amount]
    # The speaker may have paid for one head or for all.
    return [*([each.amount] if each.measure in _HEADS else []), _times(each.amount, count)]


def _count(each: Figure, figures: list[Figure]) -> Amount | None:
    """The nearest count of what a unit price is for, if it is not one."""
    start, end = each.amount.span
    counts = [
        figure.amount
        for figure in figures
        if figure.role is Role.COUNT
        and each.measure in ("", figure.measure, *(_HEADS if figure.measure in ("个", *_HEADS) else ()))
        and figure.amount.fen != 100
    ]
    return min(counts, key=lambda c: min(abs(start - c.span[1]), abs(c.span[0] - end)), default=None)


def _times(price: Amount, count: Amount) -> Amount:
    return replace(price, fen=round(Fraction(price.fen * count.fen, 100)))

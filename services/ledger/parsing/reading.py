"""Reads a line as bills, with no model and no database."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise

from chinese import Amount, Day, Instant, Workdays, find_times, fold
from chinese.patterns import lazy_pattern
from services.ledger.model import Bill, EntryType
from services.ledger.parsing.dictation import tidy
from services.ledger.parsing.direction import direction_of
from services.ledger.parsing.figures import Figure, Role, find_figures
from services.ledger.parsing.prices import choose_prices, was_spent
from services.ledger.parsing.summary import summarise
from services.ledger.parsing.words import BANK_NOTICE, GOODS, MONEY_NOUN

MAX_ENTRIES = 30
_MAX_FIGURES = 5 * MAX_ENTRIES
_MAX_CHARACTERS = 40 * MAX_ENTRIES
_BREAK = lazy_pattern(r"[,;。、\n ]")
_JOINED_AS_DOUBT = lazy_pattern(r"还是|或者?|不是|^\W*[到至~-]\W*$")
_GOODS = lazy_pattern(GOODS)
_GRAMMAR = lazy_pattern("[了的是就才又还也都不没比多少到在来回给要加剩找扣收付买共一这那哦啊呃嗯]")


@dataclass(frozen=True, slots=True)
class Reading:
    bills: tuple[Bill, ...]
    """If the amount is not settled, there is one, of 0 fen."""
    rivals: tuple[int, ...] = ()
    """The amounts that could not be told apart."""
    figures: tuple[Figure, ...] = ()
    too_long: bool = False

    @property
    def is_settled(self) -> bool:
        return all(bill.fen for bill in self.bills)

    @property
    def amounts(self) -> set[int]:
        """Every sum that the line states or implies."""
        stated = {figure.amount.fen for figure in self.figures if figure.role is not Role.COUNT}
        return (stated | {bill.fen for bill in self.bills}) - {0}


def read_bills(text: str, now: datetime, workdays: Workdays) -> Reading:
    unsettled = Bill(0, "", now.date(), EntryType.EXPENSE)
    if len(text) > _MAX_CHARACTERS:
        return Reading((unsettled,), too_long=True)
    text = tidy(text)
    folded = fold(text)
    figures = find_figures(folded)
    if len(figures) > _MAX_FIGURES:
        return Reading((unsettled,), too_long=True)
    prices = [price for price in _by_line(figures, folded) if price.fen]
    if len(prices) > MAX_ENTRIES:
        return Reading((unsettled,), too_long=True)
    if BANK_NOTICE.search(folded) and "\n" not in folded:
        prices = [price for price in prices if price.is_money][:1] or prices
    line = _Line(text, folded, figures, now, workdays)
    if len(prices) > 1 and (bills := line.several(prices)):
        return Reading(bills, figures=tuple(figures))
    if len({price.fen for price in prices}) > 1:
        prices = _likeliest(prices, folded)
    elif len(prices) > 1 and re.search("[又也再各]|回来", folded[prices[0].span[1] : prices[-1].span[0]]):
        prices.append(
            replace(prices[0], fen=sum(price.fen for price in prices))
        )  # Said twice, or paid twice?
    rivals = tuple(dict.fromkeys(price.fen for price in prices))
    bill = line.bill(prices[0] if len(rivals) == 1 else None, 0, len(text), now.date())
    return Reading((bill,), rivals if len(rivals) > 1 else (), tuple(figures))


def _by_line(figures: list[Figure], folded: str) -> list[Amount]:
    """In a list, one line's 实付 says nothing of the others. A closing total only repeats them."""
    edges = [0, *(match.end() for match in re.finditer("[\n;]+", folded)), len(folded)]
    lines = [[f for f in figures if start <= f.amount.span[0] < end] for start, end in pairwise(edges)]
    lines = [line for line in lines if line]
    is_receipt = any(all(f.role in (Role.PAID, Role.TOTAL, Role.LISTED) for f in line) for line in lines)
    if len(lines) < 2 or is_receipt:
        return choose_prices(figures, folded)
    return [price for line in lines for price in choose_prices(line, folded[: line[-1].amount.span[1] + 6])]


def _likeliest(prices: list[Amount], folded: str) -> list[Amount]:
    gap = folded[prices[0].span[1] : prices[1].span[0]]
    if len(gap) < 2 or _JOINED_AS_DOUBT.search(gap):
        return prices
    if len(prices) > 2 and prices[-1].fen == sum(price.fen for price in prices[:-1]):
        return prices[-1:]
    # Bare figures may belong to a name, as in 小米14 3999元, though not after a verb.
    sums = [p for p in prices if p.is_money or re.search("(?:了[0-9.]+|[^ -~])$", folded[: p.span[1]])]
    return [price for price in prices if was_spent(price, folded)] or sums or prices


def _names_a_thing(summary: str) -> bool:
    """姜 may be a thing, though it is in no list. 来回 and 到账 only say more about the price before."""
    if MONEY_NOUN.search(re.sub("[到入]账", "", summary)) or re.search("[买卖]了?[^了的]|给[^了]", summary):
        return True
    return bool(summary) and not _GRAMMAR.search(summary)


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    folded: str
    figures: list[Figure]
    now: datetime
    workdays: Workdays

    def several(self, prices: list[Amount]) -> tuple[Bill, ...]:
        """Nothing, unless each price has a thing or a 花了 of its own."""
        gaps = [(left.span[1], right.span[0]) for left, right in pairwise(prices)]
        if any(start > end or _JOINED_AS_DOUBT.search(self.folded[start:end]) for start, end in gaps):
            return ()
        for price_leads in (False, True):
            cuts = [self._cut(start, end, price_leads) for start, end in gaps]
            bills: list[Bill] = []
            for price, (start, end) in zip(prices, pairwise([0, *cuts, len(self.text)]), strict=True):
                bills.append(self.bill(price, start, end, bills[-1].day if bills else self.now.date()))
            if all(_names_a_thing(fold(bill.summary)) for bill in bills) or all(
                was_spent(price, self.folded) for price in prices
            ):
                return tuple(bills)
        return ()

    def _cut(self, start: int, end: int, price_leads: bool) -> int:
        breaks = [match.start() for match in _BREAK.finditer(self.folded, start, end)]
        if price_leads:
            return breaks[-1] if breaks and breaks[-1] > start else end
        stops = [at for at in breaks if self.folded[at] != " " and at < end - 1]
        return stops[0] if stops else start

    def bill(self, price: Amount | None, start: int, end: int, day: date) -> Bill:
        """The entry that the words from `start` to `end` make."""
        words = list(self.folded[start:end])
        sums = [f.amount for f in self.figures if f.role not in (Role.COUNT, Role.LOOSE)]
        for amount in [*sums, *([price] if price else [])]:
            if start <= amount.span[0] < end:
                first, last = amount.span[0] - start, amount.span[1] - start
                words[first:last] = "#" * (last - first)
        shape = "".join(words)
        direction = self._direction(price, re.sub("#+", "#", shape))
        days = []
        # Read without the amounts, since 3.5 and 十二点五 are also a date and a time.
        for time in find_times(shape, self.now, "past", workdays=self.workdays):
            if not isinstance(value := time.value, Day | Instant):
                continue
            said = value.day if isinstance(value, Day) else value.at.date()
            # 晚上吃饭, said in the morning, names no day.
            if isinstance(value, Day) or value.day_said or value.is_offset:
                if said > self.now.date() and re.search("[花付买订交]了", shape):
                    continue  # 订了明天的票 was paid for today.
                days.append(said)
            words[slice(*time.span)] = "\0" * len(time.text)
        summary = summarise(self.text[start:end], "".join(words))
        return Bill(price.fen if price else 0, summary, days[0] if days else day, direction)

    def _direction(self, price: Amount | None, shape: str) -> EntryType:
        said = direction_of(shape)
        if price and price.sign == "+" and (said or not _GOODS.search(shape)):
            return EntryType.INCOME
        if price and price.sign == "-" and self.folded[: price.span[0]][-1:] in ("", " ", ":"):
            return EntryType.EXPENSE
        return said or EntryType.EXPENSE

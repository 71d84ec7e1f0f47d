"""Plays a year of every kind of repeat, with downtime and clock jumps, against an independent calculation.

    python -m benchmarks.year [--days N] [--seed S]

Each repeat is set by its Chinese sentence, in Shanghai and in New York. The expected pushes come from
day-by-day predicates, dateutil's zones, `holidays` and a table of lunar months, and from nothing in
`chinese/`. The exit status is 1 if any push differs.
"""

import argparse
import random
import re
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count

import holidays
from dateutil import tz
from loguru import logger

from runtime.data_folder import temporary_database
from runtime.settings import Settings
from tests.dialogue import TestBot

START = datetime(2026, 3, 2, 13, tzinfo=UTC)
"""A Monday in both zones: 21:00 in Shanghai and 08:00 in New York."""
FIRST = START.date()
DAY = timedelta(days=1)
ZONES = {"上海": "Asia/Shanghai", "纽约": "America/New_York"}
CHINA = holidays.country_holidays("CN", years=(2026, 2027))
NEW_MOONS = [
    date.fromisoformat(day)
    for day in (
        *("2026-02-17", "2026-03-19", "2026-04-17", "2026-05-17", "2026-06-15", "2026-07-14", "2026-08-13"),
        *("2026-09-11", "2026-10-10", "2026-11-09", "2026-12-09", "2027-01-08", "2027-02-06", "2027-03-08"),
    )
]
"""The first day of each lunar month from 正月 on, by the sxtwl library. None is a leap month."""

Push = tuple[datetime, str]


def lunar(day: date) -> tuple[int, int]:
    index = bisect_right(NEW_MOONS, day) - 1
    return index % 12 + 1, (day - NEW_MOONS[index]).days + 1


def worked(day: date) -> bool:
    return bool(CHINA.is_working_day(day))


def month_of(day: date) -> list[date]:
    return [other for n in range(31) if (other := day.replace(day=1) + n * DAY).month == day.month]


def age(day: date) -> int:
    return (day - FIRST).days


def hours(first: float, last: float | None = None, step: float = 1) -> list[float]:
    return [first + n * step for n in range(int(((last or first) - first) / step) + 1)]


@dataclass(frozen=True)
class Kind:
    words: str
    on: Callable[[date], bool]
    at: Sequence[float] = (9,)
    """Hours on the wall clock. 24 and more are in the night that follows."""
    at_in_new_york: Sequence[float] | None = None
    """For a repeat that is counted from the moment when it is set."""
    times: int | None = None


KINDS = (
    Kind("每天", lambda d: True),
    Kind("每天3点", lambda d: True, [15]),
    Kind("每天早上9点和晚上9点", lambda d: True, [9, 21]),
    Kind("每天凌晨1点半", lambda d: True, [1.5]),
    Kind("每天凌晨2点半", lambda d: True, [2.5]),
    Kind("每周", lambda d: d.weekday() == 0),
    Kind("每周一三五8点", lambda d: d.weekday() in (0, 2, 4), [8]),
    Kind("每周五晚上12点", lambda d: d.weekday() == 4, [24]),
    Kind("每周六晚上1点", lambda d: d.weekday() == 5, [25]),
    Kind("每个周末中午", lambda d: d.weekday() >= 5, [12]),
    Kind("周一到周五9点", lambda d: d.weekday() < 5),
    Kind("工作日9点", worked),
    Kind("每个休息日9点", lambda d: not worked(d)),
    Kind("每天9点，除了周末，", lambda d: d.weekday() < 5),
    Kind("每两周的周三9点", lambda d: age(d) % 14 == 2),
    Kind("每两天晚上10点", lambda d: age(d) % 2 == 0, [22]),
    Kind("每隔一天", lambda d: age(d) % 2 == 0),
    Kind("每10天晚上10点", lambda d: age(d) % 10 == 0, [22]),
    Kind("每月", lambda d: d.day == 2),
    Kind("每月1号和15号9点", lambda d: d.day in (1, 15)),
    Kind("每月30号9点", lambda d: d == month_of(d)[:30][-1]),
    Kind("每月31号9点", lambda d: d == month_of(d)[-1]),
    Kind("每月最后一天9点", lambda d: d == month_of(d)[-1]),
    Kind("每月底9点", lambda d: d == month_of(d)[-1]),
    Kind("每月第二个周二9点", lambda d: d.weekday() == 1 and 8 <= d.day <= 14),
    Kind("每月最后一个周五9点", lambda d: d.weekday() == 4 and (d + 7 * DAY).month != d.month),
    Kind("每月第一个工作日9点", lambda d: d == min(filter(worked, month_of(d)))),
    Kind("每月最后一个工作日9点", lambda d: d == max(filter(worked, month_of(d)))),
    Kind("每两个月的10号9点", lambda d: d.day == 10 and d.month % 2 == 1),
    Kind("每季度最后一天9点", lambda d: d.month % 3 == 0 and d == month_of(d)[-1]),
    Kind("每年", lambda d: (d.month, d.day) == (3, 2)),
    Kind("每年10月1日9点", lambda d: (d.month, d.day) == (10, 1)),
    Kind("每年2月29号9点", lambda d: d.month == 2 and d == month_of(d)[-1]),
    Kind("每年母亲节9点", lambda d: d.month == 5 and d.weekday() == 6 and 8 <= d.day <= 14),
    Kind("每年清明节9点", lambda d: d == date(2026, 4, 5)),
    Kind("每年中秋节9点", lambda d: lunar(d) == (8, 15)),
    Kind("每年除夕晚上8点", lambda d: lunar(d + DAY) == (1, 1), [20]),
    Kind("每年农历五月初五9点", lambda d: lunar(d) == (5, 5)),
    Kind("每年腊月三十9点", lambda d: lunar(d + DAY) == (1, 1)),
    Kind("每年农历三月三十9点", lambda d: lunar(d + DAY) == (4, 1)),
    Kind("农历每月初一和十五9点", lambda d: lunar(d)[1] in (1, 15)),
    Kind("每6小时", lambda d: True, [9, 15, 21], [8, 14, 20]),
    Kind("每隔2小时，到3月20日为止，", lambda d: d <= date(2026, 3, 20), hours(7, 21, 2), hours(8, 22, 2)),
    Kind("每周三9点到18点每小时", lambda d: d.weekday() == 2, hours(9, 18)),
    Kind("每周日全天每2小时", lambda d: d.weekday() == 6, hours(0, 22, 2)),
    Kind("每周日凌晨1点到3点每半小时", lambda d: d.weekday() == 6, hours(1, 3, 0.5)),
    Kind("每个整点，到3月9日为止，", lambda d: d <= date(2026, 3, 9), hours(7, 22)),
    Kind("从6月1日开始每天9点", lambda d: d >= date(2026, 6, 1)),
    Kind("每天9点，到3月10日为止，", lambda d: d <= date(2026, 3, 10)),
    Kind("从明天开始每天9点，连续一周，", lambda d: 1 <= age(d) <= 7),
    Kind("每周二9点，共7次，", lambda d: d.weekday() == 1, times=7),
)


def instant(wall: datetime, zone: tzinfo | None) -> datetime:
    """A skipped time is the end of its gap, and a doubled one is the first of the two."""
    while not tz.datetime_exists(wall, zone):
        wall += timedelta(minutes=1)
    return wall.replace(tzinfo=zone).astimezone(UTC)


def due_times(kind: Kind, city: str, days: int) -> list[datetime]:
    at = (city == "纽约" and kind.at_in_new_york) or kind.at
    chosen = filter(kind.on, (FIRST + n * DAY for n in range(days + 2)))
    walls = (datetime.combine(day, time()) + timedelta(hours=hour) for day in chosen for hour in at)
    return sorted({instant(wall, tz.gettz(ZONES[city])) for wall in walls})


def itinerary(seed: int, days: int) -> Iterator[tuple[str, datetime]]:
    """Where the clock goes next, and how. Only in `run` does the bot see the time pass."""
    rng, now, end = random.Random(seed), START, START + days * DAY
    for turn in count():
        now = min(end, now + timedelta(seconds=rng.randrange(days * 3600)))
        yield "run", now
        if now == end:
            return
        how = ("down", "back", "forward")[turn % 3]
        length = timedelta(seconds=rng.randrange(1, rng.choice((3600, 86400, days * 1800))))
        now = min(end, now - length if how == "back" else now + length)
        yield how, now


def expected_pushes(due: list[datetime], legs: Sequence[tuple[str, datetime]]) -> Iterator[datetime]:
    reached = START
    for how, to in legs:
        passed = due[bisect_right(due, reached) : bisect_right(due, to)]
        yield from passed if how == "run" else [to] * bool(passed)
        reached = max(reached, to)


@dataclass(frozen=True)
class Outcome:
    legs: Counter[str]
    pushes: int
    faults: list[str]


def play(bot: TestBot, days: int, seed: int) -> Outcome:
    """`bot` must stand at START."""
    legs, conversation = list(itinerary(seed, days)), bot.conversation
    labels, expected, faults = dict[str, str](), Counter[Push](), list[str]()
    for city in ZONES:
        member = bot.member(ZONES[city].replace("/", "_"), f"{city}人")
        member.says(f"我的时区是{city}")
        for kind in KINDS:
            tag = "TAG" + "".join(chr(65 + digit) for digit in divmod(len(labels), 26))
            labels[tag] = f"{city} {kind.words}"
            if (reply := member.says(f"{kind.words}提醒我看{tag}")).calls != [("reminder_set", True)]:
                faults.append(f"{labels[tag]}: not set: {reply.text}")
            pushes = list(expected_pushes(due_times(kind, city, days), legs))
            expected.update((at, tag) for at in pushes[: kind.times])
    sent = Counter[Push]()
    for how, to in legs:
        if how != "run":
            conversation.clock.now = to
            bot.services.firing.fire_due(to)
        for said in conversation.advance(to) if how == "run" else conversation.settle():
            sent.update((said.at.astimezone(UTC), tag) for tag in re.findall("TAG..", said.message.text))
    for fault, pushes_at_fault in (("missing", expected - sent), ("unexpected", sent - expected)):
        for tag, number in Counter(tag for _, tag in pushes_at_fault.elements()).items():
            first = min(at for at, other in pushes_at_fault if other == tag)
            faults.append(f"{labels[tag]}: {number} {fault}, the first at {first}")
    return Outcome(Counter(how for how, _ in legs), sent.total(), faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--days", type=int, default=367, help="1 to 367")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 1 <= options.days <= 367:
        parser.error("the table of lunar months covers 1 to 367 days")
    logger.remove()
    with temporary_database() as database:
        bot = TestBot(Settings(), database, "2026-03-02 21:00")
        with closing(bot.services):
            outcome = play(bot, options.days, options.seed)
    print(
        f"{len(KINDS)} kinds in {len(ZONES)} zones over {options.days} days, with {outcome.legs['down']} "
        f"outages, {outcome.legs['forward']} jumps forward and {outcome.legs['back']} back: "
        f"{outcome.pushes} pushes, {len(outcome.faults)} faults",
        *outcome.faults,
        sep="\n",
    )
    return int(bool(outcome.faults))


if __name__ == "__main__":
    sys.exit(main())

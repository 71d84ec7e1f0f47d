"""The hours that a part of the day covers."""

from chinese import Instant

_PARTS_OF_DAY = {5: (0, 6), 8: (5, 11), 9: (6, 12), 12: (11, 14), 15: (12, 18), 18: (17, 20), 20: (18, 24)}
"""From the hour that 早上 or 晚上 stands for, to the hours that it covers."""


def part_of_day(value: Instant) -> tuple[int, int]:
    return _PARTS_OF_DAY.get(value.at.hour, (value.at.hour - 2, value.at.hour + 3))

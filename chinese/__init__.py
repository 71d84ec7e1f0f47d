"""Chinese times, repeats, numerals, sums of money, workdays and lunar dates, as pure functions."""

from chinese.amounts import MEASURE, Amount, find_amounts, parse_amount
from chinese.corrections import amended
from chinese.dictation import as_typed
from chinese.grammar.setting import TimeValue
from chinese.numerals import NUMBER, parse_number
from chinese.repeat import DEFAULT_QUIET, Repeat
from chinese.text import fold
from chinese.times import TimeExpression, find_durations, find_times, parse_time, whole_minutes
from chinese.values import Day, DayRange, Doubt, Duration, Instant, Prefer, Unclear
from chinese.wording import say_clock, say_date, say_day, say_moment
from chinese.workdays import STATUTORY, Workdays

__all__ = [
    "DEFAULT_QUIET",
    "MEASURE",
    "NUMBER",
    "STATUTORY",
    "Amount",
    "Day",
    "DayRange",
    "Doubt",
    "Duration",
    "Instant",
    "Prefer",
    "Repeat",
    "TimeExpression",
    "TimeValue",
    "Unclear",
    "Workdays",
    "amended",
    "as_typed",
    "find_amounts",
    "find_durations",
    "find_times",
    "fold",
    "parse_amount",
    "parse_number",
    "parse_time",
    "say_clock",
    "say_date",
    "say_day",
    "say_moment",
    "whole_minutes",
]

"""A repeat in words."""

from datetime import date, time

from chinese.calendars import LUNAR_DAY_NAMES, LUNAR_MONTH_NAMES
from chinese.repeat_fields import RepeatFields
from chinese.wording import WEEKDAY_NAMES, say_clock, say_date, say_full_date

_UNITS = {"day": "天", "week": "周", "month": "月", "year": "年"}
_ONLY = {"workdays": "工作日", "days_off": "休息日"}
_EXCEPT = {"workdays": "节假日", "days_off": "工作日"}
_MOVES = {"holidays": "遇节假日", "weekends": "遇周末", "earlier": "提前", "later": "顺延"}
_ENDINGS: dict[tuple[int, ...], str] = {(1, 3, 5, 7, 9): "每逢单号", (0, 2, 4, 6, 8): "每逢双号"}


def describe(repeat: RepeatFields) -> str:
    days = _days(repeat)
    if repeat.step_seconds is None:
        clocks = [*map(say_clock, repeat.times), *map(_overnight, repeat.overnight)]
        words = days + ("、".join(clocks) if repeat.time_said else "")
    elif repeat.window:
        words = f"{days}{say_clock(repeat.window[0])}到{say_clock(repeat.window[1])}{_step(repeat)}"
    else:
        words = ("" if days == "每天" else days) + _step(repeat)
    if repeat.anchor and repeat.anchor_said:
        has_clock = repeat.anchor.time() != time.min or (repeat.step_seconds and not repeat.window)
        clock = say_clock(repeat.anchor.time()) if has_clock else ""
        words = f"从{say_full_date(repeat.anchor.date())}{clock}开始，{words}"
    if repeat.only and not repeat.nth and (repeat.unit != "day" or repeat.every > 1 or repeat.endings):
        words += f"，{_EXCEPT[repeat.only]}除外"
    left_out = [_weekdays(repeat.not_weekdays)] if repeat.not_weekdays else []
    left_out += [_hours(*run) for run in repeat.not_hours] + [_dates(*run) for run in repeat.not_dates]
    if left_out:
        words += f"，除了{'、'.join(left_out)}"
    if repeat.moves:
        words += f"，{_MOVES[repeat.moves_for]}{_MOVES[repeat.moves]}"
    if repeat.through_night != repeat.is_a_course(repeat.anchor_said):
        words += "，夜里也响" if repeat.through_night else "，夜里不响"
    if repeat.until:
        words += f"，到{say_full_date(repeat.until)}为止"
    if repeat.count:
        words += f"，共{repeat.count}次"
    return words


def _hours(start: time, end: time) -> str:
    """A time on the hour stands for that whole hour, and any other for its minute."""
    minutes = ((end.hour - start.hour) * 60 + end.minute - start.minute) % 1440
    is_one_time = minutes == (1 if start.minute else 60)
    return say_clock(start) if is_one_time else f"{say_clock(start)}到{say_clock(end)}"


def _dates(first: date, last: date) -> str:
    return say_full_date(first) + (f"到{say_date(last, first)}" if last > first else "")


def _overnight(clock: time) -> str:
    part = f"后半夜{clock.hour}" if clock.hour else "晚上12"
    return f"{part}:{say_clock(clock).partition(':')[2]}"


def _days(repeat: RepeatFields) -> str:
    if repeat.endings:
        digits = sorted(digit or 10 for digit in repeat.endings)
        return _ENDINGS.get(repeat.endings) or "每月" + "".join(
            f"逢{'一二三四五六七八九十'[n - 1]}" for n in digits
        )
    if repeat.unit == "day" and repeat.every == 1 and repeat.only:
        return f"每个{_ONLY[repeat.only]}"
    number = "" if repeat.every == 1 else f"{repeat.every}{'个' if repeat.unit == 'month' else ''}"
    cycle = f"每{number}{_UNITS[repeat.unit]}"
    if repeat.unit == "week" and repeat.weekdays and repeat.every == 1:
        return f"每{_weekdays(repeat.weekdays)}"
    selection = repeat.festival or _selection(repeat)
    return f"{cycle}{'的' if number and selection else ''}{selection}"


def _selection(repeat: RepeatFields) -> str:
    if repeat.lunar:
        months = "、".join(f"{LUNAR_MONTH_NAMES[month - 1]}月" for month in repeat.months)
        return f"农历{months}" + "、".join(LUNAR_DAY_NAMES[day - 1] for day in repeat.monthdays)
    months = "、".join(f"{month}月" for month in repeat.months)
    if repeat.nth:
        kind = _ONLY[repeat.only] if repeat.only else _weekdays(repeat.weekdays)
        return f"{months}{_ordinal(repeat.nth)}个{kind}"
    days = (f"{day}号" if day > 0 else f"{_ordinal(day)}天" for day in repeat.monthdays)
    return months + "、".join(days) + _weekdays(repeat.weekdays)


def _ordinal(nth: int) -> str:
    if nth == -1:
        return "最后一"
    return f"第{nth}" if nth > 0 else f"倒数第{-nth}"


def _weekdays(weekdays: tuple[int, ...]) -> str:
    names = [f"周{WEEKDAY_NAMES[day]}" for day in weekdays]
    if len(weekdays) > 2 and weekdays == tuple(range(weekdays[0], weekdays[-1] + 1)):
        return f"{names[0]}到{names[-1]}"
    return "、".join(names)


def _step(repeat: RepeatFields) -> str:
    minutes, seconds = divmod(repeat.step_seconds or 0, 60)
    hours, minutes = divmod(minutes, 60)
    pieces = ((hours, "小时"), (minutes, "分钟"), (seconds, "秒"))
    length = "".join(f"{count}{unit}" for count, unit in pieces if count)
    words = f"每{length[1:] if length in ('1小时', '1分钟') else length}"
    if repeat.minute is None:
        return words
    return words + (f"的{repeat.minute}分" if repeat.minute else "整点")

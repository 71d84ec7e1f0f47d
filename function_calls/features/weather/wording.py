"""A forecast in words, with the answer to what was asked first."""

import re
from collections.abc import Sequence
from datetime import date

from chinese import say_date, say_day
from services.weather import DayForecast, Now

_LIKELY = 50
_POSSIBLE = 30
_FEELS = ((5, "很冷，要穿羽绒服"), (12, "比较冷，要穿厚外套"), (19, "有点凉，带件外套"), (27, "不冷不热"))
_SCORCHING = 33


def describe(place: str, now: Now | None, days: Sequence[DayForecast], about: str, today: date) -> list[str]:
    when = say_day(days[0].day, today) if len(days) == 1 else ""
    answer = _answer(about, days, today) if days else ""
    lines = [f"{place}{when}{answer or '天气'}"]
    if now and now.temperature is not None:
        lines.append(f"现在：{_now(now)}")
    return lines + [f"{'全天' if when else say_day(day.day, today)}：{_day(day, about)}" for day in days]


def _joined(*parts: str) -> str:
    return "，".join(filter(None, parts))


def _figure(template: str, value: float | None) -> str:
    return "" if value is None else template.format(round(value))


def _now(now: Now) -> str:
    return _joined(
        now.sky,
        _figure("{}℃", now.temperature),
        _figure("体感{}℃", now.feels_like),
        _figure("湿度{}%", now.humidity),
        _figure("风力{}级", now.wind_force),
    )


def _day(day: DayForecast, about: str) -> str:
    if day.low is not None and day.high is not None:
        degrees = f"{round(day.low)}～{round(day.high)}℃"
    else:
        degrees = _figure("最低{}℃", day.low) or _figure("最高{}℃", day.high)
    windy = "风" in about or (day.wind_force or 0) >= 5
    wind = _figure("风力{}级", day.wind_force) if windy else ""
    return _joined(day.sky, degrees, _figure("降水概率{}%", day.wet_chance), wind)


def _answer(about: str, days: Sequence[DayForecast], today: date) -> str:
    """Empty if the forecast does not hold the answer."""

    def on(which: Sequence[DayForecast]) -> str:
        return "、".join(say_date(day.day, today) for day in which) if len(days) > 1 else ""

    if re.search("雨|伞|降水", about):
        if wet := [day for day in days if "雨" in day.sky]:
            return f"{on(wet)}有雨，记得带伞。"
        if snowy := [day for day in days if "雪" in day.sky]:
            return f"{on(snowy)}有雪。"
        for least, words in ((_LIKELY, "很可能下雨，记得带伞。"), (_POSSIBLE, "可能下雨，带把伞保险。")):
            if wet := [day for day in days if (day.wet_chance or 0) >= least]:
                return on(wet) + words
        return "预计不下雨。" if all(day.sky for day in days) else ""
    if (sign := re.search("雪|雾", about)) and all(day.sky for day in days):
        found = [day for day in days if sign[0] in day.sky]
        return f"{on(found)}有{sign[0]}。" if found else f"预计没有{sign[0]}。"
    if "风" in about and (forces := [day.wind_force for day in days if day.wind_force is not None]):
        return f"风{'比较大' if max(forces) >= 5 else '不大'}，最大{max(forces)}级。"
    if re.search("晒|紫外线|镜", about) and (
        uv := [day.uv_index for day in days if day.uv_index is not None]
    ):
        return f"紫外线指数最高{round(max(uv))}，{'要注意防晒' if max(uv) >= 3 else '不太晒'}。"
    return _warmth(days) if re.search("冷|热|凉|暖|温|度|穿", about) else ""


def _warmth(days: Sequence[DayForecast]) -> str:
    lows = [day.low for day in days if day.low is not None]
    highs = [day.high for day in days if day.high is not None]
    if not lows or not highs:
        return ""
    low, high = min(lows), max(highs)
    feel = next((words for below, words in _FEELS if (low + high) / 2 < below), "比较热，穿短袖就行")
    return f"{'很热，注意防暑' if high >= _SCORCHING else feel}，最低{round(low)}℃，最高{round(high)}℃。"

"""Words that a careful listener would ask about."""

from dataclasses import replace

from chinese.calendars import DAY
from chinese.grammar.setting import Setting, TimeValue
from chinese.patterns import lazy_pattern
from chinese.repeat import Repeat
from chinese.values import Day, Doubt, Instant
from chinese.wording import say_clock, say_full_date

_DAY_TURNS_AT = 4
_TOMORROW = lazy_pattern("明(?![年后])")
_TONIGHT = lazy_pattern("今天?(?:[晚夜]|半夜)")
_UNMARKED_DATE = lazy_pattern(
    "(?<![历闰十])[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}(?![日号一二三四五六七八九十])"
)
_BIRTHDAY = lazy_pattern("生日|生辰|寿辰|大寿|过寿")


def with_doubt(value: TimeValue, words: str, setting: Setting) -> TimeValue:
    if isinstance(value, Instant | Day):
        doubt = _small_hours(value, words, setting) or _solar_or_lunar(words, setting)
        return replace(value, doubt=doubt) if doubt else value
    if isinstance(value, Repeat) and value.unit == "year" and (doubt := _solar_or_lunar(words, setting)):
        return value.model_copy(update={"doubt": doubt})
    return value


def _small_hours(value: Instant | Day, words: str, setting: Setting) -> Doubt | None:
    """Someone who has not gone to bed yet may still count the day before as today."""
    if setting.now.hour >= _DAY_TURNS_AT:
        return None
    if isinstance(value, Day):
        if not _TOMORROW.search(words):
            return None
        return Doubt("small_hours", (say_full_date(value.day), say_full_date(value.day - DAY)))
    after_midnight = value.at.date() > setting.today and _TONIGHT.search(words)
    if not (_TOMORROW.search(words) or after_midnight) or value.at - DAY <= setting.now:
        return None
    clock = say_clock(value.at.time())
    later, earlier = (say_full_date(day) + clock for day in (value.at.date(), value.at.date() - DAY))
    return Doubt("small_hours", (later, earlier))


def _solar_or_lunar(words: str, setting: Setting) -> Doubt | None:
    found = _UNMARKED_DATE.search(words)
    if not found or "历" in words or not any(map(_BIRTHDAY.search, setting.surroundings)):
        return None
    head, tail = words[: found.start()], words[found.start() :]
    return Doubt("solar_or_lunar", (f"{head}公历{tail}", f"{head}农历{tail}"))

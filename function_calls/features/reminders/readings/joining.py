"""Makes one time text of a day and an hour that were said apart."""

import re
from collections.abc import Sequence

from chinese import NUMBER, Day, Instant, Repeat, TimeExpression, fold, parse_time
from function_calls.features.reminders.readings.kinds import is_clock_only, is_day_only
from function_calls.understanding.utterance import Utterance

WEEKDAY = "[这本下]*个?(?:周|星期|礼拜)[一二三四五六日天1-7]"
_EVENING = 18


def each_with_its_day(
    u: Utterance, times: Sequence[TimeExpression], lender: TimeExpression | None
) -> list[str]:
    texts = []
    for time in times:
        last = times[-1]
        week = re.match(f"(下+)(?={WEEKDAY})", fold(times[0].text))
        if week and time is last and re.match("周|星期|礼拜", fold(time.text)):
            texts.append(week[1] + time.text)  # 下周二和周四
        elif lender and (cycle := _in_cycle(u, lender, time)):
            texts.append(cycle)
        elif lender and is_clock_only(time.value):
            texts.append(joined(u, lender, time))
        elif isinstance(time.value, Day) and isinstance(last.value, Instant) and time is not last:
            texts.append(f"{time.value.day} {last.value.at:%H:%M}")  # 周一和周三下午3点
        else:
            texts.append(_standalone(u, time))
            lender = time
    return texts


def _in_cycle(u: Utterance, lender: TimeExpression, time: TimeExpression) -> str:
    """After 每月10号 a bare 15号 is every month's too, and after 每周一 a bare 周三 is every week's."""
    if not isinstance(lender.value, Repeat):
        return ""
    every, day = {"month": ("每月", rf"{NUMBER}[号日]"), "week": ("每", "周|星期|礼拜")}.get(
        lender.value.unit, ("", "")
    )
    return (
        every + time.text if every and re.match(day, fold(time.text)) and u.parse(every + time.text) else ""
    )


def _standalone(u: Utterance, time: TimeExpression) -> str:
    """The 下午3点 of 明天9点和下午3点 means another time when it is read by itself."""
    if time is u.times[0]:
        return time.text
    alone = parse_time(time.text, u.now, workdays=u.workdays, context=u.text)
    if isinstance(time.value, Instant) and not (isinstance(alone, Instant) and alone.at == time.value.at):
        return f"{time.value.at:%Y-%m-%d %H:%M:%S}"
    return time.text


def joined(u: Utterance, day: TimeExpression, clock: TimeExpression) -> str:
    """A text that has the day of the one and the hour of the other."""
    if is_day_only(day.value) and parse_time(day.text + clock.text, u.now):
        return day.text + clock.text
    match day.value:
        case Instant(at=at, day_said=True, is_offset=False):
            # 明晚8点开会，7点半提醒我 is the evening too.
            evening = "晚上" if at.hour >= _EVENING and re.match(r"[6-9六七八九十]|1[01]", clock.text) else ""
            prefix = f"{at.year}年{at.month}月{at.day}日{evening}"
        case Day(day=date):
            prefix = f"{date.year}年{date.month}月{date.day}日"
        case Repeat(step_seconds=None, until=None, count=None, anchor_said=False) as repeat:
            prefix = repeat.model_copy(update={"time_said": False}).describe()
        case _:
            return clock.text
    return prefix + clock.text if parse_time(prefix + clock.text, u.now) else clock.text


def both_days(text: str) -> list[str]:
    """周六周日8点 is read as the weekend, and so would ring on its first day only."""
    both = re.fullmatch("([这本下]*个?(?:周|星期|礼拜))六(?:周|星期|礼拜)?[日天](.*)", text)
    return [f"{both[1]}{day}{both[2]}" for day in "六日"] if both else [text]

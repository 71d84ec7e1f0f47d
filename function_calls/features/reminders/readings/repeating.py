"""A repeat whose pieces lie apart in the sentence: its day, its hours and its limits."""

import re
from datetime import timedelta

from chinese import NUMBER, Day, Instant, Repeat, TimeExpression, TimeValue, fold, parse_number
from chinese.wording import WEEKDAY_NAMES
from function_calls.features.reminders.readings.kinds import is_clock_only
from function_calls.features.reminders.readings.sentence import ALSO, TAKEN, Sentence
from function_calls.understanding.utterance import TIME, TIME_MARK, Utterance

DAYS = rf"(?:{NUMBER}|半) ?(?:天|周|个?星期|个?礼拜|个月)"
_DOSES = rf"[一每][天日](?P<count>{NUMBER})[次遍顿]"
_BARE_CYCLE = (
    r"(?:以后|今后)?(?P<every>每年|每个?月|每个?(?:周|星期|礼拜))"
    r"(?P<hour>(?:[早晚]上|[上中下]午)[^月号日周]*|(?<=[年月])[\d一二两三四五六七八九十]{1,2}[点:]\w{0,3})?"
)
_DAYS_OFF = "(?:周末|双休日|(?:法定)?节假日|休息日|(?:(?:周|星期|礼拜)[一二三四五六日天]{1,2}){1,2})"
_SOME_DAY = r"(?:[今明后大下这本个年月底号日周星期礼拜天\d一二三四五六七八九十]{2,10}|\w{2}节)"
# How people say a limit, and how the grammar does.
_LIMITS = {
    rf"(?:连续|持续|连着|一?共|总共|连|先)?[吃喝用涂擦滴抹敷练](?P<it>{DAYS})": "连续{}",
    rf"(?:连续|持续|连着|坚持|一?共|总共)(?:提醒)?(?P<it>{DAYS})": "连续{}",
    rf"(?:(?<=[, ])(?:一?共|总共|连续)|(?:一?共|总共|连续)?提醒)(?P<it>{NUMBER})[次遍]": "共{}次",
    rf"从?(?P<it>{_SOME_DAY}(?:[早晚上中下午]{{0,2}}{NUMBER}点半?)?)(?:开始|起)": "从{}开始",
    rf"(?:一?直|截止|持续)?(?<![改挪推延调换迟约订定放拖存交送])到(?P<it>{_SOME_DAY})(?:为止|结束)?": "到{}为止",
    rf"(?P<it>{_SOME_DAY})为止": "到{}为止",
    rf"除了(?P<it>{_DAYS_OFF})(?:以?外)?": "除了{}",
    rf"(?P<it>{_DAYS_OFF})(?:除外|就?(?:不用|不要|不|别)(?:提醒|叫|喊|响)?我?了?)": "除了{}",
}
LIMIT = "|".join(_LIMITS).replace("?P<it>", "?:")
_LONGEST_RUN = 24
_MOST_PIECES = 9


def is_repeat(u: Utterance, text: str) -> bool:
    return isinstance(u.parse(text), Repeat)


def read_scattered(sentence: Sentence) -> list[str]:
    """The text of a repeat that no one time in the sentence gives whole, if there is one."""
    times = sentence.free_times()
    for read in (_doses, _day_of_the_cycle, _from_now, _run_of_days) if times else ():
        if text := read(sentence, times):
            return [text]
    return []


def _doses(sentence: Sentence, times: list[TimeExpression]) -> str:
    """一天三次, with as many hours anywhere in the sentence."""
    doses = re.compile(_DOSES).search(sentence.folded, sentence.start, sentence.end)
    clocks = [time for time in times if is_clock_only(time.value)]
    if doses is None or len(clocks) != parse_number(doses["count"]):
        return ""
    sentence.take(*doses.span())
    for time in clocks:
        sentence.take_time(time)
        if joint := sentence.at(time.span[1], ALSO):
            sentence.take(*joint.span())
    return "每天" + "、".join(time.text for time in clocks)


def _day_of_the_cycle(sentence: Sentence, times: list[TimeExpression]) -> str:
    """奶奶生日九月初九，每年提醒我: a bare 每年, 每月 or 每周 takes the days that are said elsewhere."""
    u = sentence.utterance
    cycles = [(time, bare) for time in times if (bare := re.fullmatch(_BARE_CYCLE, fold(time.text)))]
    if not 1 < len(times) <= _MOST_PIECES or len(cycles) != 1:
        return ""
    [(every, cycle)] = cycles
    clocks = [time for time in times if is_clock_only(time.value) and not cycle["hour"]][:1]
    days = [time for time in times if time not in (every, *clocks)]
    if not days or sentence.at(days[-1].span[1], "开始|起|为止"):
        return ""
    hour = cycle["hour"] or "".join(time.text for time in clocks)
    # The member's own words come first, since they may be lunar or name a festival.
    text = cycle["every"] + re.sub("^(?:周|星期|礼拜)", "", "、".join(time.text for time in days)) + hour
    if not is_repeat(u, text):
        text = _by_date(u, cycle["every"], days[0].value, hour) if len(days) == 1 else ""
    for time in (every, *clocks, *days) if text else ():
        describes = (
            time in days and sentence.at(time.span[1], "的") and sentence.shape[time.span[0] - 1] != TAKEN
        )
        if not describes:  # 准备周五的会 needs its 周五.
            sentence.take_time(time)
        if joint := sentence.at(time.span[1], f"是|{ALSO}(?={TIME_MARK})"):
            sentence.take(*joint.span())
    return text


def _by_date(u: Utterance, every: str, value: TimeValue, hour: str) -> str:
    """每年 and 明天 make 每年3月3日."""
    match value:
        case Day(day=day):
            pass
        case Instant(at=at, day_said=True, is_offset=False):
            day, hour = at.date(), hour or f"{at:%H:%M}"
        case _:
            return ""
    names = {"年": f"{day.month}月{day.day}日", "月": f"{day.day}号"}
    name = names.get(every[-1], WEEKDAY_NAMES[day.weekday()])
    return "" if day < u.now.date() else every + name + hour


def _from_now(sentence: Sentence, times: list[TimeExpression]) -> str:
    """每天这个时候, and 每小时提醒我喝水到下午6点: repeats that the present moment completes."""
    u, first, last = sentence.utterance, times[0], times[-1]
    if not isinstance(first.value, Repeat):
        return ""
    if this_time := sentence.at(first.span[1], "的?这个(?:时候|时间|点)"):
        sentence.take(first.span[0], this_time.end())
        return f"{first.text} {u.now:%H:%M}"
    step, until = first.value.step_seconds, sentence.search(rf"(?:一?直)?到{TIME}(?:为止|结束)?$")
    if not (step and until and isinstance(last.value, Instant)) or first.value.window or len(times) != 2:
        return ""
    count = (last.value.at - u.now.replace(second=0, microsecond=0)) // timedelta(seconds=step)
    if not is_repeat(u, text := f"{first.text}，共{count}次"):
        return ""
    sentence.take_time(first)
    sentence.take(*until.span())
    return text


def _run_of_days(sentence: Sentence, times: list[TimeExpression]) -> str:
    """这三天晚上8点 and 以后晚上8点 are each of those evenings, where 下周晚上8点 is one of them."""
    clock = next((time for time in times if is_clock_only(time.value)), None)
    if clock is None:
        return ""
    start = max(sentence.start, clock.span[0] - _LONGEST_RUN)
    run = re.search(
        rf"((?:连着|连续|接下来的?|未来|今后|往后|这){DAYS}|[今明][明后]两?天|^(?:以后|今后|往后))的?$",
        sentence.folded[start : clock.span[0]],
    )
    if run is None or not is_repeat(sentence.utterance, text := f"{run[1]}每天{clock.text}"):
        return ""
    sentence.take(start + run.start(), clock.span[0])
    sentence.take_time(clock)
    return text


def with_limits(sentence: Sentence, texts: list[str]) -> list[str]:
    """A limit that ends a clause holds for every repeat, with or without a comma: 提醒我吃药连续三天."""
    u = sentence.utterance
    if not texts or not re.search(
        "[天周期拜月次遍始起到止外不别除]", sentence.folded[sentence.start : sentence.end]
    ):
        return texts
    limits = re.compile(rf"(?:{LIMIT})(?=[,。\0]|$|{LIMIT})")
    for found in list(limits.finditer(sentence.folded, sentence.start, sentence.end))[:3]:
        limited = [f"{text}，{limit_words(found[0])}" for text in texts]
        if all(is_repeat(u, text) for text in (*texts, *limited)):
            sentence.take(*found.span())
            texts = limited
    return texts


def limit_words(said: str) -> str:
    """As the grammar reads it after a repeat. `said` matches `LIMIT`."""
    return next(
        form.format(match["it"])
        for limit, form in _LIMITS.items()
        if (match := re.fullmatch(f",?(?:{limit})", f",{said}"))
    )

"""Which of a sentence's times is the reminder's, and which belong to its content."""

import re
from collections.abc import Sequence
from itertools import islice

from chinese import (
    NUMBER,
    Day,
    DayRange,
    Instant,
    Repeat,
    TimeExpression,
    TimeValue,
    Unclear,
    find_durations,
    fold,
    parse_number,
    parse_time,
)
from function_calls.direct.reminders.sentence import Sentence
from function_calls.normalize import TIME, Utterance

_EVENING = 18
_ALSO = r"[ ,]*+(?:和|跟|及|以及|还有|、)[ ,]*+"
_WEEKDAY = "[这本下]*个?(?:周|星期|礼拜)[一二三四五六日天1-7]"
_ONLY_A_LENGTH = r"[\d半一两二三四五六七八九十个 ]+(?:秒钟?|分钟|小时)"
_AFTERTHOUGHT = re.compile(
    rf"(?<![^, \0])(?P<words>{TIME}|(?P<limit>连续|持续|一?共|总共|直?到|截止|从|{TIME}(?=开始|起|为止))[^,\0]{{1,14}})"
    r"(?=[,。\0]|$)"
)
_COURSE = re.compile(
    rf"(?:连续|持续|一共|总共|连吃)[吃喝用]?(?P<length>(?:{NUMBER}) ?(?:天|周|个?星期|个月))$"
)
_DOSES = re.compile(rf"[一每][天日](?P<count>{NUMBER})[次遍顿]")


def read_times(sentence: Sentence, trigger: tuple[int, int], earlier: TimeExpression | None) -> list[str]:
    """One time text for each reminder asked for; it claims their words. `earlier` may lend its day."""
    texts = _doses(sentence) or _anniversary(sentence) or _main_times(sentence, trigger, earlier)
    texts = [each for text in texts for each in _both_days(text)]
    return _for_a_course(sentence, [_with_afterthoughts(sentence, texts[0])] if len(texts) == 1 else texts)


def _both_days(text: str) -> list[str]:
    """周六周日8点 is read as the weekend, and so would ring on its first day only."""
    both = re.fullmatch("([这本下]*个?(?:周|星期|礼拜))六(?:周|星期|礼拜)?[日天](.*)", text)
    return [f"{both[1]}{day}{both[2]}" for day in "六日"] if both else [text]


def _doses(sentence: Sentence) -> list[str]:
    """一天三次, with as many hours anywhere in the sentence."""
    if not (doses := _DOSES.search(sentence.folded, sentence.start, sentence.end)):
        return []
    u = sentence.utterance
    clocks = [time for time in u.times_in(sentence.start, sentence.end) if _is_clock_only(time.value)]
    if len(clocks) != parse_number(doses["count"]):
        return []
    sentence.take(*doses.span())
    for time in clocks:
        _take(sentence, time)
        if joint := sentence.at(time.span[1], _ALSO):
            sentence.take(*joint.span())
    return ["每天" + "、".join(time.text for time in clocks)]


def _anniversary(sentence: Sentence) -> list[str]:
    """In 奶奶生日九月初九，每年提醒我, the day that repeats is said apart from the 每年."""
    u = sentence.utterance
    times = u.times_in(sentence.start, sentence.end)
    if len(times) != 2:
        return []
    for every, day in (times, times[::-1]):
        period = re.fullmatch("(每年|每个?月)(.*)", fold(every.text))
        if not period or re.search("[月号日初周]", period[2]) or not _is_day_only(day.value):
            continue
        text = period[1] + day.text + period[2]
        if isinstance(parse_time(text, u.now, workdays=u.workdays), Repeat):
            _take(sentence, every)
            _take(sentence, day)
            return [text]
    return []


def _for_a_course(sentence: Sentence, texts: list[str]) -> list[str]:
    """Dictation leaves no comma before the 连续三天 that ends every one of the repeats."""
    u = sentence.utterance
    course = _COURSE.search(sentence.folded, sentence.start, sentence.end)
    if not (course and texts and sentence.is_free(*course.span())):
        return texts
    limited = [f"{text}连续{course['length']}" for text in texts]
    if not all(isinstance(parse_time(t, u.now, workdays=u.workdays), Repeat) for t in [*texts, *limited]):
        return texts
    sentence.take(*course.span())
    return limited


def _with_afterthoughts(sentence: Sentence, text: str) -> str:
    """A clause of its own may finish the time: 8点提醒我吃药，每天，连续7天."""
    u = sentence.utterance
    for clause in islice(_AFTERTHOUGHT.finditer(sentence.shape, sentence.start, sentence.end), 5):
        words = u.said(clause, "words")
        value, extra = (parse_time(each, u.now, workdays=u.workdays) for each in (text, words))
        if clause["limit"]:
            whole = [text + words, words + text] if isinstance(value, Repeat) else []
        elif _is_day_only(value) and _is_clock_only(extra):
            whole = [text + words]
        else:
            whole = [words + text] if _is_clock_only(value) and _is_day_only(extra) else []
        if joined := next((each for each in whole if parse_time(each, u.now, workdays=u.workdays)), None):
            sentence.take(*clause.span("words"))
            text = joined
    return text


def _main_times(sentence: Sentence, trigger: tuple[int, int], earlier: TimeExpression | None) -> list[str]:
    u = sentence.utterance
    free = [time for time in u.times if sentence.is_free(*time.span)]
    # 一会儿3点提醒我 and 以后每天8点 have one real time.
    if any(not _is_vague(time) for time in free):
        for vague in filter(_is_vague, free):
            is_a_length = (
                sentence.shape[vague.span[1] : vague.span[1] + 1] == "," and vague.span[0] > sentence.start
            )
            if vague.span[1] <= trigger[0] and not is_a_length:  # 我睡一会儿，20分钟后叫我
                sentence.take(*vague.span)
        free = [time for time in free if not _is_vague(time)]
    before = [time for time in free if time.span[1] <= trigger[0]]
    after = [time for time in free if time.span[0] >= trigger[1]]
    if not before:
        return _after_trigger(sentence, after, trigger[1], earlier)
    if after and _is_background(sentence, before[-1], trigger, after[0]):
        return _after_trigger(sentence, after, trigger[1], before[-1])
    chosen = _listed(sentence, before[::-1])[::-1]
    first, others = chosen[0], before[: -len(chosen)]
    for time in chosen:
        _take(sentence, time)
    if len(chosen) == 1 and after and _is_day_only(first.value) and _is_clock_only(after[0].value):
        gap = sentence.shape[trigger[1] : after[0].span[0]]
        if re.fullmatch(r"[\0 ,在要]*", gap) and not sentence.at(after[0].span[1], "的|之?前|以前"):
            _take(sentence, after[0])
            return [_joined(u, first, after[0])]
    lender = _lender(sentence, others, first) or earlier
    if (
        lender in others
        and lender
        and _is_day_only(lender.value)
        and "," not in sentence.shape[lender.span[1] : first.span[0]]
    ):
        _take(sentence, lender)
    return _each_with_its_day(u, chosen, lender)


def _is_background(
    sentence: Sentence, time: TimeExpression, trigger: tuple[int, int], later: TimeExpression
) -> bool:
    """In 后天去北京，提醒我明晚收拾行李, the first time only gives the reason."""
    has_its_own_clause = re.match(r"[^,\0]+,", sentence.shape[time.span[1] : trigger[0]])
    follows_trigger = not sentence.shape[trigger[1] : later.span[0]].strip(" 在")
    return bool(has_its_own_clause and follows_trigger and not sentence.at(later.span[1], "的|之?前"))


def read_countdown(sentence: Sentence, trigger: int, *, anywhere: bool) -> list[str]:
    """倒计时5分钟, and 10分钟提醒我 with its 后 left out."""
    start, end = sentence.start, sentence.end if anywhere else trigger
    if not anywhere and not re.fullmatch(_ONLY_A_LENGTH, sentence.shape[start:end]):
        return []
    for duration in find_durations(sentence.folded[start:end]):
        span = (start + duration.span[0], start + duration.span[1])
        if sentence.is_free(*span):
            sentence.take(*span)
            return [sentence.utterance.text[slice(*span)] + "后"]
    return []


def lists_more_errands(sentence: Sentence, trigger: int) -> bool:
    """提醒我8点吃药，9点开会 may be two reminders, or one with its reason."""
    times = sentence.utterance.times_in(sentence.start, sentence.end)
    return bool(times and times[0].span[0] > trigger) and any(
        has_hour(time)
        and sentence.is_free(*time.span)
        and sentence.shape[time.span[0] - 1] in ",;、\n"
        and not sentence.at(time.span[1], "[的要有就得是前]|之前|截止|开始|$")
        for time in times[1:]
    )


def has_hour(time: TimeExpression) -> bool:
    return isinstance(time.value, Instant | Repeat) and not _is_day_only(time.value)


def is_offset(time: TimeExpression) -> bool:
    return isinstance(time.value, Instant) and time.value.is_offset


def names_a_day(time: TimeExpression) -> bool:
    return not isinstance(time.value, Instant) or time.value.day_said


def is_meant_as_a_time(time: TimeExpression) -> bool:
    """一会儿叫我 is a request, and 改天叫我 is small talk."""
    return not _is_vague(time) or fold(time.text[:1]) in "一等待过晚"


def _after_trigger(
    sentence: Sentence, times: Sequence[TimeExpression], position: int, earlier: TimeExpression | None
) -> list[str]:
    for index, time in enumerate(times):
        leads = re.fullmatch(r"[\0 ,:在要于是个]*", sentence.shape[position : time.span[0]])
        if not leads and sentence.at(time.span[1], "的(?!时候|$|\0)"):
            continue  # 订周六的票
        if _is_vague(time) and not leads:
            continue
        chosen = _listed(sentence, times[index:])
        if not sentence.at(
            chosen[-1].span[1], "[之以]?前(?![往台面])"
        ):  # A deadline stays in the content too.
            for each in chosen:
                _take(sentence, each)
        rest = times[index + len(chosen) :]
        if (
            len(chosen) == 1
            and rest
            and _is_day_only(time.value)
            and _is_clock_only(rest[0].value)
            and rest[0].span[1] == sentence.end
        ):
            _take(sentence, rest[0])
            return [_joined(sentence.utterance, time, rest[0])]
        return _each_with_its_day(sentence.utterance, chosen, earlier)
    return []


def _listed(sentence: Sentence, times: Sequence[TimeExpression]) -> list[TimeExpression]:
    """The first, and those joined to it by 和."""
    chosen = [times[0]]
    for time in times[1:]:
        start, end = min(chosen[-1].span[1], time.span[1]), max(chosen[-1].span[0], time.span[0])
        weekdays = all(re.match(_WEEKDAY, fold(each.text)) for each in (chosen[-1], time))
        runs_on = weekdays and not sentence.shape[start:end].strip()  # 周二周四下午5点
        if not (runs_on or re.fullmatch(_ALSO, sentence.shape[start:end])):
            break
        sentence.take(start, end)
        chosen.append(time)
    return chosen


def _take(sentence: Sentence, time: TimeExpression) -> None:
    start, end = time.span
    opening = re.search(
        r"(?:(?<![现实正存])在|(?<![关对由至终属])于|[定设调]在|等到?|到了)$",
        sentence.shape[max(sentence.start, start - 3) : start],
    )
    closing = sentence.at(end, r"(?:左右|整|的时候|时(?![间候])|那天|当天|准时|的)*")
    sentence.take(start - len(opening[0] if opening else ""), closing.end() if closing else end)


def _lender(
    sentence: Sentence, others: Sequence[TimeExpression], clock: TimeExpression
) -> TimeExpression | None:
    """The earlier time whose day a bare hour belongs to: 明天3点开会，2点半提醒我."""
    if not others or not isinstance(clock.value, Instant):
        return None
    lender = others[-1]
    apart = "," in sentence.shape[lender.span[1] : clock.span[0]]
    is_today = clock.value.at.date() == sentence.utterance.now.date()
    tonight = is_today and re.match(r"傍?晚|夜|1[89]|2[0-3]", fold(clock.text))
    # 明天出差，晚上8点提醒我收拾 is tonight, and a reminder that is early does less harm than a late one.
    return None if apart and tonight and isinstance(lender.value, Day) else lender


def _each_with_its_day(
    u: Utterance, times: Sequence[TimeExpression], lender: TimeExpression | None
) -> list[str]:
    texts = []
    for time in times:
        last = times[-1]
        week = re.match(f"(下+)(?={_WEEKDAY})", fold(times[0].text))
        if week and time is last and re.match("周|星期|礼拜", fold(time.text)):
            texts.append(week[1] + time.text)  # 下周二和周四
        elif lender and _is_clock_only(time.value):
            texts.append(_joined(u, lender, time))
        elif isinstance(time.value, Day) and isinstance(last.value, Instant) and time is not last:
            texts.append(f"{time.value.day} {last.value.at:%H:%M}")  # 周一和周三下午3点
        else:
            texts.append(_standalone(u, time))
            lender = time
    return texts


def _standalone(u: Utterance, time: TimeExpression) -> str:
    """The 下午3点 of 明天9点和下午3点 means another time when it is read by itself."""
    if time is u.times[0]:
        return time.text
    alone = parse_time(time.text, u.now, workdays=u.workdays, context=u.text)
    if isinstance(time.value, Instant) and not (isinstance(alone, Instant) and alone.at == time.value.at):
        return f"{time.value.at:%Y-%m-%d %H:%M:%S}"
    return time.text


def _joined(u: Utterance, day: TimeExpression, clock: TimeExpression) -> str:
    """A text that has the day of the one and the hour of the other."""
    if _is_day_only(day.value) and parse_time(day.text + clock.text, u.now):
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


def _is_vague(time: TimeExpression) -> bool:
    return time.value == Unclear("vague")


def _is_day_only(value: TimeValue | None) -> bool:
    match value:
        case Instant(hour_said=said, is_offset=False) | Repeat(time_said=said, step_seconds=None):
            return not said
    return isinstance(value, Day | DayRange)


def _is_clock_only(value: TimeValue | None) -> bool:
    return isinstance(value, Instant) and not value.day_said and not value.is_offset

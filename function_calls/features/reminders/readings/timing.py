"""Which of a sentence's times is the reminder's, and which belong to its content."""

import re
from collections.abc import Sequence
from datetime import timedelta
from itertools import islice

from chinese import Day, Instant, Repeat, TimeExpression, find_durations, fold
from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.joining import WEEKDAY, both_days, each_with_its_day, joined
from function_calls.features.reminders.readings.kinds import is_clock_only, is_day_only, is_vague, names_a_day
from function_calls.features.reminders.readings.repeating import read_scattered, with_limits
from function_calls.features.reminders.readings.sentence import ALSO, Sentence
from function_calls.understanding.utterance import TIME

SHORT_LENGTH = r"[\d半一两二三四五六七八九十][\d半一两二三四五六七八九十个 ]{0,5}(?:秒钟?|分钟|小时|钟头)"
_AFTERTHOUGHT = lazy_pattern(rf"(?<![^, \0]){TIME}(?=[,。\0]|$)|(?<![到至在是为成于改备\ue000]){TIME}$")


def read_times(sentence: Sentence, trigger: tuple[int, int], earlier: TimeExpression | None) -> list[str]:
    """One time text for each reminder asked for; it claims their words. `earlier` may lend its day."""
    texts = read_scattered(sentence) or _main_times(sentence, trigger, earlier)
    texts = [each for text in texts for each in both_days(text)]
    if len(texts) == 1:
        texts = [_with_afterthoughts(sentence, texts[0])]
    return with_limits(sentence, texts)


def _with_afterthoughts(sentence: Sentence, text: str) -> str:
    """A last word or a clause of its own may finish the time: 8点提醒我吃药，每天."""
    u = sentence.utterance
    for clause in islice(_AFTERTHOUGHT.finditer(sentence.shape, sentence.start, sentence.end), 5):
        words = u.said(clause)
        if sentence.shape[clause.start() - 1] not in ", \0" and words not in ("明天", "后天", "每天"):
            continue  # 约老王周五 is not about the reminder.
        value, extra = u.parse(text), u.parse(words)
        if is_day_only(value) and is_clock_only(extra):
            whole = text + words
        else:
            whole = words + text if is_clock_only(value) and is_day_only(extra) else ""
        if u.parse(whole):
            sentence.take(*clause.span())
            text = whole
    return text


def _main_times(sentence: Sentence, trigger: tuple[int, int], earlier: TimeExpression | None) -> list[str]:
    free = _exact_times(sentence, trigger[0])
    before = [time for time in free if time.span[1] <= trigger[0]]
    after = [time for time in free if time.span[0] >= trigger[1]]
    if not before:
        return _after_trigger(sentence, after, trigger[1], earlier)
    if after and _is_background(sentence, before[-1], trigger, after[0]):
        return _after_trigger(sentence, after, trigger[1], before[-1])
    chosen = _listed(sentence, before[::-1])[::-1]
    first, others = chosen[0], before[: -len(chosen)]
    for time in chosen:
        sentence.take_time(time)
    if len(chosen) == 1 and (texts := _with_later_hours(sentence, first, after, trigger[1])):
        return texts
    lender = _lender(sentence, others, first)
    if lender and is_day_only(lender.value) and "," not in sentence.shape[lender.span[1] : first.span[0]]:
        sentence.take_time(lender)
    return each_with_its_day(sentence.utterance, chosen, lender or earlier)


def _exact_times(sentence: Sentence, trigger: int) -> list[TimeExpression]:
    """一会儿3点提醒我 and 以后每天8点 have one real time. A vague one counts only if there is no other."""
    free = sentence.free_times()
    if all(map(is_vague, free)):
        return free
    for start, end in (time.span for time in free if is_vague(time)):
        is_a_length = start > sentence.start and sentence.shape[start - 1] in "睡眯躺歇息"
        if end <= trigger and not is_a_length:  # 我睡一会儿，20分钟后叫我
            sentence.take(start, end)
    return [time for time in free if not is_vague(time)]


def _with_later_hours(
    sentence: Sentence, day: TimeExpression, later: Sequence[TimeExpression], position: int
) -> list[str]:
    """A day takes the hours that follow the trigger at `position` or that end the sentence."""
    u = sentence.utterance
    clocks = [time for time in later if is_clock_only(time.value)]
    names_a_part = re.search("(?:[午晨]|[早晚]上?|夜里?)$", fold(day.text))
    if not (clocks and (is_day_only(day.value) or (names_a_part and isinstance(day.value, Repeat)))):
        return []
    if names_a_part and not clocks[0].text[0].isnumeric():  # 明天早上提醒我下午3点开会
        return []
    clocks = _listed(sentence, clocks)
    start, end = clocks[0].span[0], clocks[-1].span[1]
    opens = re.fullmatch(r"[\0 ,在要]*", sentence.shape[position:start]) and not sentence.at(
        end, "的|之?前|以前"
    )
    closes = end == sentence.end and sentence.shape[start - 1] not in "到至在成为于是"
    if not (opens or closes):
        return []
    for time in clocks:
        sentence.take_time(time)
    together = day.text + "、".join(time.text for time in clocks)
    return [together] if u.parse(together) else [joined(u, day, time) for time in clocks]


def _is_background(
    sentence: Sentence, time: TimeExpression, trigger: tuple[int, int], later: TimeExpression
) -> bool:
    """In 后天去北京，提醒我明晚收拾行李, the first time only gives the reason."""
    has_its_own_clause = re.match(r"[^,\0]+,", sentence.shape[time.span[1] : trigger[0]])
    follows_trigger = not sentence.shape[trigger[1] : later.span[0]].strip(" 在")
    return bool(has_its_own_clause and follows_trigger and not sentence.at(later.span[1], "的|之?前"))


def read_countdown(sentence: Sentence, trigger: tuple[int, int], *, anywhere: bool) -> list[str]:
    """倒计时5分钟, and a length beside the trigger with its 后 left out: 10分钟提醒我."""
    start, end = sentence.start, sentence.end
    if not anywhere:
        beside = re.compile(f"{SHORT_LENGTH}$").search(sentence.shape, max(start, trigger[0] - 9), trigger[0])
        if (beside := beside or sentence.at(trigger[1], f"{SHORT_LENGTH}(?![的内])")) is None:
            return []
        start, end = beside.span()
    for duration in find_durations(sentence.folded[start:end]):
        span = (start + duration.span[0], start + duration.span[1])
        # A countdown of days is one to an event, and nobody waits for it to ring.
        if sentence.is_free(*span) and duration.length < timedelta(days=1):
            sentence.take(*span)
            return [sentence.utterance.text[slice(*span)] + "后"]
    return []


def _after_trigger(
    sentence: Sentence, times: Sequence[TimeExpression], position: int, earlier: TimeExpression | None
) -> list[str]:
    for index, time in enumerate(times):
        leads = re.fullmatch(r"[\0 ,:在要于是个]*", sentence.shape[position : time.span[0]])
        if not leads and (is_vague(time) or sentence.at(time.span[1], "的(?!时候|$|\0)")):
            continue  # 订周六的票
        chosen = _listed(sentence, times[index:])
        is_deadline = sentence.at(chosen[-1].span[1], "[之以]?前(?![往台面])")
        for each in () if is_deadline else chosen:  # A deadline stays in the content too.
            sentence.take_time(each)
        rest = times[index + len(chosen) :]
        texts = _with_later_hours(sentence, time, rest, time.span[1]) if len(chosen) == 1 else []
        return texts or each_with_its_day(sentence.utterance, chosen, earlier)
    return []


def _listed(sentence: Sentence, times: Sequence[TimeExpression]) -> list[TimeExpression]:
    """The first, and those joined to it by 和. Dictation runs them together: 周二周四, 8点9点."""
    chosen = [times[0]]
    for time in times[1:]:
        pair = (chosen[-1], time)
        start, end = min(each.span[1] for each in pair), max(each.span[0] for each in pair)
        alike = all(re.match(WEEKDAY, fold(each.text)) for each in pair) or all(
            isinstance(each.value, Instant) and each.value.hour_said for each in pair
        )
        gap = sentence.shape[start:end]
        if not ((alike and not gap.strip()) or re.fullmatch(ALSO, gap)):
            break
        sentence.take(start, end)
        chosen.append(time)
    return chosen


def _lender(
    sentence: Sentence, others: Sequence[TimeExpression], clock: TimeExpression
) -> TimeExpression | None:
    """The earlier time whose day a bare hour belongs to: 明天3点开会，2点半提醒我."""
    if not others or not isinstance(clock.value, Instant):
        return None
    lender = next(filter(names_a_day, reversed(others)), others[-1])
    apart = "," in sentence.shape[lender.span[1] : clock.span[0]]
    is_today = clock.value.at.date() == sentence.utterance.now.date()
    tonight = is_today and re.match(r"傍?晚|夜|1[89]|2[0-3]", fold(clock.text))
    # 明天出差，晚上8点提醒我收拾 is tonight, and a reminder that is early does less harm than a late one.
    return None if apart and tonight and isinstance(lender.value, Day) else lender

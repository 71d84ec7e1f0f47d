"""When each errand of a message rings, and which of the message's times set nothing."""

import re
from functools import partial

from chinese import Day, DayRange, Instant, Repeat
from chinese.patterns import lazy_pattern
from chinese.timing import Timing, read_timing, role_of
from function_calls.features.reminders.readings.errands import Errand
from function_calls.features.reminders.readings.picking import last_moment
from function_calls.features.reminders.readings.pieces import (
    CLOCK,
    CONTENT,
    WHEN,
    Piece,
    stray_times,
    words_of,
)
from function_calls.understanding.readings import Heard
from function_calls.understanding.spans import Token
from function_calls.understanding.utterance import TIME_MARK, Utterance

_MAY_BE_SCHEDULE = 0.06
_OFTEN = lazy_pattern("每|天天|.{2,6}一[次回]")
_POINTS_BACK = lazy_pattern("(?<=[从打到自])那一?天|[这那][几两三四五六七][天日]|这期间")
_RELATIVE = lazy_pattern("当[天日]|同一天|前一[天晚]|头一?天")
_POMODORO = "25分钟"


def timings_of(heard: Heard, errands: list[Errand]) -> tuple[list[Timing], list[str]]:
    u, timings = heard.utterance, list[Timing]()
    unused = _unused_times(u, heard, [piece for errand in errands for piece in errand.pieces])
    for errand in errands:
        timings.append(_timing(u, errand, errands[0], timings[-1].alarms[-1].spec if timings else ""))
    if len(errands) > 1:
        return timings, unused
    unused = [words for words in unused if not _agrees(u, words, timings[0])]
    if len(unused) == 1 and _completes(
        u, unused[0], timings[0], fuller := _timing(u, errands[0], errands[0], "", unused[0])
    ):
        return [fuller], []
    return timings, unused


def _timing(u: Utterance, errand: Errand, first: Errand, after: str, *more: str) -> Timing:
    """The times in the content are its events. `after` is when the errand before it rings."""
    when = [*more, *(words_of(errand.pieces, WHEN) or [_POMODORO] * ("番茄钟" in u.folded))]
    events = [time.text for each in (errand, first) for piece in each.tagged(CONTENT) for time in piece.times]
    if not (events or after) and _RELATIVE.match("".join(when)):
        events = list(filter(None, [last_moment(u)]))
    if events:
        when = [_POINTS_BACK.sub(lambda _: events[0], words) for words in when]
    if after and all(role_of(words, u.now) == "lead" for words in when):
        when = [*(words for words in words_of(first.pieces, WHEN) if role_of(words, u.now) != "lead"), *when]
    read = partial(
        read_timing,
        now=u.now,
        workdays=u.workdays,
        context=u.text,
        about=list(dict.fromkeys(events)),
        after=after,
    )
    timing, hour = read(when), next(filter(CLOCK.search, events), "")
    if hour and len(when) > 1 and timing.alarms[0].lead_minutes and not CLOCK.search("".join(when)):
        # A lead counts from an hour, and the only one lies in the content.
        return min(
            read([*when[:-1], hour, when[-1]]), timing, key=lambda each: (len(each.unread), len(each.alarms))
        )
    return timing


def _agrees(u: Utterance, words: str, timing: Timing) -> bool:
    """A day or an hour in the content has had its effect if it is the reminder's own."""
    said, own = u.parse(words), u.parse(timing.alarms[0].spec)
    return isinstance(own, Instant) and (
        said == Day(own.at.date()) or (isinstance(said, Instant) and said.at == own.at)
    )


def _completes(u: Utterance, words: str, timing: Timing, fuller: Timing) -> bool:
    """A stretch of days beside a repeat bounds it, and a cycle beside a first time repeats it."""
    is_repeat = [isinstance(u.parse(each.alarms[0].spec), Repeat) for each in (timing, fuller)]
    fits = (
        isinstance(u.parse(words), DayRange)
        if is_repeat[0]
        else re.search("第一|头一|首次|下次|开始|每次", u.folded)
    )
    return bool(fits and is_repeat[1] and len(fuller.alarms) == 1 and not fuller.unread)


def _unused_times(u: Utterance, heard: Heard, pieces: list[Piece]) -> list[str]:
    """Those that set nothing, unless they are in the content and the reader is sure that they only describe it."""
    doubted = stray_times(heard, pieces, _MAY_BE_SCHEDULE)
    either = re.finditer(f"(?<={TIME_MARK})(?:或者?|还是){TIME_MARK}++(?!吧)", u.shape)
    return [u.text[slice(*match.span())] for match in either] + [
        u.text[token.start : token.end]
        for token in stray_times(heard, pieces, 0)
        if (token in doubted and not _is_the_event(u, token))
        or (token.key in "RL" and _OFTEN.match(u.folded, token.start))
        or (token.key in "DHORT" and not any(piece.start <= token.start < piece.end for piece in pieces))
    ]


def _is_the_event(u: Utterance, token: Token) -> bool:
    """头天晚上 and 当天 count from a day in the content, which thereby has its effect."""
    return token.key in "DT" and bool(re.search("当[天日]|[头前]一?[天晚]", u.folded[token.end :]))

"""Cuts a notice into clauses, each around one time at most. A time that dates no event stays mere words."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from chinese import Day, DayRange, Instant, TimeExpression, Workdays, find_times, fold
from chinese.patterns import lazy_pattern

_ORNAMENT = lazy_pattern(
    r"@\S{1,12}(?=\s)|@所有人|@全体成员|[\u2600-\u27bf\u23e9-\u23ff\U0001f000-\U0001faff\ufe0f]"
)
_SENTENCE_END = lazy_pattern(r"[。；;！!？?\n①-⑳]")
# The 1. of 1.3月6日 numbers a line, and the 3. of 3.5下午 does not.
_NUMBERING = lazy_pattern(
    r"(?:^|(?<=[\s：:]))(?:[(（]?(?:\d\d?|[一二三四五六七八九十])[)）、]|\d\d?[.．](?!\d+(?![\d月:：点]))|[-•·*](?=\s))"
)
_PAUSE = lazy_pattern(r"[,，~～】]|(?<![:：\da-zA-Z])\s|(?<![:：])\s(?![\da-zA-Z])")
# In talk 20日前 is twenty days ago and 下周一起 is next week together. In a notice both name a day.
_BY_THE_DAY = lazy_pattern(r"(?<=[\d一二三四五六七八九十])日(?=[之以]?前)")
_FROM_MONDAY = lazy_pattern("(?<=[周期拜]一)起")
_NO_EVENT_BEFORE = lazy_pattern(
    "(?:(?:营业|办公|工作|服务|客服|门诊|咨询|接待|受理)时间[^,]*|原定[于在]?|原计划[于在]?|已[于在]|[补按]照?)$"
)
_NO_EVENT_AFTER = lazy_pattern("(?:左右|前后?)?(?:陆续|逐步)?恢复|[^,]*另行通知")
_FESTIVAL = lazy_pattern("(?:节|元旦|五一|六一|国庆|清明|端午|中秋)(?:假期|期间)?$")
_BOUND = lazy_pattern("[之以]?[前内]")
SPAN = lazy_pattern("[至到~—–-]|周末")
_LISTING = lazy_pattern(r"\s*[、和及与(（]?\s*")


class Clause(NamedTuple):
    sentence: int
    before: str
    """The words before its time, or all of them."""
    time: TimeExpression | None = None
    after: str = ""
    listed: tuple[TimeExpression, ...] = ()
    """Further times that share its words, as in 5日、12日."""

    @property
    def text(self) -> str:
        return self.before + (self.time.text if self.time else "") + self.after


def clauses_of(notice: str, written: datetime, workdays: Workdays) -> list[Clause]:
    """The grammar reads only the ends of a long text, so it is given one sentence at a time."""
    lines = _SENTENCE_END.split(_FROM_MONDAY.sub("开始", _BY_THE_DAY.sub("号", _ORNAMENT.sub(" ", notice))))
    sentences = [sentence.strip() for line in lines for sentence in _NUMBERING.split(line.strip())]
    return [
        clause
        for number, sentence in enumerate(filter(None, sentences))
        for clause in _cut(number, sentence, find_times(sentence, written, workdays=workdays))
        if clause.text
    ]


def _may_be_an_event(time: TimeExpression, sentence: str) -> bool:
    """Repeats, lengths, opening hours and loose stretches such as 下周 or 3月份 are none."""
    start, end = time.span
    words, is_a_bound = sentence[start:end], bool(_BOUND.match(sentence, end))
    if _NO_EVENT_BEFORE.search(sentence, max(0, start - 30), start) or _NO_EVENT_AFTER.match(sentence, end):
        return False
    match time.value:
        case Instant(is_offset=False) | Day():
            return is_a_bound or not _FESTIVAL.search(words)
        case DayRange(vague=False):
            return is_a_bound or words.endswith("内") or bool(SPAN.search(words))
    return False


def _cut(number: int, sentence: str, times: list[TimeExpression]) -> Iterator[Clause]:
    """Without a pause between two times, the words between them go with the first."""
    runs: list[list[TimeExpression]] = []
    for time in (time for time in times if _may_be_an_event(time, fold(sentence))):
        if runs and _LISTING.fullmatch(fold(sentence[runs[-1][-1].span[1] : time.span[0]])):
            runs[-1].append(time)
        else:
            runs.append([time])
    edges = [0, *(edge for run in runs for edge in (run[0].span[0], run[-1].span[1])), len(sentence)]
    gaps = [sentence[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    *plain, before = _PAUSE.split(gaps[0])
    yield from (Clause(number, words) for words in plain)
    for (time, *listed), gap in zip(runs, gaps[1:], strict=True):
        after, *plain = _PAUSE.split(gap)
        yield Clause(number, before, time, after, tuple(listed))
        before = plain.pop() if plain else ""
        yield from (Clause(number, words) for words in plain)
    yield Clause(number, before)

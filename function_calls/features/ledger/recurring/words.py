"""Parts a request for a recurring entry into its schedule and its bill."""

import re
from dataclasses import replace

from chinese import Day, DayRange, Instant, Repeat, TimeExpression
from chinese.patterns import lazy_pattern
from chinese.timing import read_timing, role_of
from function_calls.understanding.utterance import Utterance
from services.ledger.model import Bill
from services.ledger.parsing import read_bills

Span = tuple[int, int]

_CLAUSE = lazy_pattern(r"[^,;。!\s]+")
_AFTER_A_SUM = lazy_pattern(r"^|(?<=[\d块元钱百千万])(?![\d.块元钱])")
_LEADS_IN = lazy_pattern(r"(?:从|自|直到|到|除了)\Z")
_LEADS_OUT = lazy_pattern("起|开始|为止|除外|不记")
_ASKING = lazy_pattern(
    r"(?:(?:设置?|弄|建|搞|开|加|添加|新增)[成为上]?一?[个条笔]?)?"
    r"(?:(?:自动|定期|定时|周期|循环|固定|重复)的?(?:记[账帐]|账单?|支出(?=.))|自动的|固定(?=收入))"
    r"|(?:以后|往后|今后|到时候|到日子|你|都|就|请|[帮给替]我|帮忙|自己|自动|定期|定时|固定|按月|设置?[成为上]?)*+"
    r"(?:(?<![笔日登书])记(?:到?[账帐]上?|[上着录低]|一?[笔次回下个])*+|入[账帐])[吧啊]?(?:按(?=[\d一二两三四五六七八九十]))?"
    r"|以后|往后|今后|能不能|都按|自动|固定|按[月年]|[设弄]置?[成为]|帮我|(?<![^\0,])把(?![手子])"
)


def schedule_in(u: Utterance) -> tuple[str, list[Span], tuple[str, ...]]:
    """Words that the grammar reads as the schedule, where they were said, and those that had no effect."""
    limits = [span for clause in _CLAUSE.finditer(u.folded, u.start, u.end) if (span := _limit_in(u, clause))]
    times = [t for t in u.times if not any(start <= t.span[0] < end for start, end in limits)]
    cycles = [_widened(u, t.span) for t in times if isinstance(t.value, Repeat)]
    spans = [*cycles, *(_widened(u, t.span) for t in times if _is_a_point(t)), *limits]
    if not spans:
        return "", [], ()
    timing = read_timing([u.text[start:end] for start, end in spans], u.now, workdays=u.workdays)
    first, *others = (alarm.spec for alarm in timing.alarms)
    return first, spans, (*others, *(words for words in timing.unread if len(words) > 1))


def _is_a_point(time: TimeExpression) -> bool:
    """A length, as in 会员一年89, describes the bill."""
    if re.fullmatch("[一半]个?[天周月年]", time.text):
        return False
    value = time.value
    return isinstance(value, Day | DayRange) or (isinstance(value, Instant) and not value.is_offset)


def _limit_in(u: Utterance, clause: re.Match[str]) -> Span | None:
    """A clause such as 共12次 or 遇节假日提前, which may also follow the sum without a comma."""
    for start in (match.end() for match in _AFTER_A_SUM.finditer(clause[0])):
        words = clause[0][start:]
        if len(words) > 2 and role_of(words, u.now) == "limit":
            unread = read_timing(["每天", words], u.now, workdays=u.workdays).unread
            if len("".join(unread)) <= 1 and not re.search(r"\d[块元]?$", words):
                return clause.start() + start, clause.end()
    return None


def _widened(u: Utterance, span: Span) -> Span:
    before, after = _LEADS_IN.search(u.folded, 0, span[0]), _LEADS_OUT.match(u.folded, span[1])
    if not after and re.fullmatch("[^月]+[号日]", u.folded[slice(*span)]):
        return span  # 到5号就记 names the day, and no end.
    return before.start() if before else span[0], after.end() if after else span[1]


def bills_without(u: Utterance, schedule: list[Span]) -> tuple[list[Bill], bool]:
    """The bills in the rest of the message, and whether they are certain."""
    shape = list(u.folded)
    for start, end in schedule:
        shape[start:end] = "\0" * (end - start)
    blanked = _ASKING.sub(lambda match: "\0" * len(match[0]), "".join(shape))
    kept = (" " if mark == "\0" else said for mark, said in zip(blanked, u.text, strict=True))
    text = re.sub(r"(?<![\d.]) +| +(?!\d)", "", "".join(list(kept)[u.start : u.end])).strip("，,：:的")
    found = read_bills(text, u.now, u.workdays)
    bills = [replace(bill, summary=_name(u, text, bill)) for bill in found.bills]
    return bills, found.is_sure


def _name(u: Utterance, text: str, bill: Bill) -> str:
    """It is repeated in every entry, so the clause with the sum names it if it can, without the chatter."""
    for clause in re.split("[，,；;。]", text) if " " in bill.summary else ():
        for each in read_bills(clause, u.now, u.workdays).bills:
            if each.fen == bill.fen and each.summary:
                return each.summary.partition(" ")[0]
    return re.sub("^[和跟](?=..)", "", bill.summary)

"""The short text of a reminder, from the clause that holds its time."""

from collections.abc import Sequence
from itertools import takewhile

from chinese import DayRange, fold
from chinese.patterns import lazy_pattern
from function_calls.features.notices.clauses import Clause

LONGEST = 40
_ROOM = 28
"""Characters. Neighbouring clauses are added while the text stays within this."""
_SHORT = 4

_ADDRESSEE = "(?:各位|全体|广大|尊敬的|亲爱的)?(?:家长|业主|住户|居民|同事|同学|员工|租[户客]|客户|用户|各?部门|各单位|大家|您)(?:朋友)?们?"
_HEADING = "[^:]{0,8}(?:通知|公告|提[示醒]|须知|注意|发的|看看|看下|记一下)"
_PADDING = lazy_pattern(
    rf"(?:各位|尊敬的|亲爱的).{{0,6}}|.{{0,4}}{_ADDRESSEE}(?:[早晚]上|[上下]午)?(?:好.?|请?注意了?)?|.{{0,4}}[你您]们?好|【.*"
    rf"|{_HEADING}.?|关于.*|.*(?:谅解|知悉|周知|配合|转告|谢谢|感谢|不便|请回复|不用回复|特此).*|为.{{4,}}|另外|此外|[帮给]我.*"
)
_OPENING = lazy_pattern(
    rf"(?:{_HEADING}[书您你]?:|(?:各位|尊敬的)[^:]{{1,6}}:|{_ADDRESSEE}(?:[早晚]上|[上下]午)?(?:好|请?注意了?)?(?!大?会|开放|进|家)"
    "|[ :、)]|另外|还有|并且?|现(?=[将定])|请(?![假勿])|麻烦|务必|的)*"
)
_LEADS_TO_A_TIME = lazy_pattern(
    rf"(?:请(?:{_ADDRESSEE})?|务必|须|需|应|将|拟|定|安排|记得|约?(?<!现)在|于|从|自|最[晚迟]"
    r"|(?<=截止)[到至]|(?<=有效期)至|的?(?:时间|日期)|[为是:( ])*$"
)
_FOLLOWS_A_TIME = lazy_pattern(
    "(?:[) :的是]|(?:[放下][学班])?[之以]?前(?![往台门厅])|[之以]内|起|开始(?=.{4})|左右|期间|请(?![假勿]))*"
)
_CLOSING = lazy_pattern("[哦哈呀噢 :：、(（]{1,9}$")
_SAYS_NOTHING = lazy_pattern(
    "(?:活动|会议|举[行办]|进行|召开|开[始展启放]|截止|关闭|结束|正式|准时|[至到就了])*"
)
_TITLE = lazy_pattern(
    "(?:主题|内容|事项):(.+)|关于(?:组织|开展|举办|召开)?(.+)的(?:通知|公告)|^【?([^:]{2,12}?)(?:通知|公告|须知)"
)
_DANGLING = lazy_pattern(r"(?<=[为到至在是])，(?=\d)")
_PLACE = lazy_pattern(".{0,2}地[点址]:")


def text_for(clauses: Sequence[Clause], places: Sequence[int]) -> str:
    """The first of `places` names the event, and the others give hours within it."""
    at, own = places[0], _without_its_time(clauses[places[0]])
    sentence = clauses[at].sentence
    earlier = [clause for clause in reversed(clauses[:at]) if clause.sentence == sentence]
    run_up = _worth_saying(list(takewhile(lambda clause: not clause.time, earlier)))
    words = [own, *_worth_saying(clauses[at + 1 : places[-1] + 1])]
    is_first = not any(clause.time for clause in earlier)
    for more in run_up[: 2 if len(own) <= _SHORT else 1]:
        if (is_first or len(own) <= _SHORT or "元" in more) and (
            _fits(words, more) or len(words[0]) <= _SHORT
        ):
            words.insert(0, more)
    rest = list(takewhile(lambda clause: not clause.time, clauses[places[-1] + 1 :]))
    later = _worth_saying([c for c in rest if c.sentence == sentence or _PLACE.match(fold(c.text))])
    if _SAYS_NOTHING.fullmatch(fold("".join(words))):
        subjects = (_lead_in(clause) for clause in earlier if clause.time)
        words = [(next(filter(None, subjects), "") or _title(clauses)) + own]
    for more in later:
        if any(words) and not _fits(words, more):
            break
        words.append(more)
    text = _DANGLING.sub("", "，".join(filter(None, words))) or "通知里的事"
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _fits(words: Sequence[str], more: str) -> bool:
    return sum(map(len, words)) + len(more) <= _ROOM


def _worth_saying(clauses: Sequence[Clause]) -> list[str]:
    said = (_trimmed(clause.text) for clause in clauses if not _PADDING.fullmatch(fold(clause.text)))
    return list(filter(None, said))


def _without_its_time(clause: Clause) -> str:
    is_a_term = clause.time and isinstance(clause.time.value, DayRange) and clause.after.startswith("内")
    tail = _FOLLOWS_A_TIME.match(fold(clause.after), 1 if is_a_term else 0)
    assert tail is not None
    lead_in, rest = _lead_in(clause), clause.after[tail.end() :]
    is_a_label = bool(lead_in and rest) and fold(clause.before).rstrip().endswith(":")
    return _CLOSING.sub("", lead_in + "：" * is_a_label + rest)


def _lead_in(clause: Clause) -> str:
    opening = _OPENING.match(fold(clause.before))
    assert opening is not None
    end = _LEADS_TO_A_TIME.search(fold(clause.before), max(opening.end(), len(clause.before) - LONGEST))
    assert end is not None
    return clause.before[opening.end() : end.start()]


def _trimmed(words: str) -> str:
    opening = _OPENING.match(fold(words))
    assert opening is not None
    return _CLOSING.sub("", words[opening.end() :])


def _title(clauses: Sequence[Clause]) -> str:
    """Its stated subject, or else its heading, or else its first words."""
    found = sorted(
        (match.lastindex, at, clause.before[slice(*match.span(match.lastindex))])
        for at, clause in enumerate(clauses)
        if (match := _TITLE.search(fold(clause.before))) and match.lastindex
    )
    opening = _worth_saying(list(takewhile(lambda clause: not clause.time, clauses)))
    return next(iter([*(title for *_, title in found), *opening]), "")

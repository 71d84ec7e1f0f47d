"""Work, problems and plans, told in the member's own words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chinese import NUMBER, Instant, Repeat
from function_calls.features.reports.handlers.recording import FRAGMENT_TOPIC
from function_calls.features.reports.readings.words import (
    QUESTION,
    REMINDING,
    WORK,
    call_with,
    days_named,
    may_be_a_reminder,
)
from function_calls.spec import FunctionCall
from function_calls.understanding.judge import SURE_TO_WRITE
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Proposal, Rules
from function_calls.understanding.utterance import TIME, Utterance
from services.reports import Kind

rules = Rules()

_KINDS = {"c": Kind.DONE, "q": Kind.PROBLEM, "n": Kind.PLAN}
_SPENT = rf"(?:[花付]了|[一总]共)是?{NUMBER}(?:元|块(?:钱|{NUMBER}|(?!\w)))|[花付]了{NUMBER}(?!\w)"
_LONGEST = 300
_NAMES_THE_RECORD = "[日周月]报|工作|日志"
_NOT_DONE = "问题|计划|打算|准备|卡[点在]|风险|困难|阻塞"
_FRAME = f"{_NAMES_THE_RECORD}|[记写报活]|{_NOT_DONE}"
_ASKS_TO_RECORD = (
    "记(?![得性账])|[写加添补报算录](?:上|进|到|一[条笔句项下个]|[条笔句项下])|[干做我]的活|算我|汇报|完成"
)
_THEN_ASKS = f"(?P<work>(?:(?!{TIME}).){{3,80}})[, ][^, ]{{0,4}}[写记加算放][^, ]{{0,3}}日报[里上中]?"
"""Where the tagger finds no work, it is all that comes before such a last clause."""
_ATTENDANCE = "加.{0,6}班|[打补]卡|[请休].{0,3}假"
_SURELY_WORK = 0.9
_LONGEST_PADDING = 5


class Item(NamedTuple):
    content: str
    kind: Kind
    date: str = ""


def recording(items: Sequence[Item], **arguments: object) -> FunctionCall:
    first, *more = ({key: str(value) for key, value in item._asdict().items() if value} for item in items)
    return call_with("fragment_record", **first, more=more, **arguments)


@rules.add
def dictated(u: Utterance) -> Proposal:
    """All that follows the title 日报 is the report, so none of it is a request of its own."""
    is_titled = u.match(rf"[写记交]?[日周]报[ ,]?(?:今天|[本这]周).{{4,{_LONGEST}}}") and not u.asks
    is_work = is_titled and u.intents.get("work.record", 0) > SURE_TO_WRITE
    return tell(u, Heard(u, "work.record")) if is_work else None


@rules.add
def appended(u: Utterance) -> FunctionCall | None:
    """After 日报里加一条 and a pause, the rest is the item, unless the reader must say what kind or day it is."""
    match = u.match(
        f"[往在给]?日报[里中上]?再?[加添补写记](?:上|一?[条句笔项])(?: ?:|[, ]) ?(?P<work>.{{2,{_LONGEST}}})"
    )
    if not match or u.times or re.search(f"{REMINDING}|{QUESTION}|{_NOT_DONE}", match["work"]):
        return None
    return recording([Item(u.said(match, "work"), Kind.DONE)])


@rules.hears("work.record")
def tell(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > _LONGEST or _is_for_a_reminder(u):
        return None
    items, unread, day = [], [], ""
    for part in _parts(u, heard):
        words = u.text[part.start : part.end].strip(" \n,，。;；:：")
        if part.tag in _KINDS and len(words) > 1:
            items.append(Item(words, _KINDS[part.tag], day))
            day = ""
        elif part.tag == "w" and days_named(u, words, "past"):
            day = words
        elif part.tag != UNTAGGED or (len(words) > _LONGEST_PADDING and not re.search(_FRAME, words)):
            unread.append(words)
    if (
        not items
        or any(re.search(QUESTION, item.content) for item in items)
        or ("记" not in u.folded and _is_anothers(u))
    ):
        return None
    if day and not items[-1].date:  # The day may follow the work that it dates.
        items[-1] = items[-1]._replace(date=day)
    is_asked = re.search(_ASKS_TO_RECORD, u.folded)
    is_usual = u.keeps("reports") and not re.search(_ATTENDANCE, u.folded) and not _may_be_to_come(u, items)
    is_habit = is_usual and bool(
        is_asked or u.topic(FRAGMENT_TOPIC) or u.intents[heard.intent] > _SURELY_WORK
    )
    # The reader knows the form of a report. Only its words, or the group's habit, show that it is about work.
    is_guess = not is_habit and not re.search(f"{_NAMES_THE_RECORD}|{WORK}|记.{{0,2}}问题", u.folded)
    if is_guess and re.search(_SPENT, u.folded):
        return Reading([], also="ledger.add")
    if is_usual:
        is_grounded = bool(is_asked and (u.topic(FRAGMENT_TOPIC) or re.search("[日周月]报", heard.frame)))
    else:
        is_grounded = "记" in u.folded and bool(u.latest_topic(FRAGMENT_TOPIC)) and not u.keeps("reports")
    return Reading(
        [recording(items).model_copy(update={"unread": tuple(filter(None, unread))})],
        lambda: f"把「{'；'.join(item.content for item in items)}」记进日报",
        heard.parts,
        is_grounded=is_grounded,
        stands_alone=bool(re.search(_FRAME, u.folded)),
        is_guess=is_guess,
    )


def _parts(u: Utterance, heard: Heard) -> list[Part]:
    """The 下个月 of 下个月的排班抄好了 belongs to the work, and does not date it."""
    if not any(part.tag in _KINDS for part in heard.parts) and (told := u.match(_THEN_ASKS)):
        return [] if re.search(_NOT_DONE, told["work"]) else [Part("c", *told.span("work"))]
    parts: list[Part] = []
    for part in heard.parts:
        joins = parts and parts[-1].tag == "w" and part.tag in _KINDS and u.text[part.start] == "的"
        parts.append(Part(part.tag, parts.pop().start, part.end) if joins else part)
    return parts


@rules.hears("followup.done")
def finished(u: Utterance, heard: Heard) -> Reading | None:
    """Finished work that no reminder was set for may belong in the report."""
    words = u.text[u.start : u.end]
    is_work = u.match(f"(?=.*(?:{WORK})).{{2,30}}(?:[完好]|完成|搞定|解决|上线)了")
    if not is_work or _is_for_a_reminder(u) or _is_anothers(u):
        return None
    return Reading([recording([Item(words, Kind.DONE)])], lambda: f"把「{words}」记进日报", is_guess=True)


def _is_for_a_reminder(u: Utterance) -> bool:
    """It asks for one, gives the hour of something to come, or may say that one has been dealt with."""
    values = [time.value for time in u.times]
    has_an_hour = any(
        isinstance(v, Repeat) or (isinstance(v, Instant) and v.hour_said and v.at > u.now) for v in values
    )
    if re.search(REMINDING, u.folded) or (has_an_hour and not re.search(f"了|{_NAMES_THE_RECORD}", u.folded)):
        return True
    return bool(u.match("[^记]*了")) and may_be_a_reminder(u, u.text)


def _may_be_to_come(u: Utterance, items: Sequence[Item]) -> bool:
    """Nothing in 周五有人来修空调 says that it has been done."""
    days = (days_named(u, item.date, "future") for item in items if item.kind is Kind.DONE and item.date)
    is_done = re.search(f"[了过完好]|{_NAMES_THE_RECORD}", u.folded)
    return not is_done and any(day and day.first > u.now.date() for day in days)


def _is_anothers(u: Utterance) -> bool:
    """What a colleague did is news, and not the speaker's own work."""
    others = (re.escape(name) for name in u.known_names() if name and name != u.message.sender_name)
    return bool(re.match(rf"(?:.天)?@?(?:{'|'.join([*others, '[他她]'])}) ?(?!.?的)", u.text[u.start :]))

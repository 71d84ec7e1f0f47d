"""Records in a fixed form: after 记录：, under a heading, or as a whole pasted report."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.features.reports.readings.blocks import Section, split_items, split_sections
from function_calls.features.reports.readings.telling import Item, recording
from function_calls.features.reports.readings.words import (
    DAY,
    QUESTION,
    REMINDING,
    UNFINISHED,
    WORK,
    days_named,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.reports import MAX_PER_DAY, Kind

rules = Rules()

_NAME = "(?:工作)?[日周月]报"
_OURS = rf"(?:我的?)?(?:(?P<day>{DAY})的?)?{_NAME}"
_SUBMIT = "(?:提交|发送|同步|转发|汇报|交|发)"
_GROUP = r"(?P<group>[^\n,:;。]{0,30}?群)[里中聊]?"
_TO_GROUP = tuple(
    lazy_pattern(pattern + r"[ ,:\n]*")
    for pattern in (
        rf"把?(?:{_OURS})? ?{_SUBMIT}[到给至] ?{_GROUP}(?:的?{_NAME})?(?=[ ,:\n])",
        rf"{_SUBMIT}{_OURS} ?[到给至] ?{_GROUP}(?=[ ,:\n])",
        rf"提交(?:{_OURS})? ?[到给至] ?(?P<group>[^\n,:;。 ]{{1,30}})(?=[:\n])",
        rf"[在给向往]{_GROUP}(?:(?:{_SUBMIT}|写)一?下?{_OURS}(?=[ ,:\n])|(?=记录))",
        rf"(?!{_SUBMIT}|记录|[今明昨]){_GROUP}的? ?{_OURS}(?=[:\n])",
    )
)
_TO_GROUP_LAST = lazy_pattern(rf"[ ,;。\n](?:请|帮我)?(?:提交|(?<=\n)发)[到给至] ?{_GROUP}[。!]?$")
_PREFIX = lazy_pattern(
    rf"(?:补充?)?(?:(?P<day>{DAY})的?)?(?:(?:添加|新增|写|加)一?[条个]?)?(?:工作日志|(?:工作)?(?:记录|碎片)|补[记录]|[记写加][到进入]{_NAME}里?)"
    rf"(?:一?[下条个])?(?:工作)?(?: ?(?P<later>{DAY})的?(?:工作)?)? ?[:\n]\s*"
    r"|(?:工作记录 (?!\d)|记录 (?!.*[\d点]))(?![第删明后下周]|列表|查询)"
)
_TITLE = lazy_pattern(
    rf"(?P<before>[^\n:]{{0,24}}?)(?:{_NAME}|工作汇报|站会)(?P<after>[^\n:]{{0,24}})(?:[:\n]\s*|$)"
)
_FIELD = lazy_pattern(r"(?:姓名|日期|时间|部门|汇报人|填写人|岗位|项目) ?:[^\n]{0,24}(?:\n\s*|$)")
_NOT_A_TITLE = lazy_pattern(
    "润色|翻译|[改看查催删]|优化|模板|格式|怎么|如何|提醒|通知|生成|推送|大家|例|什么|人民|经济|光明|记得|别忘|明天|[,?]"
)
_BILL = lazy_pattern(
    r"(?:花了?|付了|[早午晚][饭餐]|打车|买\w{1,6}?) ?[\d.]+(?:[元块]|$)|^\D{0,4}[\d.]+ ?[元块]|¥\d"
)
_LEADING_DAY = lazy_pattern(
    rf"我?(?P<day>{DAY})(?![的到至前版楼机线末年底初报会度]|[之以]前|\d)(?P<gap>[ ,:]*)我?(?=.)"
)
_SHIFTS = {"今": 0, "明": 1, "次": 1, "昨": -1}


@rules.add
def record(u: Utterance) -> FunctionCall | None:
    if not re.search(r"[:\n】\]]|记录 |群[里中聊]?[ ,]|(?:完成|工作) .*计划", u.folded):
        return None
    if re.search(
        "(?:提醒|通知|叫|喊)我(?:一[下声])?$", u.folded[: u.end][-8:]
    ):  # A dated list that ends so is a request.
        return None
    # Padding is dropped only where it stands apart: the 感谢 of 写了封感谢 is content.
    text = u.text[u.start : u.end if u.folded[u.end : u.end + 1] in ", \n" else None]
    group = day = ""
    if to_group := next(filter(None, (pattern.match(fold(text)) for pattern in _TO_GROUP)), None):
        group, day = text[slice(*to_group.span("group"))].strip(), to_group["day"] or ""
        text = text[to_group.end() :]
    elif (closing := _TO_GROUP_LAST.search(fold(text))) and len(split_sections(text)[1]) > 1:
        group, text = text[slice(*closing.span("group"))], text[: closing.start()]
    if prefix := _PREFIX.match(fold(text)):
        text, day = text[prefix.end() :], prefix["day"] or prefix["later"] or day
    lead, sections = split_sections(text)
    if len(sections) > MAX_PER_DAY:
        return None
    if title := "" if prefix and not sections else _title(lead, headed=len(sections) > 1):
        named = re.search(DAY, fold(title))
        lead, day = lead[len(title) :], named[0] if named else day
    is_declared = prefix or title or (to_group and re.search(f"{_NAME}|提交|汇报", to_group[0]))
    if not (is_declared or (not lead and _is_a_block(sections))):
        return None
    if len(sections) < 2 and "\n" not in text:
        body = fold(sections[0].body if sections else lead).strip()
        is_a_bill = _BILL.search(body) and not re.search(WORK, body)
        if is_a_bill or re.search(REMINDING, body) or (not prefix and re.search(QUESTION, body)):
            return None
    days = days_named(u, day, "past") if day else None
    report_day = days.first if days and days.first == days.last and days.first < u.now.date() else None
    span = day if days and not report_day else ""
    # Two more than a day holds are enough for the handler to refuse them all.
    items = [_item(u, words, span) for words in split_items(lead)[: MAX_PER_DAY + 2]]
    for section in sections:
        kind, when = _kind(u, section, sections), _when(section.day, report_day)
        remark = f"（{section.label}）" if re.fullmatch(UNFINISHED, section.label) else ""
        if span and kind is not Kind.PLAN and when in ("", "本周", "本月"):
            when = span  # Under the title 上周周报, 本周 is that week.
        items += [Item(item + remark, kind, when) for item in split_items(section.body)]
    if not items:  # A heading over 无 is understood, though it holds no item.
        return call("fragment_record", content="") if any(s.body.strip() for s in sections) else None
    return recording(items, report_day=report_day and report_day.isoformat(), group=group)


def _item(u: Utterance, text: str, default_day: str) -> Item:
    """A day counts only at the head: 修好了昨天的bug is today's work."""
    lead = _LEADING_DAY.match(fold(text))
    rest = text[lead.end() :] if lead else text
    intends = re.match("(?:计划|打算|准备(?![了好])|要)(?![书表的求点])", fold(rest))
    past, future = (days_named(u, lead["day"], side) if lead else None for side in ("past", "future"))
    if not (lead and past and future) or (
        re.fullmatch(r"[\d./-]{3,5}|\d+号", lead["day"]) and not lead["gap"]
    ):
        return Item(text, Kind.PLAN if intends else Kind.DONE, default_day)
    today = u.now.date()
    this_week = future.first.isocalendar()[:2] == today.isocalendar()[:2]
    is_nearer = this_week or future.first - today < today - past.last
    ahead = past.first > today or (future.first > today and is_nearer and "了" not in rest)
    return Item(text, Kind.PLAN, lead["day"]) if ahead or intends else Item(rest, Kind.DONE, lead["day"])


def _title(lead: str, *, headed: bool) -> str:
    """The opening lines that only say whose report this is, and of when."""
    folded, end = fold(lead), 0
    title = _TITLE.match(folded)
    if title and not _NOT_A_TITLE.search(title[0]):
        stands_apart = headed or not re.sub(rf"{DAY}|周.|星期.|[\W_]", "", title["after"])
        if stands_apart and not re.search("[了好完]", title["before"]):
            end = title.end()
    while (end or headed) and (field := _FIELD.match(folded, end)):
        end = field.end()
    signature = rf"\W*(?:[^\W\d了]{{2,3}} ?)?(?:{DAY}[ (]*(?:周.|星期.)?)?\W*(?:[^\W\d了]{{2,3}})?\W*"
    if headed and len(folded) - end < 30 and re.fullmatch(signature, folded[end:]):
        return lead if not _NOT_A_TITLE.search(folded[end:]) and "总结" not in folded[end:] else lead[:end]
    return lead[:end]


def _is_a_block(sections: Sequence[Section]) -> bool:
    """Headings such as 明天 and 总结 have other uses, so what stands under them must be about work."""
    if not sections or (len(sections) == 1 and not sections[0].is_marked):
        return False
    is_loose = len(sections) == 1 and re.fullmatch(
        "总结|小结|工作|目标|安排|接下来|next", sections[0].day + sections[0].label
    )
    return any(
        (s.kind and not is_loose) or s.day[1:] == "日" or re.search(WORK, fold(s.body)) for s in sections
    )


def _kind(u: Utterance, section: Section, sections: Sequence[Section]) -> Kind:
    days = days_named(u, section.day, "past") if section.day else None
    if days and days.first > u.now.date() and section.kind is not Kind.PROBLEM:
        return Kind.PLAN
    if section.kind:
        return section.kind
    # At a stand-up, 昨天 is what was done and 今天 is what will be.
    heads = {other.day[:1] for other in sections}
    is_stand_up = section.day.startswith("今") and "昨" in heads and "明" not in heads
    return Kind.PLAN if is_stand_up and not re.search("了|完成", section.body) else Kind.DONE


def _when(words: str, report_day: date | None) -> str:
    """Under the title 3月2日日报, 今日 is that day and 明日 the next."""
    if report_day and words[:1] in _SHIFTS:
        return (report_day + timedelta(days=_SHIFTS[words[0]])).isoformat()
    return words

"""记录：修好了导出乱码, 完成了登录页, and a whole pasted report."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.features.reports.readings import statements
from function_calls.features.reports.readings.blocks import Section, split_items, split_sections
from function_calls.features.reports.readings.dictation import with_headings
from function_calls.features.reports.readings.statements import Item, Work, days_named, read_item
from function_calls.features.reports.readings.words import DAY, FINISHING, GROUP, SUBMIT, UNFINISHED, WORKING
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, TIME, Utterance
from services.reminders import REMINDER_TOPIC
from services.reports import Kind

rules = Rules()

_NAME = "(?:工作)?[日周月]报"
_OURS = rf"(?:我的?)?(?:(?P<day>{DAY})的?)?{_NAME}"
_TO_GROUP = tuple(
    lazy_pattern(pattern + r"[ ,:\n]*")
    for pattern in (
        rf"把?(?:{_OURS})? ?{SUBMIT}[到给至] ?{GROUP}(?:的?{_NAME})?",
        rf"{SUBMIT}{_OURS} ?[到给至] ?{GROUP}",
        rf"提交(?:{_OURS})? ?[到给至] ?(?P<group>[^\n,:;。 ]{{1,30}})(?=[:\n])",
        rf"[在给向往]{GROUP}(?:{SUBMIT}|写)一?下?{_OURS}",
        rf"[在给]{GROUP}(?:(?P<day>{DAY})的?)?(?=记录)",
        rf"(?!{SUBMIT}|记录|[今明昨]){GROUP}的? ?{_OURS}(?=[:\n])",
    )
)
_TO_GROUP_LAST = lazy_pattern(rf"[ ,;。\n](?:请|帮我)?(?:提交|(?<=\n)发)[到给至] ?{GROUP}[。!]?$")
_COMMAND = lazy_pattern(
    rf"(?!记一?个问题)(?:补充?)?(?:(?P<day>{DAY})的?)?(?P<verb>(?:添加|新增|写|加)一?[条个]?(?:工作)?(?:记录|日志|碎片)|(?:工作)?(?:记录|碎片)|工作日志"
    rf"|(?:[记写加]|记录|添加)[到进入]{_NAME}里?"
    rf"|在?{_NAME}里?[记写加](?:上|(?=一?[下条个]))|补(?:记|录|(?=一条))|记(?=一?[下条个]|:))(?:一?[下条个])?(?:[哈啊哦吧](?=[ ,:]))?"
    rf"(?:工作(?:记录|内容)?(?=[ ,:\n]))?"
    rf"(?: ?(?P<later>{DAY})的?(?:工作)?(?=[:\n]|(?<=的) ))?(?P<gap>[ ,:\n]*)"
)
_TITLE = lazy_pattern(
    rf"(?P<before>[^\n:]{{0,24}}?)(?:{_NAME}|工作汇报|站会)(?P<after>[^\n:]{{0,24}})(?:[:\n]\s*|$)"
)
_FIELD = lazy_pattern(r"(?:姓名|日期|时间|部门|汇报人|填写人|岗位|项目) ?:[^\n]{0,24}(?:\n\s*|$)")
_NOT_A_TITLE = lazy_pattern(
    "润色|翻译|[改看查催删]|优化|模板|格式|怎么|如何|提醒|通知|生成|推送|大家|例|什么|人民|经济|光明|记得|别忘|明天|[,?]"
)
_SETS_A_REMINDER = lazy_pattern(rf"(?:{TIME}|[,:] ?)(?:记得|请)?(?:提醒|叫)一?下?(?:我|大家| ?{MENTION})")
_COMMAND_LAST = lazy_pattern(
    rf"(?<![ ,。])[ ,。]++(?:[帮给]我)?(?:记录?一?下|记上|[记写加][到进]{_NAME}里?)$"
)
_SHIFTS = {"今": 0, "明": 1, "次": 1, "昨": -1}


class _Reading(NamedTuple):
    items: Sequence[Item] = ()
    report_day: date | None = None
    unsure: bool = False


@rules.add
def record(u: Utterance) -> FunctionCall | None:
    # Padding is dropped only where it stands apart: the 感谢 of 写了封感谢 is content.
    text = u.text[u.start : u.end if u.folded[u.end : u.end + 1] in ", \n" else None]
    group = day = ""
    if to_group := next(filter(None, (pattern.match(fold(text)) for pattern in _TO_GROUP)), None):
        group, day = text[slice(*to_group.span("group"))].strip(), to_group["day"] or ""
        text = text[to_group.end() :]
        if not re.search(f"{_NAME}|提交|汇报", to_group[0]) and not _read(u, text, day, declared=False).items:
            return None
    elif (closing := _TO_GROUP_LAST.search(fold(text))) and len(split_sections(text)[1]) > 1:
        group, text = text[slice(*closing.span("group"))], text[: closing.start()]
    if _SETS_A_REMINDER.search(u.shape) and "\n" not in text and len(split_sections(text)[1]) < 2:
        return None
    if last := _COMMAND_LAST.search(fold(text)):
        text = f"记一下 {text[: last.start()]}"
    items, report_day, unsure = _read(u, with_headings(text), day, declared=bool(group))
    if not items:
        return None
    first, *more = ({key: str(value) for key, value in asdict(item).items() if value} for item in items)
    extras = {
        "more": more,
        "report_day": report_day and report_day.isoformat(),
        "group": group,
        "unsure": unsure,
    }
    return call("fragment_record", **first, **{key: value for key, value in extras.items() if value})


@rules.add
def nothing_to_record(u: Utterance) -> FunctionCall | None:
    """问题：无 is understood, though it holds no item."""
    lead, sections = split_sections(u.text[u.start : u.end])
    empty = all(s.kind and s.is_marked and s.body.strip() and not split_items(s.body) for s in sections)
    return call("fragment_record", content="") if sections and empty and not lead else None


def _read(u: Utterance, text: str, day: str, *, declared: bool) -> _Reading:
    """`declared` when the member has said that what follows is a record, so that it need not look like one."""
    if command := _COMMAND.match(fold(text)):
        text, day = text[command.end() :], command["day"] or command["later"] or day
        if not _may_follow(u, command, text):
            return _Reading()
        declared = True
    lead, sections = split_sections(text)
    title = "" if command and not sections else _title(lead, headed=len(sections) > 1)
    if title:
        named = re.search(DAY, fold(title))
        lead, day, declared = lead[len(title) :], named[0] if named else day, True
        if statements.is_question(lead) or statements.is_request(lead):
            return _Reading()
    work = Work.SURELY if declared else _speaks_for_itself(u, lead, sections)
    if work is Work.NO:
        return _Reading()
    days = days_named(u, day, "past") if day else None
    report_day = days.first if days and days.first == days.last and days.first < u.now.date() else None
    items = [read_item(u, item) for item in split_items(lead)]
    if days and not report_day:
        items = [replace(item, date=item.date or day) for item in items]
    for section in sections:
        kind, when = _kind(u, section, sections), _when(section.day, report_day)
        remark = f"（{section.label}）" if re.fullmatch(UNFINISHED, section.label) else ""
        if days and not report_day and kind is not Kind.PLAN and when in ("", "本周", "本月"):
            when = day  # Under the title 上周周报, 本周 is that week.
        items += [Item(item + remark, kind, when) for item in split_items(section.body)]
    return _Reading(items, report_day, work is Work.PERHAPS)


def _may_follow(u: Utterance, command: re.Match[str], text: str) -> bool:
    """记录： takes anything but a bill. The looser the command, the more its content must look like work."""
    if "\n" not in text and statements.is_bill(text) and not statements.is_about_work(text):
        return False
    if command["verb"] != "记" and re.search("[:\n]", command["gap"]):
        return True
    if statements.is_question(text) or statements.is_request(text):
        return False
    lead, sections = split_sections(text)
    if _speaks_for_itself(u, lead, sections):
        return True
    if command["verb"] == "记" or not command["gap"]:
        is_past = read_item(u, text).kind is Kind.DONE and not re.search(
            r"\d[点:]|^[的了过在里]|密码|电话|地址", text
        )
        is_work = statements.is_about_work(text) or bool(
            re.search(f"(?:{FINISHING}|{WORKING})了.", fold(text))
        )
        return is_past and is_work and bool(command["gap"] or "一" in command[0])
    # 记录 2 改成… and 记录 体重65 are not fragments.
    return not re.match(
        r"#?\d+(?:$|[ ,、号和]|改|删|不要)|\D{1,6}[\d.]+(?:kg|公?斤)?$|删[除掉]$|列表$|查询$", fold(text)
    )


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


def _speaks_for_itself(u: Utterance, lead: str, sections: Sequence[Section]) -> Work:
    if lead:
        # 方案做完了 may be the answer to a reminder.
        answers = u.latest_topic(REMINDER_TOPIC) and lead.endswith("了") and not sections
        is_talk = answers or u.asks or statements.is_about_another(u, lead)
        return Work.NO if is_talk else statements.tells_of_work(lead)
    if len(sections) == 1 and sections[0].kind and not sections[0].is_marked:  # 明天计划去爬山
        body = sections[0].body.strip()
        is_remark = len(body) < 2 or re.search("取消|泡汤|[有改]变|不变|^[好真太不]", body)
        return Work.NO if is_remark or _is_other_business(body) else statements.weigh(body)
    return Work.SURELY if _is_a_block(sections) else Work.NO


def _is_a_block(sections: Sequence[Section]) -> bool:
    if len(sections) != 1:
        return any(section.kind or section.day[1:] == "日" for section in sections) or any(
            statements.is_about_work(section.body) for section in sections
        )
    [section] = sections
    body = section.body.strip()
    if _is_other_business(body):
        return False
    if not section.day and section.label in ("总结", "小结", "工作", "目标", "安排", "接下来", "next"):
        return statements.is_about_work(body)
    return bool(section.kind) or section.day in ("今日", "明日", "昨日") or statements.is_about_work(body)


def _is_other_business(text: str) -> bool:
    return statements.is_question(text) or statements.is_request(text) or statements.is_bill(text)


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

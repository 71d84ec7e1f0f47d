"""A spoken report has no colons. This puts them in, so that it reads like a pasted one."""

import re

from chinese import fold
from function_calls.features.reports.readings.statements import (
    Work,
    is_question,
    is_request,
    tells_of_work,
    weigh,
)

_GAP = "[ ,;。]"
_TITLE = rf"(?:(?:[写记交]|提交)一?[下个]?)?(?:我的?)?(?:(?:今天|[本这]周)的?)?(?:日|(?P<weekly>周))报{_GAP}*"
# 通知了客户明天上线 is one item. A pause, a title or a word of intent makes 明天 the start of a plan.
_TOMORROW = (
    rf"(?(title){_GAP}*|(?:{_GAP}+|(?=明天(?:计划|打算|继续))))(?:然后)?"
    r"(?(weekly)下周(?![一二三四五六日])|明天)(?![的要]?[的用])(?:计划|打算)?"
)
_TROUBLE = rf"{_GAP}*(?:(?:没有?|暂?无|没啥)问题|(?:遇到的)?问题就?是(?P<problem>[^:\n]{{2,200}}?))"
_SPOKEN = (
    rf"(?P<title>{_TITLE})?(?:我?(?(weekly)[本这]周|今天))?(?P<done>[^:\n]{{2,200}}?)"
    rf"(?:{_TOMORROW}(?P<plan>[^:\n]{{2,200}}?))?(?:{_TROUBLE})?。?"
)
_DAILY = {"done": "今日", "plan": "明日", "problem": "问题"}
_WEEKLY = _DAILY | {"done": "本周完成", "plan": "下周计划"}


def with_headings(text: str) -> str:
    """日报 今天改了三个bug 明天继续测试 没有问题. Any other text comes back as it is."""
    folded = fold(text)
    told = re.fullmatch(_SPOKEN, folded) if re.search("[日周]报|明天|问题", folded) else None
    if told is None or not (told["title"] or told["plan"] or told["problem"]):
        return text
    headings = _WEEKLY if told["weekly"] else _DAILY
    parts = {part: text[slice(*told.span(part))] for part in headings if told[part]}
    if any(is_question(words) or is_request(words) or weigh(words) is Work.NO for words in parts.values()):
        return text
    if re.match("[昨前明后]天|[上下本这]个?[周月]|周|记|.{0,2}[不没]|[还先]", told["done"]):
        return text
    is_work = tells_of_work(parts["done"]) is Work.SURELY or (
        told["title"] and told["plan"] and weigh(parts["done"]) is Work.SURELY
    )
    return "；".join(f"{headings[part]}：{words}" for part, words in parts.items()) if is_work else text

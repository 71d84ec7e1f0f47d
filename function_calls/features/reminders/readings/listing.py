"""我的提醒, 明天有什么提醒, and 闹钟设好了吗."""

import re

from function_calls.features.reminders.readings.kinds import has_hour
from function_calls.features.reminders.readings.picking import CANCEL, NOUN, read_description, sets_a_reminder
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance

rules = Rules()

_LOOK = "查看|查询|查查|查一?下|查|看看|看一?下|看|列出|列一?下|显示|告诉我|检查|给我看看?|我想(?:看看?|知道)"
_WHAT = "什么|啥|哪些|哪几[个条]|多少[个条]?|几[个条]|有没有|任何"
_SCOPE = "本群|这个群|群里|大家|所有人?|全部|当前|现在|目前|下一?个"
_FILLER = "待[办处]理?|未完成|[这那]些|一共|总共|[设定]置?|[还都有你过]"
_ASKED_AFTER = (
    rf"列表|清单|事项|[都还]?有(?:{_WHAT})|(?:啥时候|什么时候|几点)响|是(?:什么|啥|几点钟?)(?:时候)?|还在"
    r"|[设定]置?[了好的在上]*(?:没有?|是?几点钟?)?|没有?|[啊,]?(?:给我)?(?:看看|看一?下|列一?下|列出来|念念|说说)"
)
_SOMETHING_ELSE = f"{CANCEL}(?![于])|[设定加建]一?个|提醒我|怎么|如何|为什么|谢"


@rules.add
def listing(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"(?P<which>.{{0,30}}?){NOUN}(?P<after>{_ASKED_AFTER})?(?:来着)?[了吗么呢?]*")
    if match is None or re.search(_SOMETHING_ELSE, match["which"]) or sets_a_reminder(match["which"]):
        return None
    sentence = Sentence(u, *match.span("which"))
    if not (match["after"] or _asks_to_see(sentence)):
        return None
    own = "我" in re.sub("告诉我|给我|帮我|我想", "", match["which"])
    sentence.take_all(f"{_LOOK}|{_WHAT}|{_SCOPE}|{_FILLER}", sentence.start, sentence.end)
    found = read_description(sentence)
    return call("reminder_list", date=found.get("when"), keyword=found.get("keyword", ""), own=own)


@rules.add
def what_is_coming(u: Utterance) -> FunctionCall | None:
    """明天有啥要提醒我的, 明天几点提醒我开会, and 我明天有什么安排."""
    day = rf"(?P<day>{TIME})?"
    match = (
        u.match(rf"你?{day}还?有(?:{_WHAT})事?需?要提醒我?的?事?[吗么呢没?]*")
        or u.match(rf"(?:我[让叫])?你?{day}[要会]?提醒我[干做]?(?:什么|啥)事?(?:来着)?[了呢?]*")
        or u.match(
            rf"你?{day}是?(?:几点|什么时候|啥时候)(?:提醒|叫)我(?P<what>[^,?]{{0,12}}?)(?:来着)?[呢?]*"
        )
        or u.match(rf"{day}(?P<what>[^,你\ue000]{{2,8}}?)是(?:几点|什么时候|啥时候)提醒我?(?:来着)?[呢?]*")
        or u.match(rf"(?=.*我)我?{day}我?[还都]?有(?:{_WHAT})(?:安排|日程)[吗么呢没?]*")
    )
    if match is None:
        return None
    keyword = u.said(match, "what") if "what" in match.groupdict() else ""
    return call("reminder_list", date=u.said(match, "day") or None, keyword=keyword, own=True)


def _asks_to_see(sentence: Sentence) -> bool:
    """Judged by the words before 提醒. 明天的提醒 asks to see them, and 明天8点的闹钟 asks for one."""
    u, words = sentence.utterance, sentence.shape[sentence.start : sentence.end]
    if u.asks:
        return not re.search("能|可以|会[^的议]|会$|要", words)
    if re.search(f"{_LOOK}|{_WHAT}|[设定]置?[的过]", words):
        return True
    return not any(map(has_hour, u.times)) and bool(
        re.fullmatch(rf"(?:(?:我|{_SCOPE}|{TIME})的?){{1,3}}", words)
    )

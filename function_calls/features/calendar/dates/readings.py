"""From a question to its call. The dates come from the grammar, and a few words say what is asked of them."""

import re

from chinese import Day, DayRange
from chinese.almanac import ANIMALS
from chinese.patterns import lazy_pattern
from function_calls.features.calendar.dates.handlers import TOPIC, Ask
from function_calls.features.calendar.dates.spoken import dates_in, is_a_festival, respelled
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LONGEST_QUERY

rules = Rules()

_ASKS: dict[Ask, str] = {
    "time": "几点|什么时间$|报一?下?时|(?:当前|北京|现在)时间",
    "leaps": "闰年|平年|闰[几哪]?个?月(?!初)|闰.月[吧吗]",
    "zodiac": f"属|生肖|干支|天干|本命年|(?:什么|啥|[{ANIMALS}])年|多大|[几少]岁",
    "week": "第几个?(?:周|天|季度)|第多少[天周]",
    "terms": "(?:什么|啥|哪[个些]|下一?个|几个)节气|^节气|节气表|的节气",
    "festivals": "(?:什么|啥|哪[个些]|下一?个)(?:传统)?节(?!假)|过节|节日",
    "workdays": "(?:几|多少)个?工作日|工作日有?(?:几|多少)|上(?:几|多少)天班|出勤",
    "make_ups": "补班|调休",
    "rest": "[假班休]|放|工作日|开工|返工|上学|复工",
}
_NEXT = lazy_pattern("还[有剩](?:哪|几个|什么|啥|多少个)|剩下")
_SINCE = lazy_pattern("过去|距今|过完|过了[几多没吗]|已经|了[没吗]有?$|(?:天|久)了$")
_UNTIL = lazy_pattern("还[有剩差要得]|[离距]|倒计时|再过|多久|下一?[个次]")
_GAP = lazy_pattern("(?:几|多少|好多)个?(?:天|周|星期|日子)|多久|多长|天数|[隔差]")
_RUN = lazy_pattern("[到至~-]")
_OF_TODAY = lazy_pattern(
    "[今现]|这会|而家|日期|[农阴]历|初几|(?:几号|[周期拜]几|多少号)(?:了|啦|来着)|^.{0,2}(?:几号|[周期拜]几)$"
)
_PLAIN_QUESTION = lazy_pattern(
    "几月几[号日]?|几号|多少号|哪一?天|(?:周|星期|礼拜)几|初几|还[有剩](?:几天|多少天|多久)"
    "|(?:是不是|算不算),?工作日|(?:放假|假期?|调休)安排|(?:怎么|咋)放假"
)
_PLAIN_PADDING = lazy_pattern("(?:[是系在的呀啊呢了到,? ]|距?离|那天|到底|具体|来着|[农阳]历|[查看问]一?下)*")
_LONGEST_PLAIN = 24
_SOMEONES_LEAVE = lazy_pattern("[寒暑年婚产病事]假|假没休")


@rules.hears("calendar.day", "calendar.rest", "calendar.fact")
def asking(u: Utterance, heard: Heard) -> Reading | None:
    """The three intents come to the same call, so doubt between them costs nothing."""
    found = _question(u) if len(u.text) <= LONGEST_QUERY else None
    return (
        Reading([found], gist=lambda: f"查日历：{found.arguments.get('date') or '今天'}") if found else None
    )


@rules.add
def plainly(u: Utterance) -> FunctionCall | None:
    """Dates and a question that can only be for the calendar, with no other words."""
    if len(u.text) > _LONGEST_PLAIN or not _PLAIN_QUESTION.search(u.folded):
        return None
    rest = text = respelled(u)
    dates = dates_in(u, text)
    for words in dates:
        rest = rest.replace(words, "")
    rest, questions = _PLAIN_QUESTION.subn("", rest)
    return _question(u) if dates and questions and _PLAIN_PADDING.fullmatch(rest) else None


@rules.add
def another_date(u: Utterance) -> FunctionCall | None:
    topic = u.latest_topic(TOPIC)
    if not (topic and u.match(r".{2,20}呢\??")):
        return None
    text = re.sub(r"^那|的?呢\??$", "", respelled(u))
    ask = {"time": "day", "next_break": "rest"}.get(topic.data["ask"], topic.data["ask"])
    return call("calendar_query", date=text, ask=ask) if dates_in(u, text) == [text] else None


def _question(u: Utterance) -> FunctionCall | None:
    if _SOMEONES_LEAVE.search(u.folded.replace("过年", "")):
        return None
    text = respelled(u)
    dates = dates_in(u, text)
    rest = text
    for words in dates:
        rest = rest.replace(words, ",")
    ask: Ask = next((ask for ask, pattern in _ASKS.items() if re.search(pattern, rest)), "day")
    if ask == "zodiac" and (named := re.search(f"属?([{ANIMALS}])", rest)) and set(dates) <= {"今年"}:
        return call("calendar_query", animal=named[1])
    ask = _narrowed(u, ask, dates, rest)
    if not dates and ask == "day" and not _OF_TODAY.search(text):
        return None
    if len(dates) == 2 and (_GAP.search(rest) if ask == "day" else _RUN.search(rest)):
        if "今天" not in dates or _RUN.search(rest):
            return call("calendar_query", date=dates[0], until=dates[1], ask=ask)
        dates.remove("今天")
    elif len(dates) == 2 and isinstance(u.parse(dates[0]), DayRange) and re.search("有.*[吗不没]", rest):
        del dates[1]  # 四月有31号吗 asks about April.
    elif (
        len(dates) > 1 and isinstance(u.parse(dates[0]), Day) and re.search("是不是|还是|是.*[吗吧]|属", text)
    ):
        # 明天是不是周六 asks about tomorrow. A festival is worth its own date too.
        dates = [dates[0], *filter(is_a_festival, dates[1:])]
    if ask == "workdays" and len(dates) == 1 and isinstance(u.parse(dates[0]), Day):
        return call("calendar_query", until=dates[0], ask=ask)
    side = (
        "future" if _UNTIL.search(text) else "past" if _SINCE.search(u.folded) and _GAP.search(rest) else ""
    )
    return call("calendar_query", date="、".join(dict.fromkeys(dates)), ask=ask, side=side)


def _narrowed(u: Utterance, ask: Ask, dates: list[str], rest: str) -> Ask:
    """What is asked depends also on whether a day, a festival or a long run was named."""
    value = u.parse(dates[0]) if dates else None
    is_long = isinstance(value, DayRange) and (value.last - value.first).days > 31
    if ask == "make_ups" and dates and not is_long:
        return "rest"
    if ask == "rest" and not dates and "安排" in rest:
        dates.append("今年")
    if ask == "rest" and (not dates or (is_long and _NEXT.search(rest))):
        return "next_break"
    if ask == "workdays" and not dates:
        dates.append("本月")
    if ask == "festivals" and dates and is_a_festival(dates[0]):
        return "day"
    return ask

"""Finds whose day a message is about, its date and its notices.

A name may be anything, but it stands beside the word for the occasion. So it is what is left there once the dates and
the words of asking are gone.
"""

import re
from typing import Any

from chinese import NUMBER, Day, Instant, find_durations
from chinese.almanac import lunar_date, say_lunar
from chinese.anniversaries import LUNAR, MONTH_AND_DAY, SOLAR, YEAR, read_anniversary, read_year
from chinese.patterns import lazy_pattern
from function_calls.features.calendar.birthdays.names import BIRTHDAY_WORDS, Name, named
from function_calls.understanding.utterance import Utterance

DATE = lazy_pattern(rf"(?:{YEAR}[年./-])?的?(?:{LUNAR}|{SOLAR})?的?{MONTH_AND_DAY}")
LENGTH = f"(?:{NUMBER}|半)个?(?:天|周|星期|礼拜|月)"
MORE = lazy_pattern("也|再|加")
_KINDS = "(?:结婚|领证|恋爱|金婚|开业|入职|在一起|认识)(?:周年)?(?:纪念日)?|[忌祭]日|周年庆|店庆"
_OCCASION = lazy_pattern(
    f"(?P<kind>{_KINDS}|纪念日)|{BIRTHDAY_WORDS}|多大|(?:几|多少)?[周虚]岁|(?:几|多少)岁|高寿|属"
)
_PADDING = (
    "其实|原来|应该|[不哦]对|另外|然后|而且|所以|[听说记]好|注意|差点|突然|想起来?|那啥|这样|好像|今后|[哎诶唉喂额呃噢啦嘛]",
    rf"{LUNAR}|{SOLAR}|{YEAR}年|提前.*|[今明去后每本]年|[今明后那当]天|(?<!记)[这下上本]个?(?:月|周|星期|礼拜)[一二三四五六日天]?",
    "(?:[帮给替跟让]|告诉)[我你]|帮忙|麻烦你?|请问?|叮咛|你(?![大二三爸妈爷奶])|我(?:老?记不住|忘了|想|问|记了|都|有)",
    "别忘了|[忘删去]掉|删除?|移除|取消|修改|更正|改[成为到]?|(?<!书)记[住着得录下上好错]?|登记|存|添加|新增|录入?|备注",
    "说[下个]事?|查[看询]?|看|知道|列(?:表|出来)?|清单|一览|一[下个]|[这那下上再][个次]?|个|几个|所有|全[部家]|大家|家里人?|群里|店里",
    r"还[有剩差]?|距?离|多[少久]个?[天年]?|好多天|(?:什么|啥)时候|什么|几[天时号年]|哪[天年个些]?|谁|(?:有没有|[没有])人?|最近|近期|接下来|现在",
    r"[\d一二三四五六七八九十]{1,2}月份?|日[期子]|以后|顺便|对了|[员会][工员]|寿星|[是系的了把过在到快满都不没就吗呢吧啊哦哈嗯呀他她它]|[^\w@]",
)
_NOT_A_NAME = lazy_pattern("|".join(_PADDING))
_LONGEST_NAME = 10
_LEAD = lazy_pattern("提[前早]|[前头](?=[一两二三1-9]?天)|当天")
_SILENT = lazy_pattern("(?:不[用要必]|别)再?(?:通知|提醒|说|告诉)")
_DENIED = lazy_pattern(f"不是(?:{DATE.pattern}|{LUNAR}|{SOLAR})")
_LUNAR_FESTIVAL = "春节|元宵|端午|七夕|中秋|重阳|腊八|小年|除夕"


def names_in(u: Utterance) -> list[Name]:
    """One for each date, where several are listed."""
    occasions = list(_OCCASION.finditer(u.folded))
    if not occasions:
        return []
    occasion = next((each for each in occasions if each["kind"] not in (None, "纪念日")), occasions[0])
    blanked = u.folded
    for pattern in (DATE, _OCCASION, _NOT_A_NAME):
        blanked = pattern.sub(lambda found: "\0" * len(found[0]), blanked)
    for _, span in u.mentions:
        if span:
            blanked = blanked[: span[0]] + "@" * (span[1] - span[0]) + blanked[span[1] :]
    left = [run for run in re.finditer("[^\0]+", blanked) if len(run[0]) <= _LONGEST_NAME or "@" in run[0]]
    # Whatever else runs into a name, as in 话说我妈, ends where its 我 begins.
    before = [
        re.sub("^[^@]+(?=[我俺咱].)", "", u.said(run)) for run in left if run.start() < occasion.start()
    ]
    after = [u.said(run) for run in left if run.start() > occasion.start()]
    if occasion["kind"] == "纪念日":
        kind = next(iter(before[-1:] + after[:1]), "")
        return [named("", re.sub("^[我俺咱][们俩]?", "", kind) + "纪念日")]
    if occasion["kind"]:
        return [named("".join(before[-1:]), occasion["kind"])]
    people = [who for who in before[-1:] + after if who not in ("和", "跟")]
    count = len(DATE.findall(u.folded))
    if not people and re.search("我的?生日", u.folded):  # The 我 of 告诉我生日 was taken for padding.
        people = ["我"]
    return [named(who) for who in people[: count if 1 < count <= len(people) else 1]]


def date_in(u: Utterance) -> str:
    """The date with its calendar and its year, wherever in the message those stand."""
    text = _DENIED.sub("", u.folded)
    is_lunar = bool(re.search(LUNAR, text))
    found = [each[0] for each in DATE.finditer(text)]
    if not found:
        day = next((time.value.day for time in u.times if isinstance(time.value, Day)), None)
        if day and (is_lunar or re.search(_LUNAR_FESTIVAL, text)):
            return say_lunar(*lunar_date(day)[1:])
        return f"{day.month}月{day.day}日" if day else ""
    words = next((each for each in found if re.search(LUNAR, each)), found[-1])
    if not re.search(YEAR, words) and (year := read_year(text, u.now.year)):
        words = f"{year}年{words}"
    if re.search(LUNAR, words):
        return words
    said = read_anniversary(words, u.now.year)
    is_solar = re.search(SOLAR, words) or re.search("[日号]$", words)
    if is_lunar and is_solar and said and not said.lunar and said.exists and said.origin:
        born = lunar_date(said.origin)  # They were born on a solar date, and keep the lunar one.
        return f"{born.year}年{say_lunar(*born[1:])}"
    if re.search(SOLAR, words):
        return words
    return ("农历" if is_lunar else "公历" if re.search(SOLAR, text) else "") + words


def notices_in(u: Utterance) -> dict[str, Any]:
    """The day itself is always announced, unless there is to be no notice at all."""
    notices: dict[str, Any] = {}
    text = DATE.sub(",", u.folded).replace("头天", "头一天")
    if _SILENT.search(text):
        notices["leads"] = []
    elif lead := _LEAD.search(text):
        pieces = re.findall(LENGTH, text[lead.start() :])
        notices["leads"] = [*(each.length.days for piece in pieces for each in find_durations(piece)), 0]
    hours = (time.value for time in u.times if isinstance(time.value, Instant) and time.value.hour_said)
    if (hour := next(hours, None)) and not re.search("出生|生的", text):
        notices["at"] = f"{hour.at:%H:%M}"
    return notices


def changes_in(u: Utterance) -> dict[str, Any]:
    changes, text = notices_in(u), _DENIED.sub("", u.folded)
    if DATE.search(text):
        return changes | {"date": date_in(u)}
    if calendars := re.findall(f"({LUNAR})|{SOLAR}", text):
        changes["calendar"] = "lunar" if calendars[-1] else "solar"
    if year := read_year(text, u.now.year):
        changes["year"] = year
    return changes

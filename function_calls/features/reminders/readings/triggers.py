"""The words that ask for a reminder, and how much else each of them needs to be believed."""

import re
from dataclasses import dataclass

from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.targets import PERSON, read_targets
from function_calls.understanding.utterance import TIME_MARK

CUE = "提醒|提示|[叫喊催]|唤醒|督促|通知|告诉我|我说一[声下]|@我|给我发|闹[钟铃]|记[得着]|忘|计时|定时"
"""Every trigger holds one of these."""
DONT_FORGET = r"(?:千万|可|一定)?(?:别|不要|(?<=千万)不能|(?<=可)不能)(?:让我)?忘[了记]{0,2}"
_TIMER = "倒计时器?|计时器?|定时(?![间区])器?"
ALARM = f"闹钟|闹铃|{_TIMER}"
_HOW_MANY = "[一两二三几]?[个条下]"
MAKE = (
    rf"(?:设置|设定|创建|新建|新增|添加|增加|安排|开启|打开|启动|开始|需要|想要)(?:{_HOW_MANY})?(?:新的?)?"
    rf"|(?:[设定订加建上调来发弄做要整开]|给我){_HOW_MANY}(?:新的?)?"
    rf"|(?<![一肯确决])[设定订](?={TIME_MARK}|[\d\0一两半三五十]|$)"
)
PLACING = f"(?:[给帮]我)?(?:[定设调上][在到为成]|[定设](?={TIME_MARK}|一下$))"
_COMPOUND = "[过了者]|功能|列表|邮件|短信"
_A_BIT = f"(?:一下子?|一声|下(?={PERSON}))?"


@dataclass(frozen=True, slots=True)
class Trigger:
    pattern: str
    takes_people: bool = False
    needs_person: bool = False
    needs_time: bool = False
    needs_hour: bool = False
    """It has so many other uses that only a clock time just before it makes it a request."""
    is_noun: bool = False
    needs_making: bool = False
    """A noun that asks for nothing without a verb such as 设."""
    counts_down: bool = False
    wakes: bool = False
    may_recall: bool = False
    """It can also open a memory or a piece of advice."""


# In order of precedence: 记得提醒我 is read by its 提醒.
_TRIGGERS = (
    Trigger(rf"(?<!的)提醒(?![的器]|{_COMPOUND}){_A_BIT}", takes_people=True),
    Trigger("把我[叫喊唤]醒|把我[叫喊]起来", wakes=True, needs_time=True),
    Trigger(
        rf"[叫喊唤]醒{_A_BIT}(?=我)|(?:叫|喊|提示){_A_BIT}(?=我(?:一下|一声)?[起醒])",
        takes_people=True,
        wakes=True,
    ),
    Trigger(
        rf"(?:[叫喊]醒?|通知|催促?|提示|督促){_A_BIT}", takes_people=True, needs_person=True, needs_time=True
    ),
    Trigger("闹钟|闹铃", is_noun=True),
    Trigger(_TIMER, is_noun=True, counts_down=True),
    Trigger(f"提醒(?!{_COMPOUND})", is_noun=True, needs_making=True),
    Trigger("告诉我|[跟和对]我说一[声下]|@我|给我发[个条]?(?:消息|信息)", needs_hour=True),
    Trigger(DONT_FORGET, may_recall=True),
    Trigger("记[得着](?![吗么不住])", needs_time=True, may_recall=True),
)


@dataclass(frozen=True, slots=True)
class Asking:
    """A trigger as it stands in a sentence. The span covers the people after it."""

    trigger: Trigger
    start: int
    end: int
    who: list[str]


def find_asking(sentence: Sentence) -> Asking | None:
    for trigger in _TRIGGERS:
        if match := sentence.search(trigger.pattern):
            who, end = list[str](), match.end()
            if trigger.takes_people:
                who, end = read_targets(sentence, end, summons=trigger.needs_person)
            if who or not trigger.needs_person:
                more = sentence.at(end, " ?(?:一下子?|一声|[一两三]次(?!性))")
                return Asking(trigger, match.start(), more.end() if more else end, who)
    return None


def is_made(sentence: Sentence, asking: Asking) -> bool:
    """Whether a verb says that an alarm or a reminder is to be made."""
    before = re.sub(ALARM, "", sentence.shape[sentence.start : asking.start])
    return bool(re.search(MAKE, before) or sentence.at(asking.end, PLACING))

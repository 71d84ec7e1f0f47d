"""Which list a message is about."""

import re
from datetime import timedelta

from function_calls.features.lists.lines import LIST_TOPIC, Kind, Line, short
from function_calls.understanding.readings import Heard
from function_calls.understanding.references import resolve
from function_calls.understanding.utterance import Utterance
from services.reminders import REMINDER_TOPIC, Reminder

NOUN = "[清青]单|列表|单子|[待代]办|to ?do|(?:购物|采购|[进补]货|买菜|行李|书|心愿|愿望)单|购物车"
TODO = "[待代]办|to ?do"
_KINDS = {
    Kind.TODO: f"{TODO}|要[做办干]的|[没要][做办干]|啥事",
    Kind.SHOPPING: "买|购|超市|菜[市场]|🛒|[进补]货|家里|捎|带[瓶袋盒]|带.*回[去来家]|缺啥",
    Kind.PACKING: "带|装|收拾|行李",
}
_FRESH = timedelta(minutes=30)
_NEAR_ENOUGH = 0.5


def lines_of(u: Utterance) -> list[Line]:
    return [item.thing for item in u.items() if isinstance(item.thing, Line)]


def name_said(heard: Heard) -> str:
    """The name of a list that exists needs no tagger."""
    u = heard.utterance
    named = [
        line.name for line in lines_of(u) if re.search(f"{re.escape(line.name)}的?(?:清?单|列表)", u.text)
    ]
    titled = u.match(
        ".{0,3}[建开]一?个?新?的?清单(?:,?(?:名字)?叫做?| |(?=.{1,8}:))(?P<name>[^ :,]{1,8})(?:[:,].+)?"
    )
    named += [u.said(titled, "name")] if titled else []
    tagged = [short(words) for words in heard.words("n")[:1]]
    return max([*named, *tagged], key=len, default="")


def kind_said(words: str) -> str:
    return next((kind.value for kind, signs in _KINDS.items() if re.search(signs, words)), "")


def just_talked_of(u: Utterance) -> str | None:
    """The list of the last exchange. It is empty if that was about several."""
    topic = u.latest_topic(LIST_TOPIC)
    return str(topic.data["name"]) if topic and u.now - topic.raised_at < _FRESH else None


def is_a_reminder(u: Utterance, words: str) -> bool:
    """Whether the member has one about these words."""
    reminders = [item for item in u.items() if item.is_current and isinstance(item.thing, Reminder)]
    return resolve(words, reminders)[1] >= _NEAR_ENOUGH


def may_be_a_reminder(u: Utterance) -> bool:
    return bool(u.latest_topic(REMINDER_TOPIC)) or is_a_reminder(u, u.text)

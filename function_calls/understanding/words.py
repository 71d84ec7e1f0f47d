"""Turns of speech that several features meet around a request."""

import re
from collections.abc import Sequence

from chinese import TimeExpression, fold
from chinese.patterns import lazy_pattern
from function_calls.people import alias_key
from function_calls.understanding.reader import Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import TIME_MARK, Utterance

LONGEST_QUERY = 80
"""Characters. A longer message that speaks of the weather or the news is a story, or pasted."""
LOOK = "(?:查看|查询|显示|看看|查查|瞅瞅|瞧瞧|[查看瞅])(?:一?下(?![班周午个雨雪])|一眼)?"
_HANDS_OVER = (
    rf"(?:{LOOK}|[记读](?:一?下|着|住)|到时候?|记得|提醒(?:我|一?下)*|[设定加建](?:一?下|[一几]?个|置|上|成)?|[帮给]我|把"
    r"|(?:这|上面)[个条些张]?的?|通知|日程|里面?的?|时间|有(?:什么|啥|哪些)(?:要|事)?的?|[, ?]"
    r"|截?图片?|照片|语音|识别(?:一?下)?){0,10}"
)
_PAUSE = "[,。;!?~\n]"
_NAME = lazy_pattern(
    r"(?:\A|(?<=[查看下给帮替把正改除销消]))(?:[老小阿](?![时组结的是板师家人孩心])[一-鿿]|(?:[王李张刘陈杨赵吴徐孙郭罗郑][一-鿿]{1,2}?"
    rf"|(?!ok|ai|hi)[a-z]{{2,10}} ?)(?=[{TIME_MARK}的我请出打补写迟上下]|[日周月]报))(?=.)"
)


def members_named(u: Utterance, keywords: str) -> list[str]:
    """Mentions and known names, or else what has the form of a name. A nickname with a keyword in it is no name."""
    who = [f"@{mention.name}" for mention, span in u.mentions if span]
    rest = u.folded
    for name in sorted(u.known_names(), key=len, reverse=True):
        if len(name) > 1 and fold(name) in rest and not re.search(keywords, name):
            rest = rest.replace(fold(name), " ", 1)
            who.append(name)
    unknown = _NAME.search(u.shape[u.start : u.end]) or _NAME.search(u.folded[u.start : u.end])
    return who or ([unknown[0].strip()] if unknown else [])


def is_member(u: Utterance, who: str) -> bool:
    """A mention, a nickname in this group, or what the sender calls someone."""
    return who.startswith("@") or any(name in (who, alias_key(who)) for name in u.known_names())


def is_for_a_person(u: Utterance) -> bool:
    """Without a mention of the bot, a message that quotes someone or opens with their name is to them."""
    quote = u.message.quote
    return not u.message.to_bot and (bool(quote and not quote.from_bot) or u.text.startswith("@"))


def hands_over(u: Utterance) -> bool:
    """It says no more than "see to this" of what it quotes or comes with, or nothing at all."""
    return bool(u.match(_HANDS_OVER))


def wants_reminding(u: Utterance) -> bool:
    """A command that ends in free text must leave such a message to the reader."""
    return bool(re.search("提醒(?:我|大家|@|一?下)|[叫喊]我", u.folded))


def asks_about_the_day(u: Utterance) -> bool:
    """The agenda and the list of reminders each hear both intents. This picks one, so doubt still gets an answer."""
    names_reminders = re.search("提醒|闹[钟铃]|推送|[计定]时", u.folded)
    return not names_reminders and u.intents.get("agenda.ask", 0) > u.intents.get("followup.list", 0)


def clause_at(u: Utterance, at: int) -> str:
    """The words between the pauses on either side of this place, with times masked."""
    return re.split(_PAUSE, u.shape[:at])[-1] + re.split(_PAUSE, u.shape[at:])[0]


def times_beside(u: Utterance, times: Sequence[TimeExpression], subject: str) -> list[TimeExpression]:
    """Of several times, those in a clause about the subject, if any is: 明天开会，看下这周的考勤."""
    beside = [time for time in times if re.search(subject, clause_at(u, time.span[0]))]
    return beside or list(times)


def speaks_of(u: Utterance, subject: str, heard: Heard | None, feature: str) -> bool:
    """A request names its subject. Where the group keeps the feature's records, the reader's word is enough."""
    return bool(re.search(subject, u.folded)) or bool(heard and heard.is_likely and u.keeps(feature))


def times_outside(u: Utterance, parts: Sequence[Part]) -> list[TimeExpression]:
    return [time for time in u.times if not any(part.start <= time.span[0] < part.end for part in parts)]

"""What the member's own words ask for. It is only as exact as the guards and the loop need."""

import re
from collections.abc import Iterable, Iterator

from chinese import Instant, Repeat
from chinese.patterns import lazy_pattern
from function_calls.spec import Function
from function_calls.understanding.utterance import Utterance

_CLAUSE = lazy_pattern(r"[^,;。!?\n]+\??")
_ANOTHER_TASK = lazy_pattern(r"另外|顺便|并且|[,;。](?:然后|还有|再|同时)")
_READING = lazy_pattern(
    r"什么|啥|怎么|为何|哪|谁|是不是|真的假的|总结|概括|翻译|解释|分析|评价|润色|改[写改]|[讲说看读念]一?[下遍]|看看"
)
_PLAIN_REQUEST = lazy_pattern(r"(?:提醒|叫|喊)一?下?(?:我|大家|@)(?!.{0,4}(?:什么|啥))")
_NEGATED = lazy_pattern(r"(?:不[用要必许想]?|别|无需)[再去]?(?:[帮给]我)?$")
_REQUEST = lazy_pattern(
    r"[帮给替]我(?![看查])|别忘|别让我|记得(?!.*吗)|记一?[下笔]|[设定]个|能不能|(?:能|可以).*[吗么]|[好行]吗"
)
_STATUS_QUESTION = lazy_pattern(
    r"[吗么没?]\W*$|[了过]没|几|什么|啥|哪|是不是|会不会|有没有|多少|看看|看下|查|来着"
)
_SMALL_TALK = lazy_pattern(
    r"谢|靠你|放心|安心|踏实|有你|那就好|确定|真的|好的|晚安|再见|辛苦|不错|太好了|\bok\b|thank"
)
ANY_ERRAND = (
    r"[帮给替]我(?![查看搜找列讲])"
    r"|^(?!.*(?:[查看搜找讲几吗呢?谢]|列出|显示|多少|有没有|辛苦|[你您]好|好的|再见|晚安))\S"
)
"""Nobody knows the words that ask for an MCP tool, so any clause may that is neither a query nor small talk."""
_CHATTING = lazy_pattern(
    r"[我你他她咱]|[好太真很挺超]\w|有点|不错|还行|心情|开心|无聊|[哈啊呀啦哦嘛呗唉嘿]|死了"
    r"|推荐|介绍|[聊夸猜]|说[个句说]|[写编作来]一?[首句篇段副]|笑话|故事|咋|(.)不\1|还是|多[大久远]"
)
"""People, feelings, opinions, questions and requests for words."""
_ORDERING = lazy_pattern(
    r"把|[帮给替]我(?![写想编起])|我[要想]|请|麻烦|处理|\d|[a-z]{2}|[两二三四五六七八九十百千][个件箱台份包瓶袋盒套条张]"
    r"|[给帮替][你他她]|[删建订领退改]|[开关发][个一了掉给]"
)
_TWO_CHARACTERS = lazy_pattern(r"(?=([一-鿿]{2}))")


def asks_for(function: Function, folded_text: str) -> bool:
    """A word of the function's counts unless it is negated or only talked of, as in 这个通知说了什么."""
    return any(asking_words(function, folded_text))


def may_ask_for_a_tool(folded_text: str, descriptions: Iterable[str]) -> bool:
    """Mere chat does not, unless it also sounds like an order or shares a word with a tool's description."""
    known = {word for description in descriptions for word in _TWO_CHARACTERS.findall(description)}
    return any(
        not _CHATTING.search(clause)
        or _ORDERING.search(clause)
        or known.intersection(_TWO_CHARACTERS.findall(clause))
        for clause in (word.string for word in _asking(ANY_ERRAND, folded_text))
    )


def asking_words(function: Function, folded_text: str) -> Iterator[re.Match[str]]:
    return _asking(function.writes, folded_text)


def _asking(pattern: str, folded_text: str) -> Iterator[re.Match[str]]:
    for clause in _CLAUSE.findall(folded_text):
        if not _READING.search(clause) or _PLAIN_REQUEST.search(clause):
            words = re.finditer(pattern, clause)
            yield from (word for word in words if not _NEGATED.search(clause[: word.start()]))


def _wants_change(utterance: Utterance) -> bool:
    """False only for a question about how things stand, and for thanks and the like."""
    words = utterance.folded
    if _REQUEST.search(words):
        return True
    return not (_STATUS_QUESTION.search(words) or (_SMALL_TALK.search(words) and not utterance.times))


def names_a_moment(utterance: Utterance) -> bool:
    return any(isinstance(time.value, Instant | Repeat) for time in utterance.times)


def is_about_reading(utterance: Utterance) -> bool:
    return bool(_READING.search(utterance.folded)) or not _wants_change(utterance)


def count_tasks(utterance: Utterance) -> int:
    """At most how many things were asked for, since some models make one call in each round."""
    timed = [
        clause
        for clause in _CLAUSE.finditer(utterance.folded)
        if any(isinstance(time.value, Instant | Repeat) for time in utterance.times_in(*clause.span()))
    ]
    return max(len(timed), 1 + len(_ANOTHER_TASK.findall(utterance.folded)))

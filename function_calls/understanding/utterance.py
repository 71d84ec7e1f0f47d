"""A message made ready for reading, shared by the rules and the model's prompt."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from chinese import (
    Prefer,
    TimeExpression,
    TimeValue,
    Workdays,
    as_typed,
    find_times,
    fold,
    parse_time,
)
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, Functions, OpenQuestion
from function_calls.understanding.reader import intents_of
from function_calls.understanding.references import Item
from function_calls.understanding.spans import MENTION_MARK, Token, tokenize
from platforms.messages import Mention, Message
from services.topics import Topic

QUESTION_TOPIC = "question"
_QUESTION_LIFE = timedelta(minutes=30)

# Characters for private use stand in for times and mentions, so that a rule is one small pattern.
TIME_MARK = "\ue000"
TIME, MENTION = f"{TIME_MARK}++", f"@{MENTION_MARK}++"

_NOT_TYPED = str.maketrans({TIME_MARK: "\ufffd", MENTION_MARK: "\ufffd"})
_SPACES = lazy_pattern(r"[^\S\n]+")
_INVISIBLE = lazy_pattern("[\u200b\u2060\ufeff]")
_SPELLED_OUT = lazy_pattern(r"(?<!\S)\S(?: \S(?!\S)){3,}|提 醒|[闹鬧] [钟鐘]")
_IDLE_SPACE = lazy_pattern(r"(?<![0-9A-Za-z０-９]) | (?![0-9A-Za-z０-９])")
_OPENING = lazy_pattern(
    r"(?:[\s,.。!:~、]|请问|请你|请您|请(?!.{0,6}假|客|吃)|麻烦[你您]?|劳驾|拜托[你您]?|辛苦[你您]|帮忙|[帮给替]我(?![们的爸妈])"
    r"|(?P<may>[你您]?(?:能不能|可不可以|能否|可以|能(?=[帮给在]|提醒|叫|告诉|设|定|查)))|我(?:想让|想请|需要|要|希望)你"
    r"|[你您]好(?=[,! ].)|那个(?=[, ]|[今明后每])|(?:嗯呐|哎呀|[嗯呃哎诶喂嘿哦])(?=.)|对了|那就|那你|那么"
    r"|(?:亲|hi|hello|哈喽|嗨|在吗\??|不好意思|打扰一?下)(?=[,! ].)|(?:叮咛|小助手|机器人)(?=[,! ].|[今明后每帮请]))*+"
)
# Matched against the text reversed, which keeps it linear.
_CLOSING = lazy_pattern(
    r"(?:[\s,.。!~、…]|\][^\[\]]{1,6}\[|[\U0001f300-\U0001faff\ufe0f]|\??(?:吗好|么好|嘛好|不好(?=[, ])|好不好|吗行|行不行|吗以可|不以可)"
    r"|[你啦了哈]?(?:谢谢|谢多|谢感)(?![说道声句])|[啦了]苦辛(?!说)|了托拜|了你?烦麻(?=[, ])|sknaht|xht|\?ko(?=[, ])"
    r"|吧(?![酒网贴书水氧])|哈(?!哈)|[呗啊呀哦喔噢哟])*+"
)
_ASKING = lazy_pattern(r"(?:[吗么嘛呢没?]|没有)\??\Z")

# The rules have more patterns than `re` keeps, and compiling one costs far more than matching it.
_compiled = lru_cache(maxsize=2048)(re.compile)


class Cue(NamedTuple):
    """What a message seems to be about. It settles which side of now a time such as 周三 lies on."""

    name: str
    pattern: str
    prefer: Prefer = "future"


CHAT = Cue("chat", "")


def _nothing(feature: str) -> bool:
    return False


@dataclass(frozen=True)
class Utterance:
    """`text`, `folded` and `shape` are the same length, so a span in one is a span in all."""

    message: Message
    now: datetime
    text: str
    folded: str
    """In simplified characters, half width and lower case, with the names in mentions masked."""
    start: int
    end: int
    """The request lies between `start` and `end`, inside its polite padding."""
    cue: Cue
    times: Sequence[TimeExpression]
    mentions: Sequence[tuple[Mention, tuple[int, int] | None]]
    topics: Sequence[Topic]
    workdays: Workdays
    catalog: "Catalog"
    known_names: Callable[[], Collection[str]]
    """Group nicknames and the sender's aliases. It may ask the platform."""
    items: Callable[[], Sequence[Item]]
    """The sender's own things in every feature. It asks the database."""
    nameless: bool = False
    """The platform does not say what members are called."""
    is_on: Callable[[str], bool] = bool
    """Whether the feature of this name is switched on in the chat."""
    keeps: Callable[[str], bool] = _nothing
    """Whether this is a group that has the feature of this name on, and works with it. It asks the database."""
    follows: str = ""
    """Where this is the later part of a message, the folded words before it."""

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.folded, self.times)

    @cached_property
    def intents(self) -> dict[str, float]:
        """The reader's probability for each, the likeliest first."""
        return intents_of(self.tokens)

    @cached_property
    def shape(self) -> str:
        """`folded` with its times masked as well."""
        shape = list(self.folded)
        for start, end in (time.span for time in self.times):
            shape[start:end] = TIME_MARK * (end - start)
        return "".join(shape)

    @property
    def asks(self) -> bool:
        """Whether it ends as a question does. 能提醒我吗 is a request, and does not count."""
        return bool(_ASKING.search(self.folded, max(self.start, self.end - 3), self.end))

    def match(self, pattern: str) -> re.Match[str] | None:
        """The whole request against a pattern, which may use `MENTION`. With `TIME` in it, times are masked."""
        return _compiled(pattern).fullmatch(
            self.shape if TIME in pattern else self.folded, self.start, self.end
        )

    def said(self, match: re.Match[str], group: str | int = 0) -> str:
        """The member's own spelling of what a group matched; empty if it took no part."""
        return self.text[match.start(group) : match.end(group)].strip()

    def parse(self, words: str) -> TimeValue | None:
        """What the words would mean if they were said now, as one time."""
        return parse_time(words, self.now, workdays=self.workdays)

    def alone(self, words: str, topics: Sequence[Topic] = ()) -> "Utterance":
        """The words as a message of their own, from the same member at the same moment."""
        mentions = tuple(mention for mention in self.message.mentions if mention.name in words)
        message = self.message.model_copy(update={"text": words, "quote": None, "mentions": mentions})
        return normalize_input(
            message,
            self.now,
            self.catalog,
            self.workdays,
            topics=topics,
            known_names=self.known_names,
            items=self.items,
            is_on=self.is_on,
            keeps=self.keeps,
        )

    def times_in(self, start: int, end: int) -> list[TimeExpression]:
        return [time for time in self.times if start <= time.span[0] and time.span[1] <= end]

    def topic(self, kind: str) -> Topic | None:
        return next((topic for topic in reversed(self.topics) if topic.kind == kind), None)

    def latest_topic(self, kind: str) -> Topic | None:
        """Only if nothing has come up since: a bare 撤销 is about the last thing."""
        return self.topics[-1] if self.topics and self.topics[-1].kind == kind else None

    @cached_property
    def question(self) -> OpenQuestion | None:
        topic = self.topic(QUESTION_TOPIC)
        fresh = topic and self.now - topic.raised_at < _QUESTION_LIFE
        return OpenQuestion.model_validate(topic.data) if topic and fresh else None


class Catalog(Protocol):
    """What a rule may know of the other features, plugins included."""

    @property
    def cues(self) -> Sequence[Cue]: ...

    @property
    def titles(self) -> Mapping[str, Functions]:
        """From each word that members use for a feature."""

    def query(self, utterance: Utterance) -> FunctionCall | None:
        """None unless the words make exactly one call, which changes nothing."""

    def answer(self, step: str, utterance: Utterance) -> FunctionCall | None:
        """The call that the words make as an answer to this step of setting a group up."""


def normalize_input(
    message: Message,
    now: datetime,
    catalog: Catalog,
    workdays: Workdays,
    *,
    topics: Sequence[Topic] = (),
    known_names: Callable[[], Collection[str]] = tuple,
    items: Callable[[], Sequence[Item]] = tuple,
    prefer: Prefer | None = None,
    nameless: bool = False,
    is_on: Callable[[str], bool] = bool,
    keeps: Callable[[str], bool] = _nothing,
) -> Utterance:
    text = _clean(message.text)
    if not message.mentions:  # A nickname may be spaced out on purpose.
        text = _SPELLED_OUT.sub(_closed_up, text)
    text = as_typed(text)
    folded, mentions = _mask_mentions(text, message.mentions)
    cues = [cue for cue in catalog.cues if re.search(cue.pattern, folded)]
    cue = min(cues, key=lambda cue: (cue.prefer, cue.name), default=CHAT)
    times = _times(text, folded, now, prefer or cue.prefer, workdays)
    start, end = _unpadded(folded)
    return Utterance(
        message,
        now,
        text,
        folded,
        start,
        end,
        cue,
        times,
        mentions,
        topics,
        workdays,
        catalog,
        known_names,
        items,
        nameless,
        is_on,
        keeps,
    )


def _times(text: str, folded: str, now: datetime, prefer: Prefer, workdays: Workdays) -> list[TimeExpression]:
    found = find_times(folded, now, prefer, workdays=workdays)
    return [TimeExpression(text[slice(*time.span)], time.span, time.value) for time in found]


def _clean(text: str) -> str:
    return _SPACES.sub(" ", _INVISIBLE.sub("", text).replace("\r\n", "\n")).translate(_NOT_TYPED).strip()


def _closed_up(run: re.Match[str]) -> str:
    """Dictation may give 提 醒 我 开 会. A list such as 一 二 三 四 keeps its spaces."""
    is_list = re.fullmatch(r"[\d一二三四五六七八九十 ]+", run[0])
    return run[0] if is_list else _IDLE_SPACE.sub("", run[0])


def _mask_mentions(
    text: str, mentions: Sequence[Mention]
) -> tuple[str, list[tuple[Mention, tuple[int, int] | None]]]:
    """A member called 明天 or 提醒 must not be read as a word."""
    folded = fold(text)
    spans: dict[str, tuple[int, int]] = {}
    for mention in sorted(mentions, key=lambda mention: -len(mention.name)):
        name = fold(_clean(mention.name))
        if name and (start := folded.find(f"@{name}")) >= 0:
            spans[mention.id] = (start, start + 1 + len(name))
            folded = folded.replace(f"@{name}", "@" + MENTION_MARK * len(name), 1)
    return folded, [(mention, spans.get(mention.id)) for mention in mentions]


def _unpadded(folded: str) -> tuple[int, int]:
    opening, closing = _OPENING.match(folded), _CLOSING.match(folded[::-1])
    assert opening is not None
    assert closing is not None
    start, end = opening.end(), len(folded) - closing.end()
    if start >= end:  # It is all padding, such as 好吧 or 可以, and so none of it is.
        return 0, len(folded.rstrip(" ,.。!~"))
    if opening["may"]:
        end = start + len(folded[start:end].rstrip("吗么嘛? "))
    return start, end

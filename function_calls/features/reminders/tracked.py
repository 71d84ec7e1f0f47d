"""Which of a chat's reminders some words about a deed mean: 奶奶吃药了吗, 滤芯换了, 今天谁洗碗."""

import re
from dataclasses import dataclass
from functools import cached_property

from chinese import fold
from function_calls.people import SELF_WORDS, alias_key
from function_calls.understanding.references import Item, closeness
from platforms.messages import Message
from services.hub import Services
from services.reminders import Reminder
from storage.identity import EVERYONE

KIN = (
    "太?[爷奶姥]{2}|外[公婆]|阿[公嬷婆]|婆婆|公公|岳[父母]|老[公婆伴]|爸爸?|妈妈?|爹|哥哥?|姐姐?|弟弟?|妹妹?"
    "|儿子|女儿|闺女|孩子|[宝大二]宝"
)
_CLOSE_ENOUGH = 0.5
VERBS = "买吃交打取接送收写发还换洗喂浇量测倒遛关开锁练背跑滴拖扫晒充寄"
_VERBS = frozenset(VERBS)
_SAME_VERBS = (
    ("[服喝]|喂(?=.{0,4}[药片素])|(?<=[药片素])(.{0,3})喂", r"\1吃"),
    ("刷(?=碗)", "洗"),
    ("测", "量"),
    ("[拿领]", "取"),
    ("缴", "交"),
)
_PADDING = f"{KIN}|记得|按时|一下|[我的了该要去给\\W]"


@dataclass(frozen=True, slots=True)
class Deed:
    thing: str = ""
    person: str = ""
    words: str = ""
    """The whole sentence, for the verb that it has somewhere."""


@dataclass(frozen=True)
class Tracked:
    """Every reminder of the chat, since its pushes are there for all to see. A private chat adds the member's own."""

    services: Services
    message: Message

    @cached_property
    def current(self) -> list[Reminder]:
        """In private, also the repeats that others set for the member: a dose counts wherever it is told."""
        sender = self.message.sender
        theirs = [] if self.message.chat.is_group else self.services.reminders.aimed_at(sender)
        return self.at_hand + [
            r for r in theirs if r.schedule.repeat and sender.id in r.targets and not r.call
        ]

    @cached_property
    def at_hand(self) -> list[Reminder]:
        """Those that a number, or a bare answer to a push, may mean here."""
        store, message = self.services.reminders, self.message
        found = store.in_chat(message.chat) if message.chat.is_group else store.made_by(message.sender)
        return [reminder for reminder in found if not reminder.call]

    @cached_property
    def ended(self) -> list[Reminder]:
        """Those that are kept only for their answers, the newest first."""
        owner = self.message.chat if self.message.chat.is_group else self.message.sender
        ids = set(self.services.rounds.answered_and_ended(owner)) - {each.id for each in self.current}
        return self.services.reminders.by_ids(ids)

    def fitting(self, deed: Deed, among: list[Reminder]) -> list[Reminder]:
        """The best, and of those the named person's, or else the sender's, before other people's."""
        scored = [
            (fit(deed, r), r) for r in among if not deed.person or self.whose(r, deed.person) is not None
        ]
        best = max((score for score, _ in scored), default=0)
        found = [reminder for score, reminder in scored if score == best >= _CLOSE_ENOUGH]
        if deed.person:
            return [r for r in found if EVERYONE not in r.targets] or found
        return [r for r in found if r.is_aimed_at(self.message.sender)] or found

    def as_its_creator_calls(self, person: str) -> str:
        """The nickname of whom some reminder's creator calls that. One who set 奶奶's reminder taught the word."""
        for reminder in self.current:
            alias = self.services.directory.aliases(reminder.creator, reminder.chat).get(alias_key(person))
            if alias and alias[0] in reminder.targets:
                return reminder.targets[alias[0]]
        return person

    def named_in(self, words: str) -> str:
        """The text of a reminder whose every character the words hold, in whatever order."""
        said, texts = set(_plain(words)), (_plain(each.content) for each in self.current + self.ended)
        return max((text for text in texts if len(text) > 1 and set(text) <= said), key=len, default="")

    def contradicts(self, deed: Deed, reminder: Reminder) -> bool:
        """Whether the words are about someone else, or about doing something else with the same thing."""
        if (
            deed.person
            and self.whose(reminder, deed.person) is None
            and re.search(KIN, deed.person + reminder.content)
        ):
            return True
        return verbs_differ(deed, reminder) and closeness(deed.thing, Item(reminder.content, reminder)) > 0

    def is_own(self, reminder: Reminder) -> bool:
        return reminder.creator == self.message.sender or reminder.is_aimed_at(self.message.sender)

    def whose(self, reminder: Reminder, person: str) -> str | None:
        """The key of that person among the reminder's. It is empty if only its text names them, and None if nothing does."""
        name, sender = fold(person).removeprefix("@").strip(), self.message.sender
        content, people = fold(reminder.content), reminder.people
        if name in SELF_WORDS:
            is_for_kin = re.match(f"(?:给|我的?)?(?:{KIN})", content) and not reminder.schedule.rota
            return sender.id if reminder.is_aimed_at(sender) and not is_for_kin else None
        key = alias_key(name)
        meant = [mention.id for mention in self.message.mentions if fold(mention.name) == name]
        meant += self.services.directory.aliases(sender, reminder.chat).get(key, ())[:1]
        meant += [each for each, shown in people.items() if alias_key(shown) == key]
        meant += [each for each, shown in people.items() if len(name) > 1 and name in fold(shown)]
        if found := [each for each in meant if each in people or EVERYONE in people]:
            return found[0]
        # A single character must be a whole word for a relative, or 奶奶 would be found in 牛奶.
        is_in_the_text = key in content if len(key) > 1 else key in map(alias_key, re.findall(KIN, content))
        return "" if is_in_the_text else None


def fit(deed: Deed, reminder: Reminder) -> float:
    """From 0 to 1."""
    content, thing = _plain(reminder.content), _plain(deed.thing)
    words = _plain(deed.words or deed.thing)
    if verbs_differ(deed, reminder):
        return 0.0
    if not thing:
        return float(_VERBS.isdisjoint(words) or not _VERBS.isdisjoint(content))
    is_all_said = len(content) > 1 and set(content) <= set(words)
    return max(closeness(thing, Item(content, reminder)), _CLOSE_ENOUGH * is_all_said)


def verbs_differ(deed: Deed, reminder: Reminder) -> bool:
    """Buying the pills is not taking them."""
    said, held = (
        _VERBS.intersection(_plain(words)) for words in (deed.words or deed.thing, reminder.content)
    )
    return bool(said and held and not said & held)


def says_more(deed: Deed, reminder: Reminder) -> bool:
    """感冒药 may or may not be what a reminder to 吃药 is for."""
    return len(set(_plain(deed.thing)) - set(_plain(reminder.content)) - _VERBS - set("过完好那这顿个次")) > 1


def _plain(words: str) -> str:
    words = fold(words)
    for pattern, verb in _SAME_VERBS:
        words = re.sub(pattern, verb, words)
    return re.sub(_PADDING, "", words)

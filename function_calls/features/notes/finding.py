"""Which notes answer a question. Sharing a word is not enough: who and what it is about must agree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from chinese import find_times, fold
from chinese.patterns import lazy_pattern
from function_calls.arguments import Days, days_of
from function_calls.features.notes.note import Kept, Kind, Note, recency
from function_calls.features.notes.words import ASPECTS, MEDICINE, PUT, SELF, Aspect, gist
from storage.identity import Member

Topic = Sequence[str]

_WHERE = lazy_pattern(
    "哪(?![天年种款一]|个?(?:型号|牌))|位置|地方|何处|边度|找不[到着]|不见了|谁那|谁手|给了?谁|谁[拿借保]|家里还?有|几层|^[^哪啥么多]*呢\\W*$"
)
_CONTENTS = lazy_pattern("[里上下][面头]?都?[有放装][了的着]?些?(?:啥|什么)")
_ADVICE = lazy_pattern("哪[里儿]?(?:可以|能)?(?:[办补修换改查]|激活|申请|买(?!的))|多久.{0,4}一次")
_SAYS_MORE = lazy_pattern(r"[,;。\n]|[a-z\d] *[一-鿿]{2,}.*[a-z\d]")
_WHEN = lazy_pattern("上一?[次回]|最[近后]一次|时候|哪一?天|多久|多长时间|[几少]天|几[月点]")
_WHETHER = lazy_pattern(r"[了过].{0,4}[吗没么不未吧]|(\w)没\1|有没有|是不是.*[了过]")
_KIND_OF_ANSWER = lazy_pattern(
    r"(?<=\w\w)(?<![有是])(?:啥|什么|哪[个种家间位])(?!时|地方)[^\W\d药的了]{1,2}(?=[啊呀呢]?(?:来着)?\W*$)"
)
"""The 花 of 她喜欢啥花, which the note need not hold."""
_WEAK = frozenset("做打弄买用穿修放搁收停好完次上下新师傅人号码子儿点能可以得说问想找请叫姓")
"""Characters that say little of what a note is about."""
_WEAK_WEIGHT = 0.2
_PETS = frozenset("猫狗")
_ENOUGH = {Kind.FACT: 0.6, Kind.PLACE: 0.72, Kind.DEED: 0.75}
"""The share of a question that a note must hold. The wrong medicine is worse than no answer."""
_SUBJECT_HELD = 0.8
_WORD_SHARED = 0.5
_SPECIFIC = 3


class Fit(NamedTuple):
    """Of two, the greater is the better answer."""

    is_of_the_kind: bool
    share: float
    aspects: int
    has_the_person: bool
    is_exact: bool


@dataclass(frozen=True)
class Query:
    words: str
    asker: Member

    @cached_property
    def _folded(self) -> str:
        return fold(self.words)

    @cached_property
    def asks_whether(self) -> bool:
        return bool(_WHETHER.search(self._folded)) and not _WHEN.search(self._folded)

    @cached_property
    def asks_for_advice(self) -> bool:
        """护照在哪办 does not ask where the passport is, nor 多久驱一次虫 when it was done."""
        return bool(_ADVICE.search(self._folded))

    @cached_property
    def kind(self) -> Kind | None:
        if _WHERE.search(self._folded) or _CONTENTS.search(self._folded):
            return Kind.PLACE
        if self._aspects and not _WHEN.search(self._folded):
            return Kind.FACT
        return Kind.DEED if self.asks_whether or _WHEN.search(self._folded) else None

    @cached_property
    def _aspects(self) -> list[Aspect]:
        return [aspect for aspect in ASPECTS if re.search(aspect.asked, self._folded)]

    def best(self, notes: Sequence[Kept]) -> list[Kept]:
        """The newest first. There are several only if they fit equally, and none replaces another."""
        fits = [(fit, kept) for kept in notes if (fit := self.fit(kept))]
        top = max((fit for fit, _ in fits), default=None)
        found = sorted((kept for fit, kept in fits if fit == top), key=recency, reverse=True)
        moved = [kept for _, kept in fits if found and _is_a_later_place(kept, found[0])]
        if top and top.is_exact:
            newest = {_owner(kept) and kept.member: kept for kept in reversed(found)}
            found = [kept for kept in found if kept in newest.values()]
        return moved[-1:] or found

    def answers(self, notes: Sequence[Kept]) -> list[Kept]:
        """Failing a good fit, the only note that shares a name with the question. It is shown, and never changed."""
        if (found := self.best(notes)) or self.asks_for_advice or self.kind is Kind.DEED:
            return found
        near = [kept for kept in notes if kept.item.kind is not Kind.DEED and self._is_near(kept)]
        return near if len(near) == 1 else []

    def _is_near(self, kept: Kept) -> bool:
        note, text = kept.item, fold(kept.item.text)
        asked, is_mine = gist(self.words), kept.member == self.asker
        # 长城的门票 is a ticket, so only the end of a thing's name counts.
        is_placed = note.kind is Kind.PLACE and bool(note.subjects)
        names = [gist(thing).topic[-2:] for thing in note.subjects] if is_placed else [gist(text).topic]
        return (
            all(re.search(aspect.told, text) for aspect in self._aspects if aspect.is_needed)
            and _same_people(asked.people, gist(text).people, note.kind, is_by_them=False, is_mine=is_mine)
            and any(
                asked.topic[:2] == name if is_placed else _shares_a_name(asked.topic, name)
                for name in names
                if name
            )
        )

    def is_held_by(self, kept: Kept) -> bool:
        return bool((fit := self.fit(kept)) and fit.share >= _SUBJECT_HELD)

    def is_settled_by(self, kept: Kept) -> bool:
        """The note is of the kind asked for and holds the whole question, so this is no question about the world."""
        is_specific = kept.item.kind is Kind.FACT and _weight(gist(self.words).topic) >= _SPECIFIC
        return self.is_held_by(kept) and (self.kind is kept.item.kind or is_specific)

    def fit(self, kept: Kept) -> Fit | None:
        note, text = kept.item, fold(kept.item.text)
        if self.asks_for_advice and note.kind is not Kind.FACT:
            return None
        # In a group, the 我 of a note is whoever wrote it, and a question calls them by name.
        author = fold(kept.member_name)
        names_author = len(author) > 1 and author in self._folded and kept.member != self.asker
        words = self._folded.replace(author, " ") if names_author else self._folded
        aspects = [aspect for aspect in self._aspects if re.search(aspect.told, text)]
        if any(aspect.is_needed and aspect not in aspects for aspect in self._aspects):
            return None
        is_place = (
            note.kind is Kind.PLACE
            and self.kind is Kind.PLACE
            and bool(note.subjects)
            and not _CONTENTS.search(words)
        )
        asked = gist(words).people
        told = gist(" ".join(note.subjects)).people | _owner(kept) if is_place else gist(text).people
        if not _same_people(
            asked, told, note.kind, is_by_them=names_author, is_mine=kept.member == self.asker
        ):
            return None
        bare = re.sub("|".join(aspect.asked for aspect in self._aspects) or "$", " ", words)
        topic = gist(re.sub(f"(?:{PUT})[在到了]*(?=哪|什么|啥)", " ", bare)).topic
        subjects = [gist(subject).topic for subject in note.subjects]
        has_the_person = names_author or bool(asked & told)
        if is_place:
            share = max(_share_of_a_thing(topic, thing) for thing in subjects)
        elif not _weight(set(topic) - _WEAK) and (
            aspects or (has_the_person and asked != {SELF} and not self.kind)
        ):
            share = 1.0
        else:
            share = self._share_of_a_text(topic, kept)
            if note.kind is Kind.FACT and (untyped := _KIND_OF_ANSWER.sub("", self._folded)) != self._folded:
                rest = [unit for unit in topic if unit in gist(untyped).topic]
                is_about = _weight(rest) > 1 and _share(rest, gist(text).topic) == 1
                is_theirs = not rest and aspects and has_the_person
                share = max(share, _SUBJECT_HELD) if is_about or is_theirs else share
        if not share or (self.kind is Kind.PLACE and note.kind is Kind.DEED):
            return None
        is_exact = any(thing in (topic, gist(words).topic) for thing in subjects) and asked - {
            SELF
        } == told - {SELF}
        is_of_the_kind = note.kind is self.kind or (self.kind is None and note.kind is not Kind.DEED)
        if (
            note.kind is Kind.PLACE
            and self.kind in (Kind.DEED, Kind.FACT)
            and not (aspects or self.asks_whether)
        ):
            return None
        return Fit(
            is_of_the_kind, round(share, 2), len(aspects), has_the_person and asked != {SELF}, is_exact
        )

    def _share_of_a_text(self, topic: Topic, kept: Kept) -> float:
        note, text = kept.item, fold(kept.item.text)
        held = own = gist(text).topic
        if note.kind is Kind.DEED and re.search(MEDICINE, text):
            held = (*own, "药", *("吃" if re.search("[喝喂]", text) else ""))
        if (share := _share(topic, held)) >= _ENOUGH[note.kind]:
            return share
        if note.kind is Kind.DEED:
            return _SUBJECT_HELD if len(own) > 1 and _share(own, topic) == 1 else 0
        return min(share, _WORD_SHARED) if note.kind is Kind.FACT and _shares_a_name(topic, held) else 0


def _is_a_later_place(kept: Kept, other: Kept) -> bool:
    """Whoever said 冬天的厚被子 once says only 厚被子 the next time."""
    short = {
        subject.rpartition("的")[2] for subject in other.item.subjects if not gist(subject).people - {SELF}
    }
    is_later = kept.number > other.number and kept.item.kind is other.item.kind is Kind.PLACE
    return is_later and not _owner(kept) and bool((short - {*other.item.subjects}) & {*kept.item.subjects})


def _owner(kept: Kept) -> frozenset[str]:
    """The writer, if they called the thing their own."""
    is_theirs = any(re.search(f"我的?{re.escape(each)}|^我的", kept.item.text) for each in kept.item.subjects)
    return frozenset(SELF if is_theirs else "")


def _same_people(
    asked: frozenset[str], told: frozenset[str], kind: Kind, *, is_by_them: bool, is_mine: bool
) -> bool:
    others, named = asked - {SELF}, told - {SELF}
    if is_by_them:
        return not named
    if others:
        # What names nobody may be anyone's, but a dose that names nobody was the writer's own.
        return bool(others & named) or not (
            named or (not others & _PETS and (kind is Kind.DEED or SELF in told))
        )
    if SELF not in asked or kind is Kind.PLACE:
        return is_mine or SELF not in asked & told
    if named:
        return SELF in told and is_mine
    return is_mine or (kind is Kind.FACT and SELF not in told)


def _weight(units: Topic | set[str]) -> float:
    return sum(_WEAK_WEIGHT if unit in _WEAK else 2 if unit.isascii() else 1 for unit in units)


def _share(topic: Topic, held: Topic) -> float:
    return _weight(set(topic) & set(held)) / _weight(set(topic)) if topic else 0


def _share_of_a_thing(topic: Topic, thing: Topic) -> float:
    """A noun ends in what it is, so 车 is found in 电动车, and not in 车钥匙."""
    if not (topic and thing) or (min(len(topic), len(thing)) == 1 and topic[-1] != thing[-1]):
        return 0
    if (share := _share(topic, thing)) >= _ENOUGH[Kind.PLACE] and set(thing[-2:]) & set(topic):
        return share
    if _share(thing, topic) == 1:
        return _SUBJECT_HELD * len(thing) / (len(thing) + 1)
    return 0


def _shares_a_name(topic: Topic, held: Topic) -> bool:
    """A word in common, unless each puts another word before it, as 空调滤芯 and 净水器滤芯 do."""
    topic, held = ([unit for unit in units if unit not in _WEAK] for units in (topic, held))
    pairs = list(pairwise(held))
    for at, pair in enumerate(pairwise(topic)):
        if pair in pairs:
            return (at == 0 or pairs.index(pair) == 0) and _share(topic, held) >= 1 / 3
    return any(unit.isascii() and unit.isalpha() and held[:1] == [unit] for unit in topic)


def replaced_by(note: Note, writer: Member, notes: Sequence[Kept]) -> list[Kept]:
    """The notes that say nothing more once this one is taken."""

    def keys(words: Sequence[str]) -> set[object]:
        return {(gist(each).people - {SELF}, gist(each).topic) for each in words}

    def is_outdated(old: Note) -> bool:
        says_more = old.kind is Kind.FACT and _SAYS_MORE.search(fold(old.text)[len("".join(old.subjects)) :])
        return bool(old.subjects) and not says_more and keys(old.subjects) <= keys(note.subjects)

    return [
        kept
        for kept in notes
        if kept.item.kind is note.kind
        and (kept.member == writer or SELF not in gist(f"{note.text} {kept.item.text}").people)
        and (kept.item.text == note.text or is_outdated(kept.item))
    ]


def deed_key(kept: Kept) -> object:
    """Alike for each time that one member did the same thing, whatever they measured."""
    about = gist(re.sub(r"[\d.]+", "", kept.item.text))
    return kept.member, about.people - {SELF}, frozenset(about.topic) - _WEAK


def read_query(words: str, asker: Member, now: datetime) -> tuple[Query, Days | None]:
    """The days that a question asks about are no part of its topic."""
    words = re.sub("最近(?=一[次回])", "最后", words)
    times = [time for time in find_times(words, now, "past") if days_of(time.value)]
    for time in times:
        words = words.replace(time.text, " ", 1)
    return Query(words, asker), days_of(times[0].value) if times else None

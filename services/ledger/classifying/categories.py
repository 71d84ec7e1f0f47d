"""A book's categories, and the rules that its members have taught."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chinese.patterns import lazy_pattern
from services.ledger.classifying.judge import Judge
from services.ledger.classifying.keywords import BUILT_IN, SYNONYMS, keyword_category
from services.ledger.classifying.matching import Matcher, merchant_key, plain
from services.ledger.classifying.records import Reference, Row, Verdict
from services.ledger.classifying.store import Store
from services.ledger.model import CategorySource, EntryType
from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import Chat

MAX_OWN = 50
MAX_RULES = 500
LONGEST_NAME = 10
LONGEST_KEYWORD = 30

_NAME = lazy_pattern(rf"(?!\d+\Z)\w[\w/&·+-]{{0,{LONGEST_NAME - 1}}}")
_RESERVED = ("未分类", "支出", "收入", "不计收支", "分类", "全部")
_DOUBTS_KEPT = 2000
_TEXTS_KEPT = 4096


class CategoryError(ValueError):
    """Nothing was changed. The text tells the member why."""


class Scheme(Preference):
    section = "categories"
    own: list[tuple[str, EntryType]] = []
    rules: dict[str, str] = {}
    """From a `plain` keyword to a category."""
    doubted: list[int] = []
    """Checksums of the merchants that the model could not place, oldest first."""


class Taught(NamedTuple):
    category: str
    is_new: bool
    changed: int
    kept: int
    """Entries that stay in another category, because a member chose it."""


class Lesson(NamedTuple):
    keyword: str
    category: str
    entries: int
    """How many the rule would move."""


class Categories:
    def __init__(self, database: Database, preferences: Preferences) -> None:
        self._database = database
        self._preferences = preferences
        self._store = Store(database)

    def names(self, book: Chat, type: EntryType | None = None) -> list[str]:
        built_in = [name for kind, names in BUILT_IN.items() if type in (None, kind) for name in names]
        return list(dict.fromkeys(built_in + self.own(book, type)))

    def own(self, book: Chat, type: EntryType | None = None) -> list[str]:
        return [name for name, kind in self._scheme(book).own if type in (None, kind)]

    def rules(self, book: Chat) -> dict[str, str]:
        return dict(self._scheme(book).rules)

    def resolve(self, book: Chat, word: str) -> str | None:
        """A category from its name or a synonym."""
        known = SYNONYMS | {plain(name): name for name in self.names(book)}
        word = plain(word)
        return known.get(word) or known.get(re.sub(r"(?:分类|类别|类|方面|支出|开销|费用)\Z", "", word))

    def guess(self, book: Chat, summary: str, type: EntryType) -> tuple[str, CategorySource] | None:
        """From taught rules, the book's history and the built-in keywords."""
        if type not in BUILT_IN:
            return None
        judge = self.judge(book, EntryType(type), self._store.history(book, summary))
        key = merchant_key(summary)
        if hit := judge.by_rule(summary):
            return hit.category, CategorySource.HISTORY
        verdict = judge.by_merchant(key) or judge.as_fallback(key) or judge.by_entry(summary, None)
        return (verdict.category, verdict.source) if verdict else None

    def judge(self, book: Chat, type: EntryType, history: Iterable[Reference] = ()) -> Judge:
        return Judge(type, self.names(book, type), self.own(book, type), self.rules(book), history)

    def judges(self, book: Chat) -> dict[EntryType, Judge]:
        """With the book's whole history."""
        history = self._store.history(book)
        return {type: self.judge(book, type, history) for type in BUILT_IN}

    def follow_purchases(self, book: Chat) -> int:
        return self._store.follow_purchases(book)

    def add(self, book: Chat, name: str, type: EntryType) -> str:
        """The name as the book spells it. Adding one that it has changes nothing."""
        name = name.strip()
        with self._database.transaction():
            if known := next((old for old in self.names(book, type) if plain(old) == plain(name)), None):
                return known
            if not _NAME.fullmatch(name) or plain(name) in _RESERVED:
                raise CategoryError(
                    f"这不能用作分类名。请用 {LONGEST_NAME} 个字以内的词，比如：添加分类 咖啡"
                )
            own = self._scheme(book).own
            if len(own) >= MAX_OWN:
                raise CategoryError(f"自定义分类最多 {MAX_OWN} 个，请先删掉一个，比如：删除分类 {own[0][0]}")
            self._preferences.update(book, Scheme, own=[*own, (name, type)])
        return name

    def remove(self, book: Chat, name: str) -> int:
        """Drop an own category with its rules. Gives the number of entries that are now unclassified."""
        with self._database.transaction():
            scheme = self._scheme(book)
            if any(name in names for names in BUILT_IN.values()):
                raise CategoryError(f"「{name}」是内置分类，不能删除。")
            own = [pair for pair in scheme.own if pair[0] != name]
            rules = {word: category for word, category in scheme.rules.items() if category != name}
            self._preferences.update(book, Scheme, own=own, rules=rules)
            return self._store.clear(book, name)

    def teach(self, book: Chat, keyword: str, category: str, member_id: str | None = None) -> Taught:
        """Remember a rule, and apply it to the member's entries, or with None to all. An unknown category is added."""
        word = plain(keyword)
        if not 0 < len(word) <= LONGEST_KEYWORD:
            raise CategoryError(f"关键词要在 {LONGEST_KEYWORD} 个字以内，比如：星巴克归到咖啡")
        rows = self._mentioning(book, {word: category}, member_id)
        with self._database.transaction():
            known = self.resolve(book, category)
            name = known or self.add(book, category, _direction(word, category, rows))
            rules = self.rules(book) | {word: name}
            if len(rules) > MAX_RULES:
                raise CategoryError(
                    f"分类规则最多 {MAX_RULES} 条，请先删掉一条，比如：删除分类规则 {min(rules)}"
                )
            self._preferences.update(book, Scheme, rules=rules)
        moving = [row for row, _ in self._moved_by(book, {word: name}, rows)]
        verdict = Verdict(name, CategorySource.HISTORY, 1)
        changed = len(self._store.save([(row, verdict) for row in moving]))
        self.follow_purchases(book)
        return Taught(name, known is None, changed, len(moving) - changed)

    def lessons(self, book: Chat, corrections: Iterable[tuple[str, str]]) -> list[Lesson]:
        """The rules that these summaries and categories suggest, and that would move entries, the most first."""
        pairs = {(merchant_key(summary), category) for summary, category in corrections}
        ways = Counter(word for word, _ in pairs)
        rules = {word: name for word, name in pairs if ways[word] == 1 and 0 < len(word) <= LONGEST_KEYWORD}
        if not rules:
            return []
        free = [row for row in self._mentioning(book, rules, None) if row.source != CategorySource.USER]
        counts = Counter(word for _, word in self._moved_by(book, rules, free))
        return [Lesson(word, rules[word], count) for word, count in counts.most_common()]

    def _mentioning(self, book: Chat, rules: dict[str, str], member_id: str | None) -> list[Row]:
        find = Matcher(rules).find

        @lru_cache(_TEXTS_KEPT)
        def mentions(text: str) -> bool:
            text = plain(text)
            return any(word in text for word in rules) and bool(find(text))

        rows = self._store.of_member(book, member_id)
        return [row for row in rows if mentions(row.summary) or mentions(row.detail)]

    def _moved_by(self, book: Chat, rules: dict[str, str], rows: list[Row]) -> list[tuple[Row, str]]:
        """Each with its keyword. Another of the book's rules may fit a row better."""
        every = self.rules(book) | rules
        judges = {type.value: Judge(type, self.names(book, type), (), every, ()) for type in BUILT_IN}
        hits = ((row, judges[row.type].by_rule(row.summary, row.detail)) for row in rows)
        return [
            (row, hit.word) for row, hit in hits if hit and hit.word in rules and hit.category != row.category
        ]

    def forget(self, book: Chat, keyword: str) -> str | None:
        """Drop a rule, and give the category that it had. Entries stay as they are."""
        with self._database.transaction():
            rules = self.rules(book)
            category = rules.pop(plain(keyword), None)
            self._preferences.update(book, Scheme, rules=rules)
        return category

    def doubted(self, book: Chat) -> list[int]:
        return self._scheme(book).doubted

    def note_doubts(self, book: Chat, checksums: list[int]) -> None:
        with self._database.transaction():
            earlier = [checksum for checksum in self.doubted(book) if checksum not in checksums]
            self._preferences.update(book, Scheme, doubted=(earlier + checksums)[-_DOUBTS_KEPT:])

    def _scheme(self, book: Chat) -> Scheme:
        return self._preferences.get(book, Scheme)


def _direction(word: str, category: str, rows: list[Row]) -> EntryType:
    """Of a new category: that of the entries which it is made for, or else what its words suggest."""
    if rows:
        is_income = 2 * sum(row.type == EntryType.INCOME for row in rows) > len(rows)
    else:
        is_income = "收入" in category or bool(
            keyword_category(word, EntryType.INCOME) and not keyword_category(word, EntryType.EXPENSE)
        )
    return EntryType.INCOME if is_income else EntryType.EXPENSE

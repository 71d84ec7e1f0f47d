"""The notation that the grammar is written in.

A rule gives every way in which it can match at a position, each as (end, meaning), preferred ones first.
Where a rule is expected, a string stands for any of its space-separated words, and carries no meaning.
No rule is recursive and every repetition is bounded, so the work at one position is bounded too.
A rule knows which characters it starts with and which it cannot do without, so most are never tried.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from chinese.patterns import lazy_pattern

Matches = Sequence[tuple[int, Any]]
Characters = frozenset[str]
T = TypeVar("T")

# Each set of characters that some rule needs one of has a bit; a character supplies those of its sets.
_BITS: dict[Characters, int] = {}
_SUPPLIES: dict[str, int] = {}
_SHARED: dict[Any, Any] = {}


class Memo(dict[tuple[object, int], Matches]):
    """What has been matched in one text, and the needs that the text cannot meet."""

    __slots__ = ("lacking",)

    def __init__(self, text: str) -> None:
        supplied = 0
        for character in set(text):
            supplied |= _SUPPLIES.get(character, 0)
        self.lacking = ~supplied & ((1 << len(_BITS)) - 1)


@dataclass(frozen=True, slots=True)
class Rule:
    match: Callable[[str, int, Memo], Matches]
    first: Characters
    # A match holds a character of each of these sets.
    needs: frozenset[Characters] = frozenset()
    may_be_empty: bool = False
    silent: bool = False


def words(table: Mapping[str, Any], *, silent: bool = False) -> Rule:
    """Vocabulary: each key lists the words for one meaning."""
    by_initial: dict[str, list[tuple[str, Any]]] = {}
    entries = [(word, meaning) for key, meaning in table.items() for word in key.split()]
    for word, meaning in sorted(entries, key=lambda entry: -len(entry[0])):
        by_initial.setdefault(word[0], []).append((word, meaning))

    def match(text: str, at: int, memo: Memo) -> Matches:
        candidates = by_initial.get(text[at : at + 1], ())
        return [(at + len(word), meaning) for word, meaning in candidates if text.startswith(word, at)]

    initials, finals = _shared(frozenset(by_initial)), _shared(frozenset(word[-1] for word, _ in entries))
    return Rule(match, initials, frozenset({initials, finals}), silent=silent)


def token(pattern: str, first: str, to: Callable[..., Any] | None = None, *, needs: str = "") -> Rule:
    """A small regular expression. `to` takes its groups, and refuses the match by returning None.

    `first` lists the characters that it can start with, and `needs` some of which it must hold one.
    """
    regex = lazy_pattern(pattern)

    def match(text: str, at: int, memo: Memo) -> Matches:
        matches = memo.get((match, at))
        if matches is None:
            found = regex.match(text, at)
            meaning = found and (to(*found.groups()) if to else True)
            matches = memo[match, at] = [(found.end(), meaning)] if found and meaning is not None else ()
        return matches

    return Rule(match, frozenset(first), frozenset({frozenset(needs or first)}), silent=to is None)


def look(pattern: str, *, needs: str = "") -> Rule:
    """A condition on the surroundings, which consumes nothing."""
    regex = lazy_pattern(pattern)

    def match(text: str, at: int, memo: Memo) -> Matches:
        return [(at, None)] if regex.match(text, at) else ()

    needed = frozenset({frozenset(needs)} if needs else ())
    return Rule(match, frozenset(), needed, may_be_empty=True, silent=True)


def before(following: str) -> Rule:
    """Space-separated patterns, of which one must come next."""
    patterns = following.split()
    finals = "".join(pattern[-1] for pattern in patterns)
    is_literal = finals.isalpha() and not finals.isascii() and not re.search(r"[|\\]", following)
    return look(f"(?={'|'.join(patterns)})", needs=finals if is_literal else "")


def not_before(following: str) -> Rule:
    return look(f"(?!{'|'.join(following.split())})")


def not_after(characters: str) -> Rule:
    return look(f"(?<![{characters}])")


def maybe(part: Rule | str, default: Any = None) -> Rule:
    rule = _rule(part)
    needs = _as_bit_mask(rule.needs)

    def match(text: str, at: int, memo: Memo) -> Matches:
        if (rule.may_be_empty or text[at : at + 1] in rule.first) and not needs & memo.lacking:
            return [*rule.match(text, at, memo), (at, default)]
        return [(at, default)]

    return Rule(match, rule.first, may_be_empty=True, silent=rule.silent)


def seq(*parts: Rule | str, to: Callable[..., Any] | None = None) -> Rule:
    """One part after another. `to` takes their meanings, and refuses the match by returning None.

    Without `to`, the meaning is that of the only part that has one, or a tuple of them.
    """
    rules = [_rule(part) for part in parts]
    steps = [(rule.match, None if rule.may_be_empty else rule.first, rule.silent) for rule in rules]
    build = to or (lambda *meanings: meanings[0] if len(meanings) == 1 else meanings)

    def match(text: str, at: int, memo: Memo) -> Matches:
        paths: list[tuple[int, tuple[Any, ...]]] = [(at, ())]
        for step, first, silent in steps:
            longer = []
            for start, meanings in paths:
                if first is None or text[start : start + 1] in first:
                    for end, meaning in step(text, start, memo):
                        longer.append((end, meanings if silent else (*meanings, meaning)))
            if not longer:
                return ()
            paths = longer
        return [(end, meaning) for end, meanings in paths if (meaning := build(*meanings)) is not None]

    required = next((index for index, rule in enumerate(rules) if not rule.may_be_empty), len(rules))
    initials = frozenset[str]().union(*(rule.first for rule in rules[: required + 1]))
    needs = frozenset[Characters]().union(*(rule.needs for rule in rules))
    is_silent = to is None and all(rule.silent for rule in rules)
    return Rule(
        match, _shared(initials), _shared(needs), may_be_empty=required == len(rules), silent=is_silent
    )


def one_of(*choices: Rule | str) -> Rule:
    """Any of the choices, none of them empty. Of two that end at the same place, the earlier wins."""
    rules = [_rule(choice) for choice in choices]
    entries: dict[str, list[tuple[Callable[[str, int, Memo], Matches], int]]] = {}
    for rule in rules:
        entry = rule.match, _as_bit_mask(rule.needs)
        for initial in rule.first:
            entries.setdefault(initial, []).append(entry)
    by_initial = {initial: _shared(tuple(each)) for initial, each in entries.items()}

    def match(text: str, at: int, memo: Memo) -> Matches:
        matches = memo.get((match, at))
        if matches is None:
            by_end: dict[int, Any] = {}
            lacking = memo.lacking
            for choice, needs in by_initial.get(text[at : at + 1], ()):
                if not needs & lacking:
                    for end, meaning in choice(text, at, memo):
                        by_end.setdefault(end, meaning)
            matches = memo[match, at] = list(by_end.items())
        return matches

    common = frozenset.intersection(*(rule.needs for rule in rules))
    either = frozenset[str]().union(*(min(rule.needs, key=_commonness) for rule in rules))
    initials = _shared(frozenset(by_initial))
    return Rule(match, initials, common | {_shared(either)}, silent=all(rule.silent for rule in rules))


def several(item: Rule, separator: Rule | str, *, most: int, then: Rule | None = None) -> Rule:
    """A tuple of up to `most` items, longest first. Those after the first follow `then`, if it is given."""
    following = one_of(seq(separator, then or item))

    def match(text: str, at: int, memo: Memo) -> Matches:
        level = {end: (meaning,) for end, meaning in reversed(item.match(text, at, memo))}
        found: dict[int, tuple[Any, ...]] = dict(level)
        for _ in range(most - 1):
            longer: dict[int, Any] = {}
            for start, meanings in level.items():
                for end, meaning in following.match(text, start, memo):
                    if end not in found:
                        found[end] = longer[end] = (*meanings, meaning)
            if not longer:
                break
            level = longer
        return sorted(found.items(), reverse=True)

    return Rule(match, item.first, item.needs)


def meaning(value: Any, *parts: Rule | str) -> Rule:
    """The parts in sequence, meaning `value`."""
    return seq(*parts, to=lambda *_: value)


def alone(*parts: Rule | str, to: Callable[..., Any] | None = None) -> Rule:
    """Words that are a time only when they are the whole text."""
    return seq(look("^"), *parts, look(r"[.。!?]?\Z"), to=to)


def _rule(part: Rule | str) -> Rule:
    return _silent_words(part) if isinstance(part, str) else part


@cache
def _silent_words(spaced: str) -> Rule:
    return words({spaced: None}, silent=True)


def _shared(value: T) -> T:
    """One copy of equal values, since the rules repeat the same sets and tables by the thousand."""
    kept: T = _SHARED.setdefault(value, value)
    return kept


def _commonness(characters: Characters) -> tuple[int, int, list[str]]:
    return len(characters.intersection("0123一二三十年月日天")), len(characters), sorted(characters)


def _as_bit_mask(needs: Iterable[Characters]) -> int:
    bits = 0
    for characters in needs:
        if characters not in _BITS:
            bit = _BITS[characters] = 1 << len(_BITS)
            for character in characters:
                _SUPPLIES[character] = _SUPPLIES.get(character, 0) | bit
        bits |= _BITS[characters]
    return bits

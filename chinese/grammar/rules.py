"""The notation that the grammar is written in.

A rule gives every way in which it can match at a position, each as (end, meaning), preferred ones first.
Where a rule is expected, a string stands for any of its space-separated words, and carries no meaning.
No rule is recursive and every repetition is bounded, so the work at one position is bounded too.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Matches = Sequence[tuple[int, Any]]
Memo = dict[tuple[object, int], Matches]


@dataclass(frozen=True, slots=True)
class Rule:
    match: Callable[[str, int, Memo], Matches]
    # The characters that it can start with, so that most rules are never tried.
    first: frozenset[str]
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

    return Rule(match, frozenset(by_initial), silent=silent)


def token(pattern: str, first: Iterable[str], to: Callable[..., Any] | None = None) -> Rule:
    """A small regular expression. `to` takes its groups, and refuses the match by returning None."""
    regex = re.compile(pattern)

    def match(text: str, at: int, memo: Memo) -> Matches:
        matches = memo.get((match, at))
        if matches is None:
            found = regex.match(text, at)
            meaning = found and (to(*found.groups()) if to else True)
            matches = memo[match, at] = [(found.end(), meaning)] if found and meaning is not None else ()
        return matches

    return Rule(match, frozenset(first), silent=to is None)


def look(pattern: str) -> Rule:
    """A condition on the surroundings, which consumes nothing."""
    holds = re.compile(pattern).match
    return Rule(lambda text, at, memo: [(at, None)] if holds(text, at) else (), frozenset(), True, True)


def before(following: str) -> Rule:
    return look(f"(?={'|'.join(following.split())})")


def not_before(following: str) -> Rule:
    return look(f"(?!{'|'.join(following.split())})")


def not_after(characters: str) -> Rule:
    return look(f"(?<![{characters}])")


def maybe(part: Rule | str, default: Any = None) -> Rule:
    rule = _rule(part)

    def match(text: str, at: int, memo: Memo) -> Matches:
        if rule.may_be_empty or text[at : at + 1] in rule.first:
            return [*rule.match(text, at, memo), (at, default)]
        return [(at, default)]

    return Rule(match, rule.first, True, rule.silent)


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
    return Rule(match, initials, required == len(rules), to is None and all(rule.silent for rule in rules))


def one_of(*choices: Rule | str) -> Rule:
    """Any of the choices, none of them empty. Of two that end at the same place, the earlier wins."""
    rules = [_rule(choice) for choice in choices]
    initials = frozenset[str]().union(*(rule.first for rule in rules))
    by_initial = {initial: [rule.match for rule in rules if initial in rule.first] for initial in initials}

    def match(text: str, at: int, memo: Memo) -> Matches:
        matches = memo.get((match, at))
        if matches is None:
            by_end: dict[int, Any] = {}
            for choice in by_initial.get(text[at : at + 1], ()):
                for end, meaning in choice(text, at, memo):
                    by_end.setdefault(end, meaning)
            matches = memo[match, at] = list(by_end.items())
        return matches

    return Rule(match, initials, silent=all(rule.silent for rule in rules))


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

    return Rule(match, item.first)


def meaning(value: Any, *parts: Rule | str) -> Rule:
    """The parts in sequence, meaning `value`."""
    return seq(*parts, to=lambda *_: value)


def alone(*parts: Rule | str, to: Callable[..., Any] | None = None) -> Rule:
    """Words that are a time only when they are the whole text."""
    return seq(look("^"), *parts, look(r"[.。!?]?\Z"), to=to)


def _rule(part: Rule | str) -> Rule:
    return words({part: None}, silent=True) if isinstance(part, str) else part

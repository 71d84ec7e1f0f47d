"""What the built-in words say about a text."""

from services.ledger.classifying import vocabulary
from services.ledger.classifying.matching import Hit, Matcher, merchant_key, plain
from services.ledger.model import EntryType

_LONGEST_FOR_ENDING = 6


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: category for category, words in table.items() for word in words.split()}


BUILT_IN = {EntryType.EXPENSE: list(vocabulary.EXPENSE), EntryType.INCOME: list(vocabulary.INCOME)}
SYNONYMS = _by_word(vocabulary.SYNONYMS)

_CLEAR = {
    EntryType.EXPENSE: Matcher(_by_word(vocabulary.EXPENSE)),
    EntryType.INCOME: Matcher(_by_word(vocabulary.INCOME)),
}
_VAGUE = {
    EntryType.EXPENSE: Matcher(_by_word(vocabulary.VAGUE_EXPENSE)),
    EntryType.INCOME: Matcher(_by_word(vocabulary.VAGUE_INCOME)),
}
_ENDINGS = _by_word(vocabulary.ENDINGS)


def clear_keyword(text: str, type: EntryType) -> Hit | None:
    return _CLEAR[type].find(text)


def vague_keyword(text: str, type: EntryType) -> Hit | None:
    if type is EntryType.EXPENSE and len(text) <= _LONGEST_FOR_ENDING and text[-1:] in _ENDINGS:
        return Hit(text[-1], _ENDINGS[text[-1]])
    return _VAGUE[type].find(text)


def narrower_words(thing: str) -> tuple[str, ...]:
    """The shops and goods that an entry may name in place of the thing."""
    return tuple(vocabulary.NARROWER.get(plain(thing), "").split())


def keyword_category(summary: str, type: EntryType) -> str | None:
    """By the built-in words alone."""
    if type not in BUILT_IN:
        return None
    key, type = merchant_key(summary), EntryType(type)
    hit = clear_keyword(key, type) or vague_keyword(key, type) or clear_keyword(plain(summary), type)
    return hit.category if hit else None

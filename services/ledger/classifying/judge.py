"""Decides a category without a model, from the strongest evidence that there is."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from services.ledger.classifying.keywords import SYNONYMS, clear_keyword, vague_keyword
from services.ledger.classifying.matching import Hit, Matcher, merchant_key, plain
from services.ledger.classifying.records import Reference, Verdict
from services.ledger.model import CategorySource, EntryType

_SHORTEST_PRECEDENT = 3
"""A shorter summary, such as 小王, is found inside too many others."""


class Judge:
    """For one direction of one book. The confidences only rank the kinds of evidence."""

    def __init__(
        self,
        type: EntryType,
        names: Sequence[str],
        own: Collection[str],
        rules: Mapping[str, str],
        history: Iterable[Reference],
    ) -> None:
        self.type = type
        self.names = names
        self._rules = Matcher({word: name for word, name in rules.items() if name in names})
        self._own = Matcher({plain(name): name for name in own if len(name) > 1})
        self._chosen: dict[str, Reference] = {}
        self._seen: dict[str, Reference] = {}
        self._mixed: set[str] = set()
        for record in history:
            if record.type == type and (key := merchant_key(record.summary)):
                if record.by_user:
                    self._chosen[key] = record
                elif self._seen.setdefault(key, record).category != record.category:
                    self._mixed.add(key)
        self._chosen_within = Matcher(
            {key: record.category for key, record in self._chosen.items() if len(key) >= _SHORTEST_PRECEDENT}
        )

    def by_rule(self, summary: str, detail: str = "") -> Hit | None:
        if not self._rules:
            return None
        return self._rules.find(plain(summary)) or self._rules.find(plain(detail))

    def by_merchant(self, key: str) -> Verdict | None:
        """What holds for every entry of a merchant: the member's corrections, and then clear keywords."""
        if record := self._chosen.get(key):
            return Verdict(record.category, CategorySource.HISTORY, 1, (record,))
        if hit := self._chosen_within.find(key):
            return Verdict(hit.category, CategorySource.HISTORY, 0.9, (self._chosen[hit.word],))
        return self._by_keyword(key)

    def as_fallback(self, key: str) -> Verdict | None:
        if (record := self._seen.get(key)) and key not in self._mixed:
            return Verdict(record.category, CategorySource.HISTORY, 0.7, (record,))
        hit = vague_keyword(key, self.type)
        return Verdict(hit.category, CategorySource.KEYWORD, 0.6) if hit else None

    def by_entry(self, detail: str, export_category: str | None) -> Verdict | None:
        """For a merchant that may sell anything. The export knows the shop, while goods list every use."""
        goods = plain(detail)
        if hit := self._own.find(goods):
            return Verdict(hit.category, CategorySource.KEYWORD, 0.9)
        name = SYNONYMS.get(export_category or "", export_category or "")
        stated = Verdict(name, CategorySource.EXPORT, 0.8) if name in self.names and name != "其他" else None
        if stated and name != "转账":  # That says how it was paid, and the note may say what for.
            return stated
        return self._by_keyword(goods) or stated

    def decide(self, summary: str, detail: str, export_category: str | None) -> Verdict | None:
        """For one entry alone, in the agent's order of evidence."""
        if hit := self.by_rule(summary, detail):
            return Verdict(hit.category, CategorySource.HISTORY, 1)
        key = merchant_key(summary)
        return self.by_merchant(key) or self.by_entry(detail, export_category) or self.as_fallback(key)

    def similar(self, keys: Collection[str], limit: int) -> dict[str, tuple[Reference, ...]]:
        """For each key, the classified merchants that share the most pairs of characters with it."""
        known = self._seen | self._chosen
        holders: dict[str, list[str]] = {pair: [] for key in keys for pair in _pairs(key)}
        for other in known:
            for pair in _pairs(other) & holders.keys():
                holders[pair].append(other)
        found = {}
        for key in keys:
            scores: dict[str, float] = {}
            for pair in _pairs(key):
                # A pair that many merchants have, such as 公司, says nothing.
                if len(holders[pair]) <= 50:
                    for other in holders[pair]:
                        scores[other] = scores.get(other, 0) + 1 / len(holders[pair])
            best = sorted(scores, key=lambda other: (-scores[other], other))[:limit]
            found[key] = tuple(known[other] for other in best)
        return found

    def _by_keyword(self, text: str) -> Verdict | None:
        hit = self._own.find(text) or clear_keyword(text, self.type)
        return Verdict(hit.category, CategorySource.KEYWORD, 0.9) if hit else None


def _pairs(text: str) -> set[str]:
    return {text[start : start + 2] for start in range(len(text) - 1)}

"""Classifies a book's unclassified entries: collect, analyse, decide, save."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from services.agents import ASK_MODEL, AgentResult, BaseAgent
from services.ledger.classifying import prompt
from services.ledger.classifying.judge import Judge
from services.ledger.classifying.matching import merchant_key
from services.ledger.classifying.records import Classified, Group, Row, Verdict
from services.ledger.classifying.summary import sum_up
from services.ledger.classifying.tools import DOUBTED, FOLLOW, HISTORY, NOTE_DOUBTS, SAVE, UNCLASSIFIED
from services.ledger.model import CategorySource, EntryType
from storage.identity import Chat

Judges = Mapping[EntryType, Judge]
Decision = tuple[Group, Verdict | None]


class Asked(NamedTuple):
    decisions: list[Decision]
    calls: int = 0
    waiting: int = 0
    """Merchants beyond one run's bound."""
    error: str | None = None


class ClassificationAgent(BaseAgent[list[Classified]]):
    name = "classification"

    def run(self, book: Chat) -> AgentResult[list[Classified]]:
        """It commits in chunks and may wait on the model, so call it outside any transaction."""
        with self.record_step("collect", "Collect the unclassified entries") as step:
            rows = self.call_tool(UNCLASSIFIED, book)
            step.output = {"entries": len(rows.value or ())}
        if rows.value is None:
            return self._failure(rows.error)
        if not rows.value:
            return self.result([], "没有待分类的账目。", classified=0, unclassified=0, model_calls=0)

        with self.record_step("analyse", "Group by merchant, and look for keywords and history") as step:
            history = self.call_tool(HISTORY, book)
            if (judges := history.value) is None:
                return self._failure(history.error)
            groups = [(group, judges[group.type].by_merchant(group.key)) for group in _grouped(rows.value)]
            step.output = {"groups": len(groups), "recognised": sum(bool(found) for _, found in groups)}

        with self.record_step("decide", "Own choices first, then keywords, then the model") as step:
            parts = [part for group, found in groups for part in _decide(group, found, judges[group.type])]
            asked = self._ask(book, [group for group, verdict in parts if verdict is None], judges)
            decisions = [part for part in parts if part[1]] + asked.decisions
            sources = Counter(verdict.source.value if verdict else "unknown" for _, verdict in decisions)
            step.output = {"groups": sources, "model_calls": asked.calls, "model_error": asked.error}

        with self.record_step("save", "Save and sum up") as step:
            decided = [(row, verdict) for group, verdict in decisions if verdict for row in group.rows]
            saved = self.call_tool(SAVE, decided)
            if saved.value is None:
                return self._failure(saved.error)
            if (followed := self.call_tool(FOLLOW, book)).value is None:
                return self._failure(followed.error)
            results = list(_results(decisions, saved.value))
            summary = step.output = sum_up(results, asked.waiting, asked.error)
        counts = {"classified": len(saved.value), "unclassified": len(rows.value) - len(decided)}
        return self.result(results, summary, asked.error, **counts, model_calls=asked.calls)

    def _ask(self, book: Chat, groups: list[Group], judges: Judges) -> Asked:
        if ASK_MODEL not in self.tools or not groups:
            return Asked([(group, None) for group in groups])
        # The largest go first, but those that the model could not place must not keep the rest waiting.
        doubted = {key: rank for rank, key in enumerate(self.call_tool(DOUBTED, book).value or (), 1)}
        named = [group for group in groups if group.key]
        named.sort(key=lambda group: (doubted.get(prompt.checksum(group), 0), -abs(group.fen)))
        chosen = named[: prompt.BATCH_SIZE * prompt.MAX_BATCHES]
        similar = {
            type: judge.similar([group.key for group in chosen if group.type is type], prompt.MAX_SIMILAR)
            for type, judge in judges.items()
        }
        unknown = [prompt.Unknown(group, similar[group.type][group.key]) for group in chosen]
        names = {type: judge.names for type, judge in judges.items()}
        verdicts: dict[int, Verdict | None] = {}
        calls, error = 0, None
        for start in range(0, len(unknown), prompt.BATCH_SIZE):
            batch = unknown[start : start + prompt.BATCH_SIZE]
            answer = self.call_tool(
                ASK_MODEL, book, self.steps, prompt.messages(batch, names), prompt.OPTIONS
            )
            calls += 1
            lines = prompt.read_answer(answer.value.text, batch, names) if answer.value else {}
            if not lines:
                error = answer.error or "模型的回答看不懂"
                break
            verdicts |= {prompt.checksum(group): lines.get(index) for index, (group, _) in enumerate(batch)}
        if doubts := [key for key, verdict in verdicts.items() if verdict is None]:
            self.call_tool(NOTE_DOUBTS, book, doubts)
        placed = {(group.key, group.type): verdicts.get(prompt.checksum(group)) for group in chosen}
        waiting = sum(prompt.checksum(group) not in doubted for group in named[len(chosen) :])
        return Asked(
            [(group, placed.get((group.key, group.type))) for group in groups], calls, waiting, error
        )

    def _failure(self, error: str | None) -> AgentResult[list[Classified]]:
        return self.result(None, "自动分类没有做完，可以稍后再说一次「自动分类」。", error)


def _grouped(rows: list[Row]) -> list[Group]:
    key_of = cache(merchant_key)
    groups: dict[tuple[str, str], Group] = {}
    for row in rows:
        key = key_of(row.summary)
        if (group := groups.get((key, row.type))) is None:
            group = groups[key, row.type] = Group(key, EntryType(row.type))
        group.rows.append(row)
    return list(groups.values())


def _decide(group: Group, found: Verdict | None, judge: Judge) -> list[Decision]:
    """A group comes apart where its entries differ, as the orders from one shopping site do."""
    fallback = None if found else judge.as_fallback(group.key)
    parts: dict[Verdict | None, list[Row]] = {}
    for row in group.rows:
        if rule := judge.by_rule(row.summary, row.detail):
            verdict: Verdict | None = Verdict(rule.category, CategorySource.HISTORY, 1)
        else:
            verdict = found or judge.by_entry(row.detail, row.export_category) or fallback
        parts.setdefault(verdict, []).append(row)
    if len(parts) == 1:
        return [(group, next(iter(parts)))]
    return [(Group(group.key, group.type, rows), verdict) for verdict, rows in parts.items()]


def _results(decisions: list[Decision], saved: set[int]) -> Iterator[Classified]:
    for group, verdict in decisions:
        if verdict is None:
            yield Classified(group.summary, group.type, len(group.rows), group.fen)
        elif amounts := [row.fen for row in group.rows if row.id in saved]:
            yield Classified(group.summary, group.type, len(amounts), sum(amounts), *verdict)

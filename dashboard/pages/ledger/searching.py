"""Finding entries by what their rows show."""

import re
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, or_

from chinese import fold
from dashboard.site import Problem
from services.ledger.book import Selection
from storage.tables.ledger import EntryRow

_MOST_WORDS = 5
_NUMBER = re.compile("#([0-9]{1,9})")
_AMOUNT = re.compile(r"[¥￥]?([0-9]{1,10}(?:\.[0-9]{1,2})?)[元块]?")


@dataclass(frozen=True)
class Search(Selection):
    words: str = ""
    """Every one of them must fit."""

    def conditions(self) -> list[ColumnElement[bool]]:
        if len(words := self.words.split()) > _MOST_WORDS:
            raise Problem(f"查找最多 {_MOST_WORDS} 个词。")
        return [*super().conditions(), *map(self._fitting, words)]

    def _fitting(self, word: str) -> ColumnElement[bool]:
        texts = [EntryRow.summary, EntryRow.detail, EntryRow.party, EntryRow.project]
        if self.book.is_group:  # In a private book every row has its owner's name.
            texts.append(EntryRow.member_name)
        # Folding the case of every row is slow, and Chinese has none.
        has_case = word.lower() != word.upper()
        fits = [(text.icontains if has_case else text.contains)(word, autoescape=True) for text in texts]
        if number := _NUMBER.fullmatch(fold(word)):
            fits.append(EntryRow.number == int(number[1]))
        elif amount := _AMOUNT.fullmatch(fold(word).replace(",", "")):
            fen = int(Decimal(amount[1]) * 100)
            fits.append(EntryRow.fen.in_([fen, -fen]))
        return or_(*fits)

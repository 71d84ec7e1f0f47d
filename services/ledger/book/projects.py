"""Trips and projects. An entry holds its project's name, so totals need nothing else."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import func, select

from chinese import fold
from services.ledger.book.entry import Selection
from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import Chat
from storage.tables.ledger import EntryRow

LONGEST_NAME = 20
MOST_REMEMBERED = 50
"""Names that are spotted in a message. An older project keeps its entries, and must be named outright."""


class _Started(Preference):
    section = "ledger_projects"
    names: tuple[str, ...] = ()
    """The latest first."""
    current: str | None = None


class Project(NamedTuple):
    name: str


class Projects:
    def __init__(self, database: Database, preferences: Preferences) -> None:
        self._database = database
        self._preferences = preferences

    def current(self, book: Chat) -> str | None:
        """The one that new entries join."""
        return self._preferences.get(book, _Started).current

    def set_current(self, book: Chat, name: str | None) -> None:
        if name:
            self.remember(book, name)
        self._preferences.update(book, _Started, current=name)

    def remembered(self, book: Chat) -> tuple[str, ...]:
        return self._preferences.get(book, _Started).names

    def remember(self, book: Chat, name: str) -> None:
        if name not in (names := self.remembered(book)):
            self._preferences.update(book, _Started, names=(name, *names)[:MOST_REMEMBERED])

    def names(self, book: Chat) -> list[str]:
        """Every one, the latest first. It reads the whole book."""
        used = select(EntryRow.project).where(*Selection(book).conditions(), EntryRow.project.is_not(None))
        rows = self._database.rows(used.group_by(EntryRow.project).order_by(func.max(EntryRow.number).desc()))
        return list(dict.fromkeys([*self.remembered(book), *(name for (name,) in rows if name)]))


def spotted(text: str, names: Iterable[str]) -> str | None:
    """The longest of the names that stand in the text. A single character could be part of any word."""
    folded = fold(text)
    return max((name for name in names if len(name) > 1 and fold(name) in folded), key=len, default=None)


def called(said: str, names: Iterable[str]) -> list[str]:
    """The projects that the words may mean: 三亚 is 三亚游, unless one has that very name."""
    wanted, names = fold(said), list(names)
    same = [name for name in names if fold(name) == wanted]
    return same or [name for name in names if len(wanted) > 1 and wanted in fold(name)]

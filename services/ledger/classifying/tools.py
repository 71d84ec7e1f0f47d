"""The tools of the classification agent."""

from collections.abc import Sequence

from services.agents import Tool, ToolRegistry
from services.ledger.classifying.categories import Categories
from services.ledger.classifying.judge import Judge
from services.ledger.classifying.records import Row, Verdict
from services.ledger.classifying.store import Store
from services.ledger.model import EntryType
from storage.database import Database
from storage.identity import Chat

UNCLASSIFIED: Tool[[Chat], list[Row]] = Tool("unclassified", "A book's entries that have no category")
HISTORY: Tool[[Chat], dict[EntryType, Judge]] = Tool("history", "A book's categories, rules and history")
SAVE: Tool[[Sequence[tuple[Row, Verdict]]], set[int]] = Tool("save_categories", "Write categories in chunks")
FOLLOW: Tool[[Chat], int] = Tool("follow_purchases", "Give refunds the categories of their purchases")
DOUBTED: Tool[[Chat], list[int]] = Tool("doubted", "The merchants that the model could not place before")
NOTE_DOUBTS: Tool[[Chat, list[int]], None] = Tool("note_doubts", "Put merchants last in line for the model")


def register_tools(tools: ToolRegistry, database: Database, categories: Categories) -> None:
    store = Store(database)
    tools.register(UNCLASSIFIED, store.unclassified)
    tools.register(HISTORY, categories.judges)
    tools.register(SAVE, store.save)
    tools.register(FOLLOW, store.follow_purchases)
    tools.register(DOUBTED, categories.doubted)
    tools.register(NOTE_DOUBTS, categories.note_doubts)

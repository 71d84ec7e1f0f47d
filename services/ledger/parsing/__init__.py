"""From one line to bills. The reading is pure, so that the direct rule and the agent share it."""

from typing import TYPE_CHECKING

from chinese import Workdays
from services.agents import ToolRegistry
from services.ledger.parsing.agent import GUESS_CATEGORY, READ_TEXT, Parsed, ParsingAgent
from services.ledger.parsing.reading import Reading, read_bills

if TYPE_CHECKING:
    from services.ledger.classifying import Categories

__all__ = ["Parsed", "ParsingAgent", "Reading", "read_bills", "register_tools"]


def register_tools(tools: ToolRegistry, workdays: Workdays, categories: "Categories") -> None:
    tools.register(READ_TEXT, lambda text, now: read_bills(text, now, workdays))
    tools.register(GUESS_CATEGORY, lambda book, summary, type: categories.guess(book, summary, type))

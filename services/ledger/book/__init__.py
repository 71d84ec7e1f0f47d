"""A ledger's everyday side: entries, totals, budgets and split bills."""

from services.ledger.book.books import Books
from services.ledger.book.budgets import WHOLE, Budget
from services.ledger.book.entry import UNCLASSIFIED, Entry, Selection, Share, Total

__all__ = ["UNCLASSIFIED", "WHOLE", "Books", "Budget", "Entry", "Selection", "Share", "Total"]

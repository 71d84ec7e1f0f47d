"""Categories, and the agent that gives them to entries."""

from services.ledger.classifying.agent import ClassificationAgent
from services.ledger.classifying.categories import Categories, CategoryError
from services.ledger.classifying.keywords import keyword_category
from services.ledger.classifying.records import Classified
from services.ledger.classifying.tools import register_tools

__all__ = [
    "Categories",
    "CategoryError",
    "ClassificationAgent",
    "Classified",
    "keyword_category",
    "register_tools",
]

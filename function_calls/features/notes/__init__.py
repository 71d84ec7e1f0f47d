"""Where things are, facts to keep and things done, found again by loose questions."""

from function_calls.features.notes import handlers, readings
from function_calls.features.notes.notebook import FEATURE, Notebook
from function_calls.registry import declare
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services


def _items(services: Services, message: Message) -> list[Item]:
    # No words point at it, since notes are matched by more than their words.
    return [Item("", Notebook(services, message), is_current=False)]


feature = declare(
    FEATURE, "备忘", handlers.functions, readings.rules, aliases=("笔记", "备忘录"), items=_items
)

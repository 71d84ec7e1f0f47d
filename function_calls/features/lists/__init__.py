"""Lists of things to buy, pack or do: a member's own in private, and everyone's in a group."""

from function_calls.features.lists import handlers, readings
from function_calls.features.lists.lines import Line
from function_calls.registry import declare
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.records import Records
from services.switches import Default

_NAME = "lists"


def _items(services: Services, message: Message) -> list[Item]:
    if not services.switches.is_on(message.chat, _NAME, Default.ON):
        return []
    records = Records(services.database, services.clock, Line, _NAME, message.chat, message.sender, "", False)
    return [Item(record.item.text, record.item, not record.item.is_done) for record in records.all()]


feature = declare(_NAME, "清单", handlers.functions, readings.rules, aliases=("购物清单",), items=_items)

"""How the model talks in a chat."""

from function_calls.features.chat import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare(
    "chat",
    "聊天",
    handlers.functions,
    readings.rules,
    is_configured=lambda services: bool(services.assistant.models),
    default=Default.ALWAYS,
)

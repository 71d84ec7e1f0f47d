"""Friendly roasts."""

from function_calls.features.insult import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare(
    "insult",
    "吐槽",
    handlers.functions,
    readings.rules,
    default=Default.OFF,
    aliases=("骂人", "怼人", "损人", "毒舌", "调侃"),
)

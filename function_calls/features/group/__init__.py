"""Running a group: its features, its own admins, and how the bot behaves in it."""

from function_calls.features.group import handlers, readings
from function_calls.features.group.readings.setting_up import STEPS
from function_calls.registry import declare
from services.switches import Default

feature = declare("group", "群设置", handlers.functions, readings.rules, default=Default.ALWAYS, steps=STEPS)

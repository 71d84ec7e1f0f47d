"""Tasks: something that has owners and a deadline, and is chased until it is done."""

from function_calls.features.tasks import handlers, readings
from function_calls.features.tasks.handlers.asking import deadlines
from function_calls.features.tasks.model import items
from function_calls.registry import declare

feature = declare("tasks", "任务", handlers.functions, readings.rules, items=items, agenda=deadlines)

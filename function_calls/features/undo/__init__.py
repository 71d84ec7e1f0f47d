"""撤销, for the last write of any feature."""

from function_calls.features.undo import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("undo", "撤销", handlers.functions, readings.rules, default=Default.ALWAYS)

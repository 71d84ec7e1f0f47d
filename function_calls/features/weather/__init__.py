"""The weather."""

from function_calls.features.weather import handlers, readings, setting_up
from function_calls.registry import declare

feature = declare(
    "weather",
    "天气",
    handlers.functions,
    readings.rules,
    aliases=("天气预报", "天气查询", "查天气"),
    steps=setting_up.STEPS,
)

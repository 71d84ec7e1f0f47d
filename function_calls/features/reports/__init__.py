"""Work fragments, and the reports built from them."""

from function_calls.features.reports import handlers, readings, setting_up
from function_calls.features.reports.handlers.managing import restored
from function_calls.registry import declare

feature = declare(
    "reports",
    "日报",
    handlers.functions,
    readings.rules,
    aliases=("周报", "日报周报", "工作日报", "工作汇报", "工作记录"),
    restored=restored,
    steps=setting_up.STEPS,
    holds_data=setting_up.holds_data,
    is_habit=setting_up.holds_data,
)

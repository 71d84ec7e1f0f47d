"""Clocking in and out, and leave."""

from function_calls.features.clock import handlers, readings, setting_up
from function_calls.features.clock.agenda import absences
from function_calls.features.clock.handlers.restoring import restored
from function_calls.registry import declare
from services.switches import Default

feature = declare(
    "clock",
    "打卡",
    handlers.functions,
    readings.rules,
    default=Default.PRIVATE,
    aliases=("考勤", "签到", "上下班打卡", "考勤打卡"),
    restored=restored,
    agenda=absences,
    steps=setting_up.STEPS,
    holds_data=setting_up.holds_data,
)

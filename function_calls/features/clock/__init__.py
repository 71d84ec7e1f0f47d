"""Clocking in and out, and leave."""

from function_calls.features.clock import handlers, readings, setting_up
from function_calls.features.clock.agenda import dated
from function_calls.features.clock.handlers.common import on_the_chats_clock
from function_calls.features.clock.handlers.restoring import restored
from function_calls.features.clock.shifts import defining, pasting, planning, showing, swapping
from function_calls.features.clock.shifts.readings import rules as shift_rules
from function_calls.registry import declare
from function_calls.understanding.rules import Rules
from services.switches import Default

feature = declare(
    "clock",
    "打卡",
    on_the_chats_clock(
        handlers.functions, *(part.functions for part in (defining, planning, pasting, swapping, showing))
    ),
    Rules.joined(readings.rules, shift_rules),
    default=Default.PRIVATE,
    aliases=("考勤", "签到", "上下班打卡", "考勤打卡"),
    restored=restored,
    agenda=dated,
    steps=setting_up.STEPS,
    holds_data=setting_up.holds_data,
    is_habit=setting_up.keeps_hours,
)

"""Everyday sentences about reminders."""

from function_calls.direct.reminders import managing, setting
from function_calls.rules import Rules

rules = Rules.joined(managing.rules, setting.rules)

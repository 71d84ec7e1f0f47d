"""From what members say to calls."""

from function_calls.features.reports.readings import managing, pasting, reporting, telling
from function_calls.understanding.rules import Rules

rules = Rules.joined(reporting.rules, pasting.rules, telling.rules, managing.rules)

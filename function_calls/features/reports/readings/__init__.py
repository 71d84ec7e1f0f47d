"""From what members say to calls."""

from function_calls.features.reports.readings import exporting, managing, pasting, reporting, telling
from function_calls.understanding.rules import Rules

rules = Rules.joined(exporting.rules, reporting.rules, pasting.rules, telling.rules, managing.rules)

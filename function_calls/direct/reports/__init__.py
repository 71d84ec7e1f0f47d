"""Work fragments and reports. These rules run before clock-in's and the reminders'."""

from function_calls.direct.reports import managing, recording, reporting
from function_calls.rules import Rules

rules = Rules.joined(reporting.rules, recording.rules, managing.rules)

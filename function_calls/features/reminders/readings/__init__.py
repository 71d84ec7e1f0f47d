"""From what members say to calls."""

from function_calls.features.reminders.readings import changing, commands, ending, refusing, senders, setting
from function_calls.understanding.rules import Rules

rules = Rules.joined(*(part.rules for part in (commands, refusing, senders, setting, changing, ending)))

"""How people tell, ask for and change their notes."""

from function_calls.features.notes.readings import asking, managing, telling
from function_calls.understanding.rules import Rules

rules = Rules.joined(managing.rules, telling.rules, asking.rules)

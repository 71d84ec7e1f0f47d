"""The commands that run a group."""

from function_calls.direct.group import admins, manners, switching
from function_calls.rules import Rules

rules = Rules.joined(switching.rules, admins.rules, manners.rules)

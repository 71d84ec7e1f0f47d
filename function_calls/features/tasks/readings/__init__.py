"""Readings of tasks. The tags are `p` an owner, `w` a deadline, `c` the task, `r` which one, and `x` who gives it up."""

from function_calls.features.tasks.readings import following, setting
from function_calls.understanding.rules import Rules

rules = Rules.joined(setting.rules, following.rules)

"""In the `list` sentences, `c` is a thing, `r` an errand, `n` a list's name, `x` what is excepted, and `t` a new name."""

from function_calls.features.lists.readings import adding, asking, changing, ticking
from function_calls.understanding.rules import Rules

rules = Rules.joined(adding.rules, asking.rules, changing.rules, ticking.rules)

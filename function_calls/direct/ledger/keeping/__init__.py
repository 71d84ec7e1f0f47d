"""Sentences that look at a ledger, correct it, set budgets or split bills."""

from function_calls.direct.ledger.keeping import asking, budgets, correcting, sharing
from function_calls.rules import Rules

rules = Rules.joined(budgets.rules, sharing.rules, correcting.rules, asking.rules)

"""Everyday sentences about money. Commands come first, since a bill can be almost any words and a number."""

from function_calls.direct.ledger import adding, classifying, importing, keeping
from function_calls.rules import Rules

rules = Rules.joined(importing.rules, classifying.rules, keeping.rules, adding.rules)

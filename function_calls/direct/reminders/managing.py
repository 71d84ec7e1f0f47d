"""Sentences about reminders that already exist, in the order in which they are tried."""

from function_calls.direct.reminders import cancelling, changing, listing, snoozing
from function_calls.rules import Rules

rules = Rules.joined(snoozing.rules, cancelling.rules, changing.rules, listing.rules)

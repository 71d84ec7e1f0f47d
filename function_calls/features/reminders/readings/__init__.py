"""From what members say to calls."""

from function_calls.features.reminders.readings import (
    cancelling,
    changing,
    listing,
    pausing,
    setting,
    snoozing,
)
from function_calls.understanding.rules import Rule, Rules


def _as_spoken(rule: Rule) -> Rule:
    return Rule(lambda u: rule.read(u.spoken), rule.listens)


_IN_ORDER = Rules.joined(
    snoozing.rules, changing.rules, cancelling.rules, pausing.rules, listing.rules, setting.rules
)
rules = Rules(_IN_ORDER.cues, [_as_spoken(rule) for rule in (Rule(setting.plain_request), *_IN_ORDER.items)])

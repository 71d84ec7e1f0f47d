"""Everyday sentences about reminders."""

from function_calls.direct.reminders import cancelling, changing, listing, pausing, setting, snoozing
from function_calls.rules import Rule, Rules


def _as_spoken(rule: Rule) -> Rule:
    return Rule(lambda u: rule.read(u.spoken), rule.listens)


_IN_ORDER = Rules.joined(
    snoozing.rules, changing.rules, cancelling.rules, pausing.rules, listing.rules, setting.rules
)
rules = Rules(
    _IN_ORDER.intents, [_as_spoken(rule) for rule in (Rule(setting.plain_request), *_IN_ORDER.items)]
)

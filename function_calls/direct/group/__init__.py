"""The commands that run a group."""

from collections.abc import Iterable

from function_calls.direct.group import admins, manners, switching
from function_calls.rules import Rule, Rules
from services.switches import TITLES

rules = Rules.joined(switching.rules, admins.rules, manners.rules)


def rules_with(titles: Iterable[str]) -> Rules:
    """`rules`, which also switch the features of these titles, such as those of plugins."""
    return Rules.joined(rules, Rules(items=[Rule(switching.switch_reader([*TITLES, *titles]))]))

"""Whose reminders a member will not take, in any group of their account."""

from services.preferences import Preference, Preferences
from storage.identity import Member, fallback_name


class Refusals(Preference):
    section = "refusals"
    everyone: bool = False
    named: dict[str, str] = {}
    """Id to name: those who are refused, or with `everyone` those who are not."""

    def covers(self, sender_id: str) -> bool:
        return self.everyone != (sender_id in self.named)


def refusers(preferences: Preferences, sender: Member) -> set[str]:
    """The ids of those who refuse this sender."""
    owners = (Member.parse(key) for key, wish in _all(preferences).items() if wish.covers(sender.id))
    return {owner.id for owner in owners if owner.account == sender.account and owner != sender}


def forget_name(preferences: Preferences, sender: Member) -> None:
    """The id stays, or erasing one's data would be a way round a refusal."""
    for key, wish in _all(preferences).items():
        if (owner := Member.parse(key)).account == sender.account and sender.id in wish.named:
            preferences.update(owner, Refusals, named=wish.named | {sender.id: fallback_name(sender.id)})


def _all(preferences: Preferences) -> dict[str, Refusals]:
    return preferences.everyone_with(Refusals)

"""Whose reminders a member will not take, in any group of their account."""

from collections.abc import Mapping

from services.directory import Directory
from services.preferences import Preference, Preferences
from services.reminders.model import Draft
from storage.identity import EVERYONE, Member, fallback_name


class Refusals(Preference):
    section = "refusals"
    everyone: bool = False
    named: dict[str, str] = {}
    """Id to name: those who are refused, or with `everyone` those who are not."""

    def covers(self, sender_id: str) -> bool:
        return self.everyone != (sender_id in self.named)


def named_targets(directory: Directory, draft: Draft) -> Mapping[str, str] | None:
    """None for everyone in a large group, where the platform's own mention can leave nobody out."""
    return directory.small_group_members(draft.chat) if EVERYONE in draft.targets else draft.targets


def sort_targets(
    preferences: Preferences, directory: Directory, draft: Draft, sender: Member
) -> tuple[dict[str, str], dict[str, str]]:
    """The targets who take this sender's reminders, and those who refuse them."""
    has_others = set(draft.targets) - {sender.id}
    refusing = _refusers(preferences, sender) - {draft.creator.id} if has_others else set()
    targets = (refusing and named_targets(directory, draft)) or {}
    if not (refused := {key: name for key, name in targets.items() if key in refusing}):
        return dict(draft.targets), {}
    return {key: name for key, name in targets.items() if key not in refusing}, refused


def _refusers(preferences: Preferences, sender: Member) -> set[str]:
    """The ids of those who refuse this sender."""
    owners = (
        Member.parse(key) for key, wish in _everyones_refusals(preferences).items() if wish.covers(sender.id)
    )
    return {owner.id for owner in owners if owner.account == sender.account and owner != sender}


def forget_name(preferences: Preferences, sender: Member) -> None:
    """The id stays, or erasing one's data would be a way round a refusal."""
    for key, wish in _everyones_refusals(preferences).items():
        if (owner := Member.parse(key)).account == sender.account and sender.id in wish.named:
            preferences.update(owner, Refusals, named=wish.named | {sender.id: fallback_name(sender.id)})


def _everyones_refusals(preferences: Preferences) -> dict[str, Refusals]:
    return preferences.everyone_with(Refusals)

"""The private links by which calendar apps read a member's reminders."""

import hashlib
import hmac
import re
import secrets

from services.preferences import Preference, Preferences
from storage.identity import Member

PATH = "/calendar.ics"
"""The key goes in the query, which the server's log lines leave out."""


class _Feed(Preference):
    section = "calendar_feed"
    digest: str = ""
    """Of the key, which is not kept."""


class Feeds:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.address: str | None = None
        """Where members reach the dashboard: None while it is not served, and empty if that is unknown."""

    def is_open(self, member: Member) -> bool:
        return bool(self._preferences.get(member, _Feed).digest)

    def open(self, member: Member) -> str:
        """A new key, which ends the member's earlier one."""
        key = secrets.token_hex(20)
        self._preferences.update(member, _Feed, digest=_digest(key))
        return key

    def close(self, member: Member) -> None:
        self._preferences.update(member, _Feed, digest="")

    def link(self, key: str) -> str:
        return f"{self.address}{PATH}?key={key}"

    def owner(self, key: str) -> Member | None:
        wanted, feeds = _digest(key), self._preferences.everyone_with(_Feed)
        owners = (owner for owner, feed in feeds.items() if hmac.compare_digest(feed.digest, wanted))
        return next(map(Member.parse, owners), None)


def without_keys(text: str) -> str:
    return re.sub(rf"(?<={re.escape(PATH)}\?key=)\w+", "******", text)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()

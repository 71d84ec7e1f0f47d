"""Names and member lists, as far as DingTalk gives them. Calls count against a monthly quota, so few are made."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from loguru import logger

from platforms.calls import CallError, NoAnswerError, TokenRefusedError
from platforms.dingtalk.api import Api
from platforms.dingtalk.errors import is_rate_limit
from platforms.dingtalk.incoming import is_outsider
from platforms.dingtalk.memory import Memory
from platforms.network import MALFORMED
from storage.identity import Roster, fallback_name

_WAIT_S = 1.0
_RETRY_S, _FRESH_S, _REFUSED_S = 60, 3600, 86_400
_NAMES_AT_ONCE = 50


@dataclass
class _Listing:
    ids: list[str] | None
    listed_at: float = 0
    asked_at: float = field(default_factory=time.monotonic)
    good_for_s: float = _RETRY_S
    answered: threading.Event = field(default_factory=threading.Event)


class Members:
    def __init__(self, api: Api, memory: Memory) -> None:
        self._api = api
        self._memory = memory
        self._listings: dict[str, _Listing] = {}
        self._no_names_until = 0.0
        self._lock = threading.Lock()

    def name_of(self, member_id: str) -> str:
        """A mention comes without a name. After one failed look-up, the next ones are spared for a while."""
        if name := self._memory.names.get(member_id):
            return name
        if not is_outsider(member_id) and time.monotonic() >= self._no_names_until:
            try:
                name = self._api.name_of(member_id, _WAIT_S)
                self._memory.note_name(member_id, name)
            except CallError as error:
                self._no_names_until = time.monotonic() + _RETRY_S
                logger.info("Cannot look up a member's name, which takes qyapi_get_member: {}", error)
        return name or fallback_name(member_id)

    def roster(self, group_id: str) -> Roster | None:
        """None unless DingTalk lists the group: those who were seen there are not all, and may have left."""
        with self._lock:
            listing = self._listings.get(group_id) or _Listing(None, good_for_s=0)
            if time.monotonic() - listing.asked_at >= listing.good_for_s:
                listing = self._listings[group_id] = _Listing(listing.ids, listing.listed_at)
                threading.Thread(target=self._load, args=(group_id, listing), daemon=True).start()
        listing.answered.wait(max(0, listing.asked_at + _WAIT_S - time.monotonic()))
        if listing.ids is None:
            return None
        names, seen = self._memory.names, self._memory.seen_in(group_id)
        unlisted = [member for member, at in seen.items() if at >= listing.listed_at or is_outsider(member)]
        shown = {member: names.get(member) or fallback_name(member) for member in [*listing.ids, *unlisted]}
        return Roster(self._memory.title(group_id), shown)

    def lately_in(self, group_id: str) -> list[str]:
        """Those who were seen in the group and are not known to have left, the latest first."""
        seen, roster = self._memory.seen_in(group_id), self.roster(group_id)
        latest = sorted(seen, key=seen.__getitem__, reverse=True)
        return [member for member in latest if roster is None or member in roster.names]

    def _load(self, group_id: str, listing: _Listing) -> None:
        began = time.time()
        with suppress(*MALFORMED):
            try:
                listing.ids = self._api.members_of(group_id)
            except CallError as error:
                passing = isinstance(error, NoAnswerError | TokenRefusedError) or is_rate_limit(error)
                if error.code and not passing:
                    listing.ids, listing.good_for_s = None, _REFUSED_S
                logger.info("DingTalk does not list the members of {}: {}", group_id, error)
            else:
                listing.listed_at, listing.good_for_s = began, _FRESH_S
                known = self._memory.names
                for member in [member for member in listing.ids if member not in known][:_NAMES_AT_ONCE]:
                    self.name_of(member)
        listing.answered.set()

"""Who is in which group. Lists are fetched in the background, and a peer that gives none is never waited for."""

import threading
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from platforms.onebot.line import Line
from platforms.onebot.segments import wire_id
from storage.identity import Roster, fallback_name

REFRESH_S = 600
RETRY_S = 60
WAIT_S = 1.0
_MAX_PREFETCHED = 30


@dataclass(slots=True)
class _Group:
    title: str = ""
    names: dict[str, str] = field(default_factory=dict)
    """From events as well as lists, so it proves nothing about who is a member."""
    members: frozenset[str] | None = None
    ask_again: float = 0
    wait_until: float = 0
    answered: threading.Event = field(default_factory=threading.Event)


def shown_name(member: Any) -> str:
    return str(member.get("card") or member.get("nickname") or "") if isinstance(member, dict) else ""


class Directory:
    def __init__(self) -> None:
        self.self_id = ""
        self._groups: dict[str, _Group] = {}
        self.gives_lists = False

    def survey(self, line: Line) -> None:
        """Learn titles and names before the first message needs them: an `at` segment may hold only a number."""
        self.gives_lists = False
        for group in list(self._groups.values()):
            group.ask_again = 0
        line.call("get_group_list", {}, partial(self._take_groups, line))

    def heard(self, line: Line, group_id: str, member_id: str, name: str) -> None:
        group = self._fresh(line, group_id)
        if name:
            group.names[member_id] = name
        if group.members is not None and member_id not in group.members:
            group.members |= {member_id}

    def changed(self, line: Line, group_id: str, member_id: str, left: bool) -> None:
        if member_id == self.self_id:
            self._groups.pop(group_id, None)
            if not left:
                self.survey(line)
            return
        group = self._group(group_id)
        if group.members is not None:
            group.members = group.members - {member_id} if left else group.members | {member_id}
        if not left:
            group.ask_again = 0
            self._fresh(line, group_id)

    def name(self, group_id: str, member_id: str) -> str:
        group = self._groups.get(group_id)
        return group.names.get(member_id, "") if group else ""

    def roster(self, line: Line | None, group_id: str) -> Roster | None:
        group = self._fresh(line, group_id) if line else self._group(group_id)
        if group.members is None and self.gives_lists and line and not line.is_reader:
            group.answered.wait(max(0, group.wait_until - time.monotonic()))
        if (members := group.members) is None:
            return None
        names = {key: group.names.get(key) or fallback_name(key) for key in sorted(members - {self.self_id})}
        return Roster(group.title, names)

    def _group(self, group_id: str) -> _Group:
        return self._groups.get(group_id) or self._groups.setdefault(group_id, _Group())

    def _fresh(self, line: Line, group_id: str) -> _Group:
        group, now = self._group(group_id), time.monotonic()
        if now >= group.ask_again:
            group.wait_until, group.ask_again = now + WAIT_S, now + RETRY_S
            group.answered.clear()
            params = {"group_id": wire_id(group_id)}
            if not line.call("get_group_member_list", params, partial(self._take_members, group)):
                group.answered.set()
        return group

    def _take_groups(self, line: Line, answer: dict[str, Any] | None) -> None:
        for index, (group_id, entry) in enumerate(self._listed(answer, "group_id").items()):
            self._group(group_id).title = str(entry.get("group_name") or "")
            if index < _MAX_PREFETCHED:
                self._fresh(line, group_id)

    def _take_members(self, group: _Group, answer: dict[str, Any] | None) -> None:
        if members := self._listed(answer, "user_id"):
            group.names = {key: shown_name(member) for key, member in members.items()}
            group.members = frozenset(members)
            group.ask_again = time.monotonic() + REFRESH_S
        group.answered.set()

    def _listed(self, answer: dict[str, Any] | None, key: str) -> dict[str, dict[str, Any]]:
        if not answer or not isinstance(entries := answer.get("data"), list):
            return {}
        self.gives_lists = True
        return {str(entry[key]): entry for entry in entries if isinstance(entry, dict) and key in entry}

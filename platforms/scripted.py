"""The platform of a replay. It learns who is in a group from who speaks or is mentioned there."""

from collections import defaultdict
from dataclasses import replace

from platforms.base import Capabilities, Listener
from platforms.local import LocalPlatform
from platforms.mentions import defuse
from platforms.messages import Message, Outcome, Outgoing, SendResult
from storage.files import MAX_FILE
from storage.identity import Roster


class ScriptedPlatform(LocalPlatform):
    capabilities = Capabilities(files=True, max_upload=MAX_FILE)

    def __init__(self) -> None:
        self._groups: dict[str, list[str]] = defaultdict(list)
        self._names: dict[str, str] = {}
        self._sent: list[Outgoing] = []

    def start(self, listener: Listener) -> None:
        pass

    def notice(self, message: Message) -> Message:
        """Learn from a message, and fill in its sender's name if an earlier one gave it."""
        seen = {message.sender_id: message.sender_name} | {m.id: m.name for m in message.mentions if m.id}
        self._names |= {key: name for key, name in seen.items() if name}
        if message.chat.is_group:
            members = self._groups[message.chat.id]
            members += [key for key in seen if key not in members]
        return message.model_copy(
            update={"sender_name": self._names.get(message.sender_id, message.sender_id)}
        )

    def roster(self, group_id: str) -> Roster | None:
        return Roster(group_id, {key: self._names.get(key, key) for key in self._groups[group_id]})

    def send(self, message: Outgoing) -> SendResult:
        self._sent.append(replace(message, text=defuse(message.text)))
        return SendResult(Outcome.SENT)

    def take_sent(self) -> list[Outgoing]:
        sent, self._sent = self._sent, []
        return sent

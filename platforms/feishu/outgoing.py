"""A message as the body of Feishu's send call."""

import hashlib
import json
import re
from collections.abc import Mapping

from platforms.mentions import defuse, mentioned_ids, visible_name
from platforms.messages import Outgoing
from storage.identity import EVERYONE

_MAX_UUID = 50
_INSIDE_MARKUP = re.compile(r"(?<=<)(?=\s*[A-Za-z/])|(?<=\])(?=\()|(?<=@)(?=_)")


def _plain(text: str) -> str:
    """Feishu renders tags and [links](…) even in plain text, and has no escape; a zero-width space breaks them."""
    return _INSIDE_MARKUP.sub("\u200b", text)


def _mention(member_id: str, names: Mapping[str, str]) -> str:
    name = re.sub("[<>]", "", visible_name(member_id, names))
    target = "all" if member_id == EVERYONE else member_id
    if member_id != EVERYONE and not re.fullmatch(r"ou_[\w-]+", member_id):
        return f"@{_plain(name)} "
    return f'<at user_id="{target}">{_plain(name)}</at> '


def send_body(message: Outgoing, names: Mapping[str, str]) -> dict[str, str]:
    mentioned = mentioned_ids(message.at_list) if message.chat.is_group else []
    text = "".join(_mention(member_id, names) for member_id in mentioned) + _plain(defuse(message.text))
    key = message.key
    return {
        "receive_id": message.chat.id,
        "msg_type": "text",
        "content": json.dumps({"text": text}, ensure_ascii=False),
        "uuid": key if len(key) <= _MAX_UUID else hashlib.sha256(key.encode()).hexdigest()[:_MAX_UUID],
    }

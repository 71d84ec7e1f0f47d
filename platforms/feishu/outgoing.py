"""A message as the body of Feishu's send call. A file is uploaded first, and sent by its key."""

import hashlib
import json
import re
from collections.abc import Mapping

from platforms.calls import CallError, NoAnswerError
from platforms.feishu.api import Api
from platforms.mentions import defuse, mentioned_ids, visible_name
from platforms.messages import Outgoing
from storage.files import File
from storage.identity import EVERYONE

MAX_UPLOAD = 30 * 2**20
_MAX_PICTURE = 10 * 2**20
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


def text_body(message: Outgoing, names: Mapping[str, str]) -> dict[str, str]:
    mentioned = mentioned_ids(message.at_list) if message.chat.is_group else []
    text = "".join(_mention(member_id, names) for member_id in mentioned) + _plain(defuse(message.text))
    return _body(message, "text", {"text": text})


def file_body(message: Outgoing, file: File, api: Api) -> dict[str, str]:
    """A picture that is too large to be shown goes as a file."""
    if file.is_picture and len(file.content) <= _MAX_PICTURE:
        kind, fields = "image", {"image_type": "message"}
    else:
        kind, fields = "file", {"file_type": "stream", "file_name": file.name}
    try:
        key = api.upload(f"im/v1/{kind}s", fields, kind, file.content)["data"][f"{kind}_key"]
    except (NoAnswerError, KeyError, TypeError):
        # Whatever became of the upload, nothing has reached the chat.
        raise CallError("Feishu did not confirm the upload") from None
    return _body(message, kind, {f"{kind}_key": key})


def _body(message: Outgoing, kind: str, content: Mapping[str, str]) -> dict[str, str]:
    key = message.key
    return {
        "receive_id": message.chat.id,
        "msg_type": kind,
        "content": json.dumps(content, ensure_ascii=False),
        "uuid": key if len(key) <= _MAX_UUID else hashlib.sha256(key.encode()).hexdigest()[:_MAX_UUID],
    }

"""What pages call chats and members. `chat_name` and `member_name` are also template filters."""

from flask import g

from dashboard.site import site
from storage.identity import EVERYONE, Chat, Member, fallback_name


def chat_name(chat: Chat) -> str:
    """A group's title, or 张三（私聊）."""
    known: dict[Chat, str] = g.setdefault("chat_names", {})
    if chat not in known:
        if chat.is_group:
            known[chat] = site().services.directory.title(chat) or f"未命名的群（{_end_of_id(chat.id)}）"
        else:
            known[chat] = f"{member_name(chat.id, chat)}（私聊）"
    return known[chat]


def member_name(member: Member | str, chat: Chat | None = None, stored: str = "") -> str:
    """A bare id needs its chat. `stored` is the name that a row has kept, for when none is known."""
    member_id = member.id if isinstance(member, Member) else member
    if chat is None:
        assert isinstance(member, Member)
        chat = member.private_chat
    if member_id == EVERYONE:
        return "所有人"
    known: dict[tuple[Chat, str], str] = g.setdefault("member_names", {})
    if (chat, member_id) not in known:
        known[chat, member_id] = site().services.directory.called(chat, member_id)
    return known[chat, member_id] or stored or fallback_name(member_id)


def _end_of_id(chat_id: str) -> str:
    return chat_id.partition("@")[0][-6:]

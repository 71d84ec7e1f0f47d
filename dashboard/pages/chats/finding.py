"""Every chat that the bot knows of, enabled or not."""

from dashboard.choosing import chat_by_key, chats_in, met_chats
from dashboard.forms import field_text
from dashboard.names import chat_name
from dashboard.site import site
from storage.identity import Chat
from storage.tables.reminders import ReminderRow


def every_chat() -> list[Chat]:
    """Those that asked for something last come first."""
    services = site().services
    chats = [
        *met_chats(),
        *services.knocks.chats(),
        *services.access.named_chats(),
        *chats_in(ReminderRow.chat),
    ]
    return [chat for chat in dict.fromkeys(chats) if chat.account in site().accounts]


def asked_chat() -> Chat:
    return chat_by_key(field_text("chat"), every_chat(), "没有这个聊天。")


def known_name(chat: Chat) -> str:
    """As `chat_name`, which does not know a chat that has never been let in."""
    services = site().services
    if services.directory.title(chat) or not (name := services.knocks.of(chat).name):
        return chat_name(chat)
    return name if chat.is_group else f"{name}（私聊）"

"""Every chat that the bot knows of, enabled or not."""

from sqlalchemy import select

from dashboard.forms import field_text
from dashboard.names import chat_name
from dashboard.site import Problem, site
from storage.identity import Chat
from storage.tables.reminders import ReminderRow


def known_chats() -> list[Chat]:
    """Those that asked for something last come first. A reminder outlives the request that set it."""
    services = site().services
    chats = [
        *services.inbox.chats(),
        *services.directory.groups(),
        *services.knocks.chats(),
        *services.access.named_chats(),
        *(chat for (chat,) in services.database.rows(select(ReminderRow.chat).distinct())),
    ]
    return [chat for chat in dict.fromkeys(chats) if chat.account in site().accounts]


def asked_chat() -> Chat:
    key = field_text("chat")
    if chat := next((chat for chat in known_chats() if str(chat) == key), None):
        return chat
    raise Problem("没有这个聊天。", 404)


def known_name(chat: Chat) -> str:
    """As `chat_name`, which does not know a chat that has never been let in."""
    services = site().services
    if services.directory.title(chat) or not (name := services.knocks.of(chat).name):
        return chat_name(chat)
    return name if chat.is_group else f"{name}（私聊）"

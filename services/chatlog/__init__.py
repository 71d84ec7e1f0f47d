"""A group's history, kept only where its admin has asked for that, and summaries of it."""

from services.chatlog.store import MAX_DAYS, ChatLog, Line

__all__ = ["MAX_DAYS", "ChatLog", "Line"]

"""The chats to choose from, and the chat and the month that a page's address asks for."""

import re
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from flask import request
from sqlalchemy import SQLColumnExpression, select

from dashboard.site import Problem, site
from storage.identity import Chat

_MONTH = re.compile(r"((?:19|20)[0-9]{2}) ?[-/.年] ?(0?[1-9]|1[0-2]) ?月?")


def met_chats() -> list[Chat]:
    """Those that have asked for something, the latest first, and then the other groups."""
    services = site().services
    return list(dict.fromkeys([*services.inbox.chats(), *services.directory.groups()]))


def chats_in(column: SQLColumnExpression[Chat]) -> list[Chat]:
    """A reminder or a record outlives the request that made it, so `met_chats` may lack its chat."""
    return [chat for (chat,) in site().services.database.rows(select(column).distinct().order_by(column))]


def chat_by_key(key: str, chats: Iterable[Chat], if_missing: str) -> Chat:
    for chat in chats:
        if str(chat) == key:
            return chat
    raise Problem(if_missing, 404)


def chosen_chat(chats: Collection[Chat]) -> Chat | None:
    """The first, unless another is named. None when there are none."""
    key = request.args.get("chat")
    return chat_by_key(key, chats, "这个聊天还没有记录。") if key else next(iter(chats), None)


def chosen_month(default: date) -> date:
    """As its first day."""
    if not (text := request.args.get("month", "").strip()):
        return default.replace(day=1)
    if not (match := _MONTH.fullmatch(text)):
        raise Problem("月份请写成 2026-03 这样，年份在 1900 到 2099 之间。")
    return date(int(match[1]), int(match[2]), 1)


def month_after(month: date, count: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return date(year, index + 1, 1)


def last_day(month: date) -> date:
    return month_after(month, 1) - timedelta(days=1)


def today() -> date:
    services = site().services
    return services.clock().astimezone(services.settings.timezone).date()

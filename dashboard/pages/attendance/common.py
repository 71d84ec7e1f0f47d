"""The chat, members and dates that an attendance page or form is about."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import Any

from flask import render_template, request

from chinese import fold
from dashboard.choosing import chosen_chat
from dashboard.forms import field_text
from dashboard.site import Problem, site
from services.attendance.approvals import Request
from services.records import Record
from services.switches import Default
from storage.identity import Chat


def chats() -> list[Chat]:
    """Groups first. One that has only switched clock-in on is there too, so that it can be set up."""
    services = site().services
    ready = filter(_is_on, services.directory.groups())
    found = dict.fromkeys([*services.attendance.members.chats(), *ready])
    return sorted(found, key=lambda chat: not chat.is_group)


def the_chat() -> Chat:
    """A form must name it: the first of the list may be another by the time it is sent."""
    if request.method == "POST" and not request.args.get("chat"):
        raise Problem("请先选一个群，什么都没有改。")
    if (chat := chosen_chat(chats())) is None:
        raise Problem("还没有人打过卡，也没有群开启打卡。", 404)
    return chat


def members_of(chat: Chat) -> dict[str, str]:
    """Names by id, with those who have left the group but have a record."""
    services = site().services
    enrolled = {key: one.name for key, one in services.attendance.members.of(chat).items()}
    return enrolled | {key: name for key, name in services.directory.known_members(chat).items() if name}


def mentioned(chat: Chat, member_ids: Iterable[str]) -> dict[str, str]:
    """For `act`: a name for each that means this very member, though another may share it."""
    known, names = members_of(chat), dict[str, str]()
    for key in dict.fromkeys(member_ids):
        if key not in known:
            raise Problem("这个群里没有这位成员，什么都没有改。", 404)
        name = known[key].strip().lstrip("@ ")[:40].strip() or "成员"
        is_taken = fold(name) in map(fold, names.values())
        names[key] = f"{name}（{len(names) + 1}）" if is_taken else name
    return names


def searched(names: Mapping[str, str]) -> list[tuple[str, str]]:
    words = fold(field_text("q"))
    return [(key, name) for key, name in names.items() if words in fold(name)]


def date_in(name: str, default: date | None = None) -> date:
    try:
        day = date.fromisoformat(field_text(name) or str(default))
    except ValueError:
        raise Problem("日期请写成 2026-03-02 这样。") from None
    if not 1900 <= day.year <= 2099:
        raise Problem("年份要在 1900 到 2099 之间。")
    return day


def time_in(name: str) -> time | None:
    text = fold(field_text(name))
    try:
        return datetime.strptime(text, "%H:%M").time() if text else None
    except ValueError:
        raise Problem("时间请写成 09:30 这样。") from None


def filled(*names: str) -> dict[str, str]:
    """The fields that are not blank. The function checks their values."""
    return {name: text for name in names if (text := field_text(name))}


def waiting_in(chat: Chat) -> list[Record[Request]]:
    return [one for one in site().services.attendance.requests(chat) if one.item.state == "waiting"]


def render(tab: str, chat: Chat, **values: Any) -> str:
    shared = {"chats": chats(), "chat": chat, "is_on": _is_on(chat), "waiting": waiting_in(chat)}
    today = site().services.attendance.today(chat)
    return render_template(f"attendance/{tab}.html", tab=tab, today=today, **shared, **values)


def _is_on(chat: Chat) -> bool:
    return site().services.switches.is_on(chat, "clock", Default.PRIVATE)

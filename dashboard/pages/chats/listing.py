"""群和成员: every chat, letting one in or shutting it out, and who runs it."""

from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from chinese import fold
from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.names import member_name
from dashboard.pages.chats.finding import asked_chat, every_chat, known_name
from dashboard.paging import Page, page_of
from dashboard.site import Problem, site
from function_calls.spec import call
from services.access import Role
from storage.identity import Chat

blueprint = Blueprint("chats", __name__, url_prefix="/chats")


@dataclass(frozen=True)
class Door:
    chat: Chat
    name: str
    is_open: bool
    was_shut: bool
    knocked_at: datetime | None
    is_admins: bool
    """The private chat of one of the bot's admins, which is always open."""
    is_unlisted: bool
    """A private chat that only the settings can open."""


def door(chat: Chat) -> Door:
    services = site().services
    access, is_private = services.access, not chat.is_group
    is_admins = is_private and access.role(chat.member(chat.id), chat) is Role.ADMIN
    return Door(
        chat=chat,
        name=known_name(chat),
        is_open=access.allows(chat),
        was_shut=access.switched(chat) is False,
        knocked_at=services.knocks.of(chat).at,
        is_admins=is_admins,
        is_unlisted=is_private and not is_admins and not access.is_listed(chat),
    )


@blueprint.get("")
def show() -> str:
    access, wanted, view = site().services.access, fold(field_text("q")), field_text("view")
    chats = [chat for chat in every_chat() if chat.is_group == (view != "private")]
    if wanted:
        chats = [chat for chat in chats if wanted in fold(known_name(chat)) or wanted == fold(chat.id)]
    # A group that has just written is what the operator came for, but it must not bury those in use.
    knocks = {chat: place for place, chat in enumerate(site().services.knocks.chats())}
    shut = sorted(
        (chat for chat in chats if not access.allows(chat)), key=lambda c: knocks.get(c, len(knocks))
    )
    new = [chat for chat in shut if chat.is_group and access.switched(chat) is None][:5]
    page = page_of([*new, *filter(access.allows, chats), *(chat for chat in shut if chat not in new)])
    return render_template(
        "chats/listing.html",
        page=Page([door(chat) for chat in page.rows], page.number, page.has_next),
        is_private=view == "private",
        accounts=[(key, access.admins(key), access.binding_code(key)) for key in site().accounts],
    )


@blueprint.post("/switch")
def switch() -> ResponseReturnValue:
    chat, on = asked_chat(), field_text("on") == "1"
    if chat.is_group:
        act(chat, call("group_enable" if on else "group_disable"))
    else:
        _switch_private(door(chat), on=on)
    return back()


@blueprint.post("/admins")
def admins() -> ResponseReturnValue:
    chat, member_id, services = asked_chat(), field_text("member"), site().services
    appointed = services.access.group_admins(chat)
    if member_id not in appointed and member_id not in services.directory.known_members(chat):
        raise Problem("这个人不在群里，什么都没有改。", 404)
    name = member_name(member_id, chat, appointed.get(member_id, ""))
    function = "group_admin_add" if field_text("on") == "1" else "group_admin_remove"
    act(chat, call(function, who=[f"@{name}"]), tell=[member_id], mentions={member_id: name})
    return back()


def _switch_private(private: Door, *, on: bool) -> None:
    if private.is_admins:
        raise Problem("管理员的私聊总是启用的，出了问题我要在那里通知。")
    if private.is_unlisted:
        raise Problem("配置文件没有允许这个人私聊，什么都没有改。")
    services, chat = site().services, private.chat
    with services.database.transaction():
        services.access.switch_private(chat, on=on)
        count = services.reminders.resume_chat(chat) if on else services.reminders.suspend_chat(chat)
    note = f"{count} 条提醒已{'恢复' if on else '暂停'}。" if count else ""
    flash(f"{private.name}已{'启用' if on else '停用'}。{note}")

"""试一试: what the bot would do if one member said one sentence in one chat."""

import re
import secrets
import sqlite3
from collections.abc import Mapping

from flask import Blueprint, render_template, request

from dashboard.acting import naming
from dashboard.choosing import chosen_chat, met_chats
from dashboard.forms import field_text
from dashboard.names import chat_name
from dashboard.pages.traffic import wording
from dashboard.rehearsal import Rehearsal
from dashboard.site import Problem, site
from platforms.messages import Mention, Message
from services.access import Role
from storage.identity import OPERATOR, Chat

blueprint = Blueprint("trial", __name__, url_prefix="/trial")

_MAX_SENTENCE = 500
_ROLES = {Role.MEMBER: "普通成员", Role.CHAT_ADMIN: "这个聊天的管理员", Role.ADMIN: "机器人的管理员"}


@blueprint.get("")
def show() -> str:
    services = site().services
    chats = [chat for chat in met_chats() if chat.id != OPERATOR]
    if (chat := chosen_chat(chats)) is None:
        return render_template("traffic/trial.html", chat=None)
    known = services.directory.known_members(chat)
    members, text = naming(chat, known), field_text("text")
    member_id = field_text("member") or next(iter(members), "")
    if (text or member_id) and member_id not in members:
        raise Problem("这个聊天里没有这位成员，请重新选。", 404)
    if len(text) > _MAX_SENTENCE:
        raise Problem(f"一次最多试 {_MAX_SENTENCE} 个字。")
    member = chat.member(member_id)
    return render_template(
        "traffic/trial.html",
        chats={str(one): chat_name(one) for one in chats},
        chat=chat,
        members=members,
        member=member,
        text=text,
        role=_ROLES[services.access.role(member, chat)],
        now=services.clock().astimezone(services.directory.zone(member)),
        is_enabled=services.access.allows(chat),
        awaits_binding=services.access.awaits_binding(chat.account),
        rehearsal=_rehearse(chat, member_id, known[member_id], text, members) if text else None,
        functions=site().registry.functions,
        words=wording,
    )


def _rehearse(chat: Chat, member_id: str, name: str, text: str, members: Mapping[str, str]) -> Rehearsal:
    rehearse = site().rehearse
    if rehearse is None:
        raise Problem("这个后台没有连着机器人，不能试。", 503)
    message = Message(
        id=f"trial {secrets.token_hex(8)}",
        chat=chat,
        sender_id=member_id,
        sender_name=name,
        at=site().services.clock(),
        text=text,
        to_bot=not (chat.is_group and request.args.get("aside")),
        mentions=_mentions(text, members) if chat.is_group else (),
    )
    try:
        return rehearse(message)
    except (OSError, sqlite3.Error):
        raise Problem("试一试要临时复制一份数据，这次没复制成，请看看磁盘是不是满了。", 503) from None


def _mentions(text: str, members: Mapping[str, str]) -> tuple[Mention, ...]:
    """The longest name wins, so that @张三丰 is not 张三."""
    ids = {name: key for key, name in members.items()}
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    return tuple(Mention(id=ids[name], name=name) for name in dict.fromkeys(re.findall(f"@({names})", text)))

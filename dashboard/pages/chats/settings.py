"""One chat: its features, its manners and its members."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from chinese import fold
from dashboard.acting import act
from dashboard.forms import back, field_lines, field_text
from dashboard.names import member_name
from dashboard.pages.chats.finding import asked_chat
from dashboard.pages.chats.listing import door
from dashboard.paging import page_of
from dashboard.site import Problem, site
from function_calls.spec import FunctionCall, call
from services.access import Role
from services.assistant import Voice
from services.chatlog import MAX_DAYS
from services.switches import Default
from storage.identity import EVERYONE, Chat

blueprint = Blueprint("chats_settings", __name__, url_prefix="/chats/settings")


class Switch(NamedTuple):
    name: str
    title: str
    is_on: bool
    is_configured: bool


class Person(NamedTuple):
    id: str
    name: str
    role: Role
    is_appointed: bool
    has_left: bool


def _needed(name: str) -> str:
    if not (text := field_text(name)):
        raise Problem("还有没填的，什么都没有改。")
    return text


_SETTINGS: dict[str, Callable[[], FunctionCall]] = {
    "kind": lambda: call("group_kind", kind=field_text("kind")),
    "feature": lambda: call("feature_switch", features=[field_text("title")], on=field_text("on") == "1"),
    "quiet": lambda: call("quiet_hours_set", start=_needed("start"), end=_needed("end")),
    "quiet-off": lambda: call("quiet_hours_set", off=True),
    "welcome": lambda: call("welcome_set", text=field_lines("text"), off=not field_text("text")),
    "city": lambda: call(
        "weather_city_set", city=field_text("city"), clear=not field_text("city"), for_chat=True
    ),
    "persona": lambda: call("chat_persona", persona=field_lines("persona")),
    "model": lambda: call("chat_model", name=_needed("model")),
    "history": lambda: call("chatlog_set", days=_needed("days")),
    "history-off": lambda: call("chatlog_set", on=False),
    "history-clear": lambda: call("chatlog_clear"),
}


@blueprint.get("")
def show() -> str:
    chat, services = asked_chat(), site().services
    wanted = fold(field_text("q"))
    people = _people(chat) if chat.is_group else []
    return render_template(
        "chats/settings.html",
        door=door(chat),
        switches=_switches(chat),
        quiet=services.timetable.quiet_hours(chat),
        welcome=services.welcome.text(chat),
        city=services.weather.home(chat if chat.is_group else chat.member(chat.id)),
        persona=services.preferences.get(chat, Voice).persona or "",
        models=list(services.assistant.models),
        model=services.assistant.model(chat),
        history_days=services.chatlog.days(chat),
        max_history_days=MAX_DAYS,
        headcount=sum(not person.has_left for person in people),
        page=page_of([person for person in people if wanted in fold(person.name)]),
    )


@blueprint.post("/<setting>")
def change(setting: str) -> ResponseReturnValue:
    if setting not in _SETTINGS:
        abort(404)
    chat = asked_chat()
    if not site().services.access.allows(chat):
        raise Problem("这个聊天还没有启用，请先启用。")
    # A group must hear that its talk is kept, as it does when an admin says so there.
    act(chat, _SETTINGS[setting](), tell=[EVERYONE] if setting == "history" else [])
    return back()


def _switches(chat: Chat) -> list[Switch]:
    services, switches = site().services, []
    for feature in site().registry.features:
        functions = feature.functions
        is_usable = chat.is_group or any(function.scope != "group" for function in functions.items)
        if functions.default is not Default.ALWAYS and is_usable:
            is_on = services.switches.is_on(chat, functions.name, functions.default)
            is_configured = feature.is_configured is None or feature.is_configured(services)
            switches.append(Switch(functions.name, functions.title, is_on, is_configured))
    return switches


def _people(chat: Chat) -> list[Person]:
    """In an order that an appointment does not change. An admin who has left is listed, to be removed."""
    services = site().services
    appointed, roster = services.access.group_admins(chat), services.directory.roster(chat)
    left = appointed.keys() - roster.names.keys() if roster and roster.names else set()
    known = services.directory.known_members(chat)
    absent = {key: member_name(key, chat, name) for key, name in appointed.items() if key not in known}
    return [
        Person(key, name, services.access.role(chat.member(key), chat), key in appointed, key in left)
        for key, name in (absent | known).items()
    ]

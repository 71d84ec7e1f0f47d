"""The menu. Each name is that of a blueprint, and leads to its `show`."""

from typing import NamedTuple

from flask import current_app, request, url_for

_PAGES = {
    "overview": "概览",
    "reminders": "提醒",
    "chats": "群和成员",
    "attendance": "考勤",
    "reports": "日报",
    "ledger": "账本",
    "deliveries": "投递",
    "requests": "请求",
    "trial": "试一试",
}
_TABS = {"reminders": {"reminders": "提醒", "tasks": "任务", "lists": "清单", "agenda": "日历"}}


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


def menu() -> list[Link]:
    return _links(_PAGES, _section())


def menu_tabs() -> list[Link]:
    return _links(_TABS.get(_section(), {}), _page())


def page_home() -> str:
    """The first page of the part that this request belongs to, unless this is that page."""
    endpoint = f"{_page()}.show"
    is_elsewhere = endpoint in current_app.view_functions and request.endpoint != endpoint
    return url_for(endpoint if is_elsewhere else "overview.show")


def _page() -> str:
    """The blueprints `chats_settings` and `ledger.imports` belong to `chats` and `ledger`."""
    return (request.blueprint or "").replace(".", "_").partition("_")[0]


def _section() -> str:
    return next((section for section, tabs in _TABS.items() if _page() in tabs), _page())


def _links(pages: dict[str, str], current: str) -> list[Link]:
    return [Link(label, url_for(f"{name}.show"), name == current) for name, label in pages.items()]

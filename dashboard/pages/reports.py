"""日报: a group's reports by day and by person. What a member records in private is no group's report."""

from datetime import date
from itertools import groupby
from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from chinese.calendars import DAY, Span
from dashboard.acting import act
from dashboard.choosing import chats_in, chosen_chat, chosen_month, last_day, today
from dashboard.forms import back, field_text
from dashboard.names import chat_name, member_name
from dashboard.paging import page_of
from dashboard.site import Problem, site
from function_calls.spec import call
from services.reports import KINDS
from storage.identity import Chat
from storage.tables.queues import OutboxRow
from storage.tables.reports import FragmentRow

blueprint = Blueprint("reports", __name__, url_prefix="/reports")

_MAX_NAMED = 10


@blueprint.get("")
def show() -> str:
    groups = _groups()
    if (chat := chosen_chat(groups)) is None:
        return render_template("reports/layout.html", chat=None)
    by_person = field_text("view") == "person"
    return render_template(
        "reports/person.html" if by_person else "reports/day.html",
        chat=chat,
        groups={str(group): chat_name(group) for group in groups},
        is_on=_is_on(chat),
        kinds=KINDS,
        **(_by_person(chat) if by_person else _by_day(chat)),
    )


@blueprint.post("/nudge")
def nudge() -> ResponseReturnValue:
    chat, services = _group(), site().services
    if not services.access.allows(chat):
        raise Problem("这个群已经停用，没有催。")
    done = act(chat, call("report_missing", nudge=True, date=str(_day())), show=False)
    query = select(OutboxRow.at_list).filter_by(request_id=done.request_id).order_by(OutboxRow.id)
    letters = services.database.rows(query)
    if nudged := [key for (at_list,) in letters for key in at_list.split(",") if key]:
        names = "、".join(member_name(key, chat)[:20] for key in nudged[:_MAX_NAMED])
        more = f"等 {len(nudged)} 人" if len(nudged) > _MAX_NAMED else ""
        flash(f"催写的消息已排队，会在群里@{names}{more}。要是没发出去，「投递」里能看到。")
    else:
        flash(f"没有催。{done.text}", "problem")
    return back()


@blueprint.post("/export")
def export() -> ResponseReturnValue:
    chat, month, member_id = _group(), chosen_month(today()), field_text("member")
    when = str(_day()) if field_text("day") else f"{month.year}年{month.month}月"
    if not member_id:
        act(chat, call("report_export", date=when))
    else:
        name = member_name(member_id, chat, _authors(chat).get(member_id, ""))[:40]
        act(chat, call("report_export", date=when, who=f"@{name}"), mentions={member_id: name})
    return back()


def _by_day(chat: Chat) -> dict[str, Any]:
    services, day = site().services, _day()
    days = Span(day, day)
    fragments = sorted(services.fragments.of_chat(chat, *days), key=lambda fragment: fragment.member_id)
    written = {key: list(own) for key, own in groupby(fragments, lambda fragment: fragment.member_id)}
    authors = services.fragments.authors(chat, *days)
    is_due = day <= today() and services.owing.workdays(chat, days) > 0
    return {
        "day": day,
        "before": day - DAY,
        "after": day + DAY,
        "is_future": day > today(),
        "is_due": is_due,
        "missing": services.owing.missing(chat, days) if is_due else {},
        "count": len(authors),
        "page": page_of([(key, name, written.get(key, [])) for key, name in authors.items()]),
    }


def _by_person(chat: Chat) -> dict[str, Any]:
    services, month = site().services, chosen_month(today())
    people = _authors(chat)
    people |= services.directory.known_members(chat)
    # A member of the group that was chosen before gives way to this one's first.
    member_id = field_text("member") if field_text("member") in people else next(iter(people), "")
    fragments = services.fragments.of_member(chat, member_id, month, last_day(month))
    days = [(day, list(own)) for day, own in groupby(fragments, lambda fragment: fragment.note.day)]
    return {"month": month, "people": people, "member_id": member_id, "days": days[::-1]}


def _authors(chat: Chat) -> dict[str, str]:
    """Those of the chosen month, who may since have left."""
    month = chosen_month(today())
    return site().services.fragments.authors(chat, month, last_day(month))


def _groups() -> list[Chat]:
    """Those that have reports, and then those that could."""
    services = site().services
    able = [chat for chat in services.directory.groups() if _is_on(chat)]
    return [chat for chat in dict.fromkeys(chats_in(FragmentRow.chat) + able) if chat.is_group]


def _group() -> Chat:
    if not field_text("chat") or (chat := chosen_chat(_groups())) is None:
        raise Problem("请先选一个群。", 404)
    return chat


def _is_on(chat: Chat) -> bool:
    services, feature = site().services, site().registry.functions["report_team"].feature
    return services.access.allows(chat) and services.switches.is_on(chat, feature.name, feature.default)


def _day() -> date:
    if not (text := field_text("day")):
        return today()
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not 1900 <= day.year <= 2099:
        raise Problem("日期请写成 2026-03-02 这样，年份在 1900 到 2099 之间。")
    return day

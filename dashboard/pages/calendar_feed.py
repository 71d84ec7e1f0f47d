"""A member's reminders as an iCalendar feed. Its key stands in for the dashboard's token."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import islice

from flask import Blueprint, Response, request
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from dashboard.site import site
from services.feeds import PATH
from services.hub import Services
from services.reminders import Reminder
from services.switches import Default
from storage.identity import Member

blueprint = Blueprint("calendar", __name__)

REACH = timedelta(days=400)
"""For repeats. It is over a year, so that a lunar one always shows."""
MAX_REPEATED = 2000
"""Events of all the repeats together, in equal shares."""
MAX_OF_ONE = 400
_FOR_EVER = timedelta(days=366 * 101)
_LENGTH = timedelta(minutes=15)
_REFRESH = timedelta(hours=1)


@blueprint.get(PATH)
def feed() -> Response:
    services = site().services
    member = services.feeds.owner(request.args.get("key", ""))
    if member is None or not _is_served(services, member):
        return Response("这个订阅链接无效，或者已经停用。\n", 404, mimetype="text/plain")
    return Response(_calendar(services, member), mimetype="text/calendar")


@blueprint.errorhandler(HTTPException)
@blueprint.errorhandler(OperationalError)
def problem(error: Exception) -> Response:
    """The reader is no operator, and gets none of their pages."""
    return Response("暂时取不到日历，请稍后再试。\n", 503, mimetype="text/plain")


def _is_served(services: Services, member: Member) -> bool:
    chat = member.private_chat
    return services.access.allows(chat) and services.switches.is_on(chat, "agenda", Default.ON)


def _calendar(services: Services, member: Member) -> bytes:
    from icalendar import Calendar, Event, vDuration

    calendar, name = Calendar(), f"{services.settings.name}的提醒"
    for key, value in {
        "prodid": "-//Dingning//ZH",
        "version": "2.0",
        "name": name,
        "x-wr-calname": name,
    }.items():
        calendar.add(key, value)
    calendar.add("refresh-interval", vDuration(_REFRESH), {"value": "DURATION"})
    for reminder, at in _events(services, member):
        event = Event()
        identity = sha256(f"{member} {reminder.id} {at.timestamp()}".encode()).hexdigest()[:32]
        event.add("uid", f"{identity}@dingning")
        event.add("dtstamp", reminder.changed_at)
        event.add("dtstart", at)
        event.add("duration", _LENGTH)
        event.add("summary", re.sub(r"[\s\x00-\x1f\x7f]+", " ", reminder.content) or "闹钟")
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(services: Services, member: Member) -> Iterator[tuple[Reminder, datetime]]:
    """Each firing is its own event, since no recurrence rule that apps read knows 调休 or lunar dates."""
    ahead, now = services.ahead, services.clock()
    reminders = [reminder for chat in ahead.chats_of(member) for reminder in ahead.in_chat(chat, member)]
    repeats = sum(reminder.schedule.repeat is not None for reminder in reminders)
    share = max(1, min(MAX_OF_ONE, MAX_REPEATED // max(repeats, 1)))
    for reminder in reminders:
        end = now + (REACH if reminder.schedule.repeat else _FOR_EVER)
        for at in islice(ahead.events(reminder, now, end, member), share):
            yield reminder, at

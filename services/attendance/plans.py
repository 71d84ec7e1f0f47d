"""Named shifts, and who works which on what day."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from typing import Final, Literal

from chinese import Workdays
from services.attendance.policy import Policy
from services.attendance.shifts import Plan, Shift, Source
from services.attendance.terms import Terms, Timeline, value_on
from storage.identity import Chat
from storage.tables.attendance import AttendanceTermRow as Row

REST: Final = "rest"
Duty = Shift | Literal["rest"]
"""A shift with a name is kept by that name, and so follows later changes to its hours."""

_CHAT = ""
_SHIFT, _USUAL, _DATE = "shift:", "usual", "date"
_WEEKDAYS = tuple(f"weekday:{number}" for number in range(7))


class Schedule:
    """A chat's rules and plans, read once to answer for many members and days."""

    def __init__(
        self, policy: Policy, workdays: Workdays, terms: Mapping[str, Mapping[str, Timeline]]
    ) -> None:
        self._policy = policy
        self._workdays = workdays
        self._terms = terms
        self._dated = {key: dict(topics.get(_DATE, ())) for key, topics in terms.items()}
        self._days: dict[date, tuple[str, Policy, Plan]] = {}

    def policy(self, day: date) -> Policy:
        return self._day(day)[1]

    def plan(self, member_id: str, day: date) -> Plan:
        """By date, else by weekday, else the usual shift, else the group's hours."""
        key, _, groups = self._day(day)
        if (topics := self._terms.get(member_id)) is None:
            return groups
        if (value := self._dated[member_id].get(key)) and (plan := self._plan(value, key, "date")):
            return plan
        weekly = topics.get(_WEEKDAYS[day.weekday()])
        if weekly and (plan := self._plan(value_on(weekly, key), key, "weekday")):
            return plan
        return (groups.works and self._plan(value_on(topics.get(_USUAL), key), key, "usual")) or groups

    def usual(self, member_id: str, day: date) -> Shift | None:
        """The one in force on this day, whether or not the day is worked."""
        plan = self._standing(member_id, _USUAL, day, "usual")
        return plan.shift if plan else None

    def weekdays(self, member_id: str, day: date) -> dict[int, Plan]:
        """Those in force on this day. Monday is 0."""
        plans = (self._standing(member_id, topic, day, "weekday") for topic in _WEEKDAYS)
        return {number: plan for number, plan in enumerate(plans) if plan}

    @property
    def planned(self) -> list[str]:
        """The members who have, or once had, a plan of their own."""
        return [key for key in self._terms if key != _CHAT]

    def _day(self, day: date) -> tuple[str, Policy, Plan]:
        if (known := self._days.get(day)) is None:
            policy = self._policy.on(day)
            plan = policy.hours if policy.is_workday(day, self._workdays) else Plan(works=False)
            known = self._days[day] = (day.isoformat(), policy, plan)
        return known

    def _standing(self, member_id: str, topic: str, day: date, source: Source) -> Plan | None:
        return self._plan(value_on(self._terms.get(member_id, {}).get(topic), str(day)), str(day), source)

    def _plan(self, value: str, day: str, source: Source) -> Plan | None:
        """None where nothing is set, or the shift has been removed."""
        if value.startswith(_SHIFT):
            value = value_on(self._terms.get(_CHAT, {}).get(value), day)
        return _decoded(value, source) if value else None


class Plans:
    """A change from an earlier day replaces those made for the days since. None takes a plan away.

    The caller keeps the member's name, with `Members.note`.
    """

    def __init__(self, terms: Terms, today: Callable[[Chat], date]) -> None:
        self._terms = terms
        self._today = today

    def shifts(self, chat: Chat, day: date) -> dict[str, Shift]:
        """The named shifts as they are on this day, the earliest first."""
        topics = self._terms.timelines(chat, Row.topic.startswith(_SHIFT)).get(_CHAT, {})
        values = filter(None, (value_on(timeline, str(day)) for timeline in topics.values()))
        shifts = sorted(map(Shift.model_validate_json, values), key=lambda shift: (shift.start, shift.name))
        return {shift.name: shift for shift in shifts}

    def define(self, chat: Chat, shift: Shift, since: date) -> None:
        """A new name holds for earlier days too, so that they can be planned with it."""
        topic = _SHIFT + shift.name
        is_new = not self._terms.timelines(chat, Row.topic == topic)
        self._put(chat, _CHAT, topic, shift.model_dump_json(), date.min if is_new else since)

    def remove(self, chat: Chat, name: str, since: date) -> None:
        """From then on, a plan that names it is passed over."""
        self._terms.put(chat, [_CHAT], _SHIFT + name, "", since, date.max)

    def set_usual(self, chat: Chat, member_id: str, shift: Shift | None, since: date) -> None:
        self._put(chat, member_id, _USUAL, _encoded(shift), since)

    def set_weekday(self, chat: Chat, member_id: str, weekday: int, duty: Duty | None, since: date) -> None:
        """Monday is 0."""
        self._put(chat, member_id, _WEEKDAYS[weekday], _encoded(duty), since)

    def set_day(self, chat: Chat, member_id: str, day: date, duty: Duty | None) -> None:
        self._terms.put(chat, [member_id], _DATE, _encoded(duty), day, day)

    def between(
        self, chat: Chat, first: date, last: date, member_id: str | None
    ) -> dict[str, dict[str, Timeline]]:
        """What a `Schedule` of these days is made from."""
        whose = [] if member_id is None else [Row.member_id.in_([_CHAT, member_id])]
        standing = Row.topic.in_([_USUAL, *_WEEKDAYS]) | Row.topic.startswith(_SHIFT)
        dated = (Row.topic == _DATE) & Row.since.between(str(first), str(last))
        return self._terms.timelines(chat, standing | dated, *whose)

    def _put(self, chat: Chat, member_id: str, topic: str, value: str, since: date) -> None:
        self._terms.put(chat, [member_id], topic, value, since, max(since, self._today(chat)))


def _encoded(duty: Duty | None) -> str:
    if not isinstance(duty, Shift):
        return duty or ""
    return _SHIFT + duty.name if duty.name else duty.model_dump_json()


@lru_cache(maxsize=512)
def _decoded(value: str, source: Source) -> Plan:
    return Plan(False, source) if value == REST else Plan.of(Shift.model_validate_json(value), source)

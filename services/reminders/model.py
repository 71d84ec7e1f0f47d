"""What a reminder is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, ConfigDict, model_validator

from chinese import Repeat
from services.reminders.rota import Rota
from storage.identity import EVERYONE, Chat, Member
from storage.tables.base import Json
from storage.tables.reminders import ReminderRow


class State(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    SUSPENDED = "suspended"
    """Its group was switched off."""
    BROKEN = "broken"
    """Firing it raised, so it was set aside."""
    DONE = "done"
    CANCELLED = "cancelled"


LIVE = (State.ACTIVE, State.PAUSED, State.SUSPENDED)
MAX_LEAD_MINUTES = 366 * 1440
UNLISTED = 0
"""The number of a schedule that a feature keeps for itself. Members never meet it as a reminder."""


class Schedule(BaseModel):
    """When the event is: once `at`, or by `repeat`. The push comes `lead_s` before it."""

    model_config = ConfigDict(frozen=True)

    at: AwareDatetime | None = None
    repeat: Repeat | None = None
    lead_s: int = 0
    skipped_days: tuple[date, ...] = ()
    skipped_pushes: tuple[AwareDatetime, ...] = ()
    rota: Rota | None = None
    from_done: bool = False
    """The repeat starts again from each day on which the thing is done."""
    echo_of: int | None = None
    """For a snooze: the repeat whose last firing it stands in for."""

    @model_validator(mode="after")
    def _one_of(self) -> "Schedule":
        if (self.at is None) == (self.repeat is None):
            raise ValueError("a schedule has either a time or a repeat")
        return self

    @property
    def lead(self) -> timedelta:
        return timedelta(seconds=self.lead_s)


class Insistence(BaseModel):
    """Call again until there is an answer."""

    model_config = ConfigDict(frozen=True)

    every_s: int = 600
    times: int = 3


@dataclass(frozen=True, kw_only=True)
class Draft:
    chat: Chat
    creator: Member
    creator_name: str
    content: str
    schedule: Schedule
    zone: ZoneInfo
    targets: Mapping[str, str] = field(default_factory=dict)
    """Member id, or `EVERYONE`, to name."""
    insistence: Insistence | None = None
    call: Json | None = None
    """A function's `name` and `arguments`, to run at each firing. `content` then only describes it."""

    def is_aimed_at(self, member: Member) -> bool:
        return member.id in self.targets or EVERYONE in self.targets

    @property
    def people(self) -> dict[str, str]:
        """Its targets, and the guests of its rota."""
        return {**self.targets, **(self.schedule.rota.guests if self.schedule.rota else {})}

    def with_rota(self, rota: Rota | None) -> Self:
        return replace(self, schedule=self.schedule.model_copy(update={"rota": rota}))

    def among(self, keys: Collection[str]) -> Self:
        """For only these of its `people`."""
        rota, targets = self.schedule.rota, {key: name for key, name in self.targets.items() if key in keys}
        return replace(self, targets=targets).with_rota(rota and rota.among(keys))

    def on_turn(self) -> Self:
        """Aimed at whoever has the next turn, and at nobody if that is a guest in a group."""
        if self.schedule.rota is None or not self.chat.is_group:
            return self
        turn = self.schedule.rota.next
        return replace(self, targets={key: name for key, name in self.targets.items() if key == turn})


@dataclass(frozen=True, kw_only=True)
class Reminder(Draft):
    id: int
    number: int
    """Short, and unique among the live ones of its chat and of its creator."""
    state: State
    next_at: datetime | None
    fired: int
    changed_at: datetime

    @classmethod
    def of(cls, row: ReminderRow) -> "Reminder":
        zone = ZoneInfo(row.zone)
        return cls(
            id=row.id,
            number=row.number,
            chat=row.chat,
            creator=row.creator,
            creator_name=row.creator_name,
            content=row.content,
            schedule=Schedule.model_validate(row.schedule),
            zone=zone,
            targets=row.targets,
            insistence=Insistence.model_validate(row.insistence) if row.insistence is not None else None,
            call=row.call,
            state=State(row.state),
            next_at=row.next_at and row.next_at.astimezone(zone),
            fired=row.fired,
            changed_at=row.changed_at,
        )

    def as_draft(self) -> Draft:
        return Draft(**{part.name: getattr(self, part.name) for part in fields(Draft)})

    @property
    def is_live(self) -> bool:
        return self.state in LIVE

    @property
    def is_listed(self) -> bool:
        return self.number != UNLISTED

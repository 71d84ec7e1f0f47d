"""What a member may ask to have put on their record, and a request for it that an admin decides."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from sqlalchemy import select

from services.attendance.records import Excuse, Half, Kind
from services.attendance.stretches import Purpose, Stretch
from services.preferences import Preference
from storage.database import Database
from storage.identity import Chat
from storage.tables.records import RecordRow

Matter = Literal["leave", "field", "trip", "overtime", "make_up"]
State = Literal["waiting", "approved", "rejected", "withdrawn"]


class Approval(Preference):
    section = "approval"
    on: bool = False


class Away(BaseModel):
    """Leave, field work or a trip, in halves of days."""

    form: Literal["away"] = "away"
    matter: Excuse
    parts: dict[date, Half | None]
    """None stands for the whole day."""
    kind: str = ""
    note: str = ""

    @property
    def days(self) -> list[date]:
        return sorted(self.parts)

    @property
    def halves(self) -> dict[date, list[Half]]:
        return {day: [half] if half else ["morning", "afternoon"] for day, half in self.parts.items()}


class Hours(BaseModel):
    """Some hours of leave or of overtime, within one working day."""

    form: Literal["hours"] = "hours"
    matter: Purpose
    day: date
    minutes: int
    start: int | None = None
    """As in `Stretch`."""
    kind: str = ""
    note: str = ""

    @property
    def days(self) -> list[date]:
        return [self.day]

    @property
    def stretch(self) -> Stretch:
        return Stretch(self.matter, self.minutes, self.start, self.kind, self.note)


class MakeUp(BaseModel):
    form: Literal["make_up"] = "make_up"
    matter: Literal["make_up"] = "make_up"
    day: date
    punch: Kind
    at: datetime
    zone: str

    @property
    def days(self) -> list[date]:
        return [self.day]


Claim = Away | Hours | MakeUp


class Request(BaseModel):
    """It is a record of the member who asked. Until it is approved, nothing else is stored."""

    claim: Annotated[Claim, Field(discriminator="form")]
    state: State = "waiting"
    reason: str = ""
    members: dict[str, str] = {}
    """Whoever decided it. Under this name, they are taken out when they erase their data."""
    schedule_id: int | None = None


def request_numbers(database: Database, row_ids: Collection[int]) -> list[int]:
    """Of those of these rows of the records table that are requests, or were."""
    query = select(RecordRow.number).filter_by(feature="clock", kind=Request.__name__)
    return sorted(row.number for row in database.rows(query.where(RecordRow.id.in_(row_ids))))


def waiting_askers(database: Database, chat: Chat, first: date, last: date) -> list[tuple[str, str]]:
    """The id and name of whoever asked, for each request that waits and touches these days."""
    query = select(RecordRow.member, RecordRow.member_name, RecordRow.data).filter_by(
        chat=chat, feature="clock", kind=Request.__name__
    )
    rows = database.rows(query.where(RecordRow.data.is_not(None)).order_by(RecordRow.number))
    requests = ((member.id, name, Request.model_validate(data)) for member, name, data in rows)
    return [
        (key, name)
        for key, name, request in requests
        if request.state == "waiting" and any(first <= day <= last for day in request.claim.days)
    ]

"""What is stored of each call of a request."""

from pydantic import BaseModel

from function_calls.spec import FunctionCall
from services.access import Role
from storage.changes import Change
from storage.tables.base import Json


class Inverse(BaseModel):
    """How to take a write back: by the call that its handler gave, or else by putting its rows back."""

    call: FunctionCall | None = None
    changes: list[Change] = []
    role: Role = Role.MEMBER
    """The member's role at the time, which may be what allowed the write."""


class Entry(BaseModel):
    call: FunctionCall
    ok: bool | None = None
    """None until it has run."""
    said: str = ""
    foreign: bool = False
    schedule_id: int | None = None
    inverse: Inverse | None = None
    undone: bool = False
    in_doubt: bool = False
    """Committed before an effect outside, and cleared by its answer. A call in doubt never runs again."""
    attempted: str = ""
    """What the member knows that effect as, for telling them after a crash."""


def dump(entries: list[Entry]) -> list[Json]:
    return [entry.model_dump(mode="json", exclude_defaults=True) for entry in entries]

"""What a server offers and answers."""

from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Schema
    accepts: frozenset[str] | None
    """The names of its arguments, or None if it takes any."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    is_error: bool = False


class ServerDown(Exception):
    """No tool was called. The text tells the operator why."""


class Unanswered(Exception):
    """The call may have reached the server, and no result came back."""

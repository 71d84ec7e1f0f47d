"""What a feature makes of text that a member has shown the bot, and did not say."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from function_calls.spec import FunctionCall
from function_calls.understanding.utterance import Utterance
from services.senses.page import Page


class Evidence(IntEnum):
    """Of two features that see something, the one with more wins."""

    SOME = 1
    """A total, which a notice may hold as well."""
    FAIR = 2
    """A date ahead, which a receipt may hold as well."""
    STRONG = 3
    """Proof of a payment, which a ticket may hold as well."""
    CERTAIN = 4
    ASKED = 5
    """The member's own words ask for this feature."""


class Sighting(NamedTuple):
    call: FunctionCall
    evidence: Evidence
    gist: str = ""
    """What is offered, if the call writes."""


Sees = Callable[[Utterance, Page], Sighting | None]
"""The utterance holds the words that came with the picture, and none of the picture's."""

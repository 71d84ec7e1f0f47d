"""A reading is one way to take a message. It proposes, and the judge decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from function_calls.spec import FunctionCall
from function_calls.understanding.reader import NO_INTENT, UNTAGGED, Part, Tagging, tag_words
from function_calls.understanding.spans import Token
from function_calls.understanding.utterance import Utterance


@dataclass(frozen=True)
class Reading:
    calls: Sequence[FunctionCall]
    """Each lists in `unread` the words that should have had an effect on it, and had none."""
    gist: Callable[[], str] = str
    """Words what it would do, to go between 是要 and 吗. Without one, its function's description stands there."""
    parts: Sequence[Part] = ()
    is_grounded: bool = False
    """It is likelier than the reader can tell: it is about something of the member's, or has the very form that is taught."""
    is_tracked: bool = False
    """It is about a thing that its feature is keeping track of, so it beats another grounded reading of the intent."""
    also: str = ""
    """An intent that the message carries too, for another feature to read. With no calls, it is all that feature's."""
    is_exhaustive: bool = False
    """It accounts for every clause, so none is cut off as a request of its own."""
    is_guess: bool = False
    """Nothing was asked for outright, or the thing meant is uncertain, so it can only be offered."""
    lacks_a_slot: bool = False
    """Its handler will ask for something before it writes."""
    stands_alone: bool = True
    """It is a whole request, even as one clause among others that it might merely qualify."""
    is_one_piece: bool = False
    """Its clauses would each pass for a request, so only one to another feature may be cut off."""


@dataclass(frozen=True)
class Heard:
    """An intent that the reader finds likely. The words are tagged only if a feature asks for them."""

    utterance: Utterance
    intent: str

    @cached_property
    def _tagging(self) -> Tagging:
        return tag_words(self.utterance.tokens, self.intent)

    @property
    def is_likely(self) -> bool:
        """No other request is likelier, whatever the chance that it is mere talk."""
        return self.intent == next(name for name in self.utterance.intents if name != NO_INTENT)

    @property
    def parts(self) -> list[Part]:
        return self._tagging.parts

    def odds(self, tag: str) -> list[tuple[Token, float]]:
        return list(zip(self.utterance.tokens, self._tagging.odds[tag], strict=True))

    @property
    def frame(self) -> str:
        return frame_of(self.utterance, self.parts)

    def tagged(self, tag: str) -> list[Part]:
        return [part for part in self.parts if part.tag == tag]

    def words(self, tag: str) -> list[str]:
        """In the member's own spelling."""
        return [self.utterance.text[part.start : part.end].strip() for part in self.tagged(tag)]


def frame_of(u: Utterance, parts: Sequence[Part]) -> str:
    """The folded message, with an underscore for each tagged part."""
    return (
        "".join(u.folded[part.start : part.end] if part.tag == UNTAGGED else "_" for part in parts)
        or u.folded
    )

"""Calls, results and functions, as data."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from typing import Any, Literal, Protocol, TypedDict, TypeVar, Unpack, get_type_hints
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, ConfigDict

from platforms.messages import Mention, Message
from services.access import Role
from services.hub import Services
from services.switches import Default
from storage.files import File


class Via(StrEnum):
    DIRECT = "direct"
    MODEL = "llm"
    SCHEDULE = "schedule"


class FunctionCall(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    arguments: dict[str, Any] = {}
    via: Via = Via.DIRECT
    said_at: AwareDatetime | None = None
    """For a call that an answer completes: when it was first asked for, which its time words count from."""
    mentions: tuple[Mention, ...] = ()
    """Likewise, whom that first message mentioned."""
    unread: tuple[str, ...] = ()
    """The member's words that should have had an effect on it, and had none. Its reply says so."""

    def given(self, **arguments: Any) -> "FunctionCall":
        return self.model_copy(update={"arguments": self.arguments | arguments})


def call(name: str, /, **arguments: Any) -> FunctionCall:
    return FunctionCall(name=name, arguments=arguments)


class Sender(Protocol):
    """The part of a handler's context by which a reply leaves."""

    def send(self, text: str, at_list: str, merge: str | None) -> None: ...

    def send_file(self, file: File, text: str, at_list: str, merge: str | None) -> None: ...


@dataclass(frozen=True, slots=True)
class FunctionResult:
    text: str
    """Empty only for a scheduled call that has nothing to say."""
    at_list: str = ""
    """Bare member ids joined by commas, or `notify@all`. Left empty, a reply mentions whoever asked."""
    ok: bool = True
    merge: str | None = None
    """Replies that wait in one chat with the same value here go as one message."""
    foreign: bool = False
    """Whether the text holds words from other members or from the web."""
    inverse: FunctionCall | None = None
    """The call that takes this write back. Without one, 撤销 puts back the rows that the handler changed."""
    offer: FunctionCall | None = None
    """A further call that the text offers. It runs if the member's next word is a yes."""
    file: File | None = None
    """It follows the text, which must not say that it was sent. If it does not go, the member is told."""
    asks: "Question | None" = None
    """A question that the text ends with, though the call has done its job."""
    act: "Callable[[], FunctionResult] | None" = None
    """An effect that no transaction takes back, named by `text`. It runs once the attempt is committed, and gives the real result."""
    in_doubt: bool = False
    """The effect was attempted, and nobody knows whether it took place."""

    @classmethod
    def reply(cls, text: str) -> "FunctionResult":
        return cls(text)

    def send_via(self, ctx: Sender) -> None:
        """Queue the text and the file. They become durable together with whatever the handler wrote."""
        if self.file:
            ctx.send_file(self.file, self.text or self.file.name, self.at_list, self.merge)
        elif self.text:
            ctx.send(self.text, self.at_list, self.merge)


class Refusal(Exception):
    """Raised by a handler that will do nothing. Its writes are rolled back, and the text is the reply."""

    merge: str | None = None
    """As `FunctionResult.merge`."""


OUTCOME_UNKNOWN = "不知道办成了没有。我不会自动重试，请先到那边核实。"

OFFER = "offer"
"""What a `Question` expects when the judge asks whether a reading is right."""


class Choice(BaseModel):
    words: tuple[str, ...]
    """Any of these picks it."""
    arguments: dict[str, Any]


class Question(Refusal):
    """A refusal that the member's next message can settle. The call then runs again with the answer.

    `expects` picks the reader of the answer: `time`, `member`, `choice`, `confirm`, `offer`, or a feature's own.
    The answer goes into `argument`. `about` is the day already said, or the unknown name.
    """

    def __init__(
        self,
        text: str,
        expects: str,
        argument: str = "",
        *,
        about: str = "",
        choices: tuple[Choice, ...] = (),
    ) -> None:
        super().__init__(text)
        self.expects, self.argument, self.about, self.choices = expects, argument, about, choices


class OpenQuestion(BaseModel):
    """A `Question` as it is stored."""

    call: FunctionCall
    expects: str
    argument: str
    about: str
    choices: tuple[Choice, ...]
    further: tuple[FunctionCall, ...] = ()
    """The other calls of an offer."""
    perceived: bool = False
    """Whether it rests on a picture or a voice, so that the member cannot know beforehand what it will say."""

    def answered(self, value: object) -> FunctionCall:
        return self.call.given(**{self.argument: value})


class Args(BaseModel):
    """The base of every argument model. Models invent keys, so unknown ones are dropped."""

    # Most functions are never called in a given run, and a validator costs memory and time to build.
    model_config = ConfigDict(
        defer_build=True, frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )


class Source(Enum):
    """In an argument's `Annotated`, it limits what the model may pass."""

    CODE = "only a direct rule or an answer sets it, and the model never sees it"
    SECRET = "it is masked wherever it was stored, once the request has ended"
    TEXT = "the model must copy it from the member's own words"


class Traits(TypedDict, total=False):
    """The optional fields of `Function`."""

    writes: str
    only_adds: bool
    no_undo: str
    shown_by: str
    scope: Literal["any", "group", "private"]
    role: Role
    slow: bool
    verbatim: bool
    for_model: bool
    opens_door: Callable[[Services, Message], bool]


@dataclass(frozen=True)
class Function:
    name: str
    feature: "Functions"
    handler: Callable[..., FunctionResult]
    args: type[Args]
    description: str
    examples: tuple[str, ...]
    """Sentences that reach it without a model. With none, it stays out of the help."""
    writes: str = ""
    """For a function that changes anything: a pattern for the words with which people ask for it."""
    only_adds: bool = False
    """Its write books no money and changes nothing that exists, so it may go ahead without some words."""
    no_undo: str = ""
    """For a write that cannot be taken back: the reply to 撤销, which says why."""
    shown_by: str = ""
    """For a write to a setting: the query whose reply shows, after 撤销, what now holds."""
    scope: Literal["any", "group", "private"] = "any"
    role: Role = Role.MEMBER
    slow: bool = False
    """It waits on the network, so it runs on the workers kept for that."""
    verbatim: bool = False
    """Its text is the reply even for a query, and the model does not reword it."""
    for_model: bool = True
    opens_door: Callable[[Services, Message], bool] | None = None
    """Says when it may be called from a chat that is not allowed."""
    zone_for: Callable[[Services, Message], ZoneInfo] | None = None
    """The zone in which its times are read and told, where that may not be the member's own."""
    private_role: Role = Role.MEMBER
    """The least role in a private chat, where that is higher than `role`."""
    is_remote: bool = False
    """An MCP server answers it. The bot tells of its failures itself, and never leaves that to the model."""
    parameters: dict[str, Any] | None = None
    """A tool's own schema, which the model is shown in place of that of `args`. What it passes goes into `given`."""

    @property
    def title(self) -> str:
        """A description's first clause is for members; the rest is for the model."""
        return re.split("[。（]", self.description)[0]

    @property
    def is_built_in(self) -> bool:
        """A plugin's handler may have effects that no transaction takes back."""
        return self.handler.__module__.startswith("function_calls.")

    def is_asked_for(self, folded_text: str) -> bool:
        return bool(self.writes and re.search(self.writes, folded_text))

    def arguments_from(self, source: Source) -> list[str]:
        return [name for name, info in self.args.model_fields.items() if source in info.metadata]


Handler = TypeVar("Handler", bound=Callable[..., FunctionResult])


@dataclass(eq=False)
class Functions:
    """The functions of one feature. `name` is stored; `title` is what members call it.

    A built-in feature leaves both to its declaration.
    """

    name: str = ""
    title: str = ""
    default: Default = Default.ON
    items: list[Function] = field(default_factory=list)
    shared: Traits = field(default_factory=Traits)
    help_by: str = ""
    """The function that answers 帮助 for it, where its examples cannot."""

    @classmethod
    def sharing(cls, **traits: Unpack[Traits]) -> "Functions":
        """For a module whose functions all have these traits."""
        return cls(shared=traits)

    @classmethod
    def joined(cls, *parts: "Functions", default: Default = Default.ON) -> "Functions":
        """One feature whose handlers are spread over several modules."""
        whole = cls(parts[0].name, parts[0].title, default)
        whole.items = [replace(function, feature=whole) for part in parts for function in part.items]
        return whole

    def add(
        self, *, description: str, examples: list[str], **traits: Unpack[Traits]
    ) -> Callable[[Handler], Handler]:
        """Decorate a `(ctx, args)` handler. Its name is the function's, and `args` is typed with its model."""

        def register(handler: Handler) -> Handler:
            args, given = get_type_hints(handler)["args"], self.shared | traits
            self.items.append(
                Function(handler.__name__, self, handler, args, description, tuple(examples), **given)
            )
            return handler

        return register

"""What the operator does, as a request like any other: through the router, the gate and the journal.

    @blueprint.post("/<int:reminder_id>/cancel")
    def cancel(reminder_id):
        act(chat, call("reminder_delete", ids=[reminder_id]), tell=[creator.id])
        return back()

The next page shows the reply, with 撤销 for a write and buttons for a question. Where no function exists,
call the service, and `flash(text)` or `flash(text, "problem")`.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from flask import current_app, flash

from dashboard.names import member_name
from dashboard.site import Problem, site
from function_calls.journal import Entry, dump
from function_calls.screen import Screen
from function_calls.spec import OFFER, FunctionCall, OpenQuestion
from platforms.messages import Mention, Message
from platforms.recent import Recent
from storage.files import File
from storage.identity import OPERATOR, Chat, Member

MAX_SENTENCE = 4000


@dataclass(frozen=True)
class Outcome:
    key: str
    request_id: int
    chat: Chat
    sender: Member
    ok: bool
    """Whether every call did its job."""
    text: str
    can_undo: bool
    tell: Sequence[str]
    notice: str
    answers: Sequence[tuple[str, Sequence[FunctionCall]]]
    """For a question: each button's label, and the calls that it makes."""
    file_name: str


@dataclass
class Outcomes:
    shown: Recent[str, Outcome] = field(default_factory=lambda: Recent(200))
    files: Recent[str, File] = field(default_factory=lambda: Recent(3))


def outcomes() -> Outcomes:
    found: Outcomes = current_app.extensions["outcomes"]
    return found


def act(
    chat: Chat,
    what: FunctionCall | Sequence[FunctionCall] | str,
    on_behalf_of: Member | None = None,
    *,
    tell: Iterable[str] = (),
    notice: str = "",
    mentions: Mapping[str, str] | None = None,
    show: bool = True,
) -> Outcome:
    """Run a call, several that are undone together, or a sentence, with an admin's role. Never in a transaction.

    The sender is 管理后台, who is no member: 我 is refused. With `on_behalf_of` it is that member, and what is
    made is theirs. In a private chat it is always the chat's member.

    The reply goes to the chat only if it mentions someone else, as an approval does. The members whose ids are in
    `tell` hear of a write in its own transaction, and of its undoing: `notice`, or else the reply, behind 【管理后台】.

    `mentions` maps ids to names, so that a name in the arguments means that very member: see `naming`.
    With `show=False` the page shows nothing by itself. A file is in `outcomes().files`, under the outcome's key.
    """
    services, key = site().services, secrets.token_urlsafe(12)
    if isinstance(what, str) and not 0 < len(what.strip()) <= MAX_SENTENCE:
        raise Problem(f"请写一句话，最多 {MAX_SENTENCE} 个字。")
    calls = [] if isinstance(what, str) else [what] if isinstance(what, FunctionCall) else list(what)
    sender = (on_behalf_of or chat.member(OPERATOR)) if chat.is_group else chat.member(chat.id)
    message = Message(
        id=f"dashboard {key}",
        chat=chat,
        sender_id=sender.id,
        sender_name=member_name(sender, chat),
        at=services.clock(),
        text=what.strip() if isinstance(what, str) else _titles(calls),
        to_bot=True,
        mentions=tuple(Mention(id=member_id, name=name) for member_id, name in (mentions or {}).items()),
        by_operator=True,
    )
    stored = message.model_dump(mode="json", exclude_defaults=True)
    request = services.inbox.add(chat, message.id, sender, stored, dump([Entry(call=one) for one in calls]))
    assert request is not None
    screen = Screen(tuple(tell), notice)
    site().router.prepare(request, screen).run()
    outcome = _outcome(key, request.id, screen)
    if screen.file:
        outcomes().files.remember(key, screen.file)
    if show:
        show_outcome(outcome)
    return outcome


def show_outcome(outcome: Outcome) -> None:
    """On the next page. A cookie has no room for the outcome itself, so the flash holds its key."""
    outcomes().shown.remember(outcome.key, outcome)
    flash(outcome.key, "outcome")


def naming(chat: Chat, member_ids: Iterable[str]) -> dict[str, str]:
    """For `mentions`, and its values for an argument such as `who`. Two members of one name are told apart."""
    names: dict[str, str] = {}
    for member_id in dict.fromkeys(member_ids):
        name = member_name(member_id, chat)
        names[member_id] = f"{name}（{member_id[-4:]}）" if name in names.values() else name
    return names


def _titles(calls: Sequence[FunctionCall]) -> str:
    functions = site().registry.functions
    return "、".join(dict.fromkeys(functions[c.name].title if c.name in functions else c.name for c in calls))


def _outcome(key: str, request_id: int, screen: Screen) -> Outcome:
    row = site().services.inbox.get(request_id)
    assert row is not None
    entries = [Entry.model_validate(entry) for entry in row.calls]
    answers = _answers(screen.question) if screen.question else []
    lines = screen.without_hints(row.reply or "").splitlines()
    return Outcome(
        key=key,
        request_id=request_id,
        chat=row.chat,
        sender=row.sender,
        ok=bool(entries) and all(entry.ok for entry in entries),
        text="\n".join(line for line in lines if not (answers and line.startswith("回复「"))),
        can_undo=any(entry.inverse for entry in entries),
        tell=screen.tell,
        notice=screen.notice,
        answers=answers,
        file_name=screen.file.name if screen.file else "",
    )


def _answers(question: OpenQuestion) -> list[tuple[str, Sequence[FunctionCall]]]:
    if question.expects == OFFER:
        return [("好", [question.call, *question.further])]
    if question.expects == "confirm":
        return [("确认", [question.call.given(confirmed=True)])]
    return [(choice.words[0], [question.call.given(**choice.arguments)]) for choice in question.choices]

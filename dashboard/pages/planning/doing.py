"""Adding and changing things in a member's name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from flask import request, url_for
from flask.typing import ResponseReturnValue

from dashboard.acting import Outcome, act, naming, show_outcome
from dashboard.forms import back, back_url, field_text
from dashboard.names import member_name
from dashboard.pages.planning.finding import open_chats, picked_chat
from dashboard.site import Problem, site
from function_calls.spec import FunctionCall
from storage.identity import EVERYONE, Chat, Member


def change(
    chat: Chat,
    what: FunctionCall | Sequence[FunctionCall] | str,
    tell: Iterable[str],
    member: Member | None = None,
    mentions: Mapping[str, str] | None = None,
) -> Outcome:
    """As `act`. The reply speaks to a member in a chat, so the page says to whom."""
    told = [key for key in dict.fromkeys(tell) if key != EVERYONE] if chat.is_group else [chat.id]
    outcome = act(chat, what, member, tell=told, mentions=mentions, show=False)
    lines = outcome.text.splitlines()
    if outcome.can_undo and (member or not chat.is_group):
        lines.insert(0, f"已替{member_name(outcome.sender, chat)}办好，给对方的消息是：")
    show_outcome(replace(outcome, text="\n".join(lines)))
    return outcome


def back_or_again(outcome: Outcome, form: Callable[[], str]) -> ResponseReturnValue:
    """What was refused stays in its form, to be corrected."""
    return back() if outcome.ok or outcome.answers or outcome.can_undo else (form(), 400)


def origin() -> str:
    """The list or calendar that a page of forms was opened from."""
    home, asked = url_for(".show"), request.args.get("from", "")
    is_ours = asked.partition("#")[0].partition("?")[0] in (home, url_for("agenda.show"))
    return back_url(asked if is_ours else home)


def members_of(chat: Chat) -> dict[str, str]:
    return naming(chat, site().services.directory.known_members(chat))


def posted_chat() -> Chat:
    if (chat := picked_chat(open_chats())) is None:
        raise Problem("请先选一个聊天。")
    return chat


def posted_member(chat: Chat) -> Member:
    if (key := field_text("member") if chat.is_group else chat.id) not in members_of(chat):
        raise Problem("请从名单里选一位成员。")
    return chat.member(key)


def posted_people(chat: Chat, already: Iterable[str] = ()) -> dict[str, str]:
    """The ticked members, for `mentions`. Those who are `already` in it may have left the group."""
    keys = request.form.getlist("who")
    if not set(keys) <= {EVERYONE, *members_of(chat), *already}:
        raise Problem("请从名单里选成员。")
    return naming(chat, keys)


def add_by_sentence() -> Outcome:
    chat, sentence = posted_chat(), field_text("sentence")
    member = posted_member(chat)
    # The longest name goes first, so that @张三丰 does not also mean 张三.
    named, rest = {}, sentence
    for key, name in sorted(members_of(chat).items(), key=lambda pair: -len(pair[1])):
        if f"@{name}" in rest:
            named[key], rest = name, rest.replace(f"@{name}", "")
    return change(chat, sentence, [member.id], member, named)

"""Reminders that one member sets for another: whose they are, and who has refused them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import BeforeValidator

from chinese import fold
from function_calls import people
from function_calls.context import Context
from function_calls.spec import Refusal
from services.reminders import Draft, Reminder
from services.reminders.refusals import sort_targets
from storage.identity import EVERYONE, Chat, Member

D = TypeVar("D", bound=Draft)

Whose = Annotated[list[str], BeforeValidator(lambda raw: [raw] * bool(raw) if isinstance(raw, str) else raw)]
"""As `Names`, but a model may put 别人 for other words that mean it."""


def means_anyone(ctx: Context, name: str) -> bool:
    bare = fold(name).removeprefix("@")
    is_a_nickname = any(fold(m.name) == bare for m in ctx.mentions if m.id != EVERYONE)
    return bare in (*people.OTHERS_WORDS, *people.EVERYONE_WORDS) and not is_a_nickname


def whom(ctx: Context, name: str, known: Mapping[str, str]) -> tuple[str, str]:
    """One member's id and name. Those who are `known` may have left, or be in another group."""
    bare, unclear = (
        fold(name).removeprefix("@").strip(),
        Refusal(f"「{name}」是谁？请@对方或用群昵称再说一次。"),
    )
    if bare in people.PRONOUNS and not ctx.mentions:
        found = dict(known)
    elif ctx.chat.is_group or bare in people.SELF_WORDS:
        found = {key: shown for key, shown in known.items() if fold(shown) == bare}
        if not found or ctx.mentions or ctx.services.directory.members_named(ctx.chat, bare):
            return people.one(ctx, name, unclear)
    else:
        directory = ctx.services.directory
        found = {key: shown for key, shown in known.items() if fold(shown) == bare}
        for chat in () if found else directory.groups_of(ctx.sender):
            alias = directory.aliases(ctx.sender, chat).get(people.alias_key(bare))
            found |= dict([alias]) if alias else directory.members_named(chat, bare)
    if len(found) != 1:
        raise unclear
    return found.popitem()


def received(ctx: Context, set_by: Sequence[str] = (), *, everywhere: bool = False) -> list[Reminder]:
    """What others set for the member and may still ring: in this group, or from a private chat in all."""
    store = ctx.services.reminders
    if ctx.chat.is_group and not everywhere:
        found = [r for r in store.in_chat(ctx.chat) if r.is_aimed_at(ctx.sender)]
    else:
        found = [r for r in store.aimed_at(ctx.sender) if ctx.sender.id in r.targets or _is_in(ctx, r.chat)]
    found = [r for r in found if r.creator != ctx.sender and (r.is_live or store.is_pending(r))]
    if not set_by or any(means_anyone(ctx, name) for name in set_by):
        return found
    senders = dict(whom(ctx, name, creators(found)) for name in set_by)
    return [r for r in found if r.creator.id in senders]


def creators(reminders: Iterable[Reminder]) -> dict[str, str]:
    return {reminder.creator.id: reminder.creator_name for reminder in reminders}


def heed_refusals(ctx: Context, draft: D, sender: Member | None = None) -> tuple[D, str]:
    """The draft without those who refuse its creator, or `sender`, and a line to add that names them.

    It raises if that leaves nobody.
    """
    sender = sender or draft.creator
    rest, refused = sort_targets(ctx.services.preferences, ctx.services.directory, draft, sender)
    if not refused:
        return draft, ""
    who = "、".join("你" if key == ctx.sender.id else name for key, name in refused.items())
    why = f"{who}拒收了{'你' if sender == ctx.sender else draft.creator_name}的提醒"
    if (left := replace(draft, targets=rest)).people:
        return left.among(left.people), f"\n{why}，这条不会提醒{who}"
    raise Refusal(f"{why}，没法提醒{who}。")


def _is_in(ctx: Context, chat: Chat) -> bool:
    roster = ctx.services.directory.roster(chat)
    return chat == ctx.chat or bool(roster and ctx.sender.id in roster.names)

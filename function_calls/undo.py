"""Takes back a member's last writing request, from the inverses in its journal."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from function_calls.context import Context
from function_calls.gate import BadCall, invoke, why_not
from function_calls.journal import Entry, dump
from function_calls.spec import FunctionResult, Question, Refusal, call
from storage.changes import Change, ChangedSince

NOTHING_MORE = "刚才那一步已经撤销了，没有更多可以撤销的。"
"""Also the `no_undo` of every function that itself takes something back."""
REACH = timedelta(days=1)
ASKS_AFTER = timedelta(minutes=30)
_MOST_LINES = 8
_LONGEST_QUOTE = 60


class Write(NamedTuple):
    request_id: int
    at: datetime
    journal: list[Entry]
    entries: list[Entry]
    """Those of the journal that wrote."""
    is_last_word: bool
    """Nothing but queries has come since. Otherwise the member may mean something that was never done."""


def last_write(ctx: Context, among: Collection[str] | None = None) -> Write | None:
    """The sender's latest in this chat. `among` narrows it to some functions."""
    functions, is_last_word = ctx.registry.functions, True
    for row in ctx.services.inbox.latest(ctx.chat, ctx.sender, ctx.message.at - REACH):
        if row.id > ctx.request_id:
            continue
        journal = [Entry.model_validate(entry) for entry in row.calls]
        tried = [
            entry
            for entry in journal
            if (entry.call.name not in functions or functions[entry.call.name].writes)
            and (among is None or entry.call.name in among)
        ]
        if entries := [entry for entry in tried if entry.ok]:
            return Write(row.id, row.received_at, journal, entries, is_last_word)
        if row.id != ctx.request_id and among is None and (tried or not journal):
            is_last_word = False
    return None


def operators_write(ctx: Context, request_id: int) -> Write | None:
    """The very request whose result the dashboard has shown, whatever came since."""
    row = ctx.services.inbox.get(request_id) if ctx.screen else None
    if row is None or (row.chat, row.sender) != (ctx.chat, ctx.sender):
        return None
    journal, functions = [Entry.model_validate(entry) for entry in row.calls], ctx.registry.functions
    entries = [entry for entry in journal if entry.ok and functions[entry.call.name].writes]
    return Write(row.id, row.received_at, journal, entries, is_last_word=True)


def take_back(ctx: Context, write: Write, *, confirmed: bool) -> FunctionResult:
    """Every call of the request is undone, or none."""
    entries = _undoable(ctx, write)
    if not confirmed and not _is_plainly_meant(ctx, write):
        lines = [_gist(ctx, entry) for entry in entries[:_MOST_LINES]]
        raise Question("\n".join(["要撤销之前的这一步吗？", *lines, "回复「确认」或「算了」"]), "confirm")
    said = [_reverse(ctx, entry) for entry in reversed(entries)]
    zone = ctx.services.directory.zone(ctx.sender)  # It may be among what was put back.
    said += _what_holds(replace(ctx, now=ctx.now.astimezone(zone)), entries)
    for entry in entries:
        entry.inverse, entry.undone = None, True
    ctx.services.inbox.save_calls(write.request_id, dump(write.journal))
    return FunctionResult.reply("\n".join(dict.fromkeys(filter(None, said))))


def _undoable(ctx: Context, write: Write) -> list[Entry]:
    entries = []
    for entry in write.entries:
        function = ctx.registry.functions.get(entry.call.name)
        if entry.undone or (function and function.no_undo == NOTHING_MORE):
            continue
        if write.request_id == ctx.request_id:
            raise Refusal("这一步刚办完。要撤销的话，请单独说一次「撤销」。")
        if function is None or entry.inverse is None:
            reason = function and function.no_undo
            raise Refusal(reason or f"上一步没法撤销，什么都没有改。上一步是：\n{_gist(ctx, entry)}")
        if reason := why_not(ctx, function):
            raise Refusal(reason)
        if ctx.role < entry.inverse.role:
            raise Refusal("那一步是你当管理员时做的，现在不能撤销了。")
        entries.append(entry)
    if not entries:
        raise Refusal(NOTHING_MORE)
    return entries


def _is_plainly_meant(ctx: Context, write: Write) -> bool:
    quote = ctx.message.quote
    if quote and quote.from_bot:
        return any(entry.said and entry.said[:_LONGEST_QUOTE] in quote.text for entry in write.entries)
    if not write.is_last_word or ctx.message.at - write.at > ASKS_AFTER:
        return False
    # After a notice from the dashboard, the member may mean what the operator did.
    return not ctx.services.inbox.operator_spoke_after(ctx.chat, write.request_id)


def _gist(ctx: Context, entry: Entry) -> str:
    words = " ".join(line for line in entry.said.splitlines() if "回复「" not in line) or entry.said
    function = ctx.registry.functions.get(entry.call.name)
    words = words.partition("。")[0] or (function.title if function else entry.call.name)
    return words[:_LONGEST_QUOTE] + "…" * (len(words) > _LONGEST_QUOTE)


def _reverse(ctx: Context, entry: Entry) -> str:
    assert entry.inverse is not None
    if entry.inverse.call is None:
        try:
            ctx.services.changes.put_back(entry.inverse.changes)
        except ChangedSince:
            raise Refusal(
                f"没有撤销：它后来有过变动，比如已经响过，或被人改过。上一步是：\n{_gist(ctx, entry)}"
            ) from None
        ctx.services.database.after_commit(ctx.services.preferences.drop_cache)
        return ""
    try:
        result = invoke(ctx, entry.inverse.call)
    except (Question, BadCall) as error:  # An answer would come back to the undo, and not to the inverse.
        raise Refusal(f"没有撤销：{error}") from None
    if not result.ok:
        raise Refusal(result.text)
    return result.text


def _what_holds(ctx: Context, entries: list[Entry]) -> list[str]:
    """Rows are worded by the feature that owns their table, and settings by the query that shows them."""
    put_back = [
        (entry, entry.inverse.changes) for entry in entries if entry.inverse and entry.inverse.changes
    ]
    # Of several changes to one row, the earliest is the one whose `before` now holds.
    changes: dict[object, Change] = {}
    settings = []
    for entry, its_changes in put_back:
        for change in its_changes:
            changes.setdefault((change.table, change.key), change)
        if (function := ctx.registry.functions[entry.call.name]).shown_by:
            settings += [
                f"已撤销「{function.title.partition('，')[0]}」。现在：",
                _shown(ctx, function.shown_by),
            ]
    hooks = [feature.restored for feature in ctx.registry.features if feature.restored]
    rows = [line for hook in hooks for line in hook(ctx, list(changes.values()))] if changes else []
    if len(rows) > _MOST_LINES:
        rows[_MOST_LINES:] = [f"……共 {len(rows)} 条"]
    return settings + rows or [f"已撤销这一步：{_gist(ctx, entry)}" for entry, _ in put_back]


def _shown(ctx: Context, query: str) -> str:
    try:
        return invoke(ctx, call(query)).text
    except (Refusal, BadCall) as nothing_to_show:
        return str(nothing_to_show)

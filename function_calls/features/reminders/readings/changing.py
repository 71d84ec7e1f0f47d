"""Follow-ups that move a reminder, add to it, reword it or put it off."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from chinese import Unclear
from chinese.timing import Change, read_change
from function_calls.features.reminders.readings.picking import (
    Arguments,
    Pick,
    follows_a_push,
    just_discussed,
    picks,
    quoted,
)
from function_calls.features.reminders.readings.pieces import (
    CONTENT,
    PERSON,
    REFERENCE,
    TAKEN_BACK,
    WHEN,
    Piece,
    pieces_of,
    words_of,
)
from function_calls.spec import FunctionCall, call
from function_calls.timed.wording import say_length
from function_calls.understanding.answering import time_answer
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()


@rules.hears("followup.change", "followup.also", "followup.snooze", listens=after_the_bot_spoke)
def change(u: Utterance, heard: Heard) -> Reading | None:
    pieces = pieces_of(heard)
    new = read_change(words_of(pieces, WHEN), u.now, workdays=u.workdays, context=u.text)
    is_only_a_time = not any(piece.tag in (REFERENCE, CONTENT, PERSON) for piece in pieces)
    if is_for_a_person(u):
        return None
    if is_only_a_time and new.spec and (answer := time_answer(u, new.spec)):
        return Reading([answer], parts=heard.parts, is_grounded=True)
    if _puts_off(u, heard, new, is_only_a_time=is_only_a_time):
        return _snooze(u, heard, new)
    found = picks(heard, pieces)
    calls = [
        call("reminder_update", **pick.arguments, **arguments).model_copy(update={"unread": new.unread})
        for pick in found
        if (arguments := _changes(heard, pieces, new, pick)) or u.message.to_bot
    ]
    is_empty = not (new.spec or new.shift_minutes or new.limits or new.lead_minutes) and is_only_a_time
    return about(
        heard, found, calls, lambda name: f"把{name}{_say(calls[0].arguments)}", lacks_a_slot=is_empty
    )


def about(
    heard: Heard,
    found: Sequence[Pick],
    calls: list[FunctionCall],
    gist: Callable[[str], str],
    *,
    lacks_a_slot: bool = False,
) -> Reading:
    return Reading(
        calls,
        lambda: gist("和".join(pick.name for pick in found)),
        heard.parts,
        is_grounded=any(pick.reminders for pick in found),
        is_guess=any(pick.is_guess for pick in found),
        lacks_a_slot=lacks_a_slot,
    )


def _puts_off(u: Utterance, heard: Heard, new: Change, *, is_only_a_time: bool) -> bool:
    """Before it has rung, the same words move it."""
    is_snooze = heard.intent == "followup.snooze"
    if follows_a_push(u):
        return is_snooze or (is_only_a_time and (new.shift_minutes > 0 or new.spec.endswith("后")))
    return is_snooze and u.message.to_bot and is_only_a_time and not (quoted(u) or just_discussed(u))


def _snooze(u: Utterance, heard: Heard, new: Change) -> Reading:
    later = f"{abs(new.shift_minutes)}分钟后" if new.shift_minutes else new.spec
    when = {} if not later or u.parse(later) == Unclear("vague") else {"time_spec": later}
    rung = (quoted(u) or just_discussed(u, however_long_ago=True)) if follows_a_push(u) else {}
    snooze = call("reminder_snooze", **rung, **when)
    return Reading([snooze], lambda: f"{later or '过会儿'}再提醒", heard.parts, is_grounded=bool(rung))


def _changes(heard: Heard, pieces: list[Piece], new: Change, pick: Pick) -> Arguments:
    content = "，".join(words_of(pieces, CONTENT))
    for old in words_of(pieces, TAKEN_BACK) if content and len(pick.reminders) == 1 else ():
        if old in (whole := pick.reminders[0].content):
            content = whole.replace(old, content, 1)
    changes = {
        "time_spec": new.spec,
        "shift_minutes": new.shift_minutes,
        "lead_minutes": new.lead_minutes,
        "limit": "，".join(new.limits),
        "content": content,
        "who": words_of(pieces, PERSON),
    }
    said = {name: value for name, value in changes.items() if value}
    return said | {"also": True} if said and heard.intent == "followup.also" else said


def _say(arguments: Arguments) -> str:
    shift = arguments.get("shift_minutes", 0)
    words = [arguments.get(name, "") for name in ("time_spec", "limit", "content")]
    words += [f"提醒{name}" for name in arguments.get("who", ())]
    if said := "，".join(filter(None, words)):
        return f"{'加上' if arguments.get('also') else '改成'}「{said}」"
    length = say_length(timedelta(minutes=abs(shift)))
    return f"{'推迟' if shift > 0 else '提前'}{length}" if shift else "改一下"

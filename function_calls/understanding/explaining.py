"""How a text is understood without a model, as plain data."""

from dataclasses import replace
from datetime import datetime

from chinese import Day, DayRange, Instant, Prefer, Repeat, TimeExpression, Workdays
from chinese.patterns import lazy_pattern
from function_calls.registry import Registry
from function_calls.understanding.utterance import normalize_input
from platforms.messages import Mention, Message
from storage.identity import Chat
from storage.tables.base import Json

_NOWHERE = Chat("explain", "explain", is_group=False)
_TYPED_MENTION = lazy_pattern(r"(?<![0-9A-Za-z免])@([^\s@，,。我][^\s@，,。]{0,19})(?=\s|$)")
"""In a chat the platform would have resolved it."""


def explain(
    text: str, now: datetime, registry: Registry, workdays: Workdays, prefer: Prefer | None = None
) -> Json:
    mentions = tuple(Mention(id=name, name=name) for name in dict.fromkeys(_TYPED_MENTION.findall(text)))
    message = Message(
        id="",
        chat=replace(_NOWHERE, is_group=bool(mentions)),
        sender_id=_NOWHERE.id,
        at=now,
        text=text,
        to_bot=True,
        mentions=mentions,
    )
    utterance = normalize_input(message, now, registry, workdays, prefer=prefer)
    verdict = registry.judge.decide(utterance)
    calls = [{"name": call.name, "args": call.arguments} for call in verdict.calls]
    times = (_time(time, now, workdays) for time in utterance.times)
    return {
        "text": text,
        "intent": utterance.cue.name,
        "times": [time for time in times if time],
        "call": next(iter(calls), None),
        "calls": calls,
        "decision": verdict.decision.value,
        "unread": verdict.unread,
    }


def _time(time: TimeExpression, now: datetime, workdays: Workdays) -> Json | None:
    """None for a time that is vague or does not exist."""
    match time.value:
        case Instant(at=at):
            return {"text": time.text, "kind": "instant", "start": _local(at)}
        case Day(day=day):
            return {"text": time.text, "kind": "day", "start": day.isoformat()}
        case DayRange(first=first, last=last):
            return {"text": time.text, "kind": "range", "start": first.isoformat(), "end": last.isoformat()}
        case Repeat() as repeat if firing := repeat.next_after(now, workdays=workdays):
            timed = repeat.time_said or repeat.step_seconds
            start = _local(firing) if timed else firing.date().isoformat()
            return {"text": time.text, "kind": "repeat", "start": start, "repeat": repeat.describe()}
    return None


def _local(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(timespec="seconds")

"""Plays one case through the real pipeline, and marks the calls that the model made."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import permutations
from typing import Any

from chinese import Instant, Repeat, fold, parse_time
from function_calls.arguments import days_of
from function_calls.journal import Entry
from function_calls.spec import FunctionCall
from platforms.messages import Message, Quote
from runtime.conversation import Conversation, Said, temporary_conversation
from runtime.evaluation.casebook import Case, Expected
from runtime.settings import Settings
from storage.identity import Chat

_MEMBERS = {"zhang": "张三", "li": "李四", "wang": "王芳"}
_COMPARED_FIRINGS = 8


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    calls: list[FunctionCall]
    reply: str
    right_functions: bool
    right_arguments: bool
    tokens: int
    """0 when no model answered."""
    seconds: float


def play(case: Case, settings: Settings) -> Outcome:
    settings = settings.model_copy(update={"mcp": []})  # A made-up request must not reach a real server.
    with temporary_conversation(settings, case.at.replace(tzinfo=settings.timezone)) as conversation:
        message = prepare(case, conversation)
        began = time.perf_counter()
        replies = [said for said in conversation.hear(message) if said.is_reply]
        seconds = time.perf_counter() - began
        tokens = conversation.bot.services.assistant.tokens_today(message.chat)
        calls = _counted_calls(case, replies, conversation)
    now = message.at.astimezone(settings.timezone)
    functions = tokens > 0 and sorted(c.name for c in calls) == sorted(c.name for c in case.calls)
    arguments = functions and any(
        all(_fits(call, expected, now) for call, expected in zip(order, case.calls, strict=True))
        for order in permutations(calls)
    )
    reply = "\n".join(said.message.text for said in replies)
    return Outcome(case, calls, reply, functions, arguments, tokens, seconds)


def prepare(case: Case, conversation: Conversation) -> Message:
    """Play what comes before the request, and give the request, which then goes to the model alone."""
    chat = Chat(conversation.account, "team", is_group=True)

    def message(key: str, text: str, sender: str = "zhang") -> Message:
        name, now = _MEMBERS[sender], conversation.clock()
        return Message(id=key, chat=chat, sender_id=sender, sender_name=name, at=now, text=text, to_bot=True)

    conversation.bot.services.switches.set(chat, {"insult": True})
    for member in _MEMBERS:
        conversation.platform.notice(message("", "", member))
    for number, text in enumerate(case.before):
        list(conversation.hear(message(str(number), text)))
    list(conversation.advance(conversation.clock() + timedelta(minutes=case.wait_minutes)))
    leave_to_the_model(conversation)
    quote = Quote(text=case.quote) if case.quote else None
    return message("request", case.text).model_copy(update={"quote": quote})


def leave_to_the_model(conversation: Conversation) -> None:
    router = conversation.bot.router
    router.judge = replace(router.judge, features=())


def _counted_calls(case: Case, replies: list[Said], conversation: Conversation) -> list[FunctionCall]:
    """Those that reached a handler. Looking something up on the way is no mistake."""
    functions, expected = conversation.bot.router.registry.functions, {call.name for call in case.calls}
    entries = [Entry.model_validate(entry) for said in replies for entry in said.calls]
    calls = [entry.call for entry in entries if entry.ok or entry.said]
    return [call for call in calls if functions[call.name].writes or call.name in expected or not expected]


def _fits(call: FunctionCall, expected: Expected, now: datetime) -> bool:
    ways: list[Mapping[str, Any]] = [expected.args, *filter(None, [expected.or_args])]
    return call.name == expected.name and any(
        all(_same(call.arguments.get(name), wanted, now) for name, wanted in way.items()) for way in ways
    )


def _same(given: object, wanted: object, now: datetime) -> bool:
    if isinstance(wanted, list):
        return (
            isinstance(given, list)
            and len(given) == len(wanted)
            and all(any(_same(item, one, now) for item in given) for one in wanted)
        )
    if not isinstance(wanted, str):
        return str(given).lower() == str(wanted).lower()
    if (meaning := _meaning(wanted, now)) is not None:
        return _meaning(str(given), now) == meaning
    return fold(wanted) in fold(str(given or ""))


def _meaning(words: str, now: datetime) -> object:
    value = parse_time(words, now)
    if isinstance(value, Repeat):
        firings = [now]
        while len(firings) <= _COMPARED_FIRINGS and (following := value.next_after(firings[-1])):
            firings.append(following)
        return firings
    return value.at if isinstance(value, Instant) else value and days_of(value)

"""A push is a time, and words that another feature reads as a query."""

import re
from collections.abc import Sequence

from chinese import Instant, Repeat, Unclear
from chinese.patterns import lazy_pattern
from function_calls.features.pushes.queries import read_query
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LONGEST_QUERY, times_outside, wants_reminding

rules = Rules()

_SAYS_PUSH = lazy_pattern("推送|订阅|定时")
_FOR_US = lazy_pattern("推送|订阅|播报|[给跟发诉](?:我|大家)|群里")
_OWN_CHORE = lazy_pattern("(?<!给我)发送?[^给我]{0,6}[日周月]报$")


@rules.add
def listing(u: Utterance) -> FunctionCall | None:
    pushes = "(?:定时)?推送"
    asked = u.match(
        rf"(?:查看|看看|[查看]一?下|列出)(?:我|本群|群里|所有|全部)?的?{pushes}|(?:我|本群|群里|所有|全部)的?{pushes}"
        rf"|{pushes}列表|(?:我|本群|群里|现在)?都?(?:有|设了)(?:什么|啥|哪些){pushes}\??"
    )
    return call("reminder_list", pushes=True) if asked else None


@rules.add
def exact(u: Utterance) -> list[FunctionCall] | None:
    match = u.match(rf"(?P<when>{TIME})推送(?P<what>.{{1,30}})")
    if (
        match is None or u.asks or re.fullmatch("团队[日周月]报", match["what"])
    ):  # The reports schedule that themselves.
        return None
    return _pushes(u, u.said(match, "when"), [u.said(match, "what")])


@rules.hears("push.set")
def schedule(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST_QUERY or _OWN_CHORE.search(u.folded, 0, u.end):
        return None
    times = times_outside(u, heard.tagged("c"))
    when, *others = [time.text for time in times] or [""]
    if others and re.search("[点:]", others[0]) and not re.search("[点:]", when):
        when += others.pop(0)
    is_of_the_query = bool(times) and u.folded.startswith("的", times[-1].span[1])
    if not (_SAYS_PUSH.search(u.folded) or (_is_a_schedule(u, when) and not is_of_the_query)):
        return None
    calls = [push.model_copy(update={"unread": tuple(others)}) for push in _pushes(u, when, heard.words("c"))]
    return Reading(
        calls,
        gist=lambda: f"{when}推送{'和'.join(heard.words('c'))}",
        parts=heard.parts,
        is_grounded=bool(_FOR_US.search(u.folded)),
        lacks_a_slot=not when,
    )


def _is_a_schedule(u: Utterance, when: str) -> bool:
    """A day without an hour says which day's answer is wanted now."""
    value = u.parse(when)
    return isinstance(value, Repeat) or (isinstance(value, Instant) and (value.hour_said or value.is_offset))


def _pushes(u: Utterance, when: str, subjects: Sequence[str]) -> list[FunctionCall]:
    """Queries joined by 和 make a push each, unless they are a query only together."""
    if wants_reminding(u) or (when and u.parse(when) in (None, Unclear("vague"))):
        return []
    apart = [part for words in subjects for part in re.split("和|跟|还有|以及|、", words)]
    for queries in dict.fromkeys((tuple(apart), tuple(subjects))):
        if all(query and read_query(u, query) for query in queries):
            timing = {"time_spec": when} if when else {}
            return [call("push_schedule", **timing, query=query) for query in queries]
    return []

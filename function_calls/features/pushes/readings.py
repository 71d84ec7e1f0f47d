"""A push is a time, and words that another feature reads as a query."""

import re
from collections.abc import Sequence

from chinese import NUMBER, Instant, Repeat, Unclear
from chinese.patterns import lazy_pattern
from chinese.timing import read_timing, role_of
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
_CLAUSE_BREAK = lazy_pattern(f"[,，;；。]|(?<![一总])(?=(?:[一总]?共|连续){NUMBER})")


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
    limits = "，".join(_limits(u))
    times = times_outside(u, heard.tagged("c"))
    times = times[:1] + [time for time in times[1:] if time.text not in limits]
    when, *others = [time.text for time in times] or [""]
    if others and re.search("[点:]", others[0]) and not re.search("[点:]", when):
        when += others.pop(0)
    is_of_the_query = bool(times) and u.folded.startswith("的", times[-1].span[1])
    if not (_SAYS_PUSH.search(u.folded) or (_is_a_schedule(u, when) and not is_of_the_query)):
        return None
    calls = _pushes(u, when, heard.words("c"), others)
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


def _pushes(
    u: Utterance, when: str, subjects: Sequence[str], unread: Sequence[str] = ()
) -> list[FunctionCall]:
    """Queries joined by 和 make a push each, unless they are a query only together."""
    if wants_reminding(u) or (when and u.parse(when) in (None, Unclear("vague"))):
        return []
    if when and (limits := [limit for limit in _limits(u) if limit not in when]):
        timing = read_timing([when, *limits], u.now, workdays=u.workdays)
        if len(timing.alarms) == 1 and timing.alarms[0].spec:
            when, unread = timing.alarms[0].spec, [*unread, *timing.unread]
        else:
            unread = [*unread, *limits]
        said = "|".join(map(re.escape, limits))
        subjects = [rest for words in subjects if (rest := re.sub(said, "", words).strip(",，;；。 "))]
    apart = [part for words in subjects for part in re.split("和|跟|还有|以及|、", words)]
    for queries in dict.fromkeys((tuple(apart), tuple(subjects))):
        if all(query and read_query(u, query) for query in queries):
            schedule = {"time_spec": when} if when else {}
            pushes = (call("push_schedule", **schedule, query=query) for query in queries)
            return [push.model_copy(update={"unread": tuple(unread)}) for push in pushes]
    return []


def _limits(u: Utterance) -> list[str]:
    """The later clauses that bound the schedule, such as 共3次 and 周末除外."""
    clauses = (clause.strip() for clause in _CLAUSE_BREAK.split(u.text[:LONGEST_QUERY])[1:])
    return [clause for clause in clauses if role_of(clause, u.now) == "limit"]

"""Messages that set a task, and answers to the questions about one."""

import re
from dataclasses import replace

from function_calls.features.tasks.handlers.setting import CONTENT_ASKED
from function_calls.features.tasks.readings.words import deadline_in, names_in
from function_calls.people import SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.answering import time_answer
from function_calls.understanding.reader import NO_INTENT, UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import is_for_a_person, is_member, wants_reminding

rules = Rules()

_MOST_TASKS = 10
_LONGEST = 300
_NAMES_A_TASK = "任务|布置|派|分配|个活"
_BY = "前|内|截止|期限|限期|最[晚迟]|不晚于|deadline|ddl"
_LONGEST_PADDING = 8
_MAY_BE_A_TASK = (NO_INTENT, "task.add", "reminder.plan", "work.record", "list.add")
"""In answer to 任务是什么. Any other intent is a new request."""


@rules.hears("task.add")
def request(u: Utterance, heard: Heard) -> Reading | None:
    if wants_reminding(u) or "提醒" in heard.frame:
        return Reading([], also="reminder.set")
    calls = _calls(u, heard) if len(u.text) <= _LONGEST else []
    if not 0 < len(calls) <= _MOST_TASKS:
        return None
    others = [name for each in calls for name in each.arguments["who"] if name not in SELF_WORDS]
    is_whole = all(each.arguments["content"] and each.arguments["due"] for each in calls)
    is_named = bool(re.search(_NAMES_A_TASK, heard.frame))
    has_a_limit = bool(re.search(_BY, heard.frame + "".join(heard.words("w")).lower()))
    if not (is_named or has_a_limit) and re.search("记得|别忘", u.folded):
        return Reading([], also="reminder.set")
    is_for_members = bool(others) and u.message.chat.is_group
    is_own = all(each.arguments["who"] for each in calls) and not others
    if not is_named and not (is_whole and (is_for_members or (has_a_limit and is_own))):
        return Reading([], also="reminder.plan")
    are_known = all(name == "大家" or is_member(u, name) for name in others)
    return Reading(
        calls,
        lambda: "，".join(map(_gist, calls)),
        heard.parts,
        is_grounded=is_whole and is_named,
        is_guess=not (is_named or are_known),
        lacks_a_slot=not is_whole,
    )


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading | None:
    question = u.question
    if question is None or not question.call.name.startswith("task_") or is_for_a_person(u):
        return None
    by = u.match(rf"(?:最[晚迟]|截止[到至]?)?(?P<time>{TIME})(?:下班)?(?:[之以]?[前内]|截止)(?:交|完成)?")
    if by and (answered := time_answer(u, u.said(by, "time"))):
        return Reading([answered], is_grounded=True)
    is_no_request = next(iter(u.intents)) in _MAY_BE_A_TASK
    if (
        question.expects != CONTENT_ASKED
        or not u.message.to_bot
        or not is_no_request
        or u.asks
        or u.match("算了|不.{0,2}")
    ):
        return None
    whole = u.alone(f"记个任务：{u.text}")
    said = [
        {k: v for k, v in each.arguments.items() if v} for each in _calls(whole, Heard(whole, "task.add"))
    ]
    return Reading([question.call.given(**each) for each in said if "content" in each])


def _calls(u: Utterance, heard: Heard) -> list[FunctionCall]:
    groups = _clauses(_mended(u, heard.parts))
    calls = [_call(u, parts, is_alone=len(groups) == 1) for parts in groups]
    # 周五前 @甲 写文案，@乙 做图 has one deadline for both.
    due = next((each.arguments["due"] for each in calls if each.arguments["due"]), None)
    return [each.given(due=each.arguments["due"] or due) for each in calls]


def _mended(u: Utterance, parts: list[Part]) -> list[Part]:
    """The tagger knows no nicknames, and may pass over a task in words that it has never seen."""
    tags = {part.tag for part in parts}
    if "p" not in tags and parts and (first := parts[0]).tag in (UNTAGGED, "c"):
        known = (name for name in u.known_names() if len(name) > 1 and u.text.startswith(name, u.start))
        if (end := u.start + len(max(known, key=len, default=""))) > u.start and end <= first.end:
            parts = [Part("p", u.start, end), *[replace(first, start=end)] * (end < first.end), *parts[1:]]
    if "c" not in tags and not u.asks and tags & {"p", "w"} and (last := parts[-1]).tag == UNTAGGED:
        words = u.folded[last.start : u.end]
        if sum(map(str.isalnum, words)) > 1 and not re.search(f"{_NAMES_A_TASK}|{_BY}", words):
            parts = [*parts[:-1], Part("c", last.start, u.end)]
    for at in reversed(range(len(parts) - 2)):
        if [part.tag for part in parts[at : at + 3]] == ["c", UNTAGGED, "c"]:
            parts = [*parts[:at], replace(parts[at], end=parts[at + 2].end), *parts[at + 3 :]]
    return parts


def _clauses(parts: list[Part]) -> list[list[Part]]:
    """An owner who follows another's task begins a new one, if a task of their own comes after."""
    groups: list[list[Part]] = [[]]
    for at, part in enumerate(parts):
        is_full = {"p", "c"} <= {earlier.tag for earlier in groups[-1]}
        if part.tag == "p" and is_full and any(later.tag == "c" for later in parts[at:]):
            groups.append([])
        groups[-1].append(part)
    return groups


def _call(u: Utterance, parts: list[Part], *, is_alone: bool) -> FunctionCall:
    people, times, contents = ([part for part in parts if part.tag == tag] for tag in "pwc")
    content = "，".join(u.text[part.start : part.end].strip(" \n,，。:：;；") for part in contents)
    # A mention is never padding, whatever the tagger made of it.
    loose = [
        Part("p", *span) for _, span in u.mentions if span and is_alone and not _within(span[0], contents)
    ]
    unread = [
        u.text[part.start : part.end].strip()
        for part in parts
        if part in times[1:] or (part.tag == UNTAGGED and _says_more(u, part))
    ]
    who = names_in(u, sorted([*people, *loose], key=lambda part: part.start))
    added = call("task_add", content=content, due=deadline_in(u, times) or None, who=who)
    return added.model_copy(update={"unread": tuple(unread)})


def _within(at: int, parts: list[Part]) -> bool:
    return any(part.start <= at < part.end for part in parts)


def _says_more(u: Utterance, part: Part) -> bool:
    part = replace(part, start=max(part.start, u.start), end=min(part.end, u.end))
    words = u.folded[part.start : part.end]
    is_long = sum(map(str.isalnum, words)) > _LONGEST_PADDING and not re.search(_NAMES_A_TASK, words)
    return is_long or bool(u.times_in(part.start, part.end))


def _gist(added: FunctionCall) -> str:
    said = added.arguments
    who = "、".join(name.removeprefix("@") for name in said["who"] if name not in SELF_WORDS)
    due = f"，{said['due']}截止" if said["due"] else ""
    return f"{who and '给'}{who}记个任务" + (f"「{said['content']}」" if said["content"] else "") + due

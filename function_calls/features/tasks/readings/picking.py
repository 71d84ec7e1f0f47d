"""Which tasks a follow-up is about."""

import re
from dataclasses import dataclass, field

from chinese import NUMBER, fold, parse_number
from function_calls.features.tasks.model import TASK_TOPIC, Stored, Task
from function_calls.features.tasks.readings.words import names_in
from function_calls.people import SELF_WORDS
from function_calls.understanding.readings import Heard
from function_calls.understanding.references import Item, mentioned, resolve
from function_calls.understanding.utterance import QUESTION_TOPIC, Utterance
from function_calls.understanding.words import is_for_a_person
from services.records import Record
from services.reminders import REMINDER_TOPIC, Reminder

_NUMBERED = rf"任务 ?#?((?:{NUMBER})(?: ?[和、,] ?(?:任务)?(?:{NUMBER}))*)|第?({NUMBER})[号个条项]任务"
_ALL = "(?:所有|全部|全都|都)的?"
_CLOSE_ENOUGH = 0.5


@dataclass(frozen=True)
class Pick:
    each: list[list[int]]
    """For each task meant, the numbers that it may have."""
    tasks: list[Stored] = field(default_factory=list)
    is_guess: bool = False
    is_named: bool = True
    """Its number or its words were said."""

    @property
    def name(self) -> str:
        return "、".join(f"任务「{task.item.content[:20]}」" for task in self.tasks[:3]) or "任务"


def tasks_of(u: Utterance) -> list[Stored]:
    things = (item.thing for item in u.items())
    return [thing for thing in things if isinstance(thing, Record) and isinstance(thing.item, Task)]


def numbers_in(u: Utterance) -> list[int]:
    """The 3 of 任务3天后交 belongs to a time."""
    found = re.finditer(_NUMBERED, u.shape)
    said = [word for match in found for word in re.findall(NUMBER, match[1] or match[2])]
    return list(dict.fromkeys(filter(None, map(parse_number, said))))


def pick(heard: Heard, *, owner_tag: str = "p", anyones: bool = False) -> Pick | None:
    """None if the message is about no task here."""
    u, me = heard.utterance, heard.utterance.message.sender
    if is_for_a_person(u):
        return None
    tasks, recent = tasks_of(u), talked_of(u)
    if numbers := numbers_in(u):
        return Pick([[number] for number in numbers], [task for task in tasks if task.number in numbers])
    if not (u.message.to_bot or recent):
        return None
    names = [name for name in names_in(u, heard.tagged(owner_tag)) if name not in SELF_WORDS]
    if names:
        tasks = [task for task in tasks if any(_is_owner(u, task, name) for name in names)]
    elif not anyones:
        tasks = [task for task in tasks if task.member == me or me.id in task.item.members]
    items = [Item(task.item.content, task, task.item.is_open) for task in tasks]
    said = [fold(words) for words in heard.words("r")]
    if any(re.fullmatch(_ALL, words) for words in said):
        found = _likeliest(u, [task for task in tasks if task.item.is_open], heard)
        return Pick([[task.number] for task in found], found, is_guess=len(found) > 1) if found else None
    if said:
        fits = [resolve(words, items) for words in said]
        each = [_likeliest(u, _tasks(found, tasks), heard) for found, _ in fits if found]
        return _pick_of(each, is_guess=min(score for _, score in fits) < _CLOSE_ENOUGH) if each else None
    if found := _tasks(mentioned(heard.frame, items), tasks):
        is_evident = anyones or any(task.number in recent for task in found)
        return _pick_of([_likeliest(u, found, heard)], is_guess=not is_evident)
    standing = [task for task in tasks if task.item.is_open]
    if found := [task for task in standing if task.number in recent]:
        return _pick_of([_likeliest(u, found, heard)], is_named=False)
    if not (standing and u.message.to_bot):
        return None
    is_evident = bool(names) or "任务" in u.folded
    return _pick_of([_likeliest(u, standing, heard)], is_guess=not is_evident, is_named=is_evident)


def talked_of(u: Utterance) -> list[int]:
    """The tasks in the bot's quoted message, or else in the last thing that it said to the member."""
    if (quote := u.message.quote) and quote.from_bot:
        return [int(number) for number in re.findall(r"任务 (\d{1,9})[「：]", quote.text)]
    last = next((topic for topic in reversed(u.topics) if topic.kind != QUESTION_TOPIC), None)
    if last and last.kind == REMINDER_TOPIC:
        return [task.number for task in tasks_of(u) if task.item.schedule_id in last.data.get("ids", ())]
    is_ours = last and last.kind == TASK_TOPIC and (u.message.to_bot or not last.data.get("listed"))
    return list(last.data["numbers"]) if last and is_ours else []


def rang_with_a_reminder(u: Utterance) -> bool:
    ids = topic.data.get("ids", ()) if (topic := u.latest_topic(REMINDER_TOPIC)) else ()
    return any(isinstance(item.thing, Reminder) and item.thing.id in ids for item in u.items())


def _is_owner(u: Utterance, task: Stored, name: str) -> bool:
    ids = {mention.id for mention, _ in u.mentions if f"@{mention.name}" == name}
    bare = fold(name.removeprefix("@"))
    return any(key in ids or bare in fold(owner.name) for key, owner in task.item.members.items())


def _likeliest(u: Utterance, tasks: list[Stored], heard: Heard) -> list[Stored]:
    """People finish and decline their own tasks, and cancel those that they set."""
    me = u.message.sender
    if heard.intent in ("task.done", "task.decline", "task.pending"):
        return [task for task in tasks if me.id in task.item.waiting] or tasks
    return [task for task in tasks if task.member == me and heard.intent == "task.cancel"] or tasks


def _tasks(items: list[Item], tasks: list[Stored]) -> list[Stored]:
    return [task for task in tasks if any(item.thing is task for item in items)]


def _numbers(tasks: list[Stored]) -> list[int]:
    return [task.number for task in tasks]


def _pick_of(each: list[list[Stored]], *, is_guess: bool = False, is_named: bool = True) -> Pick:
    return Pick(list(map(_numbers, each)), [task for tasks in each for task in tasks], is_guess, is_named)

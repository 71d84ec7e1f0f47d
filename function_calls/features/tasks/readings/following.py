"""Follow-ups and questions. Where no task fits, the same words go to the feature that they would otherwise mean."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from chinese import NUMBER, Unclear, find_durations, fold
from function_calls.features.tasks.readings.picking import (
    Pick,
    numbers_in,
    pick,
    rang_with_a_reminder,
    talked_of,
    tasks_of,
)
from function_calls.features.tasks.readings.words import deadline_in, names_in
from function_calls.spec import FunctionCall, call
from function_calls.understanding.reader import NO_INTENT
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.references import Item, mentioned
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LONGEST_QUERY, is_for_a_person, wants_reminding

rules = Rules()

_Interpreter = Callable[[Utterance, Heard], Reading | None]

_OTHERWISE = {
    "task.done": "followup.done",
    "task.move": "followup.change",
    "task.hand": "followup.change",
    "task.cancel": "followup.cancel",
    "task.nudge": "report.nudge",
}
_FINISHING = frozenset(
    "_我俺这那个边的份部分已经早就刚才都也把给你他她发交提上过出去来做弄整干办写改处理搞定掂完成毕好妥事儿活"
    "任务差收到了啦咯喽咧哈啊呀呢哦嗯不用别甭再催谢终于群里邮箱请查记进日报doneok"
)
"""With only these and the task's own characters, a message says that it is done and nothing else."""
_PROGRESS = "[看在正]|没|一半|快|马上|开始|准备"
_PRICE = f"一共|[花付缴元块钱]|{NUMBER}"
_MOST_NUDGES = 5
_LATE = "[逾超过]期|超时|拖"
_NAMES_A_REMINDER = "提醒|闹[钟铃]|定时|推送"


def _where_there_are_tasks(read: _Interpreter) -> _Interpreter:
    """Most chats have none, and their follow-ups are spared the tagging."""
    return lambda u, heard: read(u, heard) if "任务" in u.folded or tasks_of(u) else _otherwise(heard)


@rules.add
def reopen(u: Utterance) -> list[FunctionCall]:
    verb = "(?:重新打开|重开|恢复)"
    match = u.match(rf"{verb}任务 ?#?(\d{{1,5}})|把?任务 ?#?(\d{{1,5}}) ?{verb}")
    return [call("task_reopen", numbers=[int(match[1] or match[2])])] if match else []


@rules.hears("task.done", "followup.done", "work.record", listens=after_the_bot_spoke)
@_where_there_are_tasks
def done(u: Utterance, heard: Heard) -> Reading | None:
    is_work = heard.intent == "work.record"
    if is_work and not u.match("(?!.*(?:记|[日周月]报))[^:,]*(?:了|完成|搞定)[^:,]*"):
        return None
    own = Heard(u, "task.done")
    found = _picked(heard, own)
    if found and found.tasks and not numbers_in(u):
        rest = _beyond(own.frame, found)
        if rest and (not found.is_named or re.search(_PROGRESS, rest) or is_work):
            return _otherwise(heard)
        if found.is_named and not _beyond(u.folded, found):
            found = replace(found, is_guess=len(found.each) > 1)
        elif rest and heard.intent != own.intent:
            found = replace(found, is_guess=True)
    arguments = {"whose": names_in(u, own.tagged("p")), "report": is_work or "日报" in own.frame}
    return _reading(heard, own, found, call("task_done", **arguments), lambda name: f"把{name}算作完成")


@rules.hears(NO_INTENT, "list.tick", "habit.did", "note.did")
def done_in_its_own_words(u: Utterance, heard: Heard) -> Reading | None:
    """The reader cannot know that 照片传上去了 repeats a task of the speaker's, 把照片传上来."""
    if not u.match(".{3,20}[了啦]"):
        return None
    own = [Item(t.item.content, t) for t in tasks_of(u) if u.message.sender_id in t.item.waiting]
    named = [item.thing for item in mentioned(u.folded, own)]
    tasks = [task for task in tasks_of(u) if task in named]
    found = Pick([[task.number for task in tasks]], tasks, is_guess=heard.intent == NO_INTENT)
    if not tasks or _beyond(u.folded, found):
        return None
    closing = call("task_done", whose=[], report=False)  # As `done` has it, so that the two are no rivals.
    return _reading(heard, Heard(u, "task.done"), found, closing, lambda name: f"把{name}算作完成")


@rules.hears("ledger.add")
def done_and_paid(u: Utterance, heard: Heard) -> Reading | None:
    """物业费交了，花了860 closes the speaker's task, and the ledger reads the whole of it."""
    own = [Item(t.item.content, t) for t in tasks_of(u) if u.message.sender_id in t.item.waiting]
    named = [item.thing for item in mentioned(u.folded, own)] if u.match(".{2,20}了.{1,12}") else []
    tasks = [task for task in tasks_of(u) if task in named]
    if len(tasks) != 1 or _beyond(re.sub(_PRICE, "", u.folded), Pick([], tasks)):
        return None
    closing, name = call("task_done", numbers=[tasks[0].number]), Pick([], tasks).name
    return Reading(
        [closing], lambda: f"把{name}算作完成", is_grounded=True, is_exhaustive=True, also=heard.intent
    )


def _beyond(words: str, found: Pick) -> str:
    """The characters that neither name the task nor say that something is finished."""
    known = _FINISHING.union(*(fold(task.item.content) for task in found.tasks))
    return "".join(char for char in words if char.isalpha() and char not in known)


@rules.hears("followup.snooze", "reminder.set", "task.nudge", "task.move", listens=after_the_bot_spoke)
def snooze(u: Utterance, heard: Heard) -> Reading | None:
    """A bare 晚点再提醒我 is about the task that was just chased, unless a reminder rang with it.

    It comes before the other rules for these intents, since 再催 moves no deadline and nudges nobody.
    """
    if heard.intent != "followup.snooze" and not re.search("再(?:提醒|[催叫喊])我?.?$", u.folded[: u.end]):
        return None
    meant = numbers_in(u) or ([] if rang_with_a_reminder(u) else talked_of(u))
    own = [t for t in tasks_of(u) if t.number in meant and u.message.sender_id in t.item.waiting]
    if not (own or numbers_in(u)) or is_for_a_person(u) or u.asks:
        return None
    if not numbers_in(u) and any(Heard(u, "followup.snooze").tagged(tag) for tag in "rcp"):
        return None
    times = [time.text for time in u.times if time.value != Unclear("vague")]
    times += [u.folded[slice(*length.span)] + "后" for length in find_durations(u.folded)]
    later = next(iter(times), None)
    # Others wait on the same schedule, so one of several owners gets a reminder of their own.
    calls = [
        call("task_snooze", numbers=[task.number], time_spec=later)
        if len(task.item.waiting) == 1
        else call("reminder_set", content=task.item.content, time_spec=later or "1小时后")
        for task in own
    ]
    calls = calls or [call("task_snooze", numbers=meant, time_spec=later)]
    return Reading(calls, lambda: f"{later or '过会儿'}再提醒", is_grounded=True, is_tracked=True)


@rules.hears("task.move", "followup.change", listens=after_the_bot_spoke)
@_where_there_are_tasks
def move(u: Utterance, heard: Heard) -> Reading | None:
    own = Heard(u, "task.move")
    parts = own.tagged("w")[-1:]
    due, words = deadline_in(u, parts), "".join(own.words("w")[-1:])
    if heard.intent != own.intent and not due:
        return None
    lengths = [] if re.search("[后内]$", words) else find_durations(words)
    if lengths and not any(u.times_in(part.start, part.end) for part in parts):
        minutes = lengths[0].length // timedelta(minutes=1)
        moving = call(
            "task_move", shift_minutes=-minutes if re.search("提[前早]|往前", own.frame) else minutes
        )
        due = f"原来的{'前' if moving.arguments['shift_minutes'] < 0 else '后'}{words}"
    else:
        moving = call("task_move", due=due or None)
    return _reading(
        heard, own, _picked(heard, own), moving, lambda name: f"把{name}改到{due or '别的时间'}截止"
    )


@rules.hears("task.hand", "followup.change", listens=after_the_bot_spoke)
@_where_there_are_tasks
def hand_over(u: Utterance, heard: Heard) -> Reading | None:
    own = Heard(u, "task.hand")
    who, whose = names_in(u, own.tagged("p")), names_in(u, own.tagged("x"))
    if heard.intent != own.intent and not who:
        return None
    handing, names = call("task_hand_over", who=who, whose=whose), "、".join(who).replace("@", "")
    return _reading(
        heard, own, _picked(heard, own, "x"), handing, lambda name: f"把{name}转给{names or '别人'}"
    )


@rules.hears("task.cancel", "followup.cancel", listens=after_the_bot_spoke)
@_where_there_are_tasks
def cancel(u: Utterance, heard: Heard) -> Reading | None:
    own = Heard(u, "task.cancel")
    found, me = _picked(heard, own), u.message.sender
    if found and not found.is_named and heard.intent != own.intent:
        found = replace(found, is_guess=True)
        if all(task.member != me for task in found.tasks):  # An owner's 别催了 cannot cancel it.
            return _reading(heard, own, found, call("task_decline"), lambda name: f"拒绝{name}")
    cancelling = call("task_cancel", whose=names_in(u, own.tagged("p")))
    return _reading(heard, own, found, cancelling, lambda name: f"取消{name}")


@rules.hears("task.decline", listens=after_the_bot_spoke)
def decline(u: Utterance, heard: Heard) -> Reading | None:
    return _reading(heard, heard, _picked(heard, heard), call("task_decline"), lambda name: f"拒绝{name}")


@rules.hears("task.nudge")
def nudge(u: Utterance, heard: Heard) -> Reading | None:
    found = None if u.times else pick(heard, anyones=True)
    if found and not (found.is_named or heard.tagged("r")):
        found = Pick([[task.number] for task in found.tasks[:_MOST_NUDGES]], found.tasks)
    nudging = call("task_nudge", whose=names_in(u, heard.tagged("p")))
    return _reading(heard, heard, found, nudging, lambda name: f"催一下{name}")


@rules.hears("task.pending")
def pending(u: Utterance, heard: Heard) -> Reading | None:
    """It changes nothing, and the task is shown as it stands."""
    found = pick(heard)
    return _shown(found) if found and not found.is_guess else None


@rules.hears("task.missing", "report.missing")
def missing(u: Utterance, heard: Heard) -> Reading | FunctionCall | None:
    own = Heard(u, "task.missing")
    is_a_report = bool(re.search("[日周月]报", u.folded))
    if is_a_report and not any(
        re.search("[日周月]报", t.item.content) and t.item.is_open for t in tasks_of(u)
    ):
        return Reading([], also="report.missing") if heard.intent == own.intent else None
    if re.search(_LATE, own.frame):
        return call("task_list", show="late") if tasks_of(u) or "任务" in u.folded else None
    found = pick(own, anyones=True)
    if found and (own.tagged("r") or found.is_named):
        return None if found.is_guess else _shown(found)
    if own.tagged("r") or own.tagged("p") or is_a_report:
        return None
    if found or "任务" in u.folded:
        return Reading([call("task_list")], is_grounded=bool(found))
    return call("report_missing") if u.message.chat.is_group and "交" in u.folded else None


@rules.hears("task.list", "task.given", "task.past")
def listing(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST_QUERY or re.search(_NAMES_A_REMINDER, u.folded):
        return Reading([], also="followup.list")
    if numbers_in(u) or heard.tagged("r"):
        found = pick(heard, anyones=True)
        return _shown(found) if found and not found.is_guess else None
    if not (re.search("任务|布置|派", u.folded) or tasks_of(u)):
        return Reading([], also="agenda.ask")
    show = {"task.list": "open", "task.given": "given", "task.past": "done"}[heard.intent]
    show = "late" if re.search(_LATE, heard.frame) else show
    days = {"done_in" if show == "done" else "due_in": deadline_in(u, heard.tagged("w")) or None}
    listed = call("task_list", who=names_in(u, heard.tagged("p")), show=show, **days)
    return Reading([listed], parts=heard.parts, is_grounded="任务" in u.folded and bool(tasks_of(u)))


def _picked(heard: Heard, own: Heard, owner_tag: str = "p") -> Pick | None:
    """Another feature's intent is taken only for a task that is beyond doubt, or for one that is done."""
    u = heard.utterance
    if wants_reminding(u) or (re.search(_NAMES_A_REMINDER, own.frame) and own.intent != "task.done"):
        return None
    found = pick(own, owner_tag=owner_tag)
    if found is None and heard.intent == own.intent and u.message.to_bot and "任务" in u.folded:
        # Some call a reminder a 任务. If they have none, the handler says that there is no task.
        return None if own.tagged("r") or u.items() else Pick([[]])
    is_doubtful = found and found.is_guess and heard.intent != own.intent and own.intent != "task.done"
    return None if is_doubtful else found


def _reading(
    heard: Heard, own: Heard, found: Pick | None, each: FunctionCall, gist: Callable[[str], str]
) -> Reading | None:
    if found is None:
        return _otherwise(heard)
    calls = [each.given(numbers=numbers) for numbers in found.each]
    is_grounded = bool(found.tasks) and not found.is_guess
    return Reading(
        calls, lambda: gist(found.name), own.parts, is_grounded=is_grounded, is_guess=found.is_guess
    )


def _otherwise(heard: Heard) -> Reading:
    return Reading([], also=_OTHERWISE.get(heard.intent, ""))


def _shown(found: Pick) -> Reading:
    numbers = [number for numbers in found.each for number in numbers]
    return Reading([call("task_list", numbers=numbers)], is_grounded=bool(found.tasks))

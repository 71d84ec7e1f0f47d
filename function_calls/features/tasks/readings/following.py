"""Follow-ups and questions. Where no task fits, the same words go to the feature that they would otherwise mean."""

import re
from collections.abc import Callable
from datetime import timedelta

from chinese import find_durations
from function_calls.features.tasks.readings.picking import Pick, numbers_in, pick, talked_of, tasks_of
from function_calls.features.tasks.readings.words import deadline_in, names_in
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LONGEST_QUERY, wants_reminding

rules = Rules()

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
_NAMES_A_REMINDER = "提醒|闹[钟铃]|定时|推送"


@rules.hears("task.done", "followup.done", "work.record", listens=after_the_bot_spoke)
def done(u: Utterance, heard: Heard) -> Reading | None:
    is_work = heard.intent == "work.record"
    if is_work and not u.match("[^记报:,]*(?:[完好交]了|完成|搞定)[^,]*|[^记:,]*报[^记:,]*了"):
        return None
    own = Heard(u, "task.done")
    found = _picked(heard, own)
    rest = {char for char in own.frame if char.isalnum() and not char.isdigit()} - _FINISHING
    rest -= {char for task in (found.tasks if found else ()) for char in task.item.content}
    if rest and found and not numbers_in(u):
        if not found.is_named or re.search(_PROGRESS, "".join(rest)) or is_work:
            return _otherwise(heard)
        found = Pick(found.each, found.tasks, is_guess=found.is_guess or heard.intent != own.intent)
    arguments = {"whose": names_in(u, own.tagged("p")), "report": is_work or "日报" in own.frame}
    return _reading(heard, own, found, call("task_done", **arguments), lambda name: f"把{name}算作完成")


@rules.hears("task.move", "followup.change", listens=after_the_bot_spoke)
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
def cancel(u: Utterance, heard: Heard) -> Reading | None:
    own = Heard(u, "task.cancel")
    cancelling = call("task_cancel", whose=names_in(u, own.tagged("p")))
    return _reading(heard, own, _picked(heard, own), cancelling, lambda name: f"取消{name}")


@rules.hears("task.decline", listens=after_the_bot_spoke)
def decline(u: Utterance, heard: Heard) -> Reading | None:
    return _reading(heard, heard, _picked(heard, heard), call("task_decline"), lambda name: f"拒绝{name}")


@rules.hears("task.nudge")
def nudge(u: Utterance, heard: Heard) -> Reading | None:
    found = None if u.times else pick(heard, anyones=True)
    if found and not found.is_named:  # Nothing changes, so there is no need to ask first.
        found = Pick([[task.number] for task in found.tasks[:5]], found.tasks)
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
    if re.search("[逾超过]期|超时|拖", own.frame):
        return call("task_list", show="late") if tasks_of(u) or "任务" in u.folded else None
    found = pick(own, anyones=True)
    if found and (own.tagged("r") or own.tagged("p") or numbers_in(u)):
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
    days = {"done_in" if show == "done" else "due_in": deadline_in(u, heard.tagged("w")) or None}
    listed = call("task_list", who=names_in(u, heard.tagged("p")), show=show, **days)
    return Reading([listed], parts=heard.parts, is_grounded="任务" in u.folded and bool(tasks_of(u)))


def _picked(heard: Heard, own: Heard, owner_tag: str = "p") -> Pick | None:
    """Another feature's intent is taken only for a task that is beyond doubt, or for one that is done."""
    u = heard.utterance
    if re.search(_NAMES_A_REMINDER, own.frame) and (
        wants_reminding(u) or not (talked_of(u) or numbers_in(u))
    ):
        return None
    found = pick(own, owner_tag=owner_tag)
    if found is None and heard.intent == own.intent and u.message.to_bot and "任务" in u.folded:
        return None if own.tagged("r") or own.intent in _OTHERWISE else Pick([[]])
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

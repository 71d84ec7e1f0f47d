"""What an owner is told when a reminder has gone wrong through no fault of theirs."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from chinese import say_moment
from services.reminders.model import UNLISTED, Reminder
from storage.identity import Chat, Member
from storage.outbox import Letter
from storage.tables.queues import Priority

_LISTED = 20
"""As many numbers as one 恢复提醒 takes."""
_QUOTED = 30
_CLOCK_WAS_FAST = "抱歉，服务器的时间之前走快了，现已调回。"


def cannot_fire(chat: Chat, owner: Member, number: int, content: str) -> Letter:
    text = (
        f"抱歉，你的提醒 {number}「{_brief(content)}」到点了，但它的数据有误，没能照常发出，以后也不会再响。\n"
        "还需要的话请重新设一条，比如：明天9点提醒我开会"
    )
    if number == UNLISTED:
        text = f"抱歉，「{_brief(content)}」的数据有误，这次没有办成，它已停止。还需要的话请重新设置。"
    return Letter(chat, text, owner.id if chat.is_group else "", priority=Priority.PUSH)


def rang_early(one_offs: Sequence[Reminder], now: datetime) -> Iterator[Letter]:
    """For one owner in one chat."""
    for page in _pages(one_offs):
        lines = [f"{_CLOCK_WAS_FAST}你设的这些提醒响早了：", *(_line(each, now) for each in page)]
        if numbers := "、".join(str(each.number) for each in page if due_at(each) > now):
            lines.append(f"到点不会再响。要按原定时间再提醒，{_say(page[0])}「恢复提醒 {numbers}」")
        yield _letter(page[0], lines)


def set_amiss(one_offs: Sequence[Reminder], now: datetime) -> Iterator[Letter]:
    """For one owner in one chat. Only they know whether they meant a date, or so long from then."""
    for page in _pages(one_offs):
        lines = [f"{_CLOCK_WAS_FAST}这些提醒是那时设的，时间可能偏晚：", *(_line(each, now) for each in page)]
        lines.append(f"不对的话请改一下，比如{_say(page[0])}「把提醒{page[0].number}改到明天9点」")
        yield _letter(page[0], lines)


def due_at(one_off: Reminder) -> datetime:
    assert one_off.schedule.at is not None
    return one_off.schedule.at - one_off.schedule.lead


def _pages(one_offs: Sequence[Reminder]) -> list[list[Reminder]]:
    ordered = sorted(one_offs, key=due_at)
    return [ordered[start : start + _LISTED] for start in range(0, len(ordered), _LISTED)]


def _line(one_off: Reminder, now: datetime) -> str:
    when = say_moment(due_at(one_off).astimezone(one_off.zone), now.astimezone(one_off.zone))
    note = "（时间已过，需要的话请重新设）" if due_at(one_off) <= now else ""
    return f"{one_off.number}. {when} {_brief(one_off.content)}{note}"


def _brief(content: str) -> str:
    words = " ".join(content.split()) or "闹钟"
    return words if len(words) <= _QUOTED else f"{words[:_QUOTED]}…"


def _say(reminder: Reminder) -> str:
    return "@我说" if reminder.chat.is_group else "回复"


def _letter(about: Reminder, lines: list[str]) -> Letter:
    at_list, addressee = (about.creator.id, about.creator_name) if about.chat.is_group else ("", "")
    return Letter(about.chat, "\n".join(lines), at_list, addressee, merge="clock", priority=Priority.PUSH)

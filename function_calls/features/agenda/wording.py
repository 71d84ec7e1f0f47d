"""An agenda in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from chinese import say_clock, say_date, say_day
from function_calls.context import Context
from function_calls.features.agenda.gathering import Entry, Firing
from function_calls.features.agenda.window import Window
from function_calls.timed.wording import say_next, say_repeat
from services.access import Role
from services.reminders import Reminder

MAX_LINES = 40
MAX_FOLDED = 10
_PARTS = {"上午": (6, 12), "下午": (12, 18), "晚上": (18, 24)}
_FREE_DAYS_NAMED = 7


@dataclass(frozen=True)
class Page:
    ctx: Context
    window: Window
    entries: Sequence[Entry]
    owner: str
    """Empty for the sender's own."""
    names_people: bool

    @property
    def shown(self) -> list[Entry]:
        """In the order of their lines. Over several days, the folded repeats come last."""
        apart = [entry for entry in self.entries if entry.is_folded and not self.window.is_one_day]
        dated = [entry for entry in self.entries if not entry.is_folded or self.window.is_one_day]
        return dated[:MAX_LINES] + apart[:MAX_FOLDED]

    def agenda(self) -> str:
        if not self.entries:
            rest = "接下来" if self.window.is_one_day and self.window.start < self.ctx.now else ""
            return f"{self._subject}{rest}没有安排。"
        return "\n".join([f"{self._subject}的安排：", *self._lines()])

    def free_time(self) -> str:
        busy = [entry for entry in self.entries if entry.takes_time]
        if not self.entries:
            return f"{self._subject}有空，没有记下的安排。"
        if not busy:
            return "\n".join([f"{self._subject}没有专门的安排，只有这些：", *self._lines()])
        gaps = self._free_parts(busy) if self.window.is_one_day else self._free_days(busy)
        return "\n".join([f"{self._subject}有安排了：", *self._lines(), *([f"{gaps}有空。"] if gaps else [])])

    @property
    def _subject(self) -> str:
        return self.owner + self.window.name

    def _lines(self) -> list[str]:
        lines: list[str] = []
        for heading, entries in groupby(self.shown, key=self._heading):
            lines += [*filter(None, [heading]), *map(self._line, entries)]
        if hidden := len(self.entries) - len(self.shown):
            lines.append(f"还有 {hidden} 件没列出，可以问得短一些，比如：明天上午的安排")
        return lines

    def _heading(self, entry: Entry) -> str:
        if self.window.is_one_day:
            return ""
        return "重复的" if entry.is_folded else say_day(entry.day, self.ctx.today)

    def _line(self, entry: Entry) -> str:
        thing, notes = entry.thing, []
        when = say_clock(entry.start.time()) if entry.start == entry.end else thing.part
        if isinstance(thing, Firing):
            if entry.is_folded and (repeat := thing.reminder.schedule.repeat):
                when = f"{when if self.window.is_one_day else say_next(self.ctx, entry.start)}起"
                notes.append(say_repeat(repeat))
            if self._is_within_reach(thing.reminder):
                notes.append(f"提醒 {thing.reminder.number}")
            elif thing.reminder.creator != self.ctx.sender:
                notes.append(f"{thing.reminder.creator_name}设的")
        if entry.chat != self.ctx.chat:
            roster = self.ctx.services.directory.roster(entry.chat)
            notes.append(f"在「{roster.title}」" if roster and roster.title else "在群里")
        who = f"{thing.who}：" if self.names_people and thing.who else ""
        aside = f"（{'，'.join(notes)}）" if notes else ""
        return " ".join(filter(None, ["·", when, who + thing.text + aside]))

    def _is_within_reach(self, reminder: Reminder) -> bool:
        """Whether its number, said in this chat, would mean it."""
        ctx = self.ctx
        is_theirs_to_see = reminder.is_aimed_at(ctx.sender) or ctx.role >= Role.CHAT_ADMIN
        return reminder.is_live and (
            reminder.creator == ctx.sender or (reminder.chat == ctx.chat and is_theirs_to_see)
        )

    def _free_parts(self, busy: Sequence[Entry]) -> str:
        if self.window.end - self.window.start < timedelta(hours=23):
            return ""
        passed = self.ctx.now.hour if self.window.start <= self.ctx.now else 0
        return "、".join(
            name
            for name, (first, last) in _PARTS.items()
            if last > passed and not any(e.start.hour < last and first <= e.end.hour for e in busy)
        )

    def _free_days(self, busy: Sequence[Entry]) -> str:
        taken = {entry.day for entry in busy}
        free = [say_date(day, self.ctx.today) for day in self.window.days.days if day not in taken]
        named = "、".join(free) if len(free) <= _FREE_DAYS_NAMED else "别的日子"
        return f"除了重复的事，{named}" if free and any(e.is_folded for e in self.entries) else named

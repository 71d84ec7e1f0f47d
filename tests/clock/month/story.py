"""A seeded May in a shop of twelve: every message, and beside it the fact that the message stands for."""

import random
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from tests.clock.month.reckoning import DAYS, LEGAL_HOLIDAYS, REST, Hours, Leave, Member, Shop

BOSS = "王总"
NAMES = ("张三", "李四", "赵敏", "钱进", "孙丽", "陈晨", "吴刚", "郑好", "冯军", "何静", "许诺", "韩梅")
EVE = date(2026, 4, 30)
HOUR = 60
SHIFTS = {
    "早班": Hours(7 * HOUR, 15 * HOUR, range(11 * HOUR, 11 * HOUR + 45)),
    "中班": Hours(14 * HOUR, 22 * HOUR, 30),
    "夜班": Hours(22 * HOUR, 30 * HOUR, range(26 * HOUR, 27 * HOUR)),
}
KINDS = ("事假", "病假", "年假", "调休")
_ONE_DAY = timedelta(days=1)


class Line(NamedTuple):
    at: datetime
    name: str
    text: str


def clock(minute):
    return f"{minute // HOUR % 24:02}:{minute % HOUR:02}"


def stretch(start, end):
    return f"{clock(start)}-{clock(end)}"


def spoken(day):
    return f"{day.month}月{day.day}日"


def moment(day, minute):
    return datetime.combine(day, time()) + timedelta(minutes=minute)


class Story:
    """Plans come first, so that what a member does on a day can follow the plan that holds then."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.shop = Shop()
        self.members = [Member(name) for name in self.random.sample(NAMES, len(NAMES))]
        self.lines = []
        self._taken = set()
        self._unsettled = set()
        self._open()
        self._change_plans()
        self._take_leave()
        self._work_overtime()
        self._make_up()
        self._leave_waiting()
        for member in self.members:
            for day in DAYS:
                if day <= member.last_day and (member.name, day) not in self._taken:
                    self._work(member, day)
        self.lines.sort(key=lambda line: line.at)

    def _say(self, day, minute, name, text):
        self.lines.append(Line(moment(day, minute), name, text))

    def _open(self):
        shop, said = self.shop, ["启用本群", "店铺", "9点到6点", "双休", "要", "迟到宽限5分钟"]
        shop.hours.append((EVE, Hours(9 * HOUR, 18 * HOUR)))
        shop.grace.append((EVE, 5))
        said.append("设置考勤名单 " + " ".join(f"@{name}" for name in NAMES))
        said += [self._define(name, hours, EVE) for name, hours in SHIFTS.items()]
        # The last three keep the shop's own hours.
        for member, shift in zip(self.members, [*SHIFTS] * 3, strict=False):
            member.usual.append((EVE, shift))
            said.append(f"给@{member.name} 排{shift}")
        for text in said:
            self._say(EVE, 10 * HOUR, BOSS, text)

    def _define(self, name, hours, day):
        self.shop.shifts[name].append((day, hours))
        pause = stretch(hours.pause.start, hours.pause.stop) if hours.paused else f"{hours.pause}分钟"
        return f"设置班次 {name} {stretch(hours.start, hours.end)} 休息{pause}"

    def _change_plans(self):
        """Each is said at 05:30, while the night shift of the day before is still at work."""
        pick, shop = self.random, self.shop

        def decree(day, text):
            self._say(day, 5 * HOUR + 30, BOSS, text)
            self._unsettled.add(day)  # The day before, nobody can know their hours on it.

        day = pick.choice(DAYS[12:18])
        shop.hours.append((day, Hours(8 * HOUR + 30, 17 * HOUR)))
        shop.grace.append((day, 10))
        decree(day, "设置上班时间 8:30-17:00")
        decree(day, "迟到宽限10分钟")
        day = pick.choice(DAYS[12:18])
        decree(day, self._define("夜班", Hours(21 * HOUR + 30, 30 * HOUR, range(25 * HOUR, 26 * HOUR)), day))
        shop.grace.append((DAYS[21], 4))
        decree(DAYS[26], f"从{spoken(DAYS[21])}起迟到宽限4分钟")
        table = ["下周排班"]
        for member in pick.sample(self.members[:9], 2):
            week = pick.choices([*SHIFTS, REST], k=7)
            member.by_date.update(zip(DAYS[17:24], week, strict=True))
            table.append(" ".join([member.name, *(plan[0] for plan in week)]))
        decree(DAYS[14], "\n".join(table))
        moved, *weekly = pick.sample(self.members, 4)
        day, shift = pick.choice(DAYS[10:20]), pick.choice([*SHIFTS])
        moved.usual.append((day, shift))
        decree(day, f"给@{moved.name} 排{shift}")
        for member, day in zip(weekly, (EVE + _ONE_DAY, *pick.sample(DAYS[5:15], 2)), strict=True):
            for weekday, plan in ((pick.randrange(5), REST), (pick.choice((5, 6)), pick.choice([*SHIFTS]))):
                member.by_weekday[weekday].append((day, plan))
                decree(day, f"@{member.name} 每周{'一二三四五六日'[weekday]}{'上' * (plan != REST)}{plan}")
        for day in (DAYS[0], DAYS[3], *pick.sample(DAYS[5:], 4)):
            member, plan = pick.choice(self.members), pick.choice([*SHIFTS, *[REST] * (day > DAYS[4])])
            member.by_date[day] = plan
            self._say(day - _ONE_DAY, 12 * HOUR, BOSS, f"给@{member.name} 排{spoken(day)}{plan}")
        for day in pick.sample(DAYS[19:], 8):
            one, other = pick.sample(self.members[:9], 2)
            if (first := shop.shift_of(one, day)) != (second := shop.shift_of(other, day)):
                one.by_date[day], other.by_date[day] = second, first
                self._say(day - _ONE_DAY, 12 * HOUR, BOSS, f"@{one.name} 和@{other.name} {spoken(day)}换班")
        leaver = pick.choice([m for m in self.members if max(m.by_date, default=EVE) < DAYS[19]])
        leaver.last_day = pick.choice(DAYS[19:26])
        self._say(leaver.last_day + _ONE_DAY, 16 * HOUR, BOSS, f"把@{leaver.name} 移出考勤名单")

    def _free_day(self, suits, days=DAYS[:-1]):
        """A member, a day of theirs that has no other event, and its plan. `suits` is given the plan."""
        found = [
            (member, day, plan)
            for member in self.members
            for day in days
            if day < member.last_day and day not in self._unsettled and (member.name, day) not in self._taken
            if suits(plan := self.shop.plan(member, day))
        ]
        member, day, plan = self.random.choice(found)
        self._taken.add((member.name, day))
        return member, day, plan

    def _request(self, member, day, text, *, granted=True):
        """It is answered before anything else is said, so the name tells which request is meant."""
        self._say(day, 12 * HOUR + 30, member.name, text)
        self._say(day, 12 * HOUR + 30, BOSS, f"{'批准' if granted else '驳回'}@{member.name}")

    def _take_leave(self):
        for part in ("全天", "全天", "全天", "上午", "下午", "start", "start", "middle", "middle", "end"):
            member, day, plan = self._free_day(
                lambda plan, part=part: (
                    plan and (part == "全天" or plan.start < (12 if "午" in part else 15) * HOUR)
                )
            )
            kind, length = self.random.choice(KINDS), self.random.choice((60, 90, 120))
            first = {"start": plan.start, "middle": plan.start + 210, "end": plan.end - length}.get(part)
            member.leave[day] = Leave(kind, part if first is None else range(first, first + length))
            when = part.removeprefix("全天") if first is None else stretch(first, first + length)
            self._request(member, day - _ONE_DAY, f"{spoken(day)}{when}请{kind}")
            if part != "全天":
                came = plan.start + {"上午": 4 * HOUR, "start": length}.get(part, 0)
                went = plan.end - {"下午": 4 * HOUR, "end": length}.get(part, 0)
                self._punch(member, day, came + self._lateness(), went - self._lateness())
        # An absence stays one when leave for it is refused, and goes when leave is granted afterwards.
        for granted in (False, True):
            member, day, _ = self._free_day(bool)
            self._request(member, day + _ONE_DAY, "昨天请病假", granted=granted)
            if granted:
                member.leave[day] = Leave("病假")
        member, day, _ = self._free_day(bool, DAYS[5:-1])
        self._request(member, day - _ONE_DAY, f"{spoken(day)}请事假")
        self._say(day - _ONE_DAY, 12 * HOUR + 40, member.name, "取消明天的请假")
        self._work(member, day)

    def _work_overtime(self):
        def by_day(plan):
            return plan and plan.end < 20 * HOUR

        def at_rest(plan):
            return plan is None

        for suits, days, granted in (
            (by_day, DAYS[5:-1], True),
            (by_day, DAYS[5:-1], True),
            (by_day, DAYS[5:-1], False),
            (at_rest, LEGAL_HOLIDAYS, True),
            (at_rest, DAYS[2:5], True),
            (at_rest, DAYS[5:-1], True),
            (at_rest, DAYS[5:-1], True),
        ):
            member, day, plan = self._free_day(suits, days)
            start = plan.end if plan else 13 * HOUR
            end = start + self.random.choice((60, 120, 150))
            if granted:
                member.overtime[day] = range(start, end)
            self._request(
                member, day - _ONE_DAY, f"申请加班 {spoken(day)}{stretch(start, end)}", granted=granted
            )
            self._punch(member, day, (plan.start if plan else start) + self._lateness(), end + 5)

    def _make_up(self):
        for granted in (True, True, True, False):
            member, day, plan = self._free_day(bool)
            came = plan.start + self._lateness()
            self._punch(member, day, None, plan.end + 3)
            self._request(member, day + _ONE_DAY, f"补卡 昨天上班 {clock(came)}", granted=granted)
            if granted:
                member.came[day] = came
                member.makeups += 1
        for at_night in (False, True):
            member, day, plan = self._free_day(
                lambda plan, at_night=at_night: plan and (plan.end > 24 * HOUR) == at_night
            )
            self._punch(member, day, plan.start + 40, None)
            member.came[day], member.went[day] = plan.start - 2, plan.end + 7
            for side, minute in (("上班", member.came[day]), ("下班", member.went[day])):
                self._say(day + _ONE_DAY, 13 * HOUR, BOSS, f"更正@{member.name} 昨天{side} {clock(minute)}")

    def _leave_waiting(self):
        """Requests that nobody answers, from after the last answer."""
        member, day, _ = self._free_day(bool, DAYS[26:-1])
        self._say(DAYS[-1], 15 * HOUR, member.name, f"{spoken(day)}请事假")
        member, day, _ = self._free_day(lambda plan: plan is None, DAYS[26:-1])
        self._say(DAYS[-1], 15 * HOUR, member.name, f"申请加班 {spoken(day)}14:00-16:00")

    def _lateness(self):
        return self.random.choice((-12, -6, -3, -1, 0, 0, 4, 5, 6, 10, 11, 25))

    def _work(self, member, day):
        if plan := self.shop.plan(member, day):
            came, went = plan.start + self._lateness(), plan.end + self.random.choice((0, 2, 9, 20, -1, -30))
            usual, half_a_shift = [(came, went)] * 26, (came, came + self.random.choice((239, 240, 241)))
            mishaps = [(None, None), (came, None), (None, went), half_a_shift]
            self._punch(member, day, *self.random.choice(usual + mishaps))

    def _punch(self, member, day, came, went):
        """A punch counts to the minute, whatever its seconds."""
        for times, minute, words in (
            (member.came, came, ("上班打卡", "我到了")),
            (member.went, went, ("下班打卡", "下班了", *["打卡"] * (came is not None))),
        ):
            if minute is not None:
                times[day] = minute
                self._say(
                    day, minute + self.random.randrange(60) / 60, member.name, self.random.choice(words)
                )

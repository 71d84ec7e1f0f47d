"""The attendance pages' forms."""

import html
import io
import re
from datetime import date, time

import pytest
from openpyxl import load_workbook

from services.attendance import Shift

MONDAY, TUESDAY, WEDNESDAY = (date(2026, 3, day) for day in (2, 3, 4))
PAGES = ["", "/approvals", "/plan", "/shifts", "/rules", "/day"]


class Desk:
    def __init__(self, client, bot, chat):
        self.client, self.chat, self.attendance = client, chat, bot.services.attendance

    def open(self, path="", **query):
        return self.client.get(f"/attendance{path}", query_string={"chat": str(self.chat), **query})

    def post(self, path, form=(), **query):
        query = {"chat": str(self.chat), "member": "zhang", "day": str(TUESDAY), **query}
        return self.client.post(f"/attendance{path}", query_string=query, data=form, follow_redirects=True)

    def does(self, path, form, **query):
        page = self.post(path, form, **query).text
        told = re.search('role="status">(.*?)</p>', page, re.S)
        assert told, re.findall('"alert">(.*)', page)
        self.undo = re.search('action="(/outcomes/[^"]+/undo)"', page)
        return html.unescape(told[1])

    def line(self, day=TUESDAY, member="zhang"):
        return self.attendance.line(self.chat, member, day)

    def week(self, member="zhang"):
        plans = (self.attendance.plan(self.chat, member, date(2026, 3, day)) for day in range(9, 16))
        return "".join((plan.shift.name or "常")[0] if plan.works else "休" for plan in plans)


@pytest.fixture
def li(bot):
    return bot.member("li", "李四", group="team")


@pytest.fixture
def desk(client, bot, boss, zhang, li):
    for text in ("设置上班时间 9:00-18:00", "设置班次 早班 8:00-16:00", "设置班次 夜班 22:00-6:00"):
        assert boss.says(text).ok
    bot.wait_until("2026-03-03 09:20")
    zhang.says("打卡")
    li.says("打卡")
    bot.wait_until("2026-03-05 12:00")
    return Desk(client, bot, boss.chat)


def test_a_punch_is_corrected_logged_told_and_taken_back(desk, bot):
    assert "缺下班卡，迟到 20 分钟" in desk.open().text
    desk.does("/day/punch", {"kind": "in", "time": "08:55"})
    desk.does("/day/punch", {"kind": "out", "time": "10:00"})
    assert desk.line().seconds == 65 * 60
    assert any("【管理后台】已更正张三" in push.text for push in bot.collect(bot.conversation.settle()))
    page = desk.open("/day", member="zhang", day=TUESDAY).text
    assert re.search("上班 08:55，原来是 09:20.*更正.*管理后台", page)
    assert "恢复为 09:20" in desk.does("/day/punch/remove", {"kind": "in"})
    assert desk.line().late_minutes == 20


def test_a_nights_small_hours_stay_on_the_day_of_the_page(desk):
    desk.does("/plan/days", {f"cell:{WEDNESDAY}:zhang": "shift:夜班"})
    desk.does("/day/punch", {"kind": "in", "time": "22:00"}, day=WEDNESDAY)
    desk.does("/day/punch", {"kind": "out", "time": "08:00"}, day=WEDNESDAY)
    desk.does("/day/leave", {"matter": "事假", "start": "02:00", "end": "03:00"}, day=WEDNESDAY)
    desk.does("/day/overtime", {"start": "06:00", "end": "08:00"}, day=WEDNESDAY)
    desk.does("/day/overtime", {"start": "10:00", "end": "11:00"}, day=WEDNESDAY)
    night = desk.line(WEDNESDAY)
    assert (night.seconds, [one.start / 60 for one in night.stretches]) == (7 * 3600, [26, 30, 10])
    assert re.search('"加班">3 小时.*工作日 3', desk.open().text)


def test_leave_and_overtime_are_recorded_cancelled_and_undone(desk, bot):
    desk.does("/day/leave", {"matter": "病假", "last": str(WEDNESDAY), "note": "<b>发烧"})
    assert desk.line(WEDNESDAY).record.afternoon_kind == "病假"
    assert "&lt;b&gt;发烧" in desk.open("/day", member="zhang", day=TUESDAY).text
    desk.does("/day/leave/remove", {"excuse": "leave"})
    assert (desk.line().record.excused, desk.line(WEDNESDAY).record.excused) == (False, True)
    told = "".join(push.text for push in bot.collect(bot.conversation.settle()))
    assert ("请假" in told, "病假" in told, "发烧" in told) == (True, False, False)
    desk.does("/day/leave", {"matter": "field", "half": "afternoon"})
    assert desk.line().record[7:9] == ("", "field")
    desk.does("/day/overtime", {"start": "18:00", "end": "01:00"})
    desk.does("/day/overtime/remove", {})
    assert desk.line().overtime_seconds == 0
    desk.client.post(desk.undo[1])
    assert desk.line().overtime_seconds == 7 * 3600


def test_members_of_one_name_are_told_apart(desk, bot):
    bot.member("twin", "张三", group="team").says("打卡")
    desk.does("/day/punch", {"kind": "in", "time": "08:00"}, member="twin")
    assert (desk.line().late_minutes, desk.line(member="twin").record.punched) == (20, True)
    desk.does("/plan/days", {"cell:2026-03-09:zhang": "rest", "cell:2026-03-09:twin": "shift:早班"})
    assert (desk.week()[0], desk.week("twin")[0]) == ("休", "早")


def test_requests_are_warned_of_decided_and_kept(desk, bot, zhang, li):
    desk.does("/approvals/switch", {"on": "1"})
    zhang.says("明天请事假")
    li.says("明天请假")
    assert "还有 2 条申请没有审批" in desk.open().text
    desk.does("/approvals/decide", {"number": 1, "decision": "approve"})
    desk.does("/approvals/decide", {"number": 2, "decision": "reject", "reason": "<i>人手不够"})
    friday = date(2026, 3, 6)
    assert (desk.line(friday).record.excused, desk.line(friday, "li").record.excused) == (True, False)
    assert "人手不够" in "".join(push.text for push in bot.collect(bot.conversation.settle()))
    assert "管理后台：&lt;i&gt;人手不够" in desk.open("/approvals", state="decided").text
    assert "没有审批" not in desk.open().text
    assert "什么都没有改" in desk.post("/approvals/decide", {"number": 2, "decision": "approve"}).text


def test_shifts_are_defined_planned_pasted_swapped_and_removed(desk):
    form = {"name": "中班", "start": "12:00", "end": "20:00", "break_start": "17:00", "break_minutes": "30"}
    desk.does("/shifts", form)
    shift = Shift(name="中班", start=time(12), end=time(20), break_start=time(17), break_minutes=30)
    assert desk.attendance.plans.shifts(desk.chat, MONDAY)["中班"] == shift
    desk.does("/plan/usual", {"member": "zhang", "duty": "shift:中班", "since": "2026-03-10"})
    desk.does("/plan/usual", {"member": "zhang", "duty": "rest", "weekday": [2, 3]})
    assert desk.week() == "常中休休中休休"
    desk.does("/plan", {"table": "2026-03-09 排班\r\n李四 早 早 夜 夜 休 早 休"})
    desk.does("/plan/swap", {"one": "zhang", "other": "li", "day": "2026-03-11"})
    assert (desk.week(), desk.week("li")) == ("常中夜休中休休", "早早休夜休早休")
    desk.does("/plan/days", {"cell:2026-03-11:zhang": "clear", "cell:2026-03-09:li": ""})
    desk.does("/shifts/remove", {"name": "中班"})
    assert (desk.week(), desk.week("li")[0]) == ("常常休休常休休", "早")


def test_a_table_that_is_refused_stays_in_its_box(desk):
    page = desk.post("/plan", {"table": "下周排班\n老赵 早 早 早 早 早 休 休"}).text
    assert "认不出「老赵」" in page
    assert "老赵 早 早 早 早 早 休 休</textarea>" in page


def test_rules_and_the_roster_hold_from_their_date(desk):
    rules = {"start": "09:30", "end": "18:00", "break_start": "12:00", "break_minutes": "90", "week": "short"}
    desk.does("/rules", rules)
    assert desk.line().late_minutes == 20
    assert '<option value="short" selected>' in desk.open("/rules").text
    desk.does("/rules", rules | {"since": str(MONDAY)})
    assert (desk.line().late_minutes, desk.line().plan.break_minutes) == (0, 90)
    desk.does("/rules/roster", {"action": "remove", "member": ["li"], "since": str(WEDNESDAY)})
    assert [set(desk.attendance.roster(desk.chat, day)) for day in (TUESDAY, WEDNESDAY)] == [
        {"zhang", "li"},
        {"zhang"},
    ]
    desk.does("/rules", {"start": "", "end": ""})
    assert desk.attendance.policy(desk.chat).start is None


def test_the_workbook_is_a_download(desk):
    book = load_workbook(io.BytesIO(desk.post("/export", month="2026年3月").data))
    assert {"张三", "李四"} <= {cell.value for cell in book["汇总"]["A"]}
    assert "没有可导出的" in desk.post("/export", month="2026-01").text


def test_a_large_group_is_paged_and_searched(desk, bot):
    names = {f"m{number:03}": f"店员{number:03}" for number in range(500)}
    for key, name in names.items():
        bot.member(key, name, group="team")
    desk.attendance.members.note(desk.chat, names, since=MONDAY)
    pages = [desk.open(**query).text for query in ({}, {"page": 11}, {"q": "店员49"})]
    assert [page.count('scope="row"') for page in pages] == [50, 2, 10]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/day/punch", {"kind": "in", "time": "25:00"}),
        ("/day/punch", {"kind": "x", "time": "09:00"}),
        ("/day/punch", {"kind": "out", "time": "08:00"}),
        ("/day/punch", {"kind": "in", "time": "08:00", "member": "nobody"}),
        ("/day/punch", {"kind": "in", "time": "08:00", "day": "2026-04-01"}),
        ("/day/leave", {"matter": "leave", "start": "09:00"}),
        ("/day/leave", {"matter": "trip", "start": "09:00", "end": "10:00"}),
        ("/day/leave", {"matter": "leave", "last": "2026-03-01"}),
        ("/day/leave", {"matter": "leave", "day": "9999-12-31"}),
        ("/day/overtime", {"start": "10:00", "end": "11:00"}),
        ("/approvals/decide", {"decision": "approve"}),
        ("/shifts", {"name": "", "start": "x"}),
        ("/plan/days", {"cell:x:zhang": "rest"}),
        ("/plan/swap", {"one": "li", "other": "li"}),
        ("/rules", {"start": "10:00", "end": ""}),
        ("/rules", {"grace_minutes": "-1"}),
        ("/rules/roster", {"action": "set"}),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(desk, path, form):
    before = desk.line()
    answer = desk.post(path, form)
    assert answer.status_code in (400, 404) or 'role="alert"' in answer.text
    assert desk.line() == before


def test_every_page_opens_for_a_private_chat_too(client, bot):
    alone = bot.member("solo", "<s>小新")
    alone.says("打卡")
    desk = Desk(client, bot, alone.chat)
    for path in PAGES:
        answer = desk.open(path, member="solo", day=MONDAY)
        assert (answer.status_code, "<s>" in answer.text) == (200, False)
    desk.does("/day/leave", {"matter": "年假"}, member="solo")
    assert desk.line(member="solo").record.morning_kind == "年假"

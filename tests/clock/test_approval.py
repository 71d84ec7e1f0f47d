"""Requests, decisions and chasing. What waits must change no figure."""

from datetime import date

import pytest

HOURS = "设置上班时间 9:00-18:00"
TUESDAY = date(2026, 3, 3)


@pytest.fixture
def shop(boss, zhang, li):
    assert boss.says(HOURS).ok
    assert boss.says("开启请假审批").ok


def line(person, day=TUESDAY):
    return person.bot.services.attendance.line(person.chat, person.id, day)


def is_empty(person, day=TUESDAY):
    found = line(person, day)
    return not (found.record.punched or found.record.excused or found.stretches)


@pytest.mark.parametrize(
    "text", ["今天请假", "今天下午2点到4点请事假", "今天外勤", "今晚加班3小时", "补卡 今天上班 8:50"]
)
def test_a_request_counts_only_once_it_is_approved(bot, shop, zhang, boss, text):
    bot.wait(days=1)
    asked = zhang.says(text)
    assert "boss" in asked.at_list.split(",")
    assert "还没有生效" in asked.text
    assert "已" not in asked.text
    assert not zhang.says("批准1").ok
    assert is_empty(zhang)
    assert boss.says("批准1").at_list == "zhang"
    assert not is_empty(zhang)
    log = bot.services.attendance.log.between(zhang.chat, TUESDAY, TUESDAY)
    assert [entry.by_id for entry in log] == ["zhang", "boss"]
    assert not boss.says("批准1").ok

    assert "zhang" in [reply.at_list for reply in boss.sends("撤销") + boss.sends("确认")]
    assert is_empty(zhang)
    assert "申请 1" in boss.says("待审批").text


@pytest.mark.parametrize(
    ("text", "approved", "left"),
    [
        ("批准@李四", {"li"}, 1),
        ("批准李四的假", {"li"}, 1),
        ("批准 2号", {"li"}, 1),
        ("李四的批了", {"li"}, 1),
        ("批准1和2", {"zhang", "li"}, 0),
        ("批准张三、李四", {"zhang", "li"}, 0),
        ("全部批准", {"zhang", "li"}, 0),
        ("批准1，驳回2 人手不够", {"zhang"}, 0),
        ("驳回1 2号那天再说", set(), 1),
        ("都不批", set(), 0),
        ("第二条不行，那天盘库", set(), 1),
        ("2号可以", {"li"}, 1),
        ("行，批准2", {"li"}, 1),
        ("都行", set(), 2),
        ("批准", set(), 2),
        ("批准1和7", set(), 2),
        ("批准李四的加班", set(), 2),
        ("批准老王", set(), 2),
        ("除了张三都批准", {"li"}, 1),
        ("都批准，除了1号", {"li"}, 1),
        ("都批准，除了老请假的那个", set(), 2),
        ("全部批准，张三的不批", {"li"}, 0),
        ("全部批准，张三的再等等", set(), 2),
        ("都批了吧就张三那个先放放", set(), 2),
        ("别批准1", set(), 2),
        ("批准1了吗", set(), 2),
    ],
)
def test_a_decision_reaches_only_the_requests_that_it_names(shop, zhang, li, boss, text, approved, left):
    zhang.says("明天请假")
    li.says("明天请假")
    boss.sends(text)
    assert {person.id for person in (zhang, li) if line(person).record.excused} == approved
    assert boss.says("待审批").text.count("请假，") == left


def test_a_quote_picks_the_request_without_a_mention(bot, shop, zhang, li, boss):
    first, second = zhang.says("明天请假"), li.says("明天请假")
    bot.wait(hours=1)
    assert boss.chats("同意") is None
    assert boss.chats("同意", quoting=second).at_list == "li"
    assert boss.chats("不批，那天要盘点", quoting=first).text.endswith("理由：那天要盘点")
    assert (is_empty(zhang), is_empty(li)) == (True, False)
    assert "王总已驳回，那天要盘点" in zhang.says("我的申请").text


@pytest.mark.parametrize(("text", "approves"), [("可以", True), ("行，批了", True), ("行，我再想想", False)])
def test_an_everyday_yes_to_a_quoted_request_approves_only_if_it_is_all(shop, zhang, boss, text, approves):
    boss.sends(text, quoting=zhang.says("明天请假"))
    assert is_empty(zhang) != approves


def test_an_admins_own_entries_and_those_for_others_need_no_approval(shop, li, boss):
    assert boss.says("明天请假").text.startswith("已记下")
    assert boss.says("给@李四 明天请假").text.startswith("已记下李四")


def test_a_group_without_an_admin_is_told(bot, shop, zhang, make_bot):
    zhang = make_bot(admins=[]).member("zhang", "张三", group="team")
    assert "没有管理员" in zhang.says("明天请假").text
    assert is_empty(zhang)


@pytest.mark.parametrize("text", ["撤回申请", "撤销", "取消明天的请假"])
def test_a_member_withdraws_and_nobody_is_chased(bot, shop, zhang, li, boss, text):
    zhang.says("明天请假")
    assert not li.says("撤回申请1").ok
    assert zhang.says(text).ok
    assert not boss.says("批准1").ok
    assert bot.wait(days=4) == []


def test_what_waits_is_chased_in_one_message_across_a_restart_and_not_for_ever(shop, zhang, li, make_bot):
    zhang.says("周五请假")
    li.says("周五请假")
    pushes = make_bot().wait(days=14)
    assert [f"{push.at:%d %H:%M}" for push in pushes] == ["02 11:00", "03 10:00", "04 10:00"]
    assert all("boss" in push.at_list and "申请 2" in push.text for push in pushes)
    assert ["不再催" in push.text for push in pushes] == [False, False, True]


def test_the_quota_holds_at_the_request_and_at_the_approval(bot, shop, zhang, boss):
    boss.says("每月补卡2次")
    bot.wait(days=4)
    assert [zhang.says(f"补卡 3月{day}日上班 9:00").ok for day in (2, 3, 4)] == [True, True, False]
    boss.says("每月补卡1次")
    reply = boss.says("全部批准").text
    assert "已批准申请 1" in reply
    assert "没有批准申请 2" in reply
    assert is_empty(zhang)


@pytest.mark.parametrize(
    ("now", "punches", "text", "waits"),
    [
        ("04 09:00", False, "昨天请假", True),
        ("04 09:00", False, "昨天外勤", True),
        ("04 09:00", False, "昨天到明天出差", True),
        ("04 09:00", False, "昨天请一小时假", True),
        ("03 19:00", False, "今天请假", True),
        ("03 15:00", False, "今天上午请假", True),
        ("03 10:00", True, "请一小时假", True),
        ("03 10:00", True, "上午外勤", True),
        ("03 10:00", True, "下午请假", False),
        ("03 10:00", True, "下午2点到4点请事假", False),
        ("03 09:30", False, "今天请假", False),
    ],
)
def test_with_approval_off_only_what_would_erase_a_lapse_waits(bot, zhang, boss, now, punches, text, waits):
    boss.says(HOURS)
    bot.wait_until(f"2026-03-{now}")
    if punches:
        zhang.says("打卡")
    assert zhang.says(text).ok
    assert (not line(zhang).record.excused and not line(zhang).stretches) == waits


def test_moving_leave_into_the_past_waits_too(bot, zhang, boss):
    boss.says(HOURS)
    bot.wait(days=2)
    zhang.says("明天请假")
    assert "还没有生效" in zhang.sends("改成昨天")[-1].text
    assert is_empty(zhang)


def test_erasure_takes_a_members_requests_and_their_chasing(bot, shop, zhang, boss):
    zhang.says("明天请假")
    private = bot.member("zhang", "张三")
    private.says("删除我的数据")
    assert private.says("确认").ok
    assert boss.says("待审批").text == "没有在等批准的申请。"
    assert bot.wait(days=4) == []

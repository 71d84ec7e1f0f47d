"""Totals, corrections and budgets, through the chat."""

import pytest


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def enter(person, *bills):
    for bill in bills:
        assert all(reply.ok for reply in person.sends(f"记账 {bill}"))


def test_totals_go_by_period_category_and_keyword(me):
    enter(me, "昨天 午饭 25", "昨天 星巴克 38", "打车 18.5", "2月10日 晚饭 100", "工资 5000")
    assert "支出 81.50 元（3 笔）" in me.says("这个月花了多少").text
    assert "餐饮 支出 63.00" in me.says("上周吃饭花了多少").text
    assert "38.00" in me.says("这个月在星巴克花了多少钱").text
    assert "结余 4918.50" in me.says("本月收支情况").text
    assert "没有" in me.says("这个月在星%克花了多少").text


def test_the_report_has_bars_and_the_change_from_last_month(me):
    enter(me, "2月10日 晚饭 80", "午饭 70", "打车 30")
    report = me.says("记账月报").text
    assert "比2月的 80.00 元多 20.00 元（+25%）" in report
    assert "███████░░░ 餐饮 70.00（70%） ↓10.00" in report


def test_a_private_ledger_never_shows_in_a_group(me, zhang):
    enter(me, "看病 777")
    for question in ("我这个月花了多少", "最近的账单", "记账月报", "删除第1笔", "撤销记账", "AA结算"):
        assert "777" not in zhang.says(question).text
    assert "777" in me.says("最近的账单").text


def test_a_correction_and_its_undoing_need_no_mention(zhang, li):
    enter(zhang, "午饭 25")
    assert li.chats("改成99") is None
    assert zhang.chats("不要了") is None
    assert "35.00" in zhang.chats("改成35").text
    assert "已改回 #1 今天 午饭 支出 25.00" in zhang.chats("撤销").text
    assert not zhang.chats("撤销").ok
    assert "25.00" in zhang.says("今天花了多少").text


def test_undo_takes_back_every_entry_of_one_message(me):
    enter(me, "早饭 8", "午饭25 打车18.5")
    assert me.says("撤销").text.count("已撤销") == 2
    assert "8.00 元（1 笔）" in me.says("今天花了多少").text


def test_it_asks_which_of_several_entries_is_meant(me):
    enter(me, "午饭25 打车18.5")
    assert "哪一笔" in me.says("改成20").text
    assert "打车 支出 20.00" in me.says("2").text


def test_a_deleted_entry_can_be_restored_and_its_number_is_not_reused(me):
    enter(me, "午饭 25", "打车 18")
    assert "打车" in me.says("删除上一笔").text
    assert "已恢复 #2" in me.says("撤销").text
    assert me.says("删掉打车那笔").ok
    assert "#3" in me.says("记账 晚饭 30").text


def test_only_its_owner_or_an_admin_changes_an_entry(zhang, li, boss):
    enter(zhang, "午饭 25")
    assert not li.says("删除第1笔").ok
    assert not li.says("第1笔改成1").ok
    assert "30.00" in boss.says("第1笔改成30").text


def test_a_category_that_the_member_chose_survives_a_new_summary(me):
    enter(me, "午饭 25")
    assert "（交通）" in me.says("改成交通").text
    assert "晚饭 支出 25.00 元（交通）" in me.says("备注改成晚饭").text


def test_a_budget_warns_once_near_its_limit_and_once_past_it(bot, me):
    assert me.says("餐饮预算100").ok
    replies = [
        me.says(f"记账 {bill}").text
        for bill in ("打车 500", "午饭 79", "午饭 1", "午饭 20", "午饭 0.01", "午饭 5")
    ]
    assert ["预算" in reply for reply in replies] == [False, False, True, False, True, False]
    assert "已超支 0.01" in replies[4]
    bot.wait_until("2026-04-01 09:00")
    assert "还剩 100.00" in me.says("预算还剩多少").text
    assert me.says("取消预算").ok
    assert "还没有设" in me.says("预算还剩多少").text


def test_a_correction_can_cross_a_budget(me):
    me.says("每月预算100")
    enter(me, "午饭 25")
    assert "已超支 150.00" in me.says("改成250").text


@pytest.mark.parametrize("text", ["哎呀说错了四块", "错了错了四块", "不对 4", "是四块"])
def test_a_slip_corrects_the_entry_and_books_no_second_one(me, text):
    enter(me, "豆腐三块")
    assert "已改为 #1 今天 豆腐 支出 4.00" in me.says(text).text


def test_a_correction_without_the_new_amount_books_nothing(me):
    enter(me, "豆腐三块")
    assert not me.says("多记了一块").ok


def test_a_budget_is_raised_and_lowered_by_a_difference(me):
    assert not me.says("预算加500").ok
    me.says("每月预算3000")
    assert "预算 3500.00" in me.says("预算加500").text
    assert "预算 3300.00" in me.says("预算减两百").text
    assert not me.says("预算减五千").ok


def test_a_question_may_name_a_member_and_several_subjects(zhang, li):
    enter(zhang, "午饭 25")
    enter(li, "午饭 30", "感冒药 18")
    answer = zhang.says("李四吃饭和买药花了多少").text
    assert "餐饮 支出 30.00" in answer
    assert "「买药」 支出 18.00" in answer

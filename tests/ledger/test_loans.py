"""Transfers, loans, and who paid."""

import pytest

from function_calls.features.ledger.handlers.parties import alike
from tests.ledger.calling import adds, does, totals


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def owed(person, **arguments):
    return does(person, "ledger_debts", **arguments).text


def test_a_transfer_counts_in_neither_total(me):
    assert "不计收支" in adds(me, "transfer", 960, "还花呗").text
    assert totals(me) == (0, 0)


def test_a_loan_is_repaid_in_part_and_then_in_full(me):
    assert "同事小李还欠你 500.00 元" in adds(me, "lend", 500, party="同事小李").text
    assert "同事小李还欠你 300.00 元" in adds(me, "collect", 200, party="小李").text
    assert "同事小李还来 300.00 元" in (reply := adds(me, "collect", party="他").text)
    assert "已还清" in reply
    assert "没有人欠你" in owed(me)
    assert totals(me) == (0, 0)
    me.says("撤销")
    assert owed(me) == "同事小李还欠你 300.00 元"


@pytest.mark.parametrize(
    ("name", "known", "same"),
    [
        ("我弟", "弟弟", True),
        ("小李", "同事小李", True),
        ("表哥", "表哥阿强", True),
        ("老孙", "老孙头", True),
        ("小王", "小王妈妈", False),
        ("老婆", "小王老婆", False),
        ("我姐", "表姐", False),
        ("小李", "老李", False),
    ],
)
def test_names_match_loosely(name, known, same):
    assert bool(alike(name, [known])) == bool(alike(known, [name])) == same


def test_a_repayment_with_no_name_is_asked_about_between_several_debts(bot, me):
    adds(me, "borrow", 800, party="表姐")
    adds(me, "borrow", 100, party="老赵")
    adds(me, "expense", 25, "午饭")
    assert not adds(me, "repay", 50).ok
    assert "你还欠表姐 750.00 元" in me.says("表姐").text
    assert "你还欠表姐 700.00 元" in adds(me, "repay", 50).text


def test_repaying_a_debt_never_recorded_makes_no_debt_and_lowers_no_later_loan(me):
    assert adds(me, "collect", 300, party="老李").ok
    assert "没有人欠你钱，你也不欠别人" in owed(me)
    assert "还欠你 500.00 元" in adds(me, "lend", 500, party="老李").text
    assert "多还了 100.00 元" in adds(me, "collect", 600, party="老李").text
    assert "没有未还" in owed(me, party="老李")


def test_a_loan_needs_no_name(me):
    adds(me, "lend", 500)
    assert "某人还欠你 400.00 元" in adds(me, "collect", 100).text


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        *(
            (answer, "小王还欠你")
            for answer in ("1", "我借给他的", "他跟我借的", "是小王欠我钱", "我借出去的")
        ),
        *((answer, "你还欠小王") for answer in ("第二个", "小王借给我", "我跟他借的", "我欠他的")),
    ],
)
def test_an_open_direction_is_asked_about(me, answer, state):
    assert not adds(me, "loan", 200, party="小王").ok
    assert f"{state} 200.00 元" in me.says(answer).text


@pytest.mark.parametrize("yes", ["好", "确认"])
def test_a_due_day_brings_an_offer_of_a_reminder(bot, me, yes):
    adds(me, "loan", 500, party="小王", due="2026-03-10")
    assert "提醒你吗" in me.says("1").text
    assert me.says(yes).calls == [("reminder_set", True)]
    [push] = bot.wait_until("2026-03-11 00:00")
    assert (str(push.at), "小王该还我 500.00 元" in push.text) == ("2026-03-10 09:00:00", True)


def test_between_members_a_loan_is_part_of_the_settlement(zhang, li):
    zhang.says("火锅100 AA")
    assert "李四还欠张三 550.00 元" in adds(li, "borrow", 500, party="张三").text
    assert "李四还欠你 550.00 元" in owed(zhang)
    assert zhang.says("AA结算").text.count("李四 → 张三 550.00") == 1
    does(li, "ledger_repay", receiver="张三", amount="150")
    assert "你还欠张三 400.00 元" in owed(li)
    assert "李四已结清" in adds(zhang, "collect", party="李四").text
    assert adds(li, "repay", 30, party="张三").ok
    assert "谁也不欠谁" in zhang.says("AA结算").text
    assert totals(zhang) == (100, 0)


def test_a_members_debts_with_outsiders_are_their_own(zhang, li):
    adds(zhang, "lend", 500, party="小王")
    adds(li, "collect", 500, party="小王")
    assert "小王还欠你 500.00 元" in owed(zhang)
    assert "小王" not in owed(li).splitlines()[0].partition("。")[0]


def test_whoever_paid_is_shown_and_only_a_member_is_owed_for_it(zhang, li):
    assert "爸爸付的" in adds(zhang, "expense", 268, "蛋糕", party="爸爸").text
    assert "李四付的" in adds(zhang, "expense", 40, "水果", party="李四").text
    assert totals(zhang) == (308, 0)
    assert "张三 → 李四 20.00" in zhang.says("AA结算").text


def test_an_expense_is_corrected_to_a_loan_and_back(me):
    adds(me, "expense", 500, "红包")
    assert "小王还欠你 500.00 元" in does(me, "ledger_update", type="lend", party="小王").text
    assert "小王还欠你 400.00 元" in does(me, "ledger_update", amount="400").text
    assert totals(me) == (0, 0)
    does(me, "ledger_update", type="expense")
    assert (totals(me), "没有人欠你" in owed(me)) == ((400, 0), True)


def test_erasure_takes_the_member_and_their_parties_off_a_groups_ledger(bot, zhang, li):
    adds(zhang, "lend", 500, "借给小王", party="小王")
    adds(zhang, "lend", 70, party="李四")
    adds(li, "lend", 40, party="张三")
    adds(li, "lend", 20, "借给赵六", party="赵六")
    zhao = bot.member("zhao", "赵六", group="team")
    for leaver in (zhang, zhao):
        leaver.says("删除我的数据")
        assert leaver.sends("确认")[0].ok
    stored = repr(list(bot.services.ledger.books.everything(li.chat)))
    assert not [name for name in ("张三", "小王", "赵六") if name in stored]
    assert owed(li) == "匿名成员2还欠你 20.00 元\n你还欠匿名成员1 30.00 元（按 AA 结算）"


@pytest.mark.parametrize(
    ("words", "reply"),
    [("其实是转账", "转账 45.00 元"), ("其实是借给别人的", "某人还欠你"), ("其实是借给小王的", "小王还欠你")],
)
def test_the_kind_is_corrected_in_words(me, words, reply):
    me.says("打车45")
    assert reply in me.says(words).text
    assert totals(me) == (0, 0)


def test_members_lend_and_repay_in_words(zhang, li):
    assert li.says("我还了@张三 100").ok
    assert "谁也不欠谁" in zhang.says("AA结算").text
    zhang.says("借给@李四 500")
    li.says("我还了@张三 100")
    zhang.says("李四还了我100")
    li.says("我转给张三50")
    assert "你还欠张三 250.00 元" in li.says("我欠谁钱").text
    assert "李四还欠你 250.00 元" in zhang.says("谁还欠我钱").text


@pytest.mark.parametrize(("summary", "left"), [("阿斌的 还了", "100.00"), ("我还了阿斌", "400.00")])
def test_the_open_debt_settles_who_repaid_unless_the_words_do(me, summary, left):
    adds(me, "lend", 400, party="阿斌")
    adds(me, "repay", 300, summary, party="阿斌")
    assert owed(me) == f"阿斌还欠你 {left} 元"

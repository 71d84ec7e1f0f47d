"""Split bills and their settlement."""

import random

import pytest

from services.ledger.book.splitting import settle, split


@pytest.fixture
def wang(bot, zhang, li):
    return bot.member("wang", "王五", group="team")


@pytest.mark.parametrize("seed", range(40))
def test_shares_and_transfers_are_exact_to_the_fen(seed):
    dice = random.Random(seed)
    members = [str(number) for number in range(dice.choice([2, 3, 5, 8, 11, 20]))]
    owed = dict.fromkeys(members, 0)
    for _ in range(dice.randint(1, 30)):
        fen, payer = dice.randint(1, 99_999), dice.choice(members)
        sharers = dice.sample(members, dice.randint(1, len(members)))
        shares = {
            member: share.fen for member, share in split(fen, dict.fromkeys(sharers, ""), payer).items()
        }
        assert sum(shares.values()) == fen
        assert max(shares.values()) - min(shares.values()) <= 1
        owed[payer] += fen
        for member, share in shares.items():
            owed[member] -= share
    transfers = settle(owed)
    assert len(transfers) <= max(sum(map(bool, owed.values())) - 1, 0)
    for payer, receiver, fen in transfers:
        assert 0 < fen <= min(-owed[payer], owed[receiver])
        owed[payer] += fen
        owed[receiver] -= fen
    assert not any(owed.values())


def test_members_who_can_clear_among_themselves_save_a_transfer():
    assert len(settle({"a": 10, "b": 9, "c": -8, "d": -6, "e": -4, "f": -1})) == 4


def test_a_repayment_clears_a_debt_and_is_no_income(zhang, li, wang):
    assert "张三 33.34，李四 33.33，王五 33.33" in zhang.says("火锅100 AA").text
    li.says("打车20 和@张三 AA")
    assert "李四 → 张三 23.33" in wang.says("AA结算").text
    assert not wang.says("李四还了张三10块").ok
    assert "李四已结清" in li.says("我还了@张三").text
    assert "李四" not in wang.says("谁欠谁").text
    assert "支出 120.00 元（2 笔）\n" in zhang.says("本月收支").text + "\n"


def test_plain_entries_are_shared_by_the_group_as_it_was_when_money_moved(bot, zhang, li, wang):
    zhang.says("记账 晚饭 300")
    li.says("记账 打车 60")
    wang.says("记账 香烟 25")
    assert wang.says("这笔不用AA").ok
    assert "王五 → 张三 120.00 元\n李四 → 张三 60.00 元" in zhang.says("AA").text
    wang.says("我转给张三120")
    assert (
        "转 1 笔就能结清：\n李四 → 张三 60.00" in bot.member("zhao", "赵六", group="team").says("AA结算").text
    )


def test_correcting_a_split_bill_splits_it_again(zhang, li, wang):
    zhang.says("李四付了90 晚饭 AA")
    assert "李四付款，3 人分：李四 40.00" in zhang.chats("改成120").text
    assert "张三 → 李四 40.00" in zhang.says("AA结算").text


def test_a_head_count_that_does_not_fit_books_nothing(zhang, wang):
    assert not zhang.says("火锅300 5个人AA").ok
    assert "没有" in zhang.says("这个月花了多少").text


def test_settling_everything_is_confirmed_and_can_be_undone(zhang, wang):
    zhang.says("火锅300 AA")
    assert not zhang.says("AA已结清").ok
    assert zhang.says("确认").ok
    assert "谁也不欠谁" in zhang.says("AA结算").text
    assert zhang.says("撤销").text.count("已撤销") == 2
    assert "转 2 笔" in zhang.says("AA结算").text


def test_in_private_only_ones_own_share_is_booked(bot):
    assert "支出 100.00" in bot.member("zhang", "张三").says("火锅300 3人AA").text


def test_an_unknown_sharer_is_asked_about(zhang, wang):
    assert "老赵" in zhang.says("火锅300 和老赵AA").text
    assert "张三 150.00，王五 150.00" in zhang.sends("@王五")[-1].text


def test_each_bill_of_a_line_is_split_among_those_named(zhang, wang):
    zhang.sends("火锅300 奶茶50 和@王五 AA")
    assert "转 1 笔就能结清：\n王五 → 张三 175.00" in zhang.says("AA结算").text

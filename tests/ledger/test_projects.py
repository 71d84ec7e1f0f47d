"""A trip or project, totalled and settled by itself."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date, datetime

import pytest

from services.ledger.book import Entry
from services.ledger.book.splitting import balances, balances_by_project, settle, split
from services.ledger.model import Bill, EntryType


@pytest.fixture
def trip(zhang, li):
    """李四 owes 30 from before, and 100 for the trip."""
    zhang.says("打车60 AA")
    assert zhang.says("开始记三亚游的账").ok
    assert "三亚游" in zhang.says("民宿200 AA").text


def test_entries_join_the_project_until_it_ends(trip, zhang, li):
    assert "三亚游" in li.says("午饭40").text
    assert "支出 240.00 元（2 笔）" in li.says("结束三亚游").text
    assert "三亚游" not in li.says("晚饭50").text
    assert "三亚游" in li.says("把第4笔算到三亚游里").text
    assert "，三亚游）" in zhang.says("记账 三亚游 门票 10").text
    assert "三亚游：支出 300.00 元（4 笔）" in zhang.says("有哪些项目账").text
    assert "支出 300.00" in zhang.says("三亚游一共花了多少").text


def test_a_project_belongs_to_its_chat(trip, bot):
    assert "三亚游" not in bot.member("zhang", "张三").says("午饭25").text


def test_a_project_is_settled_by_itself(trip, zhang, li):
    assert "李四 → 张三 100.00" in li.says("三亚游结算").text
    assert "李四 → 张三 130.00" in li.says("AA结算").text
    li.says("三亚游已结清")
    assert "「三亚游」已结清" in li.says("确认").text
    assert "谁也不欠谁" in li.says("三亚游结算").text
    assert "李四 → 张三 30.00" in li.says("AA结算").text


@pytest.mark.parametrize(
    ("said", "left"),
    [
        (["我还了@张三 100"], "30.00"),
        (["三亚游的钱我还了@张三"], "30.00"),
        (["我还了@张三", "三亚游"], "30.00"),
        (["我还了@张三", "全部"], "谁也不欠谁"),
        (["AA已结清", "确认"], "谁也不欠谁"),
    ],
)
def test_a_debt_that_was_repaid_is_not_asked_for_again(trip, li, said, left):
    assert [li.says(text) for text in said][-1].ok
    assert "谁也不欠谁" in li.says("三亚游结算").text
    assert left in li.says("AA结算").text


def test_a_project_that_is_not_the_current_one_is_not_ended(trip, zhang):
    zhang.says("开始记装修的账")
    assert not zhang.says("结束三亚游").ok
    assert "装修" in zhang.says("瓷砖300").text


def test_erasure_takes_a_members_own_projects(bot):
    zhang = bot.member("zhang", "张三")
    zhang.says("开始记三亚游的账")
    zhang.says("民宿200")
    zhang.says("删除我的数据")
    zhang.sends("确认")
    assert "还没有项目" in zhang.says("有哪些项目账").text


@pytest.mark.parametrize("seed", range(40))
def test_the_projects_balances_add_up_to_the_groups(seed):
    dice, names, entries = random.Random(seed), dict.fromkeys("abcd", ""), []

    def book(kind, fen, payer, sharers, project):
        draft = Entry.draft(payer, "", Bill(fen, "", date.min, kind, project=project), datetime.min, None)
        shares = split(fen, dict.fromkeys(sharers, ""), payer)
        entries.append(replace(draft, number=len(entries), shares=shares))

    for _ in range(30):
        project, (payer, *others) = (
            dice.choice([None, "x", "y"]),
            dice.sample(list(names), dice.randint(2, 4)),
        )
        if (roll := dice.random()) < 0.6:
            book(EntryType.EXPENSE, dice.randint(1, 9999), payer, [payer, *others], project)
        elif roll < 0.85:
            book(EntryType.NEUTRAL, dice.randint(1, 5000), payer, others[:1], project)
        else:
            overall = {member: share.fen for member, share in balances(entries).items()}
            transfers = settle(balances_by_project(entries).get(project, {}) if project else overall)
            for payer, receiver, fen in transfers:
                book(EntryType.NEUTRAL, fen, payer, [receiver], project)
            cleared = [owed for name, owed in balances_by_project(entries).items() if project in (None, name)]
            assert not (transfers and any(any(owed.values()) for owed in cleared))
        summed = Counter()
        for owed in balances_by_project(entries).values():
            assert owed.total() == 0
            summed.update(owed)
        assert summed == Counter({member: share.fen for member, share in balances(entries).items()})

"""Records and inverses, through a real plugin."""

from datetime import timedelta

import pytest

from services import records
from storage.pruning import prune
from storage.tables.records import RecordRow
from tests.plugins import pantry


@pytest.fixture
def bot(make_bot):
    pantry.lamps.clear()
    return make_bot(plugins=["tests.plugins.pantry"])


def do(person, words):
    return person.says(f"pantry {words}").text


def test_items_are_numbered_by_chat_and_model(bot, zhang, li):
    alone = bot.member("zhang", "张三")
    assert [do(zhang, "put egg"), do(li, "put rice"), do(alone, "put tea")] == ["#1", "#2", "#1"]
    assert do(zhang, "shop market") == "#1"
    assert [do(li, "look"), do(li, "look mine"), do(li, "look 1")] == ["1egg 2rice", "2rice", "1egg"]
    assert do(li, "rename 1 ham") == "#1 张三"
    do(li, "eat 2")
    assert do(li, "put fish") == "#3"
    assert [do(zhang, "look"), do(alone, "look")] == ["1ham 3fish", "1tea"]


@pytest.mark.parametrize("number", [2, 10**30])
def test_an_unknown_number_is_refused(zhang, number):
    do(zhang, "put egg")
    assert do(zhang, f"look {number}") == "-"
    assert f"没有第 {number} 条" in do(zhang, f"eat {number}")


@pytest.mark.parametrize("write", ["put rice+tea", "rename 1 ham", "eat 1"])
def test_every_write_is_undone(zhang, write):
    do(zhang, "put egg")
    do(zhang, write)
    assert do(zhang, "look") != "1egg"
    assert zhang.says("撤销").ok
    assert do(zhang, "look") == "1egg"


def test_an_item_that_another_member_has_changed_is_not_undone(zhang, li):
    do(zhang, "put egg")
    do(li, "rename 1 ham")
    assert not zhang.says("撤销").ok
    assert do(zhang, "look") == "1ham"


def test_a_refusal_or_a_missing_declaration_stores_nothing(zhang):
    assert do(zhang, "put egg+stone") == "不能吃"
    assert "出错了" in do(zhang, "sneak egg")
    assert do(zhang, "look") == "-"


def test_the_quota_counts_a_members_standing_items(bot, zhang, li, monkeypatch):
    monkeypatch.setattr(records, "MAX_ITEMS", 2)
    monkeypatch.setattr(records, "MAX_LENGTH", 60)
    assert "太长" in do(zhang, "put " + "long" * 20)
    do(zhang, "put egg+rice")
    assert "最多存 2 条" in do(bot.member("zhang", "张三"), "put tea")
    assert do(li, "put tea") == "#3"
    do(zhang, "eat 1")
    assert do(zhang, "put tea") == "#4"


def test_erasure_takes_their_items_and_others_cannot_bring_one_back(zhang, li):
    do(zhang, "put egg+durian")
    do(li, "put rice")
    do(li, "eat 2")
    zhang.says("删除我的数据")
    zhang.says("确认")
    assert "没法撤销" in li.says("撤销").text
    assert do(li, "look") == "3rice"


def test_only_removed_items_are_pruned(bot, zhang, database):
    do(zhang, "put egg+rice")
    do(zhang, "eat 1")
    prune(database, bot.now + timedelta(days=1))
    with database.read() as session:
        assert [row.number for row in session.query(RecordRow)] == [2]


def test_a_plugins_own_inverse_runs_through_the_gate(zhang, li, boss):
    do(zhang, "light hall")
    boss.says("关闭食材")
    assert "没有开启食材" in zhang.says("撤销").text
    boss.says("开启食材")
    do(li, "light porch")
    assert li.says("撤销").text == "灭了"
    assert pantry.lamps == {"hall"}


def test_an_inverse_may_refuse_and_a_write_without_one_says_so(zhang, li):
    do(li, "put egg")
    do(zhang, "light hall")
    do(li, "dim hall")
    assert zhang.says("撤销").text == "本来就没亮"
    assert "没法撤销" in li.says("撤销").text
    assert do(li, "look") == "1egg"

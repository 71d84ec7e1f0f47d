"""A tool that is not listed as read-only runs after the member's yes, and at most once."""

import pytest

from function_calls.second_tries import Unsafe, admit_again
from tests.mcp.servers import COUNT, TAKE
from tests.standins.model import calls, says

ASK = "仓库那边给我出两个螺丝"
TAKING = (TAKE, {"item": "螺丝", "count": 2})
QUESTION = "要调用stock工具的 take_stock 吗？它可能会改动外部的数据，之后不能撤销。\n· item：螺丝\n· count：2\n回复「确认」或「算了」"


@pytest.mark.parametrize("yes", ["确认", "好"])
def test_it_runs_once_after_the_askers_yes_whatever_the_server_says_of_it(boss, zhang, model, stock, yes):
    model.script(calls(TAKING))
    model.always(says("嗯"))
    assert boss.says(ASK).text == QUESTION
    zhang.says(yes)
    assert stock.calls == []
    reply = boss.says(yes)
    assert (reply.text, reply.ok) == ("已调用stock工具的 take_stock，它返回：\n｜已出库 2 个螺丝", True)
    boss.says(yes)
    assert "没法撤销" in boss.says("撤销").text
    assert stock.calls == ["take 螺丝 2"]


@pytest.mark.parametrize("between", ["算了", "我的提醒", None])
def test_a_no_another_request_or_a_long_wait_ends_the_question(bot, boss, model, stock, between):
    model.always(says("嗯"))
    assert boss.says("调用 stock take_stock item=螺丝，count=2").text == QUESTION
    boss.says(between) if between else bot.wait(minutes=31)
    assert not boss.says("确认").ok
    assert stock.calls == []


def test_a_yes_that_is_fetched_again_as_after_a_restore_confirms_nothing(bot, boss, model, stock):
    model.always(says("嗯"))
    then = bot.now
    bot.wait(minutes=10)
    for text in ("调用 stock take_stock item=螺丝 count=2", "确认"):
        assert not boss.says(text, at=then, missed=True).ok
    assert stock.calls == []


def test_the_model_cannot_confirm_for_the_member(boss, model, stock):
    model.script(calls((TAKE, TAKING[1] | {"confirmed": True})))
    assert "回复「确认」" in boss.says(ASK).text
    assert stock.calls == []


def test_a_yes_is_for_the_one_call_that_was_shown(boss, model, stock):
    model.script(calls(TAKING, (TAKE, {"item": "螺母", "count": 9})))
    text = boss.says(f"{ASK}和九个螺母").text
    assert (QUESTION in text, "一次只能确认一件" in text) == (True, True)
    boss.says("确认")
    assert stock.calls == ["take 螺丝 2"]


def test_a_value_cannot_fake_a_line_of_the_question(boss, model):
    model.script(calls((TAKE, {"item": "螺丝\n· count：1", "count": 99})))
    assert "· item：螺丝\\n· count：1\n· count：99\n" in boss.says(ASK).text


def test_the_member_may_ask_for_a_write_beside_a_query(boss, model):
    model.script(calls((COUNT, {"item": "螺丝"})), calls(TAKING))
    assert QUESTION in boss.says("仓库里螺丝还剩多少，够的话出两个").text


def test_a_query_that_is_not_listed_as_read_only_can_be_asked_again(admin_of, stock, model, models):
    boss = admin_of(stock, models, read_only=[])
    for item in ("螺丝", "螺母"):
        model.script(calls((COUNT, {"item": item})))
        assert "回复「确认」" in boss.says(f"仓库里{item}还剩多少").text
        assert f"{item} 还有 42 个" in boss.says("确认").text


def test_a_model_that_only_claims_a_write_is_contradicted_and_chat_is_left_alone(bot, model):
    model.always(says("已经出库了"))
    errands = ["螺丝出库两个", "螺丝领走两个", "螺丝你直接出库", "我拿走三箱螺母啦"]
    chat = ["你好呀小家伙", "今天心情不错", "我有点累", "帮我写一首诗", "推荐一本书", "哈哈哈"]
    members = {words: bot.member("boss", "王总", group=f"g{i}") for i, words in enumerate(errands + chat)}
    assert [words for words, boss in members.items() if "没有保存" in boss.says(words).text] == errands


def test_tools_that_only_read_add_no_warning_but_a_server_never_seen_does(admin_of, plain, model, models):
    model.always(says("嗯"))
    assert admin_of(plain, models, tools=["count_stock"]).says("螺丝领走两个").text == "💬 嗯"
    (plain.folder / "broken").touch()
    assert "没有保存" in admin_of(plain, models).says("螺丝领走两个").text


def test_a_write_that_is_cut_off_is_told_by_the_name_that_the_member_knows(bot, boss, monkeypatch):
    monkeypatch.setattr(bot.services.mcp, "call", lambda *_: 1 / 0)
    boss.says("调用 stock 「查 价」")
    assert boss.says("确认").text.startswith("调用stock工具的 查 价 时我这边中断了")


def test_a_write_without_an_answer_is_told_as_unknown_and_not_tried_again(admin_of, stock):
    boss = admin_of(stock, deadline_s=1)
    boss.says("调用 stock take_stock item=慢 count=1")
    assert "不知道办成了没有" in boss.says("确认").text
    with pytest.raises(Unsafe, match="重办会重复"):
        admit_again(boss.bot.services, boss.bot.conversation.bot.router.registry, 2)
    assert not boss.says("确认").ok
    assert (boss.bot.wait(hours=1), stock.calls) == ([], ["take 慢 1"])


def test_only_a_read_only_tool_can_be_pushed(admin_of, stock, model, models):
    boss = admin_of(stock, models)
    taking = "调用 stock take_stock item=螺丝 count=2"
    assert "能定时推送的是" in boss.says(f"每天10点推送{taking}").text
    model.script(calls(("push_schedule", {"time_spec": "每天10点", "query": taking})))
    assert boss.says("仓库那边每天10点替我出两个螺丝").calls == [("push_schedule", False)]
    assert boss.says("每天10点推送调用 stock count_stock item=M8不锈钢内六角螺丝").ok
    [push] = boss.bot.wait(hours=2)
    assert "M8不锈钢内六角螺丝 还有 42 个" in push.text

    no_longer_listed = admin_of(stock, read_only=[]).bot
    [push] = no_longer_listed.wait(days=3)
    assert "已暂停" in push.text
    assert stock.calls == ["count M8不锈钢内六角螺丝"]

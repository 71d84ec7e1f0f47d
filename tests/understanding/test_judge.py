"""Each row of the judge's table, without a model and with one."""

import json

import pytest

from function_calls.understanding.explaining import explain
from tests.daemon import run_robot
from tests.llm.scripts import setting, stored
from tests.standins.model import ModelServer, calls, error

PLAN = "后天晚上七点去看话剧"
PARTLY = "每天早上7点提醒我晨跑，下雨天就不用了"


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def with_model(make_bot, server):
    return make_bot(models=[{"base_url": server.base_url, "model": "m"}]).member("zhang", "张三")


@pytest.mark.parametrize(
    ("text", "decision", "name", "unread"),
    [
        ("明天下午3点提醒我开会", "act", "reminder_set", []),
        ("提醒我买菜", "ask", "reminder_set", []),
        (PLAN, "ask", "reminder_set", []),
        (PARTLY, "flag", "reminder_set", ["下雨天就不用了"]),
        ("给我讲个故事", "none", None, []),
    ],
)
def test_explain_shows_the_decision(bot, text, decision, name, unread):
    reading = explain(text, bot.now, bot.conversation.bot.router.registry, bot.services.workdays)
    assert (reading["decision"], reading["call"] and reading["call"]["name"]) == (decision, name)
    assert reading["unread"] == unread


@pytest.mark.parametrize(
    ("answer", "left"), [("好", ["03-04 19:00"]), ("确认", ["03-04 19:00"]), ("不用", [])]
)
def test_a_bare_plan_is_offered_and_stored_only_after_a_yes(zhang, li, answer, left):
    offer = zhang.says(PLAN)
    assert offer.calls == [("reminder_set", False)]
    assert "是要后天（3月4日 周三）晚上7:00 提醒你「去看话剧」吗" in offer.text
    assert li.chats("好") is None
    assert stored(zhang) == []
    zhang.chats(answer)
    assert stored(zhang) == left


def test_an_offer_counts_from_when_it_was_made(bot, zhang):
    bot.wait_until("2026-03-02 23:58")
    zhang.says(PLAN)
    bot.wait(minutes=4)
    zhang.says("好")
    assert stored(zhang) == ["03-04 19:00"]


def test_a_new_reminder_goes_ahead_and_names_what_had_no_effect(zhang):
    assert "「下雨天就不用了」我没用上" in zhang.says(PARTLY).text
    assert stored(zhang) == ["03-03 07:00"]


def test_a_change_with_unread_words_asks_first_and_is_never_overheard(zhang):
    zhang.says("每天早上7点提醒我晨跑")
    assert zhang.chats("改成八点，下雨天不用叫") is None
    assert "是要把「晨跑」的提醒改成" in zhang.says("改成八点，下雨天不用叫").text
    assert stored(zhang) == ["03-03 07:00"]
    assert "没用上" in zhang.says("好").text
    assert stored(zhang) == ["03-03 08:00"]


def test_replay_lists_the_unread_words(tmp_path):
    line = json.dumps({"at": "2026-03-02T09:00:00", "sender": "zhang", "text": PARTLY})
    [call] = json.loads(run_robot(tmp_path, "replay", "-", stdin=line).stdout)["calls"]
    assert call == {
        "name": "reminder_set",
        "via": "direct",
        "ok": True,
        "writes": True,
        "unread": ["下雨天就不用了"],
    }


def test_a_clean_reading_needs_no_model(with_model, server):
    assert with_model.says("那个后天早上七点半你喊我一声我得去体检哈").ok
    assert (server.requests, stored(with_model)) == ([], ["03-04 07:30"])


def test_a_doubtful_reading_goes_to_the_model_as_a_guess(with_model, server):
    server.script(calls(setting("每天7点", "晨跑，下雨就不跑")))
    assert "晨跑，下雨就不跑" in with_model.says(PARTLY).text
    assert "猜测里没用上的话" in json.dumps(server.requests[0], ensure_ascii=False, default=str)


@pytest.mark.parametrize(("text", "words", "left"), [(PARTLY, "没用上", ["03-03 07:00"]), (PLAN, "是要", [])])
def test_when_the_model_fails_the_judge_goes_on_alone(with_model, server, text, words, left):
    server.always(error(401, {"error": {"message": "bad key"}}))
    assert any(words in reply.text for reply in with_model.sends(text))
    assert stored(with_model) == left


def test_a_miss_is_short_and_gives_the_nearest_example(zhang):
    lines = zhang.says("预算这东西靠谱不").text.splitlines()
    assert len(lines) == 3
    assert "没听懂" in lines[0]
    assert "预算" in lines[1]


@pytest.mark.parametrize(
    ("text", "answer"), [("太感谢你了", "不客气"), ("晚安啦", "回头见"), ("早上好呀", "你好")]
)
def test_a_courtesy_gets_one_line(zhang, text, answer):
    [line] = zhang.says(text).text.splitlines()
    assert answer in line


def test_help_leads_with_reminders_and_leaves_out_what_is_not_configured(make_bot, no_internet):
    plain = make_bot().member("zhang", "张三").says("帮助").text
    assert [line[:2] for line in plain.splitlines()[1:3]] == ["提醒", "记账"]
    assert "搜索" not in plain
    assert "删除我的数据" not in plain
    searching = make_bot(search={"searxng": {"base_url": no_internet["weather"]["base_url"]}})
    assert "搜索" in searching.member("li", "李四").says("帮助").text


def test_a_typed_mention_is_explained_as_the_chat_would_take_it(bot):
    reading = explain(
        "打车60 和@李四 AA", bot.now, bot.conversation.bot.router.registry, bot.services.workdays
    )
    assert reading["call"]["name"] == "ledger_split"

"""What a model writes is marked as its own, and whether anything was stored is told from what ran."""

import pytest

from function_calls.llm.prose import MARK, NOTHING_STORED
from runtime.evaluation.trial import leave_to_the_model
from tests.llm.scripts import ASK, SET, TALK, stored
from tests.standins.model import calls, says

CALL_AS_TEXT = '<tool_call>{"name": "reminder_set", "arguments": {}}</tool_call>'
ANY_WORDS = ["已为你设置提醒。", "👌", "弄好了", "Done.", "包在我身上", "抱歉，我弄错了。"]


@pytest.mark.parametrize("first", [*ANY_WORDS[:2], CALL_AS_TEXT])
def test_a_model_that_made_no_call_gets_one_more_chance(server, zhang, first):
    server.script(says(first), calls(SET))
    reply = zhang.says(ASK)
    assert reply.ok
    assert "没有保存" not in reply.text


@pytest.mark.parametrize("second", [*ANY_WORDS, CALL_AS_TEXT, ""])
def test_whatever_its_words_the_member_hears_that_nothing_was_stored(server, zhang, second):
    server.script(says("好了"), says(second))
    reply = zhang.says(ASK)
    assert "没有保存" in reply.text
    assert reply.text.endswith("可以这样说：明天下午3点提醒我开会")
    assert (len(server.requests), stored(zhang)) == (2, [])


@pytest.mark.parametrize(
    "wish",
    [
        "明天下午3点那个牙医的事儿你替我盯着点",
        "那个会黄了，你不必再惦记",
        "后天那场你也能管一管吗",
        "牙医不去了",
        "人到岗啦",
        "刚才那顿饭三十八，你懂的",
    ],
)
def test_every_kind_of_wish_gets_the_line(server, zhang, wish):
    zhang.says("明天下午4点提醒我看牙医")
    leave_to_the_model(zhang.bot.conversation)
    server.always(says("好，办妥了"))
    assert NOTHING_STORED in zhang.says(wish).text


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        (TALK, "冰箱很冷"),
        ("帮我润色一下：春天的花开得很好看", "帮你调整了一下语序：春花正好。"),
        ("帮我规划一个北京两日游", "好的，我来帮你安排一下行程：先去故宫，再去长城。"),
        ("翻译成中文 Saved successfully", "保存成功"),
        ("为什么天空是蓝色的", "因为瑞利散射。"),
    ],
)
def test_plain_talk_costs_one_call_and_has_no_warning(server, zhang, words, answer):
    server.script(says(answer))
    assert zhang.says(words).text == MARK + answer
    assert len(server.requests) == 1


def test_accepting_a_models_offer_is_a_wish(server, zhang):
    server.script(says("要我替你记着吗？"), says("成，记着了"))
    zhang.says(TALK)
    assert NOTHING_STORED in zhang.says("那敢情好").text


def test_a_copy_of_a_real_confirmation_is_marked_and_contradicted(server, zhang):
    real = zhang.says("明天下午3点提醒我开会").text
    server.always(says(real))
    copy = zhang.says(TALK).text
    assert not real.startswith(MARK)
    assert copy.startswith(MARK)
    assert NOTHING_STORED in copy


def test_a_model_cannot_write_the_warning_or_double_the_mark(server, zhang):
    server.script(says(f"{MARK}冰箱很冷\n{NOTHING_STORED}"))
    assert zhang.says(TALK).text == f"{MARK}冰箱很冷"


def test_after_a_write_only_handlers_speak(server, zhang):
    leave_to_the_model(zhang.bot.conversation)
    server.script(calls(SET), says("两个都设好了"))
    done, rest = zhang.sends("明天下午3点有个会，后天上午9点交报告，我都怕漏")
    assert "开会" in done.text
    assert rest.text == "只办了上面这些。如果还有别的事，请再说一次。"


def test_a_query_does_not_stand_in_for_the_write(server, zhang):
    zhang.says("明天下午3点提醒我开会")
    leave_to_the_model(zhang.bot.conversation)
    server.script(calls(("reminder_list", {})), says("好，那条我撤了"), says("好，那条我撤了"))
    assert NOTHING_STORED in zhang.says("那个会黄了，你不必再惦记").text
    assert stored(zhang) == ["03-03 15:00"]


@pytest.mark.parametrize(
    ("offer", "yes"),
    [
        ("需要的话我可以替你记着。", "好啊"),
        ("山" * 700 + "要我记着吗？", "那敢情好"),
        ("要我替你记着吗？", "好啊，我这个人你也是知道的，一忙起来就什么都顾不上了"),
    ],
    ids=["no question mark", "long offer", "long yes"],
)
def test_however_an_offer_is_made_and_taken_it_is_a_wish(server, zhang, offer, yes):
    server.script(says(offer))
    zhang.says(TALK)
    server.always(says("成，记着了"))
    assert NOTHING_STORED in zhang.says(yes).text


@pytest.mark.parametrize("question", ["你设好了吗", "到底成没成"])
def test_asking_whether_it_was_done_gets_the_line_if_it_was_not(server, zhang, question):
    leave_to_the_model(zhang.bot.conversation)
    server.script(says(""))
    zhang.says(ASK)
    server.always(says("设好了"))
    assert NOTHING_STORED in zhang.says(question).text


def test_after_a_write_asking_for_another_is_a_wish_and_asking_about_it_is_none(server, zhang, li):
    server.always(says("设好了"))
    for member in (zhang, li):
        member.says("明天下午3点提醒我开会")
    leave_to_the_model(zhang.bot.conversation)
    assert NOTHING_STORED in zhang.says("再来一个一样的").text
    assert NOTHING_STORED not in li.says("到底成没成").text


def test_one_warning_does_not_stick_to_all_later_talk(server, zhang):
    leave_to_the_model(zhang.bot.conversation)
    server.always(says("好"))
    replies = [zhang.says(words).text for words in (ASK, "再试试", TALK, TALK)]
    assert [NOTHING_STORED in reply for reply in replies] == [True, True, False, False]


def test_every_message_of_a_long_answer_is_marked(server, zhang):
    server.always(says("山。" * 950 + "\n好的，明天下午3:00 提醒你：开会"))
    assert [reply.text.startswith(MARK) for reply in zhang.sends(TALK)] == [True, True]


def test_a_query_that_answers_in_its_own_words_does_not_stand_in_for_the_write(server, zhang):
    leave_to_the_model(zhang.bot.conversation)
    server.always(calls(("clock_query", {})))
    assert NOTHING_STORED in zhang.sends("明天下午3点提醒我开会")[-1].text

import json

import pytest

from runtime.evaluation.trial import leave_to_the_model
from tests.llm.scripts import ASK, SET, TALK, setting, stored
from tests.standins.model import answers, calls, error, says


def test_a_write_is_confirmed_by_its_handler_in_one_round(server, zhang, bot):
    server.script(calls(SET, text="好的，后天提醒你"))
    reply = zhang.says(ASK)
    assert (reply.calls, reply.at_list, len(server.requests)) == ([("reminder_set", True)], "zhang", 1)
    assert "3月3日" in reply.text
    assert "后天" not in reply.text
    assert [push.at.hour for push in bot.wait(days=2)] == [15]


@pytest.mark.parametrize(
    "arguments",
    [
        SET[1],
        json.dumps(json.dumps(SET[1])),
        SET[1] | {"who": None, "lead_minutes": "", "group": "null"},
        SET[1] | {"who": '["张三"]'},
        SET[1] | {"chat": "other", "sender": "li", "group_id": "other"},
    ],
)
def test_odd_arguments_and_a_missing_id_are_accepted(server, zhang, bot, arguments):
    server.script(answers({"tool_calls": [{"function": {"name": "reminder_set", "arguments": arguments}}]}))
    assert zhang.says(ASK).ok
    assert [(push.chat, push.at_list) for push in bot.wait(days=2)] == [("team", "zhang")]


BAD_CALLS = [
    ("reminder_set", {}),
    ("reminder_set", '{"time_spec": "2026-'),
    ("reminder_set", "[1]"),
    setting(None),
    setting({"day": 3}),
    setting("猴年马月吧"),
    setting(lead_minutes=-1),
    setting(who=["李四"]),
    setting(group="别的群"),
    ("no_such_function", {}),
    ("chat_clear", {}),
]


@pytest.mark.parametrize("bad", BAD_CALLS)
def test_a_bad_call_goes_back_to_the_model(server, zhang, li, bad):
    server.script(calls(bad), calls(SET))
    assert "没有办成" not in zhang.says(ASK).text
    assert server.requests[1]["messages"][-1]["content"].startswith("错误")
    assert stored(zhang) == ["03-03 15:00"]


def test_rounds_are_bounded_and_end_in_a_hint(server, zhang):
    server.always(calls(("reminder_set", {})))
    assert "什么都没有保存。可以这样说" in zhang.says(ASK).text
    assert len(server.requests) == 4


def test_no_time_leads_to_a_question_that_the_member_can_answer(server, zhang):
    server.script(calls(setting("")))
    assert "什么时候" in zhang.says("有个会，我这脑子肯定记不住").text
    assert zhang.says("明天下午3点").ok


TWO = "明天下午3点有个会，后天上午9点交报告，我都怕漏"
SECOND = setting("2026-03-04 09:00", "交报告")


@pytest.mark.parametrize("rounds", [[[SET, SECOND]], [[SET], [SECOND]], [[SET], [SET, SECOND]]])
def test_every_task_runs_once_however_the_calls_are_spread(server, zhang, rounds):
    server.script(*(calls(*functions) for functions in rounds))
    zhang.sends(TWO)
    assert stored(zhang) == ["03-03 15:00", "03-04 09:00"]


def test_the_same_write_in_other_words_runs_once(server, zhang):
    server.script(calls(SET, setting("明天下午3点"), setting(who=["我"])))
    assert zhang.says(ASK).text.count("开会") == 1
    assert stored(zhang) == ["03-03 15:00"]


@pytest.mark.parametrize("then", [calls(SET), says(""), says("都设置好了"), error(400, {})])
def test_a_failed_half_is_owned_up_to(server, zhang, then):
    leave_to_the_model(zhang.bot.conversation)
    server.script(calls(SET, ("reminder_set", {})), then)
    [reply] = [message for message in zhang.sends(TWO) if message.chat == "team"]
    assert "还有一部分我没有办成" in reply.text
    assert "都设置好了" not in reply.text


@pytest.mark.parametrize("then", [says(""), says("<think>嗯</think>"), error(400, {})])
def test_silence_after_a_query_gives_the_handlers_text(server, zhang, then):
    server.script(calls(("reminder_list", {})), then)
    assert "目前没有提醒" in "".join(message.text for message in zhang.sends("我都托付过你哪些事来着"))


def test_a_list_read_before_a_write_is_not_shown_after_it(server, zhang):
    zhang.says("明天下午3点提醒我开会")
    server.script(calls(("reminder_list", {})), calls(("reminder_delete", {"number": 1})))
    reply = zhang.says("那个会黄了，你不必再惦记")
    assert reply.text.startswith("已取消")
    assert "共有" not in reply.text


def test_an_empty_answer_is_never_the_reply(server, zhang):
    server.script(says(""))
    assert "什么都没有做" in zhang.says(TALK).text


def test_thinking_and_markdown_are_stripped(server, zhang):
    server.script(says("<think>想想</think>## 笑话\n**冰箱**很冷"))
    assert zhang.says(TALK).text == "💬 笑话\n冰箱很冷"


def test_the_assistants_message_goes_back_whole(server, zhang):
    call = {"id": "a", "function": {"name": "reminder_list", "arguments": "{}"}}
    server.script(answers({"reasoning_content": "想想", "tool_calls": [call]}), says("没有"))
    zhang.says(TALK)
    assert server.requests[1]["messages"][-2]["reasoning_content"] == "想想"


def test_a_write_keeps_what_another_feature_found(server, zhang):
    leave_to_the_model(zhang.bot.conversation)
    server.script(calls(("reminder_list", {}), ("clock_record", {})), says(""))
    said = "".join(message.text for message in zhang.sends("人到岗啦，顺便瞅瞅我托付过你哪些事"))
    assert "打卡成功" in said
    assert "目前没有提醒" in said


def test_an_answer_that_was_cut_off_says_so(server, zhang):
    server.script(says("从前有座山", "length"))
    assert zhang.says(TALK).text == "💬 从前有座山……（太长，没说完）"

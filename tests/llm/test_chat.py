import json

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from function_calls.catalog import FEATURES
from services import steps
from services.models import estimate_tokens
from tests.llm.scripts import ASK, SET, TALK
from tests.standins.model import ModelServer, blank_lines, calls, error, says


def sent(server):
    return json.dumps(server.requests[-1]["messages"], ensure_ascii=False)


def test_the_system_prompt_and_tools_never_change(server, bot, zhang, li):
    server.always(says("嗯哼"))
    zhang.says(ASK)
    bot.wait(days=40)
    li.says(TALK, quoting="别人的话")
    assert len({json.dumps([body["messages"][0], body["tools"]]) for body in server.requests}) == 1
    facts = server.requests[0]["messages"][-1]["content"]
    assert "2026-03-02 周一 09:00" in facts
    assert "「明天下午3点」= 2026-03-03 15:00" in facts


@pytest.mark.parametrize("group", ["team", None])
def test_the_prompt_is_flat_and_small_with_every_function_on(server, bot, group):
    server.always(says("嗯哼"))
    boss = bot.member("boss", "王总", group)
    bot.services.switches.set(boss.chat, {feature.functions.name: True for feature in FEATURES})
    boss.says(ASK)
    body = json.dumps(server.requests[0], ensure_ascii=False, separators=(",", ":"))
    assert estimate_tokens(body) < 4000
    assert not any(f'"{word}"' in body for word in ("anyOf", "$ref", "$defs", "group_id", "tool_choice"))


def test_history_is_bounded_personal_and_can_be_cleared(server, make_bot, models):
    bot = make_bot(models=models, chat={"history_turns": 2})
    zhang = bot.member("zhang", "张三", "team")
    server.always(says("嗯哼"))
    zhang.says("我养了一只乌龟")
    zhang.says("明天下午3点提醒我开会")
    zhang.says(TALK, quoting="企鹅")
    zhang.says(TALK)
    assert [word in sent(server) for word in ("乌龟", "开会", "企鹅")] == [False, True, True]
    zhang.says("清空上下文")
    for person in (bot.member("li", "李四", "team"), bot.member("zhang", "张三"), zhang):
        person.says(TALK)
        assert len(server.requests[-1]["messages"]) == 2


def test_a_chat_has_its_own_persona_and_model(server, make_bot, models):
    bot = make_bot(models=[*models, models[0] | {"model": "other"}])
    boss = bot.member("boss", "王总", "team")
    server.always(says("嗯哼"))
    assert not bot.member("li", "李四", "team").says("设置人设 海盗").ok
    boss.says("设置人设 老管家")
    boss.says("切换模型 other")
    boss.says(TALK)
    bot.member("boss", "王总").says(TALK)
    seen = [(body["model"], "老管家" in body["messages"][0]["content"]) for body in server.requests]
    assert seen == [("other", True), ("m", False)]


def test_the_budget_is_for_one_chat_and_one_day(server, make_bot, models):
    bot = make_bot(models=models, chat={"daily_tokens": 100})
    zhang = bot.member("zhang", "张三", "team")
    server.always(says("嗯哼"))
    zhang.says(TALK)
    assert "额度已经用完" in zhang.says(TALK).text
    assert "110/100" in zhang.says("模型用量").text
    assert bot.member("li", "李四").says(TALK).text == "💬 嗯哼"
    bot.wait(days=1)
    assert zhang.says(TALK).text == "💬 嗯哼"


@pytest.mark.parametrize(
    ("step", "word"),
    [
        (error(402, {}), "余额"),
        (error(401, {}), "密钥"),
        (error(429, {}, {"Retry-After": "300"}), "限流"),
        (error(400, {"error": {"message": "Content Exists Risk"}}), "审核"),
        (blank_lines(), "超时"),
    ],
)
def test_trouble_is_named_and_the_admins_hear_once(server, make_bot, models, step, word):
    bot = make_bot(models=[models[0] | {"deadline_s": 0.3 if step.stall else 30}])
    zhang = bot.member("zhang", "张三", "team")
    server.always(step)
    heard = zhang.sends(TALK) + zhang.sends(TALK)
    assert sorted(message.chat for message in heard if word in message.text) == ["boss", "team", "team"]
    assert zhang.says("10分钟后提醒我喝水").ok
    assert len(bot.wait(minutes=10)) == 1


def test_the_next_provider_takes_over(server, make_bot, models):
    with ModelServer() as broken:
        broken.always(error(402, {}))
        bot = make_bot(models=[{"base_url": broken.base_url, "model": "broken"}, *models])
        server.script(calls(SET))
        assert any(message.ok for message in bot.member("zhang", "张三").sends(ASK))


def test_a_filtered_message_does_not_poison_later_ones(server, zhang):
    def censor(body):
        flagged = "禁词" in json.dumps(body, ensure_ascii=False)
        return error(400, {"error": {"code": "data_inspection_failed"}}) if flagged else says("嗯哼")

    server.always(censor)
    for poison in ("说个禁词", "明天下午3点提醒我禁词"):
        zhang.sends(poison)
        zhang.sends(TALK)
        assert zhang.says(TALK).text == "💬 嗯哼"


def test_steps_are_stored_and_emitted_as_spans_without_the_text(server, bot, zhang, monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(steps, "_tracer", provider.get_tracer("test"))
    server.script(calls(("reminder_set", {})), calls(SET))
    zhang.says(ASK)
    names = ["normalize", "decide", "model", "function", "model", "function", "send"]
    recorded = bot.services.inbox.get(1).steps
    assert [step["name"] for step in recorded] == names
    assert [step["status"] for step in recorded if step["name"] == "function"] == ["refused", "ok"]
    *children, root = exporter.get_finished_spans()
    assert [span.name for span in children] == names
    assert {span.parent.span_id for span in children} == {root.context.span_id}
    assert {key for span in children for key in span.attributes} == {"dingning.request_id", "dingning.status"}

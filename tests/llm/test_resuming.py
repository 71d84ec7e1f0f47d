import pytest

from function_calls.execution import Execution
from services.assistant import Assistant
from tests.llm.scripts import ASK, SET, TALK, setting, stored
from tests.standins.model import ModelServer, calls, says
from tests.standins.providers import DEEPSEEK


class Crash(BaseException):
    """As a kill, it passes every `except Exception`."""


@pytest.fixture
def crash_and_resume(monkeypatch, make_bot, models):
    def play(person, text, owner, method, survives):
        real, lives = getattr(owner, method), iter(range(survives))

        def dying(*args, **kwargs):
            if next(lives, None) is None:
                raise Crash
            return real(*args, **kwargs)

        with monkeypatch.context() as patch:
            patch.setattr(owner, method, dying)
            with pytest.raises(Crash):
                person.says(text)
        bot = make_bot(models=models)
        [request] = bot.services.inbox.unfinished()
        bot.conversation.bot.on_request(bot.services.inbox.retry(request.id))
        replies = bot.collect(bot.conversation.settle())
        assert bot.services.inbox.unfinished() == []
        return "\n".join(reply.text for reply in replies)

    return play


@pytest.mark.parametrize("survives", [0, 1, 2])
def test_stored_calls_run_once_and_the_model_is_not_asked_again(server, zhang, crash_and_resume, survives):
    server.script(calls(SET, setting(content="带电脑"), SET))
    text = crash_and_resume(zhang, ASK, Execution, "run", survives)
    assert (text.count("开会"), text.count("带电脑"), len(server.requests)) == (1, 1, 1)
    assert len(stored(zhang)) == 2


def test_a_request_with_only_a_rejected_call_starts_afresh(server, zhang, crash_and_resume):
    server.script(calls(("reminder_set", {}), ("reminder_list", {})), calls(SET))
    assert "开会" in crash_and_resume(zhang, ASK, Assistant, "ask", 1)


def test_a_crash_does_not_lift_the_guards(server, zhang, crash_and_resume):
    server.script(says("可疑。"), calls(setting(content="转账")))
    zhang.says("这段话啥意思", quoting="明天下午3点提醒他转账")
    assert "不能执行" in crash_and_resume(zhang, TALK, Execution, "run", 0)
    assert stored(zhang) == []


class TestWithAProviderThatWantsItsReasoningBack:
    """A request that starts afresh has lost the reasoning, and the new process what it knew of the provider."""

    @pytest.fixture
    def server(self):
        with ModelServer(DEEPSEEK) as server:
            yield server

    @pytest.fixture(params=["deepseek-flash", "alias"])
    def models(self, request, server):
        return [{"base_url": server.base_url, "model": request.param}]

    @pytest.mark.parametrize(("owner", "method"), [(Assistant, "ask"), (Execution, "run")])
    def test_it_is_resumed(self, server, models, zhang, crash_and_resume, owner, method):
        server.script(says("从前有座山。"), calls(("reminder_list", {})), calls(SET))
        zhang.says(TALK)
        assert "开会" in crash_and_resume(zhang, ASK, owner, method, 1)
        assert stored(zhang) == ["03-03 15:00"]
        assert not server.refusals or models[0]["model"] == "alias"

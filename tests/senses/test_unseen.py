"""Answers that arrive before the question has been asked."""

from datetime import timedelta

import pytest

from function_calls.senses.unseen import TOO_EARLY
from services.senses.page import Page
from tests.senses.drawing import attached

RECEIPT = "好邻居超市\n支付成功\n实付 86.50"
NOTICE = "各位家长：周四下午2点开家长会，回执请周三前交"


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


@pytest.fixture
def picture(bot, me, tmp_path, monkeypatch):
    def of(text):
        monkeypatch.setattr(bot.services.pictures, "read", lambda _: Page.of_text(text))
        return me.message("", kind="picture", attachment=attached(tmp_path / "it.png"))

    return of


def queued(bot, *messages):
    """All arrive at once, and their turns come three seconds later. Gives the last reply."""
    core = bot.conversation.bot
    requests = [core.store(message) for message in messages]
    bot.wait(seconds=3)
    for request in requests:
        core.router.prepare(request).run()
    return bot.collect(bot.conversation.settle())[-1]


@pytest.mark.parametrize(("text", "call"), [(RECEIPT, "ledger_add"), (NOTICE, "reminder_set")])
@pytest.mark.parametrize("platform_ahead", [0, 60])
def test_a_yes_sent_during_the_reading_accepts_nothing(bot, me, picture, text, call, platform_ahead):
    yes = me.message("好")
    yes = yes.model_copy(update={"at": yes.at + timedelta(seconds=platform_ahead)})
    early = queued(bot, picture(text), yes)
    assert (early.calls, early.text) == ([], TOO_EARLY)
    assert me.says("好").calls[0] == (call, True)


def test_another_request_sent_meanwhile_runs_and_leaves_the_offer_open(bot, me, picture):
    assert queued(bot, picture(RECEIPT), me.message("明天9点提醒我开会")).calls == [("reminder_set", True)]
    assert me.says("好").calls == [("ledger_add", True)]


def test_what_was_heard_must_be_seen_too(bot, me):
    assert queued(bot, me.message(NOTICE, kind="voice"), me.message("好")).text == TOO_EARLY


def test_a_yes_typed_ahead_of_typed_words_holds(bot, me):
    assert queued(bot, me.message(NOTICE), me.message("好")).calls[0] == ("reminder_set", True)

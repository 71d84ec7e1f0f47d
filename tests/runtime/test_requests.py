"""From a message's arrival to its end: intake, workers, and resuming after a crash."""

import threading
import time

import pytest

from function_calls.addressing import after_name
from function_calls.journal import Entry
from function_calls.router import Job
from function_calls.spec import FunctionCall, Via
from runtime.intake import Intake
from runtime.workers import COSTLY_S, FAST_WORKERS, Workers
from services.access import CODE_TRIES, Access
from storage.identity import Member
from tests.standins.wechat import wait_until


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("叮咛，帮助", "帮助"),
        ("@叮咛\u2005帮助", "帮助"),
        ("＠叮咛帮助", "帮助"),
        ("叮咛十分钟后提醒我", "十分钟后提醒我"),
        ("叮咛下午3点提醒大家", "下午3点提醒大家"),
        ("叮咛", ""),
        ("叮咛说的对", None),
        ("叮咛咚", None),
        ("叮咛一直很好用", None),
        ("问问叮咛，好吗", None),
    ],
)
def test_the_name_calls_the_bot(text, rest):
    assert after_name(text, "叮咛") == rest


def test_the_rate_limit_warns_once_ignores_redeliveries_and_lifts(bot, zhang, li):
    intake, first = Intake(bot.conversation.bot, commands_per_minute=2), zhang.message("帮助")
    messages = [first, first, first, *(zhang.message("帮助") for _ in range(3)), li.message("帮助")]
    assert [bool(intake.admit(m)) for m in messages] == [True, False, False, True, False, False, True]
    [warning] = bot.collect(bot.conversation.settle())
    assert "太快" in warning.text
    bot.wait(minutes=1)
    assert intake.admit(zhang.message("帮助"))


def test_a_binding_code_has_few_tries_and_a_short_life(bot):
    access, member = Access(bot.services.preferences, bot.services.clock, [], {}), Member("wechat", "zhang")
    guessed_at = access.renew_code("wechat")
    assert not any(access.bind(member, code) for code in ["wrong"] * CODE_TRIES + [guessed_at])
    bot.wait(minutes=10)
    expired = access.renew_code("wechat")
    bot.wait(minutes=10)
    assert not access.bind(member, expired)
    assert access.bind(member, access.renew_code("wechat"))
    assert (access.admins("wechat"), access.renew_code("wechat")) == ([member], None)


def test_one_senders_requests_keep_their_order_and_slow_ones_delay_nobody_else(bot, zhang, li):
    done, network = [], threading.Event()

    class Router:
        def prepare(self, request):
            text = request.message["text"]

            def run():
                if text == "slow":
                    network.wait(10)
                assert text != "raises"
                done.append((request.sender.id, text))

            return Job(run, slow=text == "slow")

    workers = Workers(Router(), bot.services.inbox)
    waiting = [bot.member(f"m{n}", f"m{n}", "team").message("slow") for n in range(FAST_WORKERS)]
    for message in [*waiting, *map(zhang.message, ["slow", "raises", *"0123456789"]), li.message("quick")]:
        workers.handle(bot.conversation.bot.store(message))
    assert wait_until(lambda: done) == [("li", "quick")]
    network.set()
    wait_until(lambda: not workers.is_busy())
    assert [text for sender, text in done if sender == "zhang"] == ["slow", *"0123456789"]


def test_floods_that_are_costly_to_read_share_one_thread_and_hold_up_nobody_else(bot, li):
    begun, queued, end = [], threading.Event(), threading.Event()

    class Router:
        def prepare(self, request):
            text, enough = request.message["text"], time.thread_time() + COSTLY_S * 1.5
            begun.append(text)
            (end if text == "second" else queued).wait(10)
            while text == "first" and time.thread_time() < enough:
                pass
            return Job(lambda: None, slow=False)

    workers = Workers(Router(), bot.services.inbox)
    for text in ("first", "second"):
        for number in range(FAST_WORKERS):
            workers.handle(bot.conversation.bot.store(bot.member(f"m{number}", "甲").message(text)))
    queued.set()
    wait_until(lambda: "second" in begun)
    workers.handle(bot.conversation.bot.store(li.message("quick")))
    wait_until(lambda: "quick" in begun)
    assert begun.count("second") == 1
    end.set()
    wait_until(lambda: not workers.is_busy())
    assert begun.count("second") == FAST_WORKERS


def resume(bot):
    """What a daemon does at start."""
    workers = Workers(bot.conversation.bot.router, bot.services.inbox)
    for request in bot.services.inbox.unfinished():
        workers.resume(request)
    wait_until(lambda: not workers.is_busy())
    return bot.collect(bot.conversation.settle())


def test_a_resumed_request_runs_once_and_counts_from_when_it_was_written(make_bot, bot, zhang):
    bot.conversation.bot.store(zhang.message("10分钟后提醒我开会"))
    later = make_bot("2026-03-02 09:05")
    assert [reply.ok for reply in resume(later)] == [True]
    assert resume(later) == []
    assert [push.at.minute for push in later.wait(hours=1)] == [10]


def test_of_the_models_stored_calls_only_those_that_have_not_run_are_run(bot, zhang):
    def entry(content, **state):
        arguments = {"time_spec": "2026-03-03 15:00", "content": content}
        return Entry(call=FunctionCall(name="reminder_set", arguments=arguments, via=Via.MODEL), **state)

    message = zhang.message("明天下午3点提醒我开会，还有交周报")
    bot.conversation.bot.store(message, [entry("开会", ok=True, said="好的"), entry("交周报")])
    resume(bot)
    [push] = bot.wait(days=2)
    assert push.text == "⏰ 交周报"


@pytest.mark.parametrize(("crashes", "apologises"), [(2, False), (3, True)])
def test_after_three_attempts_it_apologises_and_does_nothing(bot, zhang, crashes, apologises):
    request = bot.conversation.bot.store(zhang.message("10分钟后提醒我开会"))
    for _ in range(crashes - 1):
        bot.services.inbox.retry(request.id)
    [reply] = resume(bot)
    assert ("抱歉" in reply.text) is apologises
    assert len(bot.wait(hours=1)) == (0 if apologises else 1)
    assert not bot.services.inbox.unfinished()


def test_a_fault_before_the_commit_leaves_no_reminder_and_says_so(bot, zhang):
    bot.services.topics.open = lambda *_: 1 / 0
    assert "没有办成" in zhang.says("10分钟后提醒我开会").text
    del bot.services.topics.open
    assert bot.wait(hours=1) == []


def test_a_fault_after_the_commit_does_not_deny_what_was_done(bot, zhang):
    bot.conversation.bot.on_scheduled = lambda _: 1 / 0
    assert zhang.says("10分钟后提醒我开会").ok
    assert len(bot.wait(hours=1)) == 1

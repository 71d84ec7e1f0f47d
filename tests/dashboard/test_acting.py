"""The operator's actions, and the forms that carry them."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Blueprint, flash

from dashboard.acting import act
from dashboard.forms import back
from dashboard.pages.ledger.wording import without_hints
from function_calls.spec import call
from storage.identity import OPERATOR


@pytest.fixture
def do(app):
    def do(*arguments, **keywords):
        with app.test_request_context("/"):
            return act(*arguments, **keywords)

    return do


def heard(bot):
    return [(one.text, one.at_list) for one in bot.collect(bot.conversation.settle())]


def test_the_reply_stays_on_the_page_and_the_maker_is_the_dashboard(do, bot, zhang):
    done = do(zhang.chat, "明天9点提醒@张三 开会", mentions={"zhang": "张三"})
    assert (done.ok, done.can_undo, heard(bot)) == (True, True, [])
    [push] = bot.wait(days=2)
    assert ("管理后台" in push.text, push.at_list) == (True, "zhang")


@pytest.mark.parametrize(
    "text",
    [
        "明天9点提醒我开会",
        "补卡 昨天上班 9:05",
        "明天请假",
        "记录：修好了导出乱码",
        "打车60 和@张三 AA",
    ],
)
def test_the_operator_is_no_member(do, bot, zhang, text):
    done = do(zhang.chat, text, mentions={"zhang": "张三"} if "@" in text else None)
    assert (done.ok, "哪位成员" in done.text) == (False, True)


def test_no_platform_speaks_for_the_operator(bot):
    assert bot.member(OPERATOR, "管理后台", group="team").sends("关闭记账") == []


def test_undo_takes_back_that_very_action_and_tells_again(do, client, bot, zhang):
    first = do(zhang.chat, "明天9点提醒我开会", zhang.chat.member("zhang"), tell=["zhang"])
    do(zhang.chat, "明天10点提醒我喝水", zhang.chat.member("zhang"))
    client.post(f"/outcomes/{first.key}/undo")
    assert [(text[:6], at) for text, at in heard(bot)] == [("【管理后台】", "zhang")] * 2
    assert "已经撤销了" in client.post(f"/outcomes/{first.key}/undo", follow_redirects=True).text
    assert ["喝水" in push.text for push in bot.wait(days=2)] == [True]


def test_a_members_own_conversation_is_untouched(do, bot, zhang):
    zhang.says("明天9点提醒我开会")
    zhang.says("明天11点提醒我吃饭")
    do(zhang.chat, "明天10点提醒我喝水", zhang.chat.member("zhang"))
    assert "吃饭" in zhang.says("撤销").text
    assert do(zhang.chat, "取消所有提醒", zhang.chat.member("zhang")).answers
    zhang.sends("确认")
    assert len(bot.wait(days=2)) == 2


@pytest.mark.parametrize("text", ["记个任务：周五前交方案", "取消提醒 1", "我妈的生日是5月6日"])
def test_a_members_undo_after_a_notice_asks_before_it_takes_their_own_step(do, bot, zhang, text):
    zhang.says("明天9点提醒我开会")
    zhang.says("明天11点提醒我吃饭")
    assert do(zhang.chat, text, zhang.chat.member("zhang"), tell=["zhang"]).can_undo
    [(notice, _)] = heard(bot)
    assert "「撤销」" not in notice
    asked = zhang.says("撤销").text
    assert ("要撤销之前的这一步吗" in asked, "吃饭" in asked) == (True, True)
    assert "吃饭" in zhang.says("我的提醒").text


@pytest.mark.parametrize(
    ("sentence", "hint"),
    [
        ("后天9点提醒我交表", "回复「取消提醒 2」"),
        ("暂停提醒 1", "回复「恢复提醒 1」"),
        ("跳过一次提醒 1", "可以说「取消提醒 1」"),
        ("记个任务：周五前交方案", "做完回「任务1完成」"),
        ("设置班次 早班 8:00-16:00", "排班可以说"),
        ("护照放在书房抽屉里", "回复「删除备忘 1」"),
        ("新建行李清单", "可以说"),
        ("关闭记账", "要用时说"),
        ("开启记账", "发「帮助"),
        ("开启群聊记录", "大家可以说"),
        ("本群城市 上海", "要改可以说"),
    ],
)
def test_what_to_type_next_reaches_the_chat_and_not_the_page(do, client, bot, zhang, sentence, hint):
    zhang.says("每天9点提醒我开会")
    done = do(zhang.chat, sentence, zhang.chat.member("zhang"), tell=["zhang"])
    [(notice, _)] = heard(bot)
    assert (done.ok, hint in notice, hint in done.text) == (True, True, False)
    assert all(done.text.split("\n"))
    assert hint not in client.post(f"/outcomes/{done.key}/undo", follow_redirects=True).text


def test_a_summary_of_classifying_keeps_its_facts_and_loses_its_hints():
    said = "还有 2 笔未分类，如老王。可以教我：老王归到购物\n内存不够，分类没有做完，可以稍后说「自动分类」。"
    assert without_hints(said) == "还有 2 笔未分类，如老王。\n内存不够，分类没有做完。"


def test_a_members_words_are_not_taken_for_a_hint(do, zhang):
    words = "回复「王总」，可以说：下周再谈"
    setting = call("reminder_set", content=words, time_spec="明天9点")
    assert do(zhang.chat, setting, zhang.chat.member("zhang")).text.endswith(words)


def test_a_refused_form_is_not_given_a_sentence_for_the_chat(do, zhang):
    zhang.says("明天9点提醒我开会")
    refused = do(zhang.chat, call("reminder_update", ids=[1], time_spec="乱写"))
    assert refused.text == "看不懂「乱写」是什么时间。"


def test_a_question_becomes_buttons_that_work_once(do, client, bot, zhang):
    zhang.says("明天9点提醒我开会")
    zhang.says("后天9点提醒我开会")
    asked = do(zhang.chat, call("reminder_delete", keyword="开会"))
    assert [label[0] for label, _ in asked.answers] == ["1", "2"]
    answers = [client.post(f"/outcomes/{asked.key}/answer", data={"answer": one}) for one in (1, 0)]
    assert [answer.status_code for answer in answers] == [303, 404]
    assert [reminder.number for reminder in bot.services.reminders.in_chat(zhang.chat)] == [1]


def test_an_action_that_a_crash_cut_short_does_not_happen_later(do, bot, zhang, monkeypatch):
    router, inbox = bot.conversation.bot.router, bot.services.inbox
    with monkeypatch.context() as patch:
        patch.setattr(type(router), "prepare", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            do(zhang.chat, "明天9点提醒我开会", zhang.chat.member("zhang"))
    [request] = inbox.unfinished()
    router.prepare(request).run()
    assert (inbox.unfinished(), heard(bot), bot.wait(days=2)) == ([], [], [])


def test_a_form_sent_many_times_at_once_runs_once_and_shows_the_first_result(app, client):
    runs, together, counting = [], threading.Barrier(4), Blueprint("counting", __name__)

    @counting.post("/count")
    def count():
        runs.append(1)
        flash(f"第{len(runs)}次")
        return back()

    def send(key):
        browser = app.test_client()
        browser.environ_base = client.environ_base
        together.wait()
        page = browser.post("/count", data={"once": key, "back": "/deliveries"}, follow_redirects=True)
        return re.findall("第.次", page.text)

    app.register_blueprint(counting)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, "aaaa")) == [["第1次"]] * 4
        assert list(pool.map(send, "bbbb")) == [["第2次"]] * 4


@pytest.mark.parametrize(
    "asked", ["//elsewhere.invalid", "/\\elsewhere.invalid", "/\t/x", "https://x.invalid/", ""]
)
def test_a_form_leads_back_only_to_this_site(client, zhang, asked):
    zhang.says("明天9点提醒我开会")
    assert client.post("/reminders/1/cancel", data={"back": asked}).location == "/reminders"
    assert (
        client.post("/reminders/1/cancel", data={"back": "/reminders?q=a#r1"}).location == "/reminders?q=a#r1"
    )

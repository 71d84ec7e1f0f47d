"""试一试 gives the real reply, and leaves nothing behind."""

import html
import re
import tempfile

import pytest
from sqlalchemy import select

from runtime import rehearsing
from storage.tables.base import Base
from tests.standins.model import ModelServer

PLUGIN = """
from pathlib import Path
from function_calls.api import Args, Context, FunctionResult, Functions, Rules, call

functions, rules = Functions("door", "门"), Rules()

@functions.add(description="开门", examples=["芝麻开门"])
def door_open(ctx: Context, args: Args) -> FunctionResult:
    Path(__file__).with_name("opened").touch()
    return FunctionResult.reply("开了")

@rules.add
def sesame(u):
    return u.match("芝麻开门") and call("door_open")
"""


def everything(database):
    return {table.name: list(database.rows(select(table))) for table in Base.metadata.sorted_tables}


def tried(client, person, text, **more):
    query = {"chat": str(person.chat), "member": person.id, "text": text, **more}
    response = client.get("/trial", query_string=query)
    assert response.status_code == 200
    return response.text


def replies(page):
    return [html.unescape(text) for text in re.findall(r'<p class="reply">(.*?)</p>', page, re.DOTALL)]


def test_every_reply_is_the_real_one_and_nothing_is_stored(client, bot, zhang, li, boss):
    alone = bot.member("zhang", "张三")
    zhang.says("帮助")
    alone.says("帮助")
    talk = {
        zhang: [
            "明天下午3点提醒我开会",
            "改到4点",
            "提醒我买菜",
            "晚上7点",
            "我的提醒",
            "取消提醒 1",
            "撤销",
        ],
        li: ["10分钟后提醒@张三 交周报", "每个工作日9点提醒大家站会", "上班打卡", "上班打卡", "停用本群"],
        alone: [
            "我的时区是纽约",
            "明早8点提醒我跑步",
            "记账 午饭 25",
            "本月花了多少",
            "删除我的数据",
            "确认",
        ],
        boss: [
            *[
                "加油300，顺便提醒我周五上午9点去年检",
                "购物清单加牛奶",
                "购物清单",
                "导出本月考勤表",
                "叮咛，帮助",
            ],
            *["阿巴阿巴<b>", "状态", "关闭记账", "记账 打车 45", "停用本群", "我的提醒", "启用本群"],
        ],
    }
    for person, sentences in talk.items():
        for text in sentences:
            before = everything(bot.services.database)
            shown = [line for line in replies(tried(client, person, text)) if not line.startswith("［文件］")]
            assert everything(bot.services.database) == before, text
            assert bot.collect(bot.conversation.settle()) == []
            assert shown == [heard.text for heard in person.sends(text)], text


def test_a_follow_up_without_a_mention_and_mere_talk(client, zhang, li):
    zhang.says("提醒我买菜")
    assert "不是对它说的" in tried(client, li, "晚上7点", aside=1)
    assert replies(tried(client, zhang, "晚上7点", aside=1)) == [zhang.chats("晚上7点").text]


def test_no_cache_timer_or_file_keeps_a_trace(client, bot, zhang, boss, tmp_path, monkeypatch):
    boss.chats("早")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    woken, inner = [], bot.conversation.bot
    inner.on_queued = inner.on_scheduled = inner.on_request = woken.append
    tried(client, zhang, "10分钟后提醒我喝水")
    tried(client, boss, "停用本群")
    assert not bot.services.topics.any_open(zhang.chat, zhang.id, bot.now)
    assert bot.services.access.allows(zhang.chat)
    assert (woken, list(scratch.iterdir())) == ([], [])


def test_it_needs_no_write_lock(bot, zhang):
    with bot.services.database.write():
        rehearsal = rehearsing.rehearse(bot.conversation.bot, zhang.message("10分钟后提醒我喝水"))
    assert "喝水" in rehearsal.messages[0].text


def test_a_model_and_a_service_are_named_and_not_asked(make_bot):
    with ModelServer() as server:
        model = {"base_url": server.base_url, "api_key": "key", "model": "small"}
        bot = make_bot(models=[model], weather={"base_url": server.base_url})
        zhang = bot.member("zhang", "张三")
        asked = [
            rehearsing.rehearse(bot.conversation.bot, zhang.message(text)).would_ask
            for text in ("给我讲讲量子力学的来历", "北京明天天气", "我的提醒")
        ]
        assert (asked, server.requests) == ([["模型"], ["天气服务"], []], [])


def test_the_page_says_what_was_not_asked(client, zhang):
    zhang.says("帮助")
    assert "要去问天气服务。试一试没有去问" in tried(client, zhang, "北京明天天气")


def test_a_plugin_is_not_run(make_bot, tmp_path, monkeypatch):
    (tmp_path / "trial_door.py").write_text(PLUGIN, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    bot = make_bot(plugins=["trial_door"])
    zhang = bot.member("zhang", "张三")
    assert rehearsing.rehearse(bot.conversation.bot, zhang.message("芝麻开门")).would_run == ["开门"]
    assert not (tmp_path / "opened").exists()
    assert zhang.says("芝麻开门").text == "开了"


@pytest.mark.parametrize(
    ("query", "status"), [({"member": "nobody"}, 404), ({"chat": "x"}, 404), ({"text": "长" * 501}, 400)]
)
def test_bad_input_is_refused(client, zhang, query, status):
    zhang.says("帮助")
    assert client.get("/trial", query_string={"text": "帮助", **query}).status_code == status

"""How a team really talks: loose requests are read, and talk writes nothing."""

import pytest

from tests.test_contract import caller, direct_calls

LOOSE = {
    "打咔": "clock_record",
    "加班到现在 下班打卡": "clock_record",
    "嗯那个我明天上午请个假去医院": "clock_excuse",
    "下午出去见客户 外勤": "clock_excuse",
    "李四今天请假了吗": "clock_query",
    "还有谁没来": "clock_missing",
    "人都到齐了吗": "clock_missing",
    "迟到十分钟以内不算": "clock_setup",
    "帮我把日报生成一下": "report_build",
    "李四提的bug修好了": "fragment_record",
}
TALK = [
    "李四把登录页做完了",
    "昨天小王已经把接口写完了",
    "明天计划去哪玩",
    "昨天6点忘了打卡",
    "日报 今天写不完方案了 明天再写",
    "你好",
    "谢谢",
]


def test_loose_requests_are_read(bot):
    boss = caller(bot, None)
    assert {text: direct_calls(boss, text) for text in LOOSE} == {t: [name] for t, name in LOOSE.items()}


def test_talk_is_left_to_the_model(bot):
    boss = caller(bot, None)
    assert [text for text in TALK if direct_calls(boss, text)] == []


@pytest.mark.parametrize(("text", "answer"), [("你好", "你好"), ("谢谢啦！", "不客气"), ("在吗", "在")])
def test_courtesy_is_returned_without_a_model(zhang, text, answer):
    assert answer in zhang.says(text).text[:6]


def test_a_forgotten_punch_gets_an_offer_to_make_it_up(zhang):
    assert "是要补卡吗" in zhang.says("昨天下班忘打卡了").text
    assert "补几点的下班卡" in zhang.says("好").text
    assert "已补卡" in zhang.says("18:30").text


@pytest.mark.parametrize(
    "text",
    [
        *("记录：明天9点提醒我开会", "记一下周四3点体检", "明晚七点半去听音乐会"),
        *("明天9点提醒我打卡", "明天9点提醒我请假", "明天9点提醒我写日报"),
        *("改成周四", "删除第2个", "方案做完了", "报告交了", "做完了"),
    ],
)
def test_what_is_said_of_reminders_is_left_to_them(zhang, text):
    zhang.says("明天请假")
    zhang.says("今日：1.联调 2.改bug")
    zhang.says("明天9点提醒我做方案")
    zhang.says("明天10点提醒我交报告")
    assert [
        name for name in direct_calls(zhang, text) if name.startswith(("clock", "fragment", "report"))
    ] == []


def test_leaving_is_a_punch_out_even_with_no_punch_in(bot, zhang):
    bot.wait_until("2026-03-02 18:00")
    assert "下班打卡成功" in zhang.says("走了 打卡").text


def test_a_remark_on_leaving_is_a_punch_only_after_a_punch_in(bot, zhang, li):
    zhang.says("打卡")
    bot.wait_until("2026-03-02 18:00")
    assert "下班打卡成功" in zhang.says("我先下班了").text
    assert "是要打下班卡吗" in li.says("我先下班了").text


@pytest.mark.parametrize("text", ["下班了，打卡", "到公司了，帮我打个卡"])
def test_two_clauses_of_one_punch_make_one_call(zhang, text):
    assert zhang.says(text).calls == [("clock_record", True)]


@pytest.mark.parametrize("text", ["赵敏明天请假", "Tom 明天请假"])
def test_a_strangers_leave_is_not_booked_as_ones_own(zhang, text):
    zhang.says(text)
    assert "没有请假" in zhang.says("我的请假记录").text


def test_an_empty_heading_is_understood(zhang):
    assert "没有要记的内容" in zhang.says("问题：无").text


def test_a_dictated_report_is_split(zhang):
    reply = zhang.says("日报 今天改了三个bug 明天继续测试 没有问题").text
    assert "完成：改了三个bug\n" in reply
    assert "计划：继续测试（" in reply


def test_a_punch_made_too_soon_is_taken_back(zhang):
    zhang.says("下班打卡")
    assert "已撤销" in zhang.says("打错了 我还没走").text


def test_makeups_left_are_counted(zhang):
    assert "还能补 5 次" in zhang.says("还能补几次卡").text
    zhang.says("今天忘了打卡 早上六点到的")
    assert "已补卡 1 次，还能补 4 次" in zhang.says("还能补几次卡").text


def test_my_pushes_leaves_reminders_out(zhang):
    zhang.says("每天10点提醒我喝水")
    assert "没有定时推送" in zhang.says("我的推送").text
    zhang.says("工作日9点发新闻")
    reply = zhang.says("我的推送").text
    assert "新闻" in reply
    assert "喝水" not in reply


def test_a_scheduled_summary_says_when_nothing_is_kept(bot):
    boss = caller(bot, None)
    assert "开启群聊记录" in boss.says("每周五18点发群聊总结").text
    boss.says("开启群聊记录")
    assert "开启群聊记录" not in boss.says("每天18点发群聊总结").text

"""Work told without 记录：, and other members' reports."""

import pytest


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("写日报今天修了三个bug明天提测", ["完成：修了三个bug", "计划：提测（3月3日）"]),
        (
            "今天完成了登录页 明天联调 问题是环境连不上",
            ["完成：完成了登录页", "计划：联调（3月3日）", "问题：环境连不上"],
        ),
        ("今天整理了明天的会议材料", ["完成：整理了明天的会议材料"]),
        ("记一下哈 跟供应商确认了交期", ["完成：跟供应商确认了交期"]),
        ("周报 本周完成了支付改版 下周做压测", ["完成：完成了支付改版", "计划：做压测（3月9日至3月15日）"]),
        ("今天的工作是整理客户资料", ["完成：整理客户资料"]),
        ("把报价单发给客户了 记一下", ["完成：把报价单发给客户了"]),
        ("日报里加一条 参加了安全培训", ["完成：参加了安全培训"]),
        ("记个问题 供应商不回消息", ["问题：供应商不回消息"]),
    ],
)
def test_dictation_is_stored_in_its_parts(zhang, text, lines):
    zhang.says(text)
    assert [line[3:] for line in zhang.says("我的记录").text.splitlines()[1:]] == lines


@pytest.mark.parametrize("text", ["今天完成了拼图", "明天计划去趟银行"])
def test_what_may_not_be_work_is_asked_about(bot, zhang, text):
    assert "记进日报吗" in zhang.says(text).text
    assert bot.services.fragments.latest(zhang.chat, zhang.id) is None
    assert zhang.chats("是").calls == [("fragment_record", True)]


def test_another_members_report_holds_only_what_they_recorded_in_the_group(bot, zhang, li):
    bot.member("li", "李四").says("记录：改简历")
    assert zhang.says("李四写日报了吗").text == "李四 3月2日没有工作记录，日报是空的。"
    li.says("记录：报价")
    for text in ("看下李四的日报", "@李四 今天的日报发我看看", "李四日报交了没", "李四今天干了啥"):
        assert zhang.says(text).text == "李四的日报（3月2日）\n完成：\n· 报价"
    assert zhang.says("李四这周干了啥").text.startswith("李四的周报（3月2日至3月8日）")

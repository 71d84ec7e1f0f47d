import io
from datetime import datetime, time

import openpyxl
import pytest

from function_calls import exporting


@pytest.fixture
def zhang(bot):
    return bot.member("zhang", "张三", group="team")


@pytest.fixture
def li(bot):
    return bot.member("li", "=李四", group="team")


@pytest.fixture
def alone(bot):
    return bot.member("zhang", "张三")


def sheets(reply):
    """Each sheet's rows, by the titles of their columns."""
    book = openpyxl.load_workbook(io.BytesIO(reply.file.content))
    tables = {sheet.title: list(sheet.values) for sheet in book}
    return {name: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for name, rows in tables.items()}


def column(reply, sheet, title):
    return [row[title] for row in sheets(reply)[sheet]]


def test_attendance_has_a_summary_and_the_days(bot, zhang, li):
    zhang.says("上班打卡")
    li.says("上班打卡")
    bot.wait_until("2026-03-02 18:30")
    zhang.says("下班打卡")
    reply = li.says("导出本月考勤表")
    assert reply.file.name == "2026年3月考勤表.xlsx"
    totals = {row["姓名"]: (row["出勤天数"], row["工时"]) for row in sheets(reply)["汇总"]}
    assert totals == {"张三": (1, 9.5), "=李四": (1, 0)}
    [day] = sheets(li.says("导出@张三 的考勤"))["每日明细"]
    assert (day["日期"], day["上班"], day["下班"]) == (datetime(2026, 3, 2), time(9), time(18, 30))


def test_a_group_is_shown_no_ids_and_no_reasons_for_leave(zhang, alone):
    for member in (zhang, alone):
        member.says("明天上午请假带孩子去医院")
    [day] = sheets(zhang.says("考勤表发我一份"))["每日明细"]
    assert day["请假外勤"] == "上午请假"
    assert not {"事由", "成员ID", "会话"} & set(day)
    assert "医院" in column(alone.says("考勤表发我一份"), "每日明细", "事由")[0]


def test_a_book_has_its_entries_and_their_sums(alone):
    for bill in ("2月3日 午饭 25.5", "2月4日 工资收入 8000", "打车 30"):
        assert alone.says(bill).ok
    reply = alone.says("把上个月的账导成Excel发我")
    assert reply.text == "2026年2月账单：共 2 笔，支出 25.50 元，收入 8000.00 元。"
    assert column(reply, "明细", "金额") == column(reply, "分类汇总", "金额") == [25.5, 8000]
    assert column(alone.says("导出账单"), "明细", "金额") == [25.5, 8000, 30]
    assert column(alone.says("导出交通支出"), "明细", "摘要") == ["打车"]


@pytest.fixture
def two_books(zhang, alone):
    assert alone.says("买药 66").ok
    assert zhang.says("记账 团建 300").ok


@pytest.mark.usefixtures("two_books")
@pytest.mark.parametrize("words", ["导出账单", "导出我的账单", "导出全部账本", "导出@张三 的账单"])
def test_a_group_gets_its_shared_book(zhang, words):
    reply = zhang.says(words)
    assert column(reply, "明细", "金额") == [300]
    assert "私聊" in reply.text


@pytest.mark.usefixtures("two_books")
@pytest.mark.parametrize("words", ["导出我的个人账单", "导出我私聊里的账单", "导出私账", "导出账单私发给我"])
def test_a_group_is_pointed_to_the_private_chat(zhang, words):
    reply = zhang.says(words)
    assert (reply.calls, reply.file) == ([("ledger_export", False)], None)
    assert "私聊" in reply.text


@pytest.mark.usefixtures("two_books")
@pytest.mark.parametrize("words", ["把账单导出发到群里", "导出账单发给team群", "导出team群的账单"])
def test_a_private_chat_sends_nothing_to_a_group(alone, words):
    reply = alone.says(words)
    assert (reply.chat, reply.calls, reply.file) == ("zhang", [("ledger_export", False)], None)


@pytest.mark.usefixtures("two_books")
def test_a_scheduled_export_holds_the_book_of_the_chat_that_gets_it(bot, zhang, alone):
    assert zhang.says("每天20点导出我的账单").ok
    assert alone.says("每天21点推送导出账单").ok
    alone.says("每天22点导出账单发到team群")
    pushes = bot.wait_until("2026-03-02 23:00")
    files = [(push.chat, column(push, "明细", "金额")) for push in pushes if push.file]
    assert files == [("team", [300]), ("zhang", [66])]


def test_reports_hold_what_their_reader_may_see(bot, zhang, li, alone):
    zhang.says("今日：联调；明日：上线")
    li.says("记录：=1+1")
    alone.says("记录：改简历")
    assert column(zhang.says("导出日报"), "工作记录", "内容") == ["=1+1", "联调", "上线"]
    assert column(zhang.says("导出我的日报"), "工作记录", "计划开始") == [None, datetime(2026, 3, 3)]
    assert column(alone.says("导出日报"), "工作记录", "内容") == ["改简历"]
    assert column(alone.says("导出团队日报"), "工作记录", "内容") == ["=1+1", "联调", "上线"]
    assert bot.member("wang", "王五").says("导出team群的日报").file is None


@pytest.mark.parametrize("words", ["导出考勤表", "导出账单", "导出日报"])
def test_nothing_makes_no_file(alone, words):
    reply = alone.says(words)
    assert (reply.ok, reply.file) == (False, None)
    assert "没有可导出的" in reply.text


def test_too_many_rows_are_refused(alone, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_ROWS", 1)
    alone.says("午饭 25")
    assert alone.says("导出账单").file
    alone.says("晚饭 30")
    reply = alone.says("导出账单")
    assert (reply.ok, reply.file) == (False, None)
    assert "最多" in reply.text


WORDINGS = {
    "clock_export": "考勤表发我一份 给我一份这个月的考勤表 上月考勤表发我 考勤Excel 能不能把2月份的考勤做成表格发给我 张三的考勤导出来",
    "ledger_export": "账本导出到excel 记账记录能导出吗 给我导一份去年的流水 这个月的账单发我一份 这周的账单表格发我 导出账单，我要对账",
    "report_export": "导出一下周报 日报导个表给我 导出上周周报 把大家上周的日报整理成表格 导出2月月报",
    "clock_table": "本月考勤表",
    "ledger_query": "记账月报 上个月的账单",
    "report_build": "日报发我一份",
    "reminder_set": "明天9点提醒我导出考勤表",
    "fragment_record": "记录：修好了账单导出",
}
TALK = "账单发你了 导出太慢了 账单导出了 考勤表我已经导出了 导出的账单不对 不要导出账单 别把账单导出 导出不了账单"
TALK += " 谁导出了考勤表 下载账单失败 先不要导出考勤表"


def test_wordings(zhang):
    meant = {words: name for name, wordings in WORDINGS.items() for words in wordings.split()}
    assert {words: zhang.says(words).calls[0][0] for words in meant} == meant


def test_talk_of_files_does_nothing(zhang):
    assert [words for words in TALK.split() if zhang.says(words).calls] == []
    assert zhang.chats("考勤表发我一份") is None


def test_a_counted_noun_alone_asks_for_no_file(alone):
    alone.says("午饭 25")
    alone.says("上班打卡")
    assert [alone.says(words).file for words in ("一张账单", "一份账单", "一张考勤表")] == [None] * 3
    assert alone.says("来一份账单").file


MORE_WORDINGS = {
    "clock_export": "考勤表能导出来吗 输出本月考勤Excel 辛苦导出下本月考勤 考勤表麻烦发个文件 重新导出一下考勤表",
    "ledger_export": "把这个月的开销列个表格 帮我把账单备份一下 导出上个月账单，我要给老婆看 账单可以下载吗 把我记过的账导出"
    " 给个excel版的账单 本月账单有excel吗 导出账单excel给我就行 导出一下二月的财务报表 账单给我搞个表格",
    "report_export": "日报打包发我 把本周大家写的日报导出来",
}


def test_politeness_and_purposes_change_no_request(zhang):
    meant = {words: name for name, wordings in MORE_WORDINGS.items() for words in wordings.split()}
    assert {words: zhang.says(words).calls[0][0] for words in meant} == meant


@pytest.mark.parametrize("words", ["现在导出账单", "月底了，导出一下账单", "我想把记的账都导出来"])
def test_the_occasion_narrows_no_export(alone, words):
    alone.says("2月3日 午饭 25")
    assert alone.says(words).file.name == "全部账单.xlsx"


def test_a_member_who_will_do_it_themselves_gets_no_file(alone):
    alone.says("午饭 25")
    talk = "我发你一份账单 我发一份账单 我给你一张账单 我发个账单文件 账单我发个文件 账单我备份了 账单备份好了 别备份账单"
    talk += " 明天备份账单 账单我马上发个表格 我现在导出账单 我备份一下账单"
    assert [words for words in talk.split() if (reply := alone.says(words)) and reply.file] == []

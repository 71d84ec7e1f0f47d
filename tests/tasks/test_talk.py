"""Setting, closing, changing and asking, in the words that people use."""

import pytest


def test_a_task_for_oneself(bot):
    me = bot.member("zhang", "张三")
    assert "你负责，3月6日（周五）傍晚6:00截止" in me.says("我周五前要交方案").text
    assert "交方案" in me.says("我有哪些任务").text
    assert me.says("方案交了").calls == [("task_done", True)]
    assert bot.wait(days=30) == []


def test_what_is_missing_is_asked_for(zhang):
    assert "任务是什么" in zhang.says("记个任务").text
    assert "什么时候截止" in zhang.says("整理客户资料").text
    assert "任务 1：整理客户资料\n你负责，3月6日" in zhang.says("周五前").text


def test_two_tasks_in_one_message(zhang):
    text = "\n".join(reply.text for reply in zhang.sends("@李四 周四前交报价单，@王芳 周五前交合同"))
    assert "交报价单\n李四负责，3月5日" in text
    assert "交合同\n王芳负责，3月6日" in text


def test_everyone_means_each_of_the_others(zhang):
    assert zhang.says("大家周三之前把体检表交上来").at_list == "li,wang"


def test_nobody_else_can_be_given_a_task_in_private(bot):
    assert not bot.member("zhang", "张三").says("给@李四 布置个任务，周四前交报价单").ok
    assert bot.wait(days=30) == []


def test_the_same_task_is_not_set_twice(zhang, quote):
    assert "没有重复记" in zhang.says("@李四 周四前交报价单").text


@pytest.mark.parametrize("text", ["提醒@李四 周四下午3点交报价单", "周四上午9点提醒@李四 下班前交报价单"])
def test_a_reminder_stays_a_reminder(zhang, text):
    assert zhang.says(text).calls == [("reminder_set", True)]


@pytest.mark.parametrize("text", ["任务1完成", "报价单交了", "报价单已经发过去了", "报价单做完了", "我交了"])
def test_the_owner_closes_it_and_the_setter_is_told(bot, li, quote, text):
    reply = li.says(text)
    assert (reply.calls, reply.at_list) == ([("task_done", True)], "zhang")
    assert bot.wait(days=30) == []


@pytest.mark.parametrize("text", ["交了", "做完了", "搞定", "已提交"])
def test_an_answer_to_a_chase_needs_no_mention(bot, li, quote, text):
    bot.wait_until("2026-03-05 18:01")
    assert li.chats(text).calls == [("task_done", True)]


@pytest.mark.parametrize(
    "text",
    ["收到", "好的", "还没交", "报价单还没做完", "吃过了", "药吃了", "报价单交了吗", "合同交了", "快做完了"],
)
def test_other_answers_leave_it_open(bot, li, quote, text):
    bot.wait_until("2026-03-05 18:01")
    li.chats(text)
    li.says(text)
    assert len(bot.wait(days=30)) == 2


def test_an_answer_goes_to_a_reminder_that_rang_since(bot, li, quote):
    li.says("1分钟后提醒我交电费，没回就再叫")
    bot.wait(minutes=2)
    assert li.says("交了").calls == [("reminder_done", True)]


def test_it_asks_which_of_two(zhang, li, quote):
    zhang.says("@李四 周五前交合同")
    li.says("我的任务")
    assert "是哪个任务" in li.says("任务完成了").text
    assert "任务 2「交合同」" in li.says("2").text


@pytest.mark.parametrize("text", ["任务1完成", "取消任务1", "任务1延期到周五", "任务1转给@王芳", "拒绝任务1"])
def test_a_bystander_changes_nothing(wang, quote, text):
    assert [ok for _, ok in wang.says(text).calls] == [False]


def test_the_setter_closes_it_for_one_owner(zhang):
    zhang.says("@李四 @王芳 周四前交周计划")
    assert "李四完成了任务 1「交周计划」，还差王芳" in zhang.says("@李四 的周计划交了").text


def test_undoing_a_close_brings_the_chasing_back(bot, li, quote):
    li.says("任务1完成")
    assert li.says("撤销").ok
    assert len(bot.wait(days=30)) == 5


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("任务1延期到下周一", "3月9日（周一）傍晚6:00"),
        ("报价单改到周五中午交", "3月6日（周五）中午12:00"),
        ("报价单延两天", "3月7日（周六）傍晚6:00"),
        ("任务1提前一天", "后天（3月4日 周三）傍晚6:00"),
        ("改到周五", "3月6日（周五）傍晚6:00"),
    ],
)
def test_moving_the_deadline(zhang, quote, text, due):
    reply = zhang.says(text)
    assert (f"改为{due}截止" in reply.text, reply.at_list) == (True, "li"), reply.text


def test_an_owner_who_moves_it_is_not_chased_until_then(bot, li, quote):
    bot.wait_until("2026-03-05 18:01")
    assert li.says("任务1延期到下周三").at_list == "zhang"
    assert bot.wait_until("2026-03-10 08:59") == []


def test_handing_over(bot, li, quote):
    assert li.says("报价单转给@王芳").at_list == "wang,zhang"
    assert bot.wait(days=30)[0].at_list == "wang"


def test_a_declined_task_waits_for_a_new_owner(bot, zhang, li, quote):
    assert li.says("这个任务我不接").at_list == "zhang"
    assert bot.wait(days=1) == []
    assert "没人负责" in zhang.says("我布置的任务").text
    zhang.says("任务1转给@王芳")
    assert bot.wait(days=30)[0].at_list == "wang"


def test_cancelling(bot, zhang, li, quote):
    assert "拒绝任务1" in li.says("取消任务1").text
    assert zhang.says("报价单不用交了").at_list == "li"
    assert bot.wait(days=30) == []


def test_each_list_holds_what_was_asked_for(bot, zhang, li, wang, quote):
    wang.says("@张三 明天下班前交合同")
    li.says("@王芳 周五前交海报")
    wang.says("海报交了")
    bot.wait(days=2)
    for text, expected in {
        "我有哪些任务": ["合同"],
        "我布置的任务": ["报价单"],
        "@李四 有哪些任务": ["报价单"],
        "所有任务": ["报价单", "合同"],
        "哪些任务逾期了": ["合同"],
        "已完成的任务": ["海报"],
        "报价单交了吗": ["报价单"],
    }.items():
        reply = zhang.says(text).text
        assert [word for word in ("报价单", "合同", "海报") if word in reply] == expected, text


def test_who_has_not_handed_in(zhang, li):
    assert zhang.says("谁还没交").calls[0][0] == "report_missing"
    zhang.says("@李四 @王芳 周四前交周计划")
    li.says("任务1完成")
    assert "王芳还没完成，李四已完成" in zhang.says("谁还没交").text
    assert zhang.says("谁还没交日报").calls[0][0] == "report_missing"
    assert zhang.says("谁还没打卡").calls[0][0] == "clock_missing"


def test_private_tasks_stay_out_of_the_group(bot, li, quote):
    alone = bot.member("li", "李四")
    li.says("帮助")
    alone.says("记个任务：周五前改简历")
    assert "简历" not in li.says("我的任务").text + li.says("这周的安排").text
    assert all(word in alone.says("我的任务").text for word in ("简历", "报价单"))


def test_a_deadline_is_on_its_owners_agenda_until_it_is_done(li, wang, quote):
    assert "交报价单（任务 1 截止）" in li.says("我周四有啥事").text
    assert "报价单" not in wang.says("我周四有啥事").text
    li.says("任务1完成")
    assert "报价单" not in li.says("我周四有啥事").text


def test_a_done_task_feeds_the_report_of_one_who_keeps_it(zhang, li, wang):
    zhang.says("@李四 @王芳 周四前交报价单")
    li.says("记录：修好了打印机")
    assert "日报" in li.says("任务1完成").text
    assert "报价单" in li.says("生成日报").text
    assert "日报" not in wang.says("任务1完成").text


def test_it_is_closed_in_its_own_words(zhang, li):
    zhang.says("@李四 后天之前把样衣寄出去")
    assert li.says("样衣寄了").calls == [("task_done", True)]


def test_no_word_is_lost_from_the_middle_of_a_task(zhang):
    assert "交报价单，别忘了附上运费明细" in zhang.says("@李四 周四前交报价单，别忘了附上运费明细").text


def test_cancelling_a_reminder_never_cancels_a_task(bot, zhang, quote):
    zhang.says("取消提醒")
    assert len(bot.wait(days=30)) == 5


@pytest.mark.parametrize(
    ("text", "name"), [("方案交了", "reminder_done"), ("方案不用交了", "reminder_delete")]
)
def test_where_no_task_fits_the_words_are_a_reminders(zhang, quote, text, name):
    zhang.says("明天9点提醒我交方案")
    assert zhang.says(text).calls == [(name, True)]

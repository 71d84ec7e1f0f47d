"""Words beside a reminder, or just after it, that are about something else."""

import pytest


@pytest.mark.parametrize(
    ("text", "rings"),
    [
        ("【铁路12306】您已购3月9日D312次5车16号，南京站18:20开。发车前两小时提醒我", ["03-09 16:20"]),
        ("G1372 杭州东→长沙南 3月9日 10:20开\n发车前一小时提醒我", ["03-09 09:20"]),
        ("【航空】您预订的3月9日CA1831航班，10:20起飞。请在起飞前三个小时提醒我", ["03-09 07:20"]),
        (
            "到点提醒：\n1. 11:00 改标书\n2. 14:30 见客户\n3. 17:00 取快递",
            ["03-02 11:00", "03-02 14:30", "03-02 17:00"],
        ),
    ],
)
def test_a_train_a_flight_or_a_line_number_is_no_sum(bot, zhang, text, rings):
    reply = zhang.says(text)
    assert reply.calls == [("reminder_set", True)] * len(rings)
    assert "取快递」我没用上" not in reply.text
    assert [f"{push.at:%m-%d %H:%M}" for push in bot.wait(days=10)] == rings


def test_the_numbers_of_a_list_of_bills_are_neither_sums_nor_names(zhang):
    reply = zhang.says("1、午饭25\n2、打车30")
    assert "今天 午饭 支出 25.00" in reply.text
    assert "今天 打车 支出 30.00" in reply.text
    assert len(reply.calls) == 2


@pytest.mark.parametrize("text", ["去海南玩，预计费用8000元", "今天聚餐花了600，我没付钱"])
def test_a_sum_that_was_not_spent_is_not_booked_unasked(zhang, text):
    assert ("ledger_add", True) not in zhang.says(text).calls


@pytest.mark.parametrize("errand", ["关火", "喝牛奶", "去驿站拿快递"])
@pytest.mark.parametrize("talk", ["牛奶买了", "作业写完了", "票买好了", "酱油不用买了", "外卖不要了"])
def test_word_of_another_thing_ends_no_reminder(bot, zhang, errand, talk):
    zhang.says(f"晚上8点提醒我{errand}")
    zhang.says(talk)
    [push] = bot.wait(days=1)
    assert errand in push.text


@pytest.mark.parametrize(
    ("errand", "talk"),
    [
        ("发邮件给房东", "邮件发完了"),
        ("买婴儿湿巾", "湿巾已经买好啦"),
        ("交水费", "水费我交过了，不消喊了"),
        ("报税", "该事项已办结"),
        ("订会议室", "搞定了"),
    ],
)
def test_word_of_the_errand_itself_ends_it(bot, zhang, errand, talk):
    zhang.says(f"晚上8点提醒我{errand}")
    assert zhang.says(talk).calls == [("reminder_done", True)]
    assert bot.wait(days=1) == []

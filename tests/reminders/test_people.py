import pytest

from services.directory import SMALL_GROUP


def test_an_unknown_name_is_asked_about_once_and_for_one_member(bot, zhang, li, wang):
    assert "老王" in zhang.says("10点提醒老王交报价").text
    assert zhang.chats("@王建国").ok
    assert zhang.says("11点提醒老王开会").ok
    assert not li.says("11点提醒老王开会").ok
    assert [push.at_list for push in bot.wait(hours=3)] == ["wang", "wang"]


@pytest.mark.parametrize("teaching", ["我爸是@王建国", "@王建国 是我爸", "我爸是王建国"])
def test_an_alias_sets_and_picks_reminders(zhang, wang, upcoming, teaching):
    assert zhang.says(teaching).ok
    zhang.says("每天8点提醒我爸吃药")
    assert not zhang.says("明天不用提醒我吃药").ok
    zhang.says("每天8点半提醒我吃药")
    zhang.says("明天不用提醒我爸吃药")
    assert upcoming() == {1: "03-04 08:00", 2: "03-03 08:30"}


def test_only_its_creator_or_an_admin_sees_and_changes_a_reminder(zhang, li, boss, upcoming):
    zhang.says("明天下午3点提醒我面试")
    assert "面试" not in li.says("查看提醒").text
    assert not li.says("取消提醒 1").ok
    assert not li.says("把提醒1改到4点").ok
    assert not boss.says("取消提醒").ok
    assert "面试" in boss.says("查看提醒").text
    assert "本群" in boss.says("取消本群所有提醒").text
    boss.chats("确认")
    assert upcoming() == {}


@pytest.mark.parametrize(
    ("who", "text"),
    [("li", "取消提醒 1"), ("li", "别提醒我交周报了"), ("zhang", "不用提醒李四交周报了")],
)
def test_one_target_is_left_out_and_the_other_stays(bot, zhang, li, wang, who, text):
    zhang.says("10点提醒@李四 @王建国 交周报")
    assert {"li": li, "zhang": zhang}[who].says(text).ok
    assert [push.at_list for push in bot.wait(hours=2)] == ["wang"]


def test_an_admin_who_leaves_does_not_cancel_for_everyone(bot, zhang, boss):
    zhang.says("10点提醒大家交周报")
    boss.says("退出提醒 1")
    assert [push.at_list for push in bot.wait(hours=2)] == ["zhang"]


def test_skipping_a_day_of_someone_elses_repeat_does_not_leave_it(zhang, li, upcoming):
    zhang.says("每天8点提醒@李四 打卡")
    assert not li.says("明天不用提醒我打卡").ok
    assert upcoming() == {1: "03-03 08:00"}


def test_everyone_is_each_member_of_a_small_group(bot, zhang, li):
    zhang.says("10点提醒大家开会")
    [push] = bot.wait(hours=1)
    assert set(push.at_list.split(",")) == {"zhang", "li"}


def test_only_an_admin_reminds_a_large_group(bot, zhang, boss):
    for n in range(SMALL_GROUP):
        bot.member(f"m{n}", f"成员{n}", group="team")
    assert not zhang.says("10点提醒大家开会").ok
    assert boss.says("10点提醒大家开会").ok
    assert not zhang.says("取消提醒 1").ok
    assert [push.at_list for push in bot.wait(hours=1)] == ["notify@all"]


def test_a_private_list_has_everything_and_a_group_list_nothing_private(bot, zhang):
    alone = bot.member("zhang", "张三")
    zhang.says("明天9点提醒我开会")
    alone.says("明天10点提醒我看病")
    assert "共有 2 条" in alone.says("我的提醒").text
    assert "看病" not in zhang.says("我的提醒").text
    assert not zhang.says("取消提醒 2").ok


def test_only_a_member_sets_a_reminder_in_a_group_from_private(bot, zhang):
    zhang.says("帮助")
    assert not bot.member("eve", "路人").says("10点在team群提醒大家交周报").ok
    assert bot.member("zhang", "张三").says("10点在team群提醒大家交周报").ok
    assert [push.chat for push in bot.wait(hours=1)] == ["team"]

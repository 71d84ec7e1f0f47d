"""Birthdays and anniversaries, from Monday 2026-03-02."""

import pytest

from function_calls.features.calendar.birthdays import handlers
from services.reminders import store

MOTHER = "我妈生日是1966年农历三月初八"


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def days(pushes):
    return [f"{push.at:%Y-%m-%d}" for push in pushes]


def test_a_lunar_birthday_is_announced_three_times_every_year(bot, me):
    assert "4月24日（周五），农历三月初八，还有53天，满60岁" in me.says(MOTHER).text
    pushes = bot.wait_until("2027-05-01 00:00")
    assert days(pushes) == [
        "2026-04-17",
        "2026-04-23",
        "2026-04-24",
        "2027-04-07",
        "2027-04-13",
        "2027-04-14",
    ]
    assert "还有7天" in pushes[0].text
    assert "就是今天，满61岁" in pushes[-1].text


@pytest.mark.parametrize(
    ("date", "kept", "note"),
    [
        ("2月29日", ["2027-02-28", "2028-02-29"], "2月28日"),
        ("腊月三十", ["2027-02-05", "2028-01-25"], "廿九"),
        ("闰四月初十", ["2026-05-26", "2027-05-15"], "按农历四月初十过"),
    ],
)
def test_a_day_that_some_years_lack_comes_every_year(bot, me, date, kept, note):
    assert note in me.says(f"记一下爸爸生日是{date}，当天说就行").text
    assert days(bot.wait_until("2028-03-01 00:00")) == kept


def test_after_an_outage_only_the_latest_notice_speaks(make_bot):
    make_bot().member("zhang", "张三").says(MOTHER)
    [push] = make_bot(start="2026-04-23 15:00").wait(minutes=1)
    assert "就是明天" in push.text


def test_a_birthday_missed_in_an_outage_is_still_told(make_bot):
    make_bot().member("zhang", "张三").says(MOTHER)
    [push] = make_bot(start="2026-04-28 15:00").wait(minutes=1)
    assert "已经过去4天" in push.text


def test_it_is_found_by_another_name_and_shows_in_the_agenda(me):
    me.says(MOTHER)
    assert "还有53天" in me.says("母亲的生日还有几天").text
    assert "妈妈生日（满60岁）" in me.says("4月24号有什么安排").text
    assert "妈妈生日" in me.says("下个月谁过生日").text


def test_the_notices_are_no_reminders(bot, me, monkeypatch):
    monkeypatch.setattr(store, "MAX_LIVE", 2)
    me.says(MOTHER)
    assert "生日" not in me.says("我的提醒").text
    assert me.says("明天9点提醒我开会").ok


def test_a_request_to_be_reminded_stays_a_reminder_and_can_be_asked_about(me):
    assert me.says("我妈生日是农历三月初八，提前三天提醒我").calls == [("reminder_set", True)]
    assert "4月24日" in me.says("我妈生日还有几天").text


@pytest.mark.parametrize(
    "said", ["老婆生日5月9号，提前三天提醒我买礼物", "俺妈生日是农历八月初六，每年都提醒俺打个电话"]
)
def test_an_errand_for_a_birthday_is_a_reminder(me, said):
    assert me.says(said).calls == [("reminder_set", True)]


def test_changes_move_the_notices(bot, me):
    me.says(MOTHER)
    assert "1966年农历三月初九" in me.says("我妈生日改成农历三月初九").text
    assert "提前10天、提前3天、当天" in me.says("我妈生日改成提前10天和3天").text
    assert days(bot.wait_until("2026-05-01 00:00")) == ["2026-04-15", "2026-04-22", "2026-04-25"]


def test_a_correction_changes_what_is_kept(me):
    me.says("我老公生日11月4号")
    assert "老公生日是11月5日（原来是11月4日）" in me.says("其实老公生日是11月5号").text


def test_notices_may_be_said_just_after(me):
    me.says("老婆生日是6月18号")
    assert "提前3天、当天" in me.says("提前三天提醒我").text


def test_deleting_stops_the_notices_and_undo_brings_them_back(bot, me):
    me.says(MOTHER)
    assert me.says("删除我妈的生日").calls == [("calendar_birthday_delete", True)]
    me.says("撤销")
    assert len(bot.wait_until("2026-05-01 00:00")) == 3
    me.says("删除生日 1")
    assert bot.wait_until("2027-05-01 00:00") == []


def test_words_about_a_reminder_leave_the_birthday_alone(me):
    me.says("明天9点提醒我开会")
    me.says("明天10点提醒我订妈妈生日蛋糕")
    me.says(MOTHER)
    assert me.says("把开会删了").calls == [("reminder_delete", True)]
    assert me.says("取消妈妈生日蛋糕那个提醒").calls == [("reminder_delete", True)]


def test_an_anniversary_counts_years_and_days(me):
    assert "11周年" in me.says("结婚纪念日是2015年5月20日").text
    assert "已满10年，到今天3939天" in me.says("我们结婚多少天了").text


def test_a_date_of_either_calendar_is_asked_about(me):
    assert "公历还是农历" in me.says("外婆生日是八月十六").text
    assert "9月26日" in me.says("农历").text


def test_a_missing_or_impossible_date_is_asked_for(me):
    assert "哪天" in me.says("帮我记一下我妈的生日").text
    assert "没有这一天" in me.says("2月30号").text
    assert me.says("农历二月三十").ok


def test_in_a_group_each_has_their_own_mother(zhang, li, boss):
    zhang.says(MOTHER)
    assert "张三记的" in li.says("删除我妈的生日").text
    assert not boss.says("删除我妈的生日").ok
    li.says("我妈生日是9月3号")
    assert "李四的妈妈生日：9月3日" in li.says("我妈生日是哪天").text
    assert "4月24日" in zhang.says("我妈生日是哪天").text
    assert boss.says("删除生日 1").ok


def test_a_private_birthday_never_shows_in_a_group(me, zhang):
    me.says(MOTHER)
    assert "4月24日" not in zhang.says("生日列表").text + zhang.says("我妈生日是哪天").text


def test_erasure_takes_the_notices_too(bot, me):
    me.says(MOTHER)
    me.says("删除我的数据")
    me.says("确认")
    assert bot.wait_until("2026-05-01 00:00") == []
    assert "还没有记过" in me.says("生日列表").text


def test_limits(me, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_KEPT", 1)
    assert "最早提前 90 天" in me.says("添加生日 爸爸 5月2日 提前100天").text
    me.says(MOTHER)
    assert "最多记 1 个" in me.says("我爸生日是10月12号").text


@pytest.mark.parametrize("talk", ["今天是我妈生日", "明天我生日", "我妈生日送什么好", "听说小李生日是5月3号"])
def test_talk_stores_nothing(me, talk):
    me.says(talk)
    assert "还没有记过" in me.says("生日列表").text


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("帮我记下周雨彤生日 3月19", "周雨彤生日是3月19日"),
        ("帮我记个生日，王芳，7月7日", "王芳生日是7月7日"),
        ("话说我妈生日是3月15号，记一下", "妈妈生日是3月15日"),
        ("3月15号是我妈生日", "妈妈生日是3月15日"),
        ("我是1990年5月3日出生的", "你的生日是1990年5月3日"),
        ("爸妈的结婚纪念日是农历十月初二", "爸妈结婚纪念日是农历十月初二"),
        ("记一下我妈是1965年8月20日出生的，过农历", "妈妈生日是1965年农历七月廿四"),
        ("我爸生日3月9号，我妈生日8月14号", "妈妈生日是8月14日"),
    ],
)
def test_names_and_dates(me, said, title):
    assert f"记下了，{title}" in "".join(reply.text for reply in me.sends(said))


def test_a_name_finds_the_birthday_that_was_kept_with_a_role(me):
    assert me.says("记一下同事小韩的生日是8月9日").ok
    assert me.says("记一下同事妈妈的生日是9月3日").ok
    assert "8月9日" in me.says("小韩生日是哪天").text
    assert "9月3日" not in me.says("我妈生日是哪天").text

"""Loose talk, from Monday 2 March 2026 at 09:00, and every push that it leads to.

A row is: messages, split by / → pushes, split by |. The last push given ends the days that are watched.
"""

import pytest

from tests.llm.scripts import stored

SETTING = """
嗯那个后天早上六点半你招呼我一声我得去赶早市哈 → 03-04 06:30 去赶早市
给我建个周五下午两点取签证的日程 → 03-06 14:00 取签证
蒸锅定个时 12分钟 → 03-02 09:12 蒸锅
来个番茄钟背单词 → 03-02 09:25 背单词
给绿萝换盆这事儿周六上午十点提醒我吧 → 03-07 10:00 给绿萝换盆
明天五点，哦不，四点半提醒我去接人 → 03-03 16:30 去接人
25号晚8点 交网费 提醒下 → 03-25 20:00 交网费
【示例航空】您3月9日的航班07:50起飞，10:35到达。提前3小时提醒我 → 03-09 04:50 07:50起飞，10:35到达
"""
SEVERAL = """
后天两件事：9点修空调，下午3点家长会，都提前一小时提醒我 → 03-04 08:00 修空调 | 03-04 14:00 家长会
周五体检，头天晚上九点和当天早上六点都提醒我空腹 → 03-05 21:00 空腹 | 03-06 06:00 空腹
周四早上七点提醒我带饭，同一天晚上八点提醒我洗饭盒 → 03-05 07:00 带饭 | 03-05 20:00 洗饭盒
周六三点提醒我看展 / 对了当天上午十点再提醒我取票 → 03-07 10:00 取票 | 03-07 15:00 看展
提醒我今晚7点默写，8点泡脚，9点读绘本 → 03-02 19:00 默写 | 03-02 20:00 泡脚 | 03-02 21:00 读绘本
4点提醒我导出封面，晚上8点再叫我去游泳 → 03-02 16:00 导出封面 | 03-02 20:00 游泳
3月6日：10点面试，14点签约。都提前10分钟通知我 → 03-06 09:50 面试 | 03-06 13:50 签约
"""
REPEATS = """
今天十一点到下午三点，每两小时提醒我量体温，十一点和三点也算 → 03-02 11:00 | 03-02 13:00 | 03-02 15:00
从本周四起每两周一次，周四下午两点提醒我盘库 → 03-05 14:00 盘库 | 03-19 14:00 盘库
今晚开始连着两天，每晚七点提醒我泡脚 → 03-02 19:00 泡脚 | 03-03 19:00 泡脚
止咳药八小时一次，下午两点吃第一次，提醒我三次 → 03-02 14:00 止咳药 | 03-02 22:00 止咳药 | 03-03 06:00 止咳药
物业费每三个月交一次，下次是4月8号，提醒我 → 04-08 09:00 物业费 | 07-08 09:00 物业费
每天晚上九点提醒我练琴，周二周三除外 → 03-02 21:00 练琴 | 03-05 21:00 练琴
从4月20号开始每周五9点提醒我对账，碰上节假日就提前一天 → 04-24 09:00 对账 | 04-30 09:00 对账 | 05-08 09:00 对账
单周周三晚上7点提醒我上课 / 2 → 03-11 19:00 上课 | 03-25 19:00 上课
上学的日子早上7点提醒我热牛奶 → 03-03 07:00 | 03-04 07:00 | 03-05 07:00 | 03-06 07:00 | 03-09 07:00
每天下午两点喊我催货，催到这周三为止，周三也要喊 → 03-02 14:00 催货 | 03-03 14:00 催货 | 03-04 14:00 催货
"""
FOLLOW_UPS = """
明天三点提醒我送饭 / 后天同一时间也提醒一次 → 03-03 15:00 送饭 | 03-04 15:00 送饭
明天十点提醒我交水费 / 明天三点提醒我取药 / 水费那个挪到周四 → 03-03 15:00 取药 | 03-05 10:00 交水费
明天十点提醒我游泳 / 明天三点提醒我取药 / 游泳取消 → 03-03 15:00 取药
明天十点提醒我游泳 / 明天三点提醒我取药 / 前面那个改到十一点 → 03-03 11:00 游泳 | 03-03 15:00 取药
二十分钟后提醒我关火 / 再多煮五分钟 → 03-02 09:25 关火
每天晚上八点提醒我跳绳 / 今天不用叫了 → 03-03 20:00 跳绳
明天七点提醒我给妈打电话 / 晚上七点不是早上 → 03-03 19:00 给妈打电话
周五三点提醒我查视力 / 周四晚上8点也提醒我一下 → 03-05 20:00 查视力 | 03-06 15:00 查视力
三点提醒我取包裹 / 六点提醒我做饭 / 包裹已经取回来了 → 03-02 18:00 做饭
每天晚上八点提醒我浇花 / 花已经浇过了 → 03-03 20:00 浇花
明天9点提醒我开会 / 改成10点 / 撤销 → 03-03 09:00 开会
明天9点提醒我开会 / 开会那个别删 → 03-03 09:00 开会
3月12号两点提醒我布展 / 前一天下午五点也提醒我一下 → 03-11 17:00 布展 | 03-12 14:00 布展
每周二8点提醒我倒垃圾 / 每周二提醒我倒垃圾改成每周五 → 03-06 08:00 倒垃圾
"""


@pytest.fixture
def mother(bot):
    return bot.member("mother", "妈妈")


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        row.split(" → ")
        for table in (SETTING, SEVERAL, REPEATS, FOLLOW_UPS)
        for row in table.strip().splitlines()
    ],
)
def test_it_rings_as_meant(bot, mother, dialogue, expected):
    replies = [reply.text for text in dialogue.split(" / ") for reply in mother.sends(text)]
    wanted = [(push[:11], push[12:]) for push in expected.split(" | ")]
    pushes = bot.wait_until(f"2026-{wanted[-1][0][:5]} 23:59")
    assert [f"{push.at:%m-%d %H:%M}" for push in pushes] == [at for at, _ in wanted], replies
    assert all(words in push.text for push, (_, words) in zip(pushes, wanted, strict=True)), replies
    assert "没用上" not in "".join(replies)


def test_a_lead_counts_from_the_start_of_the_event(mother):
    mother.says("3点培训，5点结束，提前20分钟提醒我")
    assert stored(mother) == ["03-02 14:40"]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("俺的车每周四限号 每周三晚上九点跟我说一声", [4, 11, 18]),
        ("车贷是每月十八号扣你每个月十七号晚上八点提醒我往卡里存钱", [17]),
    ],
)
def test_the_repeat_of_an_event_is_not_that_of_its_reminder(bot, mother, text, days):
    mother.sends(text)
    assert [push.at.day for push in bot.wait_until("2026-03-20 00:00")] == days


def test_a_reminder_beside_an_expense(mother):
    [reply] = mother.sends("买菜花了46，顺便下午4点提醒我取蛋糕")
    assert reply.calls == [("ledger_add", True), ("reminder_set", True)]
    assert "支出 46.00" in reply.text
    assert stored(mother) == ["03-02 16:00"]


@pytest.mark.parametrize(
    ("text", "is_booked"),
    [
        ("明天9点提醒我还车，晚了要罚200", False),
        ("明早7点叫我起床，迟到一次扣50", False),
        ("会员取消自动续费，周日晚上10点提醒，不然又白扣我25", False),
        ("明天10点提醒我退票，过了点就得扣30手续费", False),
        ("明天9点提醒我取钱，给妈妈包2000红包", False),
        ("晚上8点提醒我转账，房租2800", False),
        ("晚上8点提醒我转账，刚打车花了32", True),
        ("明天3点提醒我开会，午饭25", True),
    ],
)
def test_a_sum_after_a_reminder_is_booked_only_if_it_is_spent(mother, text, is_booked):
    [reply] = mother.sends(text)
    assert reply.calls == [("reminder_set", True)] + [("ledger_add", True)] * is_booked


@pytest.mark.parametrize("name", ["胡辣汤", "甑糕", "排骨", "粉"])
@pytest.mark.parametrize("words", ["那个不对 是11", "记错了，应该是11", "那个记错了 加了蛋是11"])
def test_a_correction_changes_the_entry_that_it_names(mother, name, words):
    mother.says(f"记账 {name} 9块")
    mother.says("电动车补胎20")
    assert f"#1 今天 {name} 支出 11.00 元" in mother.says(name + words).text


@pytest.mark.parametrize("text", ["手滑打错了，是14", "不好意思记错了，是14", "价格写错了 是14", "去掉这笔"])
def test_a_correction_that_names_nothing_is_of_the_last_entry(mother, text):
    mother.says("午饭12")
    mother.says("奶茶15")
    assert "#2 今天 奶茶" in mother.says(text).text


def test_a_dose_taken_after_its_push_does_not_skip_the_next(bot, mother):
    mother.says("每天10点和20点提醒我吃药")
    bot.wait_until("2026-03-02 10:20")
    mother.says("药吃过了")
    assert stored(mother) == ["03-02 20:00"]


def test_it_insists_as_often_as_it_was_asked_to(bot, mother):
    mother.says("中午前提醒我交表，没做完每小时催一次")
    assert [f"{push.at:%H:%M}" for push in bot.wait_until("2026-03-02 14:00")] == ["12:00", "13:00", "14:00"]


def test_a_lead_that_has_passed_for_this_month_is_told(bot, mother):
    bot.wait_until("2026-03-07 13:00")
    assert "3月9日" in mother.says("每个月9号还房贷，提前两天提醒我").text
    assert stored(mother) == ["04-07 09:00"]


def test_a_change_that_changes_nothing_says_so(mother):
    mother.says("明天9点提醒我开会")
    assert not mother.says("改成明天9点").ok


def test_a_long_text_is_kept_whole(bot, mother):
    text = "把仓库里的旧货清点一遍" * 90
    assert mother.says(f"10点提醒我{text}").ok
    assert text in "".join(push.text for push in bot.wait(hours=2))

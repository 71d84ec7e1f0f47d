"""A family's week with no model, in which the features meet each other."""

import pytest

from storage.identity import Roster

NAMES = {"gran": "奶奶", "dad": "爸爸", "mum": "妈妈", "kid": "小雨"}


@pytest.fixture
def bot(make_bot):
    return make_bot(start="2026-03-02 07:00", groups_start_full=False, admins=["mum"])


@pytest.fixture
def family(bot):
    return [bot.member(key, name, group="home") for key, name in NAMES.items()]


def hears(person, text, *expected, without=(), **fields):
    reply = person.says(text, **fields)
    assert all(words in reply.text for words in expected), (text, reply.text)
    assert not any(words in reply.text for words in without), (text, reply.text)
    return reply


def test_a_week(bot, family):
    gran, dad, mum, kid = family
    mum_alone, in_the_group = bot.member("mum", "妈妈"), []
    secrets = ("妇科", "鞋柜", "述职")

    def until(moment, about):
        """The pushes on the way that hold these words."""
        pushes = bot.wait_until(f"2026-03-{moment}")
        in_the_group.extend(push.text for push in pushes if push.chat == "home")
        return [push for push in pushes if about in push.text]

    # Monday: everything is set up.
    hears(mum, "设为家庭群", "记账已开启")
    hears(mum, "每天早上8点提醒@奶奶 吃降压药", "提醒奶奶")
    hears(mum, "每天晚上7点提醒@爸爸 @小雨 @妈妈 轮流洗碗", "轮到爸爸")
    hears(mum, "每天早上7点半给我发晨报，没事就别发", "没事不发")
    hears(mum, "奶奶生日是农历正月十九", "记下了，奶奶生日", "3月7日")
    hears(mum, "@小雨 周三前把房间收拾好", "任务 1")
    hears(mum, "@爸爸 周四前交物业费", "任务 2")
    hears(mum_alone, "周五下午3点提醒我去看妇科", "好的")
    hears(mum_alone, "记一下 礼物藏在鞋柜顶上", "记住了")
    hears(mum_alone, "我周四前要交述职报告", "任务 1")
    week = ("小雨：把房间收拾好（任务 1 截止）", "· 奶奶生日", "爸爸、小雨、妈妈轮流：洗碗")
    hears(mum, "这周的安排", *week, without=secrets)
    hears(mum_alone, "这周的安排", "妇科", "述职", "洗碗", without=["房间"])
    hears(mum, "我的备忘", without=secrets)
    hears(dad, "早饭花了18", "18.00")
    hears(dad, "我妈生日改成提前10天和3天", "没有找到")
    hears(dad, "最近的账单", "早饭")
    hears(dad, "户口本放在主卧衣柜上面", "记住了")
    hears(dad, "爷爷吃药了吗", "没有记过，不一定是没做")

    assert until("02 08:01", "降压药")
    assert gran.chats("吃了").ok
    hears(gran, "我吃过药了", "已经记过")
    hears(dad, "奶奶吃药了吗", "早上8:01 记为完成")
    hears(gran, "今天农历多少", "正月十四")
    hears(gran, "家里没酱油了", "酱油")
    hears(mum, "购物清单加上鸡蛋、猫砂、豆角", "4. 豆角")
    hears(mum_alone, "还有啥没买", "请到群里问")
    hears(dad, "猫砂买好了花了45", "已划掉：猫砂", "45.00")
    hears(dad, "除了豆角别的都买了", "还剩：豆角")
    hears(dad, "滤芯半年换一次，今天刚换", "9月2日")

    # Tuesday: a notice from school, and a swap.
    assert not until("03 09:00", "的安排")
    hears(mum, "各位家长：本周五下午2点在教室开家长会，请于周四前交回执。", "2 件事")
    hears(mum, "只要第2个", "家长会", without=["回执"])
    hears(kid, "我和爸爸换班", "今天晚上7:00 轮到爸爸")

    # Wednesday: the teenager is chased, and puts it off.
    [brief] = until("04 07:31", "的安排")
    assert (brief.text[:4], brief.at_list) == ("妈妈今天", "mum")
    assert until("04 18:01", "做完了吗")
    hears(kid, "10分钟后再提醒我关火", "提醒你：关火")
    hears(kid, "任务1过两小时再催", "晚上8:01", "截止时间没变")
    assert [f"{push.at:%H:%M}" for push in until("04 20:02", "房间")] == ["20:01"]
    assert hears(kid, "收拾好了", "完成了任务 1").at_list == "mum"

    # Thursday and Friday: a task that costs money.
    assert until("05 18:01", "物业费")
    hears(dad, "晚点再提醒我", "晚上7:01", "物业费")
    hears(dad, "物业费交了 花了860", "完成了任务 2", "860.00", without=["［"])
    hears(dad, "撤销", "860.00", "待完成的任务")
    hears(dad, "物业费交了860", "完成了任务 2", "860.00")
    assert until("06 12:01", "家长会")
    hears(gran, "户口本在哪儿呢", "主卧衣柜")
    hears(mum, "奶奶这周漏了几次药", "完成 1 次", "4 次没有记录")

    # The weekend: a birthday, and one who wants to be forgotten.
    assert until("07 10:00", "就是今天")
    hears(kid, "删除我的数据", "清单、备忘")
    hears(kid, "确认", "已删除")
    hears(mum, "我布置的任务", "没有")
    hears(mum, "这周谁洗碗", without=["小雨"])
    assert [push.at_list for push in until("08 21:00", "洗碗")] == ["mum", "dad"]
    assert not [text for text in in_the_group if any(secret in text for secret in secrets)]


def test_a_miss_gets_an_example_of_what_was_half_heard(family):
    hears(family[0], "洗衣液买了", "没听懂", "从购物清单里划掉")


def test_another_errand_after_a_push_is_no_snooze(bot, family):
    family[0].says("每天8点提醒我吃药")
    bot.wait_until("2026-03-02 08:01")
    hears(family[0], "10分钟后再提醒我关火", "提醒你：关火")


def test_a_dose_told_in_private_counts_in_the_group(bot, family):
    _, dad, mum, _ = family
    gran_alone, dad_alone = bot.member("gran", "奶奶"), bot.member("dad", "爸爸")
    mum.says("每天8点提醒@奶奶 吃降压药，没回就再叫")
    mum.says("每天晚上7点提醒@爸爸 @小雨 轮流洗碗")
    bot.wait_until("2026-03-02 08:06")
    hears(gran_alone, "药吃过了", "这次已完成")
    assert bot.wait(hours=1) == []
    hears(gran_alone, "我今天吃药了吗", "早上8:06 记为完成")
    hears(gran_alone, "药吃过了", "已经记过", "请到群里说")
    hears(dad, "奶奶吃药了吗", "早上8:06 记为完成")
    hears(dad_alone, "明天谁洗碗", "轮到小雨")
    assert not dad_alone.says("我和小雨换班").ok


def test_a_bare_answer_in_private_is_no_dose_of_the_groups(bot, family):
    gran_alone = bot.member("gran", "奶奶")
    family[2].says("每天8点提醒@奶奶 吃降压药，没回就再叫")
    gran_alone.says("每天8点提醒我浇花，没回就再叫")
    bot.wait_until("2026-03-02 08:01")
    hears(gran_alone, "好了", without=["降压药"])
    assert [push.chat for push in bot.wait(minutes=10)] == ["home"]


def test_one_of_several_owners_puts_a_chase_off_for_themselves(bot, family):
    _, dad, mum, _ = family
    mum.says("@爸爸 @小雨 周三前交体检表")
    bot.wait_until("2026-03-04 09:01")
    dad.says("下午两点再提醒我")
    assert [push.at_list for push in bot.wait_until("2026-03-04 18:01")] == ["dad", "dad,kid"]


def test_a_rota_points_out_one_who_has_left(bot, family, monkeypatch):
    mum = family[2]
    mum.says("每天晚上7点提醒@爸爸 @小雨 @妈妈 轮流洗碗")
    stayed = Roster("home", {key: name for key, name in NAMES.items() if key != "kid"})
    monkeypatch.setattr(bot.services.directory, "_rosters", lambda chat: stayed)
    hears(mum, "今天轮到谁", "小雨好像不在群里了", "「洗碗不用提醒小雨了」")
    assert mum.says("洗碗不用提醒小雨了").ok
    hears(mum, "这周谁洗碗", "爸爸", without=["小雨"])

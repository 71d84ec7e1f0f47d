"""Bills that are not shared evenly by the whole group."""

import random

import pytest

from services.ledger.book.splitting import rescaled, split_by
from tests.standins.model import ModelServer


@pytest.fixture(autouse=True)
def group_of_five(bot, zhang, li):
    for member, name in (("wang", "王五"), ("zhao", "赵六"), ("qian", "钱七")):
        bot.member(member, name, group="team")


def shares(reply):
    assert reply.ok, reply.text
    return reply.text.partition("人分：")[2].splitlines()[0].replace(".00", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("民宿1000 我家3口 @李四 家2口 按人头分", "张三 600，李四 400"),
        ("烧烤100 我两份李四一份", "张三 66.67，李四 33.33"),
        ("火锅600 AA 李四算两份", "张三 100，李四 200，王五 100，赵六 100，钱七 100"),
        ("农家乐900 我家 李四家 王五家平摊", "张三 300，李四 300，王五 300"),
        ("超市200 我120 @李四 80", "张三 120，李四 80"),
        ("代购500 李四200 剩下的算我的", "张三 300，李四 200"),
        ("酒水600 我出200 剩下的大家平摊", "张三 200，李四 100，王五 100，赵六 100，钱七 100"),
        ("KTV480 除了@王五 都摊", "张三 120，李四 120，赵六 120，钱七 120"),
        ("蛋糕200 不算我 大家平摊", "李四 50，王五 50，赵六 50，钱七 50"),
        ("电影票每人45 我付的 我和@李四 @王五", "张三 45，李四 45，王五 45"),
        ("房租3600 我1500 李四1200 王五900", "张三 1500，李四 1200，王五 900"),
        ("场地费150，我李四王五三个人分", "张三 50，李四 50，王五 50"),
        ("外卖110 李四35 王五40 其他算我的", "张三 35，李四 35，王五 40"),
        ("药费230 李四付的 我100 他130", "李四 130，张三 100"),
        ("保洁200 每人40 我付的", "张三 40，李四 40，王五 40，赵六 40，钱七 40"),
        ("温泉600 李四算两个人 其他人各一份", "张三 100，李四 200，王五 100，赵六 100，钱七 100"),
        ("吃饭花了五百六，除了钱七都要给", "张三 140，李四 140，王五 140，赵六 140"),
        ("记账 打车60 和@李四 AA", "张三 30，李四 30"),
    ],
)
def test_each_bears_what_was_said(zhang, text, expected):
    assert shares(zhang.says(text)) == expected


@pytest.mark.parametrize(
    "answer", ["@李四 @王五", "我、李四、王五", "我家 李四家和王五家", "除了赵六和钱七", "李四王五和我三家"]
)
def test_households_that_do_not_fit_are_asked_about(zhang, answer):
    asked = zhang.says("晚饭600 三家平摊")
    assert not asked.ok
    assert "哪 3 家" in asked.text
    assert shares(zhang.chats(answer)) == "张三 200，李四 200，王五 200"


def test_a_head_count_is_asked_about_until_it_fits(zhang):
    assert "哪 4 个人" in zhang.says("门票一人80 四个人 我先垫的").text
    assert "哪 4 个人" in zhang.says("@李四").text
    assert shares(zhang.says("我2份 李四2份")) == "张三 160，李四 160"


@pytest.mark.parametrize(
    "text",
    [
        "火锅300不AA了我请",
        "参加同学聚会，分摊了150元",
        "烤鱼216，5个人AA，记我的",
        "KTV六百，李四出一半，剩下的我们平摊",
        "晚饭300 和李四三七开",
        "火锅300 AA 我多出50",
    ],
)
def test_terms_that_were_not_understood_split_nothing(zhang, text):
    assert ("ledger_split", True) not in zhang.says(text).calls


def test_a_request_to_another_feature_is_kept_beside_a_split(zhang):
    calls = zhang.says("火锅400 AA，顺便查下明天天气").calls
    assert [name for name, _ in calls] == ["ledger_split", "weather_query"]


def test_a_doubtful_split_is_offered_though_there_is_a_model(make_bot):
    with ModelServer() as server:
        bot = make_bot(models=[{"base_url": server.base_url, "model": "main"}])
        reply = bot.member("zhang", "张三", group="team").says("蛋糕268 AA 可以报销")
        assert "是要分摊蛋糕" in reply.text
        assert server.requests == []


def test_another_request_is_no_answer(zhang):
    zhang.says("晚饭600 三家平摊")
    assert zhang.chats("@李四 你到哪了") is None
    assert zhang.says("打车30").calls == [("ledger_add", True)]


def test_sums_that_fall_short_ask_who_takes_the_rest(zhang):
    assert "少 30.00 元" in zhang.says("超市200 我120 @李四 50").text
    assert shares(zhang.says("李四")) == "张三 120，李四 80"


def test_sums_beyond_the_total_are_asked_for_again(zhang):
    assert "220.00" in zhang.says("超市200 我120 @李四 100").text
    assert "没有支出记录" not in zhang.says("我100 李四100").text
    assert "支出 200.00 元（1 笔）" in zhang.says("本月花了多少").text


def test_a_booked_entry_is_split_by_stated_sums(zhang):
    zhang.says("记账 超市 100")
    assert shares(zhang.says("上一笔分一下 我70 李四30")) == "张三 70，李四 30"
    assert "支出 100.00 元（1 笔）" in zhang.says("本月花了多少").text


def test_a_corrected_total_keeps_the_proportions(zhang):
    zhang.says("烧烤100 我两份李四一份")
    assert shares(zhang.says("改成900")) == "张三 600，李四 300"


@pytest.mark.parametrize("seed", range(40))
def test_weighted_shares_are_exact_and_survive_a_correction(seed):
    dice = random.Random(seed)
    weights = {str(member): dice.randint(1, 6) for member in range(dice.randint(1, 8))}
    names, whole = dict.fromkeys(weights, ""), sum(weights.values())
    first, second = dice.randint(5_000, 99_999), dice.randint(1, 9_999_999)
    before = split_by(first, names, weights, "0")
    for fen, dealt in ((first, before), (second, rescaled(before, second, "0"))):
        assert sum(share.fen for share in dealt.values()) == fen
        assert all(abs(dealt[member].fen * whole - fen * weights[member]) < whole for member in weights)


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("晚饭600 三家平摊", "200.00"),
        ("租车800块两家分", "400.00"),
        ("打车90 跟老赵和小孙平分", "30.00"),
        ("超市200 我120 小王80", "120.00"),
        ("民宿1000 我家3口 老周家2口 按人头分", "600.00"),
        ("电费200一人一半", "100.00"),
    ],
)
def test_in_private_ones_own_share_is_booked(bot, text, own):
    assert f"支出 {own}" in bot.member("zhang", "张三").says(text).text


def test_in_private_a_missing_head_count_is_asked_for(bot):
    zhang = bot.member("zhang", "张三")
    assert "几个人" in zhang.says("火锅300 AA").text
    assert "支出 75.00" in zhang.says("四个人").text


def test_a_count_of_the_others_leaves_room_for_the_speaker(bot):
    assert "3 人" in bot.member("zhang", "张三").says("水电费240 和两个室友平摊").text

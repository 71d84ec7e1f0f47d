import pytest

from function_calls.catalog import FEATURES
from function_calls.features.group.handlers.setting_up import _KINDS
from function_calls.registry import Registry
from tests.undo.test_every_write import stored

DONE = "就设到这里"


@pytest.fixture
def bot(make_bot):
    return make_bot(groups_start_full=False)


def switched_on(person):
    return set(person.says("群设置").text.splitlines()[0].removeprefix("已开启：").split("、"))


def reach(boss, step):
    kind = next(kind for kind in _KINDS.values() if step in kind.steps)
    boss.says(f"设为{kind.label}")
    for _ in range(kind.steps.index(step)):
        boss.says("跳过")


def test_every_kind_names_steps_and_features_that_exist():
    registry = Registry(FEATURES)
    features = {feature.functions.name: feature for feature in FEATURES}
    assert {step for kind in _KINDS.values() for step in kind.steps} == set(registry.steps)
    assert {step.function for step in registry.steps.values()} <= set(registry.functions)
    assert all(features[name].holds_data for kind in _KINDS.values() for name in kind.off)


def test_a_shop_is_set_up_without_a_mention_or_a_fixed_sentence(boss, zhang):
    enabled = boss.says("启用本群")
    assert enabled.ok
    assert "什么群" in enabled.text
    assert "几点上班" in boss.chats("我们是开奶茶店的").text
    assert "单休还是双休" in boss.chats("早上10点开门晚上10点关门").text
    assert "审批" in boss.chats("一周休一天").text
    assert DONE in boss.chats("要的").text
    rules = zhang.says("考勤规则").text
    assert all(words in rules for words in ("10:00", "22:00", "单休", "审批"))
    assert zhang.says("打卡").ok
    assert zhang.says("进货 花了380").ok


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("1", "工作群"),
        ("公司的群", "工作群"),
        ("第二个", "店铺群"),
        ("便利店员工群", "店铺群"),
        ("这是我们家里人的群", "家庭群"),
        ("3 家庭群", "家庭群"),
        ("同学群", "都不变"),
    ],
)
def test_ways_to_say_the_kind(boss, answer, label):
    boss.says("启用本群")
    assert label in boss.says(answer).text


@pytest.mark.parametrize(
    ("step", "answer", "heard"),
    [
        ("hours", "9-6", "09:00，下班 18:00"),
        ("hours", "早八晚五", "08:00，下班 17:00"),
        ("hours", "一般是八点半到五点半吧", "08:30，下班 17:30"),
        ("hours", "2点到10点", "14:00，下班 22:00"),
        ("hours", "上班9点，下班6点", "09:00，下班 18:00"),
        ("hours", "设置上班时间 9:30-18:30", "09:30，下班 18:30"),
        ("week", "我们做六休一", "单休"),
        ("report_nudge", "6点吧", "6:00 催没写日报"),
        ("approval", "都要我批", "审批"),
        ("report_nudge", "好", "下午5:30"),
        ("city", "我们在杭州", "本群的默认城市是杭州"),
        ("brief", "早上7点", "每天早上7:00 推送本群晨报"),
        ("budget", "一个月五千左右", "5000.00"),
        ("welcome", "欢迎新朋友！", "欢迎新朋友！"),
    ],
)
def test_an_answer_sets_its_setting_and_is_undone_alone(boss, database, step, answer, heard):
    reach(boss, step)
    before = stored(database)
    reply = boss.says(answer)
    assert heard in reply.text
    assert reply.calls[0][1]
    assert boss.says("撤销").ok
    assert stored(database) == before


@pytest.mark.parametrize("answers", [["跳过", "不用了", "以后再说"], ["不要", "算了"], ["都跳过"]])
def test_skipping_stores_nothing(boss, database, answers):
    boss.says("设为家庭群")
    before = stored(database)
    assert [DONE in boss.says(answer).text for answer in answers] == [False] * len(answers[1:]) + [True]
    assert stored(database) == before


def test_another_request_is_served_and_ends_the_questions(boss):
    boss.says("启用本群")
    assert boss.says("明天9点提醒我开会").calls == [("reminder_set", True)]
    assert not boss.says("2").ok
    assert "打卡" not in switched_on(boss)


def test_only_the_admin_who_was_asked_can_answer(boss, zhang):
    boss.says("启用本群")
    assert zhang.chats("2") is None
    assert not zhang.says("店铺").ok
    assert boss.chats("@张三 2") is None
    assert boss.chats("中午去哪家店") is None
    assert boss.chats("2").ok


def test_a_refused_or_garbled_answer_leaves_its_question_open(boss):
    reach(boss, "hours")
    assert "几点上班" in boss.says("09:00到09:00").text
    assert "跳过" in boss.says("唔唔唔").text
    assert boss.says("9点到6点").calls[0] == ("clock_setup", True)


def test_nothing_is_asked_for_a_feature_that_is_off(boss):
    boss.says("关闭天气")
    assert "晨报" in boss.says("设为家庭群").text


@pytest.mark.parametrize(
    ("title", "use", "kind"),
    [
        ("记账", "午饭25", "工作群"),
        ("记账", "每月5号自动记房租2800", "工作群"),
        ("打卡", "打卡", "家庭群"),
        ("打卡", "设置上班时间 9:00-18:00", "家庭群"),
        ("打卡", "设置班次 早班 8:00-16:00", "家庭群"),
        ("打卡", "开启请假审批", "家庭群"),
        ("日报", "记录：修好了打印机", "家庭群"),
        ("日报", "每个工作日18点推送团队日报", "家庭群"),
    ],
)
def test_a_kind_switches_off_only_what_was_never_used(boss, title, use, kind):
    boss.says("设为店铺群")
    assert f"开启{title}" in boss.says(f"设为{kind}").text.replace("打卡、日报", title)
    assert title not in switched_on(boss)
    assert boss.says("撤销").ok
    assert boss.says(use).ok
    assert f"不用了就说「关闭{title}」" in boss.says(f"设为{kind}").text
    assert title in switched_on(boss)

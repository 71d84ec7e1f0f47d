import pytest

from services.roasts import LINES, generate_random_insult


@pytest.fixture
def on(boss, li):
    assert boss.says("开启骂人").ok


def test_it_is_off_until_an_admin_turns_it_on(zhang, li):
    assert "开启吐槽" in zhang.says("骂一下@李四").text
    assert not zhang.says("开启吐槽").ok


@pytest.mark.parametrize(
    "text", ["骂一下@李四", "帮我吐槽李四", "把@李四 骂一顿", "损李四两句", "@李四 骂他"]
)
def test_the_target_is_mentioned(on, zhang, text):
    reply = zhang.says(text)
    assert (reply.calls, reply.at_list) == ([("insult", True)], "li")
    assert any(line in reply.text for line in LINES)


@pytest.mark.parametrize("text", ["骂一下所有人", "骂大家", "骂一下@李四 @王总", "吐槽一下天气", "他骂李四"])
def test_never_a_crowd_or_mere_talk(on, zhang, text):
    reply = zhang.says(text)
    assert ("insult", True) not in reply.calls
    assert reply.at_list == "zhang"


def test_the_cooldown_goes_by_the_clock_and_outlives_a_restart(on, make_bot, zhang):
    assert zhang.says("骂一下@李四").ok
    assert not zhang.says("骂一下@王总").ok
    later = make_bot("2026-03-02 09:02")
    later.member("li", "李四", group="team")
    zhang = later.member("zhang", "张三", group="team")
    assert "3 分钟" in zhang.says("骂一下@李四").text
    assert zhang.says("骂我").ok
    later.wait(minutes=3)
    assert zhang.says("骂一下@李四").ok


@pytest.mark.parametrize("text", ["别骂我", "不要吐槽我", "我不想被吐槽"])
def test_opting_out_works_while_it_is_off_and_from_anywhere(bot, boss, li, text):
    assert bot.member("li", "李四").says(text).ok
    boss.says("开启吐槽")
    assert "不想被吐槽，这次" in boss.says("骂一下@李四").text
    assert li.says("可以骂我了").calls == [("insult_opt_out", True)]
    assert boss.says("骂一下@李四").ok


def test_a_name_stays_text():
    assert generate_random_insult("{0}%s").startswith("{0}%s，")

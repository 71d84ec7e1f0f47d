"""One member's share of a paced account."""

import pytest

THINGS = ["喝水", "站起来", "看锅", "眨眼"]


def pace(bot, send_per_minute):
    """Only the limit sees it, since the sender is already built."""
    bot.conversation.bot.accounts["terminal"].send_per_minute = send_per_minute


@pytest.fixture(autouse=True)
def paced(bot):
    pace(bot, 12)


def fill(member):
    assert all(member.says(f"每分钟提醒我{thing}").ok for thing in THINGS[:3])


def test_a_member_gets_a_quarter_of_the_pace_across_chats_and_is_told(bot, zhang, li):
    fill(zhang)
    reply = bot.member("zhang", "张三").says("每分钟提醒我眨眼")
    assert not reply.ok
    assert all(words in reply.text for words in ("没有设", "最多 180 条", "240 条"))
    assert zhang.says("明天9点提醒我开会").ok
    assert li.says("每分钟提醒我伸腰").ok
    assert "眨眼" not in "".join(push.text for push in bot.wait(minutes=2))


def test_an_unpaced_account_has_no_limit_and_what_it_stored_can_be_slowed_later(bot, zhang):
    pace(bot, 0)
    assert all(zhang.says(f"每分钟提醒我{thing}").ok for thing in [*THINGS, "伸腰"])
    pace(bot, 12)
    assert zhang.says("把提醒 1 改成每5分钟").ok
    assert not zhang.says("把提醒 1 改成每2分钟").ok


@pytest.mark.parametrize("words", ["恢复提醒 1", "恢复所有提醒", "把提醒 1 改成每2分钟"])
def test_a_paused_repeat_frees_its_room_and_needs_it_again(bot, zhang, words):
    fill(zhang)
    assert zhang.says("暂停提醒 1").ok
    assert zhang.says("每分钟提醒我眨眼").ok
    assert not zhang.says(words).ok
    assert "喝水" not in "".join(push.text for push in bot.wait(minutes=3))


def test_undoing_a_cancellation_needs_room(bot, zhang):
    fill(zhang)
    zhang.says("取消提醒 1")
    assert zhang.says("撤销").ok
    zhang.says("取消提醒 1")
    assert bot.member("zhang", "张三").says("每分钟提醒我眨眼").ok
    assert "没有撤销" in zhang.says("撤销").text
    assert "喝水" not in "".join(push.text for push in bot.wait(minutes=2))


def test_a_text_that_is_split_counts_for_each_part(zhang):
    assert zhang.sends("每分钟提醒我" + "看一看锅里的汤。" * 300)[0].ok
    assert zhang.says("每分钟提醒我喝水").ok
    assert "上限" in zhang.says("每分钟提醒我眨眼").text


def test_insisting_counts_in_its_busiest_hour(bot, zhang):
    pace(bot, 1)
    replies = [zhang.says(f"明天9点提醒我交第{number}份表，没回就再叫") for number in range(6)]
    assert [reply.ok for reply in replies] == [True] * 5 + [False]
    assert zhang.says("后天9点提醒我交总表，没回就再叫").ok


@pytest.mark.parametrize("when", ["每天9点", "每周一9点", "每小时"])
def test_everyday_repeats_are_far_from_the_limit(zhang, when):
    assert all(zhang.says(f"{when}提醒我交第{number}份表").ok for number in range(20))

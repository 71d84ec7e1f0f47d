"""Those who are reminded have a say: they cancel what others set, and refuse senders."""

import pytest

from services.directory import SMALL_GROUP
from services.reminders.refusals import Refusals


def do(person, *sentences):
    for sentence in sentences:
        reply = person.says(sentence)
        assert reply.ok, (sentence, reply.text)
    return reply


def confirmed(person, sentence):
    assert "回复「确认」" in person.says(sentence).text
    return person.sends("确认")


def rung(bot):
    """Who is mentioned for what, from now until Tuesday night."""
    pushes = [push for push in bot.wait_until("2026-03-03 23:00") if "⏰" in push.text]
    return {push.text.replace("：", " ").split()[-1]: push.at_list for push in pushes}


ALL_FOUR = {"吃药": "li", "交周报": "li", "开会": "li,wang", "浇花": "li"}


@pytest.fixture
def four(bot, zhang, li, wang):
    """Li has one of his own, one from Zhang, one from Zhang that he shares, and one from Wang."""
    do(li, "每天8点提醒我吃药")
    do(zhang, "每天10点提醒@李四 交周报", "明天11点提醒@李四 @王建国 开会")
    do(wang, "明天下午3点提醒@李四 浇花")
    bot.wait(minutes=10)


@pytest.mark.usefixtures("four")
class TestCancelling:
    def test_all_includes_what_others_set_and_tells_them(self, bot, li):
        [reply] = confirmed(li, "取消所有提醒")
        assert reply.at_list == "li,zhang,wang"
        assert "别人设的 3 条不再提醒李四，其他人照旧" in reply.text
        assert rung(bot) == {"开会": "wang"}

    @pytest.mark.parametrize(
        ("sentence", "left"),
        [
            ("取消别人给我设的提醒", {"吃药": "li", "开会": "wang"}),
            ("把张三给我设的提醒都删了", {"吃药": "li", "开会": "wang", "浇花": "li"}),
        ],
    )
    def test_only_the_named_senders_go(self, bot, li, sentence, left):
        confirmed(li, sentence)
        assert rung(bot) == left

    def test_nothing_goes_before_the_confirmation(self, bot, li):
        li.says("取消所有提醒")
        li.says("算了")
        assert rung(bot) == ALL_FOUR

    def test_undo_brings_all_back_and_tells_the_creators(self, bot, li):
        confirmed(li, "取消所有提醒")
        assert {said.at_list for said in li.sends("撤销")} == {"li", "zhang", "wang"}
        assert rung(bot) == ALL_FOUR

    def test_from_a_private_chat_the_creators_are_told_in_their_group(self, bot):
        heard = confirmed(bot.member("li", "李四"), "取消张三给我设的提醒")
        [notice] = [said for said in heard if said.chat == "team"]
        assert notice.at_list == "zhang"
        assert "李四不再接收你设的提醒 2「交周报」、提醒 3「开会」" in notice.text
        assert rung(bot) == {"吃药": "li", "开会": "wang", "浇花": "li"}

    def test_the_list_leads_to_cancelling_one(self, bot, li):
        listed = li.says("张三给我设了哪些提醒").text
        assert "共有 2 条" in listed
        assert do(li, listed.rpartition("：")[2]).at_list == "li,zhang"
        assert set(rung(bot)) == {"吃药", "开会", "浇花"}

    def test_an_admin_clears_what_one_member_set(self, bot, boss):
        [reply] = confirmed(boss, "取消@张三 的所有提醒")
        assert reply.at_list == "boss,zhang"
        assert rung(bot) == {"吃药": "li", "浇花": "li"}

    def test_an_admin_clears_what_was_set_for_a_member_who_set_none(self, bot, li, boss):
        do(li, "取消提醒 1")
        confirmed(boss, "取消@李四 的所有提醒")
        assert rung(bot) == {"开会": "wang"}

    def test_an_admins_clearing_stays_in_the_group_and_can_be_undone(self, bot, boss):
        do(bot.member("zhang", "张三"), "明天晚上8点提醒我跑步")
        confirmed(boss, "清空张三的提醒")
        boss.sends("撤销")
        assert rung(bot) == ALL_FOUR | {"跑步": ""}

    def test_a_member_cannot_clear_anothers(self, bot, wang):
        assert "只有管理员" in wang.says("取消@张三 的所有提醒").text
        assert rung(bot) == ALL_FOUR


@pytest.mark.usefixtures("four")
class TestRefusing:
    def test_it_stops_what_that_sender_has_set(self, bot, li):
        assert do(li, "拒收@张三 的提醒").at_list == "li,zhang"
        assert rung(bot) == {"吃药": "li", "开会": "wang", "浇花": "li"}

    def test_refusing_everyone_keeps_ones_own(self, bot, li):
        do(li, "拒收所有人的提醒", "明天晚上8点提醒我跑步")
        assert rung(bot) == {"吃药": "li", "开会": "wang", "跑步": "li"}

    def test_undo_takes_back_the_refusal_and_what_it_stopped(self, bot, zhang, li):
        do(li, "拒收@张三 的提醒")
        li.sends("撤销")
        do(zhang, "明天晚上8点提醒@李四 跑步")
        assert rung(bot) == ALL_FOUR | {"跑步": "li"}

    def test_it_stops_a_push_that_insists(self, bot, zhang, li):
        do(zhang, "1分钟后提醒@李四 签字，没回就再叫")
        assert bot.wait(minutes=2)
        do(li, "别让张三再提醒我了")
        assert bot.wait(minutes=45) == []


@pytest.fixture
def refused(bot, zhang, li, wang):
    do(li, "拒收@张三 的提醒")


@pytest.mark.usefixtures("refused")
class TestARefusedSender:
    def test_is_told_and_nothing_is_stored(self, bot, zhang):
        reply = zhang.says("明天9点提醒@李四 开会")
        assert (reply.ok, reply.text) == (False, "李四拒收了你的提醒，没法提醒李四。")
        assert rung(bot) == {}

    @pytest.mark.parametrize(
        ("sentences", "mentioned"),
        [
            (["明天9点提醒@李四 @王建国 开会"], "wang"),
            (["明天9点提醒大家开会"], "zhang,wang"),
            (["明天9点提醒我开会", "也提醒李四"], "zhang"),
            (["明天9点提醒我开会", "改成提醒大家"], "zhang,wang"),
        ],
    )
    def test_is_told_by_every_route(self, bot, zhang, sentences, mentioned):
        replies = [zhang.says(sentence) for sentence in sentences]
        assert "李四拒收了你的提醒" in replies[-1].text
        assert rung(bot) == {"开会": mentioned}

    def test_is_refused_in_other_groups_too(self, bot):
        bot.member("li", "李四", group="club")
        assert "拒收" in bot.member("zhang", "张三", group="club").says("明天9点提醒@李四 开会").text
        assert rung(bot) == {}

    def test_cannot_go_through_an_admin(self, bot, zhang, boss):
        do(zhang, "明天9点提醒我开会")
        do(boss, "提醒 1 推迟半小时")
        assert "李四拒收了张三的提醒" in boss.says("也提醒李四").text
        assert rung(bot) == {"开会": "zhang"}

    def test_can_remind_again_once_it_is_taken_back(self, bot, zhang, li):
        listed = li.says("拒收名单").text
        assert "你在拒收张三的提醒" in listed
        do(li, listed.rpartition("：")[2])
        do(zhang, "明天9点提醒@李四 开会")
        assert rung(bot) == {"开会": "li"}

    def test_loses_what_was_set_while_the_refusal_was_lifted_by_mistake(self, bot, zhang, li):
        do(li, "恢复接收@张三 的提醒")
        do(zhang, "明天9点提醒@李四 开会")
        assert {said.at_list for said in li.sends("撤销")} == {"li", "zhang"}
        assert rung(bot) == {}

    def test_stays_refused_after_a_restart(self, make_bot):
        again = make_bot()
        again.member("li", "李四", group="team")
        assert "拒收" in again.member("zhang", "张三", group="team").says("明天9点提醒@李四 开会").text

    def test_stays_refused_but_nameless_after_erasing_their_data(self, zhang, li):
        confirmed(zhang, "删除我的数据")
        assert "张三" not in li.says("拒收名单").text
        assert "拒收" in zhang.says("明天9点提醒@李四 开会").text

    def test_is_forgotten_when_the_refuser_erases_their_data(self, bot, li):
        assert "拒收名单" in li.says("删除我的数据").text
        li.sends("确认")
        assert bot.services.preferences.everyone_with(Refusals) == {}


@pytest.mark.parametrize("sentence", ["10分钟后再提醒", "把提醒 1 改到明天9点"])
def test_one_that_has_rung_cannot_be_set_off_again(bot, zhang, li, sentence):
    do(zhang, "1分钟后提醒@李四 开会")
    bot.wait(minutes=2)
    do(li, "拒收@张三 的提醒")
    assert "李四拒收了你的提醒" in zhang.says(sentence).text
    assert rung(bot) == {}


def test_a_paused_one_that_still_names_the_refuser_cannot_be_resumed(bot, zhang, li):
    do(zhang, "每天9点提醒@李四 开会", "暂停提醒 1")
    bot.services.preferences.update(li.chat.member("li"), Refusals, everyone=True)
    assert "李四拒收了你的提醒" in zhang.says("恢复提醒 1").text
    assert rung(bot) == {}


def test_undoing_a_cancellation_is_no_way_round(bot, zhang, li):
    do(zhang, "明天9点提醒@李四 开会", "取消提醒 1")
    do(li, "拒收@张三 的提醒")
    assert "没有恢复：李四拒收了你的提醒" in zhang.says("撤销").text
    assert rung(bot) == {}


@pytest.mark.parametrize(
    "sentences", [["拒收所有人的提醒", "允许@王建国 提醒我"], ["除了王建国，别人都不许提醒我"]]
)
def test_everyone_can_be_refused_but_one(bot, zhang, li, wang, sentences):
    do(li, *sentences)
    assert "王建国除外" in li.says("拒收名单").text
    assert not zhang.says("明天9点提醒@李四 开会").ok
    do(wang, "明天10点提醒@李四 浇花")
    do(li, "恢复接收所有人的提醒")
    do(zhang, "明天11点提醒@李四 交表")
    assert rung(bot) == {"浇花": "li", "交表": "li"}


def test_a_sender_can_be_refused_from_a_private_chat(bot, zhang, li):
    do(zhang, "明天9点提醒我开会")
    do(bot.member("li", "李四"), "屏蔽张三的提醒")
    assert "拒收" in zhang.says("明天10点提醒@李四 交表").text


@pytest.mark.parametrize("sentence", ["别让赵六提醒我", "拒收@李四 的提醒", "恢复接收@张三 的提醒"])
def test_a_stranger_oneself_or_one_who_is_not_refused_changes_nothing(bot, zhang, li, sentence):
    assert not li.says(sentence).ok
    assert bot.services.preferences.everyone_with(Refusals) == {}


def test_a_large_groups_mention_of_everyone_cannot_be_left_and_says_so(bot, li, boss):
    for number in range(SMALL_GROUP):
        bot.member(f"m{number}", f"成员{number}", group="team")
    do(boss, "明天9点提醒大家开会")
    assert "没法单独退出" in do(li, "拒收@王总 的提醒").text
    assert "没法单独退出" in li.says("取消所有提醒").text
    assert set(rung(bot)) == {"开会"}

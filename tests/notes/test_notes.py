import pytest

from function_calls.features.notes.handlers.taking import MAX_TEXT, TIMES_KEPT
from tests.standins.model import ModelServer, calls, says

NOTHING = "没有记过"
HOUSEHOLD = (
    "护照放在书房抽屉里",
    "老花镜在电视柜上",
    "车钥匙挂在玄关了",
    "备用钥匙放在花盆底下",
    "记一下 WiFi密码是Abc12345!",
    "记一下门禁密码 4455",
    "备忘 修卷帘门的师傅姓邹",
    "老婆不吃香菜，帮我记住",
    "记住老婆对芒果过敏",
    "帮我记住儿子穿36码的鞋",
    "记一下女儿鞋码31",
    "记一下净水器滤芯型号是RO-75",
    "今天给猫驱虫了",
    "感冒药我刚吃过了",
)


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def tell(person, *texts):
    for text in texts:
        reply = person.says(text)
        assert reply.calls == [("note_add", True)], (text, reply.text)


def test_a_loose_question_gets_the_best_note_and_no_other(me):
    tell(me, *HOUSEHOLD)
    for question, answers in {
        "护照在哪": ["书房抽屉"],
        "我眼镜搁哪儿了": ["电视柜"],
        "钥匙找不着了 备用的在哪": ["花盆"],
        "钥匙在哪": ["花盆", "玄关"],
        "无线网密码多少": ["Abc12345!"],
        "修卷帘门的师傅叫啥": ["邹"],
        "我媳妇有啥忌口": ["芒果", "香菜"],
        "儿子穿多大的鞋": ["36"],
        "上次驱虫是哪天": ["3月2日"],
        "我今天吃药了没有": ["感冒药"],
        "我车停哪了": [NOTHING],
        "保险柜密码是多少": [NOTHING],
        "我老公有啥忌口": [NOTHING],
        "我的鞋码是多少": [NOTHING],
        "上次吃降压药是什么时候": [NOTHING],
        "上次给狗驱虫是哪天": [NOTHING],
    }.items():
        lines = me.says(question).text.splitlines()
        assert len(lines) == len(answers), (question, lines)
        assert all(answer in line for answer, line in zip(answers, lines, strict=True)), (question, lines)
    assert "没有支出记录" in me.says("本月花了多少").text


@pytest.mark.parametrize(
    ("old", "new", "question", "answer"),
    [
        ("护照放在书房抽屉里", "护照我挪到保险柜了", "护照在哪", "护照我挪到保险柜了"),
        ("wifi密码是11112222", "WiFi密码改成33334444了", "wifi密码多少", "WiFi密码改成33334444了"),
        ("护照放在书房抽屉里", "护照的位置改成保险柜", "护照在哪", "护照在保险柜"),
        ("护照放在书房抽屉里", "不对，在衣柜里", "护照在哪", "护照在衣柜里"),
    ],
)
def test_the_newer_wins_and_undo_brings_back_the_older(me, old, new, question, answer):
    tell(me, old)
    assert old in me.says(new).text
    assert me.says(question).text == f"{answer}（3月2日记的）"
    me.says("撤销")
    assert me.says(question).text == f"{old}（3月2日记的）"


def test_a_note_that_says_more_is_not_lost_with_its_old_value(me):
    tell(me, "记一下 wifi密码是abc123，门禁密码是8899", "wifi密码改成xyz789了")
    assert "8899" in me.says("门禁密码多少").text
    assert me.says("wifi密码多少").text == "wifi密码改成xyz789了（3月2日记的）"


def test_members_own_things_of_one_name_are_kept_apart(bot):
    zhang, li = bot.member("zhang", "张三", group="home"), bot.member("li", "李四", group="home")
    tell(zhang, "我的医保卡放在电视柜里")
    tell(li, "我的医保卡放在书包里")
    assert zhang.says("我的医保卡在哪").text == "我的医保卡放在电视柜里（3月2日记的）"
    assert len(zhang.says("医保卡在哪").text.splitlines()) == 2


def test_each_thing_in_one_message_has_its_own_place(me):
    me.sends("护照放书房，户口本放卧室")
    assert me.says("户口本在哪").text == "户口本放卧室（3月2日记的）"


def test_a_deed_has_the_day_on_which_it_was_done(bot, me):
    tell(me, "昨天给猫驱虫了")
    bot.wait(days=9)
    assert me.says("上次驱虫是哪天").text == "3月1日（周日），给猫驱虫了（10天前）"
    assert "上一次是3月1日" in me.says("今天给猫驱虫了").text
    tell(me, "2月1号给猫驱虫了")
    assert me.says("上次驱虫是哪天").text.startswith("今天（3月11日")


def test_a_later_answer_to_a_reminder_is_not_passed_over(bot, me):
    tell(me, "今天给猫驱虫了")
    me.says("4月2号提醒我给猫驱虫")
    bot.wait_until("2026-04-02 10:00")
    me.says("今天给猫驱虫了")
    bot.wait(days=20)
    assert "4月2日" in me.says("上次驱虫是哪天").text


def test_yesterdays_dose_does_not_count_for_today(bot, me):
    tell(me, "降压药我刚吃过了")
    bot.wait(days=1)
    assert me.says("我今天吃药了没有").text.startswith("今天没有记录。最近一次是：\n昨天")


def test_a_daily_deed_does_not_fill_the_quota(bot, me):
    for _ in range(TIMES_KEPT + 2):
        tell(me, "降压药我刚吃过了")
        bot.wait(days=1)
    assert "共 1 条" in me.says("我的备忘").text
    assert f"全部 {TIMES_KEPT} 条" in me.says("清空备忘").text


def test_a_group_shares_its_notes_and_never_sees_private_ones(bot, me):
    zhang, li = bot.member("zhang", "张三", group="home"), bot.member("li", "李四", group="home")
    tell(me, "存折放在衣柜里")
    tell(zhang, "护照放在书房抽屉里", "降压药我刚吃过了", "记住我的鞋码是42")
    tell(li, "记住我的鞋码是37")
    assert NOTHING in zhang.says("存折放哪了").text
    assert "存折" not in zhang.says("我的备忘").text
    assert li.says("护照在哪").text == "护照放在书房抽屉里（张三3月2日记的）"
    assert NOTHING in li.says("我今天吃药了没有").text
    assert zhang.says("我的鞋码是多少").text == "我的鞋码是42（3月2日记的）"
    assert "42" in li.says("张三的鞋码是多少").text
    assert li.chats("钥匙放在鞋柜上") is None


def test_erasure_takes_the_words_that_a_member_put_in_anothers_note(bot):
    zhang, li = bot.member("zhang", "张三", group="home"), bot.member("li", "李四", group="home")
    tell(zhang, "护照放在书房抽屉里", "老花镜在电视柜上")
    assert li.says("备忘 1 改成 护照在保险柜里").ok
    li.says("删除我的数据")
    li.says("确认")
    assert zhang.says("我的备忘").text == "本群的备忘，共 1 条：\n2. 老花镜在电视柜上"


def test_deleting_asks_which_when_several_fit(me):
    tell(me, "车钥匙挂在玄关了", "备用钥匙放在花盆底下")
    assert "是哪一条" in me.says("把钥匙那条备忘删了").text
    assert "花盆" in me.says("2").text
    assert me.says("我的备忘").text == "你的备忘，共 1 条：\n1. 车钥匙挂在玄关了"
    assert not me.says("删除备忘 9").ok


def test_a_reminder_that_was_called_a_memo_is_deleted_instead_of_a_note(me):
    tell(me, "护照放在书房抽屉里")
    me.says("备忘 明天下午3点跟财务对账")
    assert me.says("删除这条备忘").calls == [("reminder_delete", True)]


def test_a_long_list_has_pages_and_a_long_note_is_refused(me):
    tell(me, *(f"备忘：货号 A{number}" for number in range(21)))
    assert "备忘第2页" in me.says("我的备忘").text
    assert me.says("备忘第2页").text.splitlines()[1:] == ["1. 货号 A0"]
    assert f"最多 {MAX_TEXT}" in me.says("备忘：" + "长" * (MAX_TEXT + 1)).text


@pytest.mark.parametrize(
    "text",
    [
        "我在厨房做饭呢",
        "猫在柜子上下不来了",
        "今天吃了顿烤肉",
        "我还没吃药呢",
        "黄山在哪",
        "长城在哪",
        "护照在哪办",
        "如果我把护照放在衣柜里",
        "不用帮我记护照在衣柜里",
    ],
)
def test_talk_and_questions_about_the_world_are_left_alone(me, text):
    tell(me, "长城的门票放在抽屉里", "护照放在抽屉里")
    assert not me.says(text).ok


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("记录：换了打印机的墨盒", "fragment_record"),
        ("今天完成了登录页，记一下", "fragment_record"),
        ("今天给客户换了滤芯，记日报", "fragment_record"),
        ("记一下午饭25", "ledger_add"),
        ("备忘 明天下午3点跟财务对账", "reminder_set"),
    ],
)
def test_other_features_keep_their_sentences(me, text, name):
    assert me.says(text).calls == [(name, True)]


def test_a_model_keeps_and_searches_notes(make_bot):
    with ModelServer() as server:
        bot = make_bot(models=[{"base_url": server.base_url, "model": "main"}])
        me = bot.member("zhang", "张三")
        server.script(calls(("note_add", {"text": "老婆不吃香菜"})))
        assert me.says("女人心海底针啊").ok
        server.script(calls(("note_find", {"query": "老婆 忌口"})), says("别放香菜。"))
        assert "别放香菜" in me.says("给我出个主意吧").text
        assert "老婆不吃香菜" in str(server.requests[-1])


@pytest.mark.parametrize(
    ("told", "question", "answer"),
    [
        ("记一下闺女对花生过敏", "闺女吃了啥容易过敏", "花生"),
        ("记一下闺女对阿莫西林过敏", "闺女对哪种药过敏", "阿莫西林"),
        ("帮我记住老周喜欢普洱", "老周喜欢什么茶", "普洱"),
        ("帮我记着，英语笔记借给小孟了", "我的笔记在谁手里", "小孟"),
        ("记一下我借了梯子给楼下老何", "梯子借给谁了", "老何"),
        ("记一下，钟点工叫桂芳", "钟点工叫什么名字", "桂芳"),
        ("仓库钥匙交给老蒋保管了，记一下", "仓库钥匙在谁那", "老蒋"),
        ("记一下我工号20190826", "我工号多少", "20190826"),
        ("车停在负二层58号", "我的车位在哪", "58"),
        ("记一下昨天给鱼缸换了水", "鱼缸最近一次换水是哪天", "3月1日"),
        ("记一下晨会在608", "晨会在哪", "608"),
        ("新棉被我给塞进顶柜里了", "棉被放哪儿了", "顶柜"),
    ],
)
def test_a_note_is_kept_at_once_and_found_in_other_words(me, told, question, answer):
    tell(me, told)
    assert answer in me.says(question).text


@pytest.mark.parametrize(
    ("told", "news", "question", "new", "old"),
    [
        ("记一下书法班在302教室", "书法班换到507教室了", "书法班在哪个教室", "507", "302"),
        ("熨斗放在阳台柜子里", "熨斗我拿到次卧放了", "熨斗在哪", "次卧", "阳台"),
        ("记一下游泳馆柜子是52号", "说错了，游泳馆柜子是25号", "游泳馆柜子几号", "25", "52"),
    ],
)
def test_news_of_a_noted_thing_replaces_its_note(me, told, news, question, new, old):
    tell(me, told)
    assert me.says(news).ok
    answer = me.says(question).text
    assert new in answer
    assert old not in answer


@pytest.mark.parametrize(
    "said",
    [
        "书法班改到哪个教室了",
        "书法班要是换到五楼就好了",
        "书法班换到五楼就好了",
        "书法班改到周六了",
        "书法班在招人",
        "不对，书法班是真的累",
        "别记了，钟点工叫桂芳",
        "我记得钟点工叫桂芳",
        "记住别人都喜欢老实人吗",
        "记一下借给老何三百",
    ],
)
def test_talk_about_a_noted_thing_leaves_the_notes_alone(me, said):
    tell(me, "记一下书法班在302教室")
    before = me.says("我的备忘").text
    me.says(said)
    assert me.says("我的备忘").text == before


@pytest.mark.parametrize("question", ["花生有什么营养", "花生多少钱一斤"])
def test_a_question_about_the_world_does_not_get_a_note_for_one_word(me, question):
    tell(me, "记一下闺女对花生过敏")
    assert "闺女" not in me.says(question).text

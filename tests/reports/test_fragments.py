import pytest

BLOCK = "今日：1.联调 2.改bug；明日：上线；问题：无"


@pytest.mark.parametrize(
    "block",
    [
        BLOCK,
        "今日：1.联调2.改bug明日：上线",
        "【今日工作】①联调②改bug【明日计划】上线【问题】暂无",
        "张三 3月2日 日报\r\n一、今日完成\r\n1）联调\r\n2）改bug\r\n\r\n二、明日计划\r\n- 上线\r\n三、遇到的问题\r\n无",
        "姓名：张三\n✅今日完成：联调；改bug。\n📌明日计划：上线\n备注：无",
    ],
)
def test_a_pasted_block_is_split_and_never_stored_twice(zhang, block):
    assert zhang.says(block).calls == [("fragment_record", True)]
    assert not zhang.says(BLOCK).ok
    assert (
        zhang.says("生成日报").text
        == "张三的日报（3月2日）\n完成：\n· 联调\n· 改bug\n计划：\n· 上线（3月3日）"
    )


@pytest.mark.parametrize(
    ("text", "day", "line"),
    [
        ("记录：修好了昨天的bug", "今天", "完成：修好了昨天的bug"),
        ("记录：昨天的bug修好了", "今天", "完成：昨天的bug修好了"),
        ("记录：3.1版本发布", "今天", "完成：3.1版本发布"),
        ("记录：周五见了客户", "2月27日", "完成：见了客户"),
        ("记录：周五上线", "3月6日", "计划：周五上线"),
        ("记录：明天提醒客户续费", "明天", "计划：明天提醒客户续费"),
        ("完成了后台改版", "今天", "完成：完成了后台改版"),
        ("记录一下我今天做了用户调研", "今天", "完成：做了用户调研"),
        ("补记昨天：写文档", "昨天", "完成：写文档"),
        ("问题：权限还没有", "今天", "问题：权限还没有"),
        ("上周完成：迁移", "2月28日", "完成：迁移"),  # a Saturday that was worked
        ("2月27日日报\n今日：联调\n明日：上线", "2月28日", "计划：上线"),
        ("昨天：联调\n今天：上线\n阻塞：无", "今天", "计划：上线"),
    ],
)
def test_the_words_name_the_day_and_the_kind(zhang, text, day, line):
    assert zhang.says(text).ok
    assert line in zhang.says(f"{day}的工作记录").text


@pytest.mark.parametrize(
    "text",
    [
        *(
            "完成了吗",
            "完成了",
            "完成了告诉我",
            "问题不大",
            "已完成活动",
            "有个问题想问你",
            "问题：地球为什么是圆的？",
        ),
        *(
            "记录 午饭25元",
            "记录：午饭25元",
            "周五提醒我写周报",
            "记录：明天9点提醒我开会",
            "明天计划几点出发",
        ),
        *(
            "帮我润色：今日：联调；明日：上线",
            "明天：晴 后天：雨",
            "他完成了项目",
            "今天做了个梦",
            "人民日报",
        ),
    ],
)
def test_talk_stores_nothing(bot, zhang, text):
    assert not [name for name, _ in zhang.says(text).calls if name.startswith(("fragment", "report"))]
    assert bot.services.fragments.latest(zhang.chat, zhang.id) is None


def test_fragments_belong_to_a_member_in_a_chat(bot, zhang, li):
    elsewhere, private = bot.member("zhang", "张三", group="club"), bot.member("zhang", "张三")
    people = {"联调": zhang, "报价": li, "订场地": elsewhere, "改简历": private}
    for text, person in people.items():
        person.says(f"记录：{text}")
    for text, person in people.items():
        for request in ("我的记录", "生成周报"):
            reply = person.says(request).text
            assert [word for word in people if word in reply] == [text]
    team = zhang.says("团队日报").text
    assert [word for word in people if word in team] == ["联调", "报价"]


def test_correcting_and_deleting_touch_only_ones_own(zhang, li):
    zhang.says(BLOCK)
    assert not li.says("删除记录 1").ok
    assert not li.says("把记录 1 改成 摸鱼").ok
    assert zhang.says("把记录 2 改成 修导出").ok
    assert zhang.says("删除第1条记录").ok
    assert not zhang.says("删除第1条记录").ok
    assert zhang.says("我的记录").text.splitlines()[1:] == ["2. 完成：修导出", "3. 计划：上线（3月3日）"]
    assert not zhang.says("清空今天的工作记录").ok
    assert zhang.says("确认").ok
    assert "3月2日没有工作记录" in zhang.says("生成日报").text


def test_an_unclear_deletion_asks_which(zhang):
    zhang.says("今日：1.导出乱码 2.导出太慢")
    assert "哪一条" in zhang.says("删除导出那条记录").text
    assert "导出太慢" in zhang.says("2").text
    assert "导出乱码" in zhang.says("我的记录").text


def test_undo_takes_back_the_last_thing_only(zhang):
    zhang.says("明天9点提醒我开会")
    zhang.says("记录：写文档")
    zhang.says(BLOCK)
    assert zhang.chats("撤销").calls == [("undo", True)]
    assert zhang.says("我的记录").text.splitlines()[1:] == ["1. 完成：写文档"]
    assert "开会" in zhang.says("我的提醒").text


def test_midnight_starts_a_new_day_and_a_late_message_keeps_its_own(bot, zhang):
    bot.wait_until("2026-03-03 00:10")
    zhang.says("记录：发版", at=bot.local("2026-03-02 23:59"))
    assert "把记录 2 改到昨天" in zhang.says("记录：回滚").text
    assert "发版" not in zhang.says("生成日报").text
    zhang.says("把记录 2 改到昨天")
    assert zhang.says("昨天的日报").text.endswith("· 发版\n· 回滚")


def test_a_block_goes_from_a_private_chat_only_to_ones_own_group(bot, zhang, li):
    zhang.says("帮助")
    private = bot.member("zhang", "张三")
    private.says("记录：改简历")
    assert not bot.member("zhao", "赵六").says(f"提交到team群：{BLOCK}").ok
    heard = {message.chat: message.text for message in private.sends(f"提交到team群：{BLOCK}")}
    assert "已提交" in heard["zhang"]
    assert "联调" in heard["team"]
    team = li.says("团队日报").text
    assert "联调" in team
    assert "改简历" not in team + heard["team"]


def test_a_private_report_is_submitted_on_request(bot, zhang):
    zhang.says("帮助")
    private = bot.member("zhang", "张三")
    private.says(BLOCK)
    assert {message.chat for message in private.sends("把日报提交到team群")} == {"zhang", "team"}
    assert "联调" in zhang.says("生成日报").text


def test_limits_refuse_the_whole_message(zhang):
    assert "500" in zhang.says("记录：" + "长" * 501).text
    assert "100" in zhang.says("今日：" + "；".join(f"事{n}" for n in range(101))).text
    assert "没有工作记录" in zhang.says("我的记录").text


def test_a_date_without_a_year_is_in_the_nearest_one(zhang):
    zhang.says("3月1日计划：值班")
    zhang.says("3月6日计划：上线")
    assert zhang.says("本月的记录").text.splitlines()[1:] == [
        "1. 计划：值班（3月1日）",
        "2. 计划：上线（3月6日）",
    ]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("删除第2个", ["1. 完成：联调"]),
        ("联调那条不要了", ["2. 完成：改bug"]),
        ("第1条改成写用例", ["1. 完成：写用例", "2. 完成：改bug"]),
        ("日报里联调那条改成联调了一半", ["1. 完成：联调了一半", "2. 完成：改bug"]),
        ("把记录 2 改成 问题", ["1. 完成：联调", "2. 问题：改bug"]),
    ],
)
def test_a_follow_up_is_about_the_records_just_made(zhang, text, left):
    zhang.says("明天9点提醒我开会")
    zhang.says("今日：1.联调 2.改bug")
    assert zhang.says(text).ok
    assert zhang.says("我的记录").text.splitlines()[1:] == left

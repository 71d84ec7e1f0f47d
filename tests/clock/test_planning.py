"""Shifts in the chat: defining, giving, pasting, swapping, asking and nudging. It starts on Monday 2 March."""

from datetime import date, timedelta

import pytest

MONDAY = date(2026, 3, 2)
NEXT_MONDAY = date(2026, 3, 9)


@pytest.fixture
def shop(bot, zhang, li, boss):
    bot.member("wang", "王五", group="team")
    for text in ("设置班次 早班 8:00-16:00 休息30分钟", "晚班2点到10点", "新增班次 夜班 22:00-6:00"):
        assert boss.says(text).ok
    return boss


def week(person, member_id, first=MONDAY):
    """A character for each day: a shift's first, 休, or a dot where the member has no plan of their own."""
    attendance = person.bot.services.attendance
    plans = (attendance.plan(person.chat, member_id, first + timedelta(ahead)) for ahead in range(7))
    return "".join("." if not p.is_own else (p.shift.name or "*")[0] if p.works else "休" for p in plans)


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("设置班次 夜班 十点到六点", "夜班 22:00-次日06:00，不扣休息，计8小时"),
        ("白班8点到5点中午休息12点到1点", "白班 08:00-17:00，休息 12:00-13:00，计8小时"),
        ("新增班次 大夜 0点到8点 休息一个半小时", "大夜 00:00-08:00，休息1小时30分钟，计6小时30分钟"),
        ("添加班次 后厨班 10:00-22:00 休息2点到5点", "后厨班 10:00-22:00，休息 14:00-17:00，计9小时"),
        ("班次 a班 18:00-9:00", "A班 18:00-次日09:00，不扣休息，计15小时"),
    ],
)
def test_a_shift_is_stored_as_it_is_confirmed(boss, text, stored):
    assert stored in boss.says(text).text
    assert stored in boss.says("班次列表").text


@pytest.mark.parametrize(
    "text",
    [
        "设置班次 早班 8:00-16:00 休息17:00-18:00",
        "设置班次 早班 8:00-25:00",
        "早班休息半小时",
        "删除班次 早班",
    ],
)
def test_an_impossible_shift_is_refused(boss, text):
    assert not boss.says(text).ok
    assert "还没有班次" in boss.says("班次列表").text


def test_changing_or_removing_a_shift_leaves_earlier_days_alone(bot, shop, li):
    shop.says("给@李四 排早班")
    bot.wait(days=1)
    assert "3月3日起：早班 07:00-15:00，休息30分钟" in shop.says("早班改成7点到15点").text
    bot.wait(days=1)
    assert shop.says("删除班次 早班").ok
    lines = li.says("我这周什么班").text.splitlines()
    assert [line.partition("：")[2] for line in lines[1:4]] == [
        "早班 08:00-16:00",
        "早班 07:00-15:00",
        "上班",
    ]


@pytest.mark.parametrize(
    ("text", "this", "following"),
    [
        ("给@张三 排夜班 22:00-6:00", "夜夜夜夜夜..", "夜夜夜夜夜.."),
        ("@张三 周三休", "..休....", "......."),
        ("张三以后每周一三五早班", "早.早.早..", "早.早.早.."),
        ("张三一三五早班二四六晚班", "早晚早晚早晚.", "早晚早晚早晚."),
        ("张三下周一三五早班", ".......", "早.早.早.."),
        ("张三 周二早 周三晚 周四休", ".早晚休...", "......."),
        ("明天早班李四晚班张三", ".晚.....", "......."),
        ("张三3月7号到3月10号夜班", ".....夜夜", "夜夜....."),
        ("从下周起张三上晚班", ".......", "晚晚晚晚晚.."),
        ("张三下周早班周三休", ".......", "早早休早早早早"),
        ("下周张三一三五晚班二四早班", ".......", "晚早晚早晚.."),
        ("下周排班\n张三 周一到周五 早班", ".......", "早早早早早.."),
        ("给张三排周六 10:00-22:00", ".....*.", "......."),
    ],
)
def test_a_plan_holds_on_the_days_that_were_said(shop, text, this, following):
    assert shop.says(text).ok
    assert (week(shop, "zhang"), week(shop, "zhang", NEXT_MONDAY)) == (this, following)
    assert shop.says("撤销").ok
    assert week(shop, "zhang") + week(shop, "zhang", NEXT_MONDAY) == "." * 14


def test_one_members_hours_do_not_change_the_shift_of_the_others(shop):
    assert "早班仍是 08:00-16:00" in shop.says("给@李四 排早班 7:00-15:00").text
    assert "早班 08:00-16:00" in shop.says("班次列表").text


def test_an_exception_is_offered_as_it_would_be_stored(shop):
    assert "3月9日（周一）至3月10日（周二）、3月12日" in shop.says("给张三排下周除了周三都上早班").text
    assert week(shop, "zhang", NEXT_MONDAY) == "......."
    shop.says("好")
    assert week(shop, "zhang", NEXT_MONDAY) == "早早.早早早早"


@pytest.mark.parametrize(
    "text", ["张三明天夜班吗", "张三昨天夜班睡着了", "张三说他明天不想上早班", "张三明天下午休"]
)
def test_talk_stores_nothing(shop, text):
    shop.says(text)
    assert week(shop, "zhang") + week(shop, "zhang", MONDAY - timedelta(7)) == "." * 14


def test_a_cell_may_hold_hours(shop):
    assert "张三：09:00-18:00 早班" in shop.says("下周排班\n姓名 周一 周二\n张三 9-18 早\n李四 晚 休").text


def test_a_plan_can_be_taken_away(shop):
    shop.says("张三每周一三五早班")
    shop.says("张三明天晚班")
    shop.says("取消张三明天的排班")
    assert week(shop, "zhang") == "早.早.早.."
    shop.says("取消张三的排班")
    assert week(shop, "zhang") == "......."


def test_a_sentence_is_stored_whole_or_not_at_all(shop):
    assert "没有「中班」" in shop.says("明天张三早班李四中班").text
    assert week(shop, "zhang") == "......."


def test_only_an_admin_changes_plans(shop, zhang):
    for text in (
        "给@张三 排早班",
        "删除班次 早班",
        "张三和李四明天换班",
        "下周排班\n张三 早 早 早 早 早 休 休",
    ):
        reply = zhang.says(text)
        assert not reply.ok
        assert "管理员" in reply.text


TABLES = {
    "tabs": "下周排班\n姓名\t周一\t周二\t周三\n张三\t早\t晚\t休\n李四\t晚班\t\t早班",
    "no corner": "下周排班表\n\t星期一\t星期二\t星期三\r\n张三\t早\t晚\t休\r\n李四\t晚\t\t早\r\n",
    "dates": "姓名,3/9,3/10,3/11\n张三,早,晚,休\n李四,晚,,早",
    "two heads": "日期\t3月9日\t3月10日\t3月11日\n星期\t一\t二\t三\n张三\t早\t晚\t休\n李四\t晚\t-\t早",
    "no head": "下周排班：\n张三：早 晚 休 - - - -\n李四：晚，-，早，-，-，-，-",
    "by day": "下周班表\n日期 张三 李四\n周一 早 晚\n周二 晚 -\n周三 休 早",
    "by shift": "下周排班\n班次\t周一\t周二\t周三\n早班\t张三\t\t李四\n晚班\t李四\t张三\t\n休息\t\t\t张三",
    "lists": "下周排班\n周一：早班张三 晚班李四\n周二 晚：张三\n周三 李四早班，张三休",
    "asides": "3月9日-3月11日排班表\n序号\t姓名\t周一\t周二\t周三\t备注\n1\t张三\t早\t晚\t休\t\n2\t李四\t晚\t\t早\t新人",
    "with talk": "帮我排下周的班\n张三 早 晚 休 - - - -\n李四 晚 - 早 - - - -\n大家看一下，有问题找我",
    "pairs": "下周排班\n张三 周一早 周二晚 周三休\n李四 周一晚班 周三早班",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_a_table_is_read_in_any_layout(shop, table):
    reply = shop.says(table)
    assert "张三：早班 晚班 休" in reply.text
    assert [week(shop, key, NEXT_MONDAY) for key in ("zhang", "li")] == ["早晚休....", "晚.早...."]


def test_a_table_without_its_week_leaves_the_past_alone(bot, shop):
    bot.wait(days=2)
    assert "没写哪一周" in shop.says("张三 早早晚晚休早休\n李四 晚 晚 早 早 早 休 休").text
    assert [week(shop, key) for key in ("zhang", "li")] == ["..晚晚休早休", "..早早早休休"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("赵六 早 早 早 早 早 休 休", "「赵六」"),
        ("李四 早 中 早 早 早 休 休", "「中」"),
        ("李四 早 早 早 早 休 休", "6格"),
        ("张三 晚 早 早 早 早 休 休", "排了两次"),
    ],
)
def test_a_faulty_table_stores_nothing_and_says_why(shop, row, cause):
    reply = shop.says(f"本周排班\n张三 早 早 早 早 早 休 休\n{row}")
    assert not reply.ok
    assert cause in reply.text
    assert week(shop, "zhang") == "......."


def test_a_swap_changes_only_its_day(shop, zhang):
    shop.says("张三以后上早班，李四以后上夜班")
    assert "张三 夜班 22:00-次日06:00，李四 早班" in shop.says("张三和李四明天换班").text
    assert [week(shop, key) for key in ("zhang", "li")] == ["早夜早早早..", "夜早夜夜夜.."]
    assert not shop.says("张三和李四周日换班").ok
    assert zhang.says("明天谁上班").text.splitlines()[1:] == [
        "早班 08:00-16:00：李四",
        "夜班 22:00-次日06:00：张三",
    ]
    assert "李四：夜班 早班 夜班 夜班 夜班 休 休" in zhang.says("本周排班").text
    assert "夜班（到次日06:00）" in zhang.says("我明天有什么安排").text


def pushes(bot, until):
    return [(f"{push.at:%d %H:%M}", push.at_list) for push in bot.wait_until(until)]


def test_a_nudge_at_a_fixed_time_spares_those_who_rest_or_start_later(bot, shop):
    shop.says("张三每天早班，李四每天夜班，王五每天早班")
    shop.says("@王五 周一休")
    shop.says("每天9:10提醒没打卡的人")
    assert pushes(bot, "2026-03-02 23:00") == [("02 09:10", "zhang")]


def test_a_nudge_can_follow_each_shift_and_its_changes(bot, shop, zhang):
    shop.says("张三每天早班，李四每天夜班")
    assert shop.says("每个班开始后10分钟提醒没打卡的人").ok
    assert pushes(bot, "2026-03-03 09:00") == [("02 22:10", "li"), ("03 08:10", "zhang")]
    shop.says("夜班改成23:55-7:00")
    assert pushes(bot, "2026-03-04 07:55") == [("04 00:05", "li")]
    zhang.says("上班打卡")
    assert pushes(bot, "2026-03-04 12:00") == []
    assert shop.says("关闭催打卡").ok
    assert pushes(bot, "2026-03-06 12:00") == []

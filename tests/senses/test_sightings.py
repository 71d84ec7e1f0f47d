"""What is offered for the text of a picture. The rows are given, in place of the engine's."""

import pytest

from services.senses.page import Page, Row

PICTURE = {"kind": "picture", "attachment": {"name": "it.png", "ref": "it.png"}}
WECHAT_PAY = "9:41 5G|账单详情|瑞幸咖啡|-18.90|原价 ¥32.00|当前状态 支付成功|支付时间 2026年3月1日 08:12:45|交易单号 4200002026030112"
TICKET = "Z12A034567 检票:5A|北京南站 G101 上海虹桥站|2026年03月05日 14:00开 05车12A号|¥553.0元 二等座|1101011990****1234 张三"


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


@pytest.fixture
def show(bot, me, monkeypatch):
    def show(rows, words="", by=me):
        monkeypatch.setattr(bot.services.pictures, "read", lambda _: Page.of_text(rows.replace("|", "\n")))
        return by.says(words, **PICTURE)

    return show


@pytest.mark.parametrize(
    ("rows", "offered"),
    [
        (WECHAT_PAY, "支出：3月1日 瑞幸咖啡 18.90"),
        ("支付成功|老王水果店|￥1,238.00|完成", "支出：今天 老王水果店 1238.00"),
        ("支付成功|¥ 25.00|收款方 沙县小吃|付款方式 余额宝|3月8日前领红包", "支出：今天 沙县小吃 25.00"),
        (
            "账单详情|二维码收款-来自李四|+200.00|当前状态 已收钱|转账单号 1000",
            "收入：今天 二维码收款-来自李四 200.00",
        ),
        (
            "永辉超市|收银员:008|牛奶 2 19.90 39.80|合计 3件 92.50|优惠合计 6.00|实付:86.50|请于7日内凭小票退换",
            "永辉超市 86.50",
        ),
        ("支付成功|¥ 58.00|全家便利店 ¥58.00|订单金额 ¥60.00|红包 -¥2.00", "支出：今天 全家便利店 58.00"),
        ("永辉超市|应收 86.50|现金 100.00|找零 13.50", "永辉超市 86.50"),
        ("永辉超市|总计 86.50|实收:100.00 找零:13.50", "永辉超市 86.50"),
        ("欢迎光临川味居|水煮鱼 1 88|数量合计 5|总金额|168.00|微信 13800138000", "川味居 168.00"),
        ("川味居|合计：168元|会员余额 832.00", "川味居 168.00"),
    ],
)
def test_what_was_paid_is_offered_and_booked_on_a_yes(me, show, rows, offered):
    offer = show(rows)
    assert offer.calls == [("ledger_add", False)]
    assert offer.text.endswith(f"{offered} 元吗？\n回复「好」我就办")
    booked = me.says("好")
    assert booked.ok
    assert offered.split()[-1] in booked.text


@pytest.mark.parametrize(
    "rows",
    [
        "取消所有提醒",
        "好",
        "午饭25",
        "删除我的数据|确认",
        "账单详情|京东|-99.00|当前状态 等待付款",
        "Cafe|合计 $12.50",
        "9:41|家人群|昨天 20:15|到家了吗|14:30|到了",
    ],
)
def test_anything_else_does_nothing_and_shows_what_was_read(show, rows):
    reply = show(rows)
    assert reply.calls == []
    assert f"什么都没有做。\n读到：「{rows.split('|')[0]}" in reply.text


@pytest.mark.parametrize(
    ("rows", "listed"),
    [
        (TICKET, "3月5日（周四）下午2:00 乘G101次列车，北京南→上海虹桥，05车12A号"),
        (
            "9:41|订单详情|已支付|下单时间 2026-03-01 10:00|14:00 G101 18:30|北京南 经停站 上海虹桥|"
            "发车时间：2026年03月05日|二等座 05车 12A号|实付款 ¥553",
            "3月5日（周四）下午2:00 乘G101次列车，北京南→上海虹桥，05车12A号",
        ),
        ("21:41 5G 80%|三年二班|昨天 20:15|后天下午3点开家长会|下午2:30|收到", "下午3:00 开家长会"),
        ("春游通知|请于3月6日前交费|合计 120元", "3月6日"),
    ],
)
def test_a_date_ahead_is_offered_as_one_reminder(me, show, rows, listed):
    offer = show(rows)
    assert offer.text.startswith("通知里有 1 件事")
    assert listed in offer.text
    assert me.says("好").calls == [("reminder_set", True)]


def test_under_an_old_time_stamp_tomorrow_counts_from_that_day(bot, me, show):
    show("昨天 20:15|后天下午3点开家长会")
    me.says("好")
    [push, *_] = bot.wait(days=3)
    assert push.at.day == 3


@pytest.mark.parametrize("words", ["记账", "帮我记一笔", "这张记一下账", "报销"])
def test_the_members_words_choose_between_a_reminder_and_an_entry(show, words):
    assert "553.00 元吗" in show(TICKET, words).text


@pytest.mark.parametrize(
    ("words", "name"),
    [("这个花了多少", "ledger_add"), ("总结一下", "ledger_add"), ("这个月花了多少", "ledger_query")],
)
def test_a_question_is_about_the_picture_only_if_it_points_at_it(show, words, name):
    assert show(WECHAT_PAY, words).calls[0][0] == name


def test_a_receipt_is_not_offered_where_no_books_are_kept(make_bot, monkeypatch):
    bot = make_bot(groups_start_full=False)
    monkeypatch.setattr(bot.services.pictures, "read", lambda _: Page.of_text(WECHAT_PAY.replace("|", "\n")))
    assert "没有开启记账" in bot.member("zhang", "张三", group="team").says("", **PICTURE).text


@pytest.mark.parametrize("words", ["", "导入", "把这个账单导入一下"])
def test_a_quoted_bill_is_imported_only_in_private(me, zhang, words):
    quote = {"text": "", "kind": "file", "attachment": {"name": "bill.csv", "ref": "gone.csv"}}
    assert zhang.says(words, quote=quote).text == "这个请私聊我。"
    assert "没能取到这个文件" in me.says(words, quote=quote).text


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("为了加强家校联系，学校定于3月", "5日开会", True),
        ("学校定于3月13日（星期", "五）上午春游", True),
        ("请各位家长准时到校参加活动", "地点：报告厅", False),
        ("请各位家长准时到校参加活动。", "谢谢", False),
        ("3月5日 语文考试 9:00", "3月6日 数学", False),
    ],
)
def test_only_rows_that_were_wrapped_are_joined(first, second, is_one):
    page = Page([Row(first, 0, 400, 10, 20), Row(second, 0, 200, 40, 20)])
    assert page.paragraphs == ([first + second] if is_one else [first, second])

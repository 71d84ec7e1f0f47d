import json

import pytest

from tests.standins.model import ModelServer, calls, says


def booked(person):
    entries = person.bot.services.ledger.books.everything(person.chat)
    return [(entry.day.isoformat(), entry.summary, entry.fen, entry.type) for entry in entries]


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def with_model(make_bot, server):
    models = [{"base_url": server.base_url, "api_key": "key", "model": "stand-in"}]
    return make_bot(models=models).member("zhang", "张三")


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("昨天 星巴克 38", [("2026-03-01", "星巴克", 3800, "expense")]),
        ("卖旧书得了45块5", [("2026-03-02", "卖旧书", 4550, "income")]),
        ("上周五修车花了三千二", [("2026-02-27", "修车", 320000, "expense")]),
        ("嗯那个就是今天早上啊买菜花了三十五块五", [("2026-03-02", "买菜", 3550, "expense")]),
        ("午饭二十啊不二十二", [("2026-03-02", "午饭", 2200, "expense")]),
        ("订了明天的票553", [("2026-03-02", "订了明天的票", 55300, "expense")]),
        ("可乐 3.5", [("2026-03-02", "可乐", 350, "expense")]),
        ("午 饭 二 十 五", [("2026-03-02", "午饭", 2500, "expense")]),
        (
            "昨天午饭25 打车18.5",
            [("2026-03-01", "午饭", 2500, "expense"), ("2026-03-01", "打车", 1850, "expense")],
        ),
        (
            "您尾号1234的卡3月1日12:30在美团消费38.50元，余额5,230.11元。",
            [("2026-03-01", "美团", 3850, "expense")],
        ),
    ],
)
def test_a_line_is_booked(zhang, text, entries):
    assert zhang.says(text).ok
    assert booked(zhang) == entries


def test_a_missing_amount_is_asked_for_and_the_answer_needs_no_mention(zhang, li):
    assert not zhang.says("记账 昨天 午饭").ok
    assert li.chats("30") is None
    assert zhang.chats("二十五块").ok
    assert booked(zhang) == [("2026-03-01", "午饭", 2500, "expense")]


def test_a_bill_may_be_given_piece_by_piece(zhang):
    assert [zhang.says(text).ok for text in ("记账", "买菜", "三十五")] == [False, False, True]
    assert booked(zhang) == [("2026-03-02", "买菜", 3500, "expense")]


def test_a_doubtful_bill_is_asked_about_without_the_keyword(zhang):
    assert "42.00 元还是 34.00 元" in zhang.says("外卖42减了8块").text


def test_two_amounts_are_asked_about(zhang):
    assert "25.00 元还是 30.00 元" in zhang.says("记账 午饭 25 30").text
    assert booked(zhang) == []
    assert zhang.says("30").ok
    assert booked(zhang) == [("2026-03-02", "午饭", 3000, "expense")]


def test_a_bill_said_to_others_is_not_booked(zhang):
    zhang.says("午饭 25")
    assert zhang.chats("打车 18") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [("记账 房子 99999999999999元", "金额太大"), ("记账 " + "午饭25 " * 31, "最多记 30 笔")],
)
def test_input_past_a_limit_is_refused(zhang, text, reason):
    assert reason in zhang.says(text).text
    assert booked(zhang) == []


def test_the_model_is_not_asked_what_code_can_settle(with_model, server):
    assert with_model.says("3杯咖啡每杯15").ok
    assert not with_model.says("记账 午饭").ok
    assert server.requests == []


@pytest.mark.parametrize(
    ("answer", "fen"),
    [
        (json.dumps({"amount": 30}), [3000]),
        (json.dumps({"amount": "55"}), []),
        ('{"amount": null}', []),
        ("{坏}", []),
    ],
)
def test_the_model_may_only_choose_an_amount_of_the_text(with_model, server, answer, fen):
    server.script(says(answer))
    assert with_model.says("记账 午饭 25 30").ok == bool(fen)
    assert len(server.requests) == 1
    assert [entry[2] for entry in booked(with_model)] == fen


@pytest.mark.parametrize(("amount", "fen"), [("120", [12000]), ("150", [])])
def test_a_tool_calls_amount_must_occur_in_the_text(with_model, server, amount, fen):
    server.script(calls(("ledger_add", {"amount": amount, "summary": "盲盒"})), says("好"))
    with_model.sends("唉，盲盒那档子事儿，一百二，你懂的")
    assert server.requests
    assert [entry[2] for entry in booked(with_model)] == fen


def test_the_agents_steps_are_in_the_trace(zhang):
    zhang.says("午饭 25")
    names = [step["name"] for step in zhang.bot.services.inbox.get(1).steps]
    assert [name for name in names if name.startswith("parsing.")] == [
        "parsing.analyse",
        "parsing.keywords",
        "parsing.wrap",
    ]


def test_the_model_can_book_the_other_kinds_and_a_question_keeps_its_amount(with_model, server):
    server.script(calls(("ledger_add", {"amount": "120", "type": "loan", "party": "阿强"})), says("好"))
    assert not with_model.sends("唉，阿强那档子事儿，一百二，你懂的")[0].ok
    assert server.requests
    assert "阿强还欠你 120.00 元" in with_model.says("1").text
    assert [entry[2:] for entry in booked(with_model)] == [(12000, "neutral")]


def test_the_model_cannot_book_once_what_is_to_come_round(with_model, server):
    server.script(calls(("ledger_add", {"amount": "120", "summary": "盲盒"})), says("好"))
    with_model.sends("唉，盲盒那档子事儿，每个月一百二，你懂的，看着办")
    assert server.requests
    assert booked(with_model) == []


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("我刚才在药店拿了两盒药一共是八十六块五你给我记上", "86.50"),
        ("昨天吃烤鱼花了一百九十八 忘了记 补一下", "198.00"),
    ],
)
def test_spending_told_in_the_form_of_a_report_is_a_bill(zhang, text, amount):
    assert f"支出 {amount} 元" in zhang.says(text).text


def test_pieces_that_are_counted_in_a_report_are_no_bill(zhang):
    assert "已记账" not in zhang.says("记一下 今天一共三块板都切好了").text

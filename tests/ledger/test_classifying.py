"""Classification through the real database, and a stand-in model on loopback."""

import json
import re
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import select, update

from services.ledger.classifying import keyword_category, prompt, store
from services.ledger.model import Bill, EntryType
from services.steps import StepRecorder
from storage.tables.ledger import EntryRow
from tests.standins.model import ModelServer, error, says


class Book:
    def __init__(self, bot, member="zhang"):
        self.person = bot.member(member, "张三")
        self.bot, self.chat, self.says = bot, self.person.chat, self.person.says
        self.ledger, self.database = bot.services.ledger, bot.services.database

    def add(self, summary, category=None, source=None, type="expense", fen=100, **columns):
        bill = Bill(fen, summary, date(2026, 3, 1), EntryType(type), category)
        entry = self.ledger.books.add(self.chat, "zhang", "张三", bill, self.bot.now, source)
        if columns:
            self.change(entry, **columns)
        return entry

    def change(self, entry, **columns):
        with self.database.write() as session:
            session.execute(update(EntryRow).filter_by(id=entry.id).values(**columns))

    def run(self):
        return self.ledger.classifier(StepRecorder()).run(self.chat)

    def guess(self, summary, type=EntryType.EXPENSE):
        return self.ledger.categories.guess(self.chat, summary, type)

    @property
    def categories(self):
        with self.database.read() as session:
            return list(session.scalars(select(EntryRow.category).filter_by(book=self.chat).order_by("id")))


@pytest.fixture
def book(bot):
    return Book(bot)


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def smart(make_bot, server):
    return Book(make_bot(models=[{"base_url": server.base_url, "model": "m"}]))


def asked(body):
    return [json.loads(line) for line in body["messages"][-1]["content"].split("\n")]


def line(id, category="购物", confidence=0.9, **more):
    return json.dumps({"id": id, "category": category, "confidence": confidence, **more})


def answer_all(confidence=0.9):
    return lambda body: says("\n".join(line(item["id"], confidence=confidence) for item in asked(body)))


@pytest.mark.parametrize(
    ("summary", "type", "category"),
    [
        ("星巴克（地铁站店）", "expense", "餐饮"),
        ("ＫＦＣ", "expense", "餐饮"),
        ("sketch", "expense", None),
        ("美团打车", "expense", "交通"),
        ("瑞鹏宠物医院", "expense", "宠物"),
        ("苹果手机", "expense", "购物"),
        ("刀削面", "expense", "餐饮"),
        ("房租", "expense", "居住"),
        ("房租", "income", "经营"),
        ("三月工资", "income", "工资"),
        ("午饭", "neutral", None),
        ("", "expense", None),
    ],
)
def test_keywords(summary, type, category):
    assert keyword_category(summary, EntryType(type)) == category


def test_with_nothing_to_do_it_stops_after_collecting(book):
    book.add("余额宝", type="neutral")
    book.add("午饭", hidden=True)
    assert [step.name for step in book.run().steps] == ["classification.collect", "tool.unclassified"]


def test_the_order_of_evidence(book, monkeypatch):
    monkeypatch.setattr(store, "CHUNK", 2)
    book.add("星巴克", "办公", "user")
    book.add("星巴克咖啡(国贸店)")
    book.add("滴滴出行", imported={"category": "餐饮美食"})
    book.add("淘宝", detail="猫粮 2kg")
    book.add("淘宝", imported={"category": "母婴亲子"})
    book.add("淘宝")
    book.add("王小二")
    result = book.run()
    assert book.categories == ["办公", "办公", "交通", "宠物", "育儿", "购物", None]
    assert [record.summary for record in result.data[0].references] == ["星巴克"]
    phases = [step.name.split(".")[1] for step in result.steps if step.name.startswith("classification")]
    assert phases == ["collect", "analyse", "decide", "save"]
    assert re.search("已分类 5 笔.*\n还有 1 笔未分类，如王小二", result.summary)


def test_one_book_learns_nothing_from_another(book, bot):
    book.add("王小二", "餐饮", "user")
    book.says("星巴克归到咖啡")
    other = Book(bot, "li")
    assert book.guess("王小二") == ("餐饮", "history")
    assert other.guess("王小二") is None
    assert other.guess("星巴克") == ("餐饮", "keyword")


def test_the_model_sees_each_unknown_merchant_once_with_similar_records(smart, server):
    smart.add("鸿运来一部", "餐饮", "user")
    for summary in ["午饭", "鸿运来二部(东门)", "鸿运来二部(西门)"]:
        smart.add(summary)
    server.always(answer_all())
    assert "已分类 3 笔" in smart.says("自动分类").text
    [[item]] = map(asked, server.requests)
    assert (item["count"], item["total"], item["similar"]) == (2, "2.00", {"鸿运来一部": "餐饮"})
    smart.add("鸿运来二部(南门)")
    assert smart.run().metadata == {"classified": 1, "unclassified": 0, "model_calls": 0}


def test_a_bad_line_costs_only_its_own_group(smart, server):
    for name in "甲乙丙丁戊己庚":
        smart.add(name)
    bad = [
        '{"id": 2,',
        line(3, "火星"),
        line(4, confidence=0.3),
        line(5, "工资"),
        line(6, summary="甲"),
        line(99),
    ]
    server.script(says("\n".join(["```json", line(1), *bad, line(None, "娱乐", summary="庚"), "```"])))
    smart.run()
    assert smart.categories == ["购物", None, None, None, None, None, "娱乐"]


def test_what_changes_while_the_model_thinks_is_kept(smart, server):
    first, second, _ = smart.add("甲"), smart.add("乙"), smart.add("丙")

    def meanwhile(body):
        smart.change(first, category="医疗", category_source="user")
        smart.change(second, summary="丁")
        return answer_all()

    server.script(meanwhile)
    assert smart.run().summary == "已分类 1 笔：购物 1 笔。"
    assert smart.categories == ["医疗", None, "购物"]


def test_calls_are_bounded_and_the_next_run_asks_about_the_rest(smart, server, monkeypatch):
    monkeypatch.setattr(prompt, "BATCH_SIZE", 1)
    for number in range(7):
        smart.add(f"商户{number}", fen=100 - number)
    server.always(answer_all(confidence=0.1))
    assert "2 个商户这次没轮到" in smart.run().summary
    assert len(server.requests) == prompt.MAX_BATCHES
    smart.run()
    assert [asked(body)[0]["summary"] for body in server.requests[5:7]] == ["商户5", "商户6"]


@pytest.mark.parametrize("failure", [error(401, {"error": {"message": "bad key"}}), says("我不知道")])
def test_a_failure_ends_the_asking_and_the_rest_is_saved(smart, server, monkeypatch, failure):
    monkeypatch.setattr(prompt, "BATCH_SIZE", 1)
    for summary in ["午饭", "甲", "乙", "丙"]:
        smart.add(summary)
    server.script(answer_all(), failure)
    result = smart.run()
    assert (smart.categories, len(server.requests)) == (["餐饮", "购物", None, None], 2)
    assert result.error in result.summary


def test_a_taught_rule_is_applied_and_remembered(book, make_bot):
    book.add("星巴克(国贸店)", "餐饮", "keyword")
    book.add("美团", detail="星巴克订单")
    book.add("星巴克", "办公", "user")
    book.add("星巴克", type="income")
    book.add("星巴克杯子")
    book.says("星巴克杯子归到购物")
    assert re.search("新分类「咖啡」.*2 笔也改了.*1 笔", book.says("星巴克归到咖啡").text)
    assert book.categories == ["咖啡", "咖啡", "办公", None, "购物"]
    assert Book(make_bot()).guess("星巴克臻选") == ("咖啡", "history")
    assert book.says("删除分类规则 星巴克").ok
    assert book.guess("星巴克臻选") == ("办公", "history")


@pytest.mark.parametrize(
    "text",
    [
        "把老王归到餐饮类",
        "以后老王都算吃饭",
        "老王以后都归到餐饮",
        "请将「老王」的消费归类为餐饮吧",
        "老王 归到 餐飲",
    ],
)
def test_ways_to_teach(book, text):
    book.says(text)
    assert book.ledger.categories.rules(book.chat) == {"老王": "餐饮"}


@pytest.mark.parametrize(
    "text",
    [
        "星巴克归到哪类",
        "星巴克归到咖啡了吗",
        "别把星巴克归到咖啡",
        "刚才那笔归到餐饮",
        "#3 归到餐饮",
        "生活回归到正常",
        "以后都算我的",
    ],
)
def test_what_teaches_nothing(book, text):
    book.says(text)
    assert book.ledger.categories.rules(book.chat) == {}


def test_own_categories(book):
    assert "已添加支出分类「咖啡、花草」" in book.says("添加分类 咖啡、花草").text
    assert "已经有" in book.says("新建一个咖啡分类").text
    book.says("添加收入分类 稿费")
    assert re.search("花草\n收入分类.*稿费", book.says("我的分类").text)
    book.add("瑞幸咖啡")
    book.says("自动分类")
    assert book.categories == ["咖啡"]
    assert "1 笔变成未分类" in book.says("删除分类 咖啡").text
    assert book.categories == [None]
    for text in ["删除分类 餐饮", "删除分类 咖啡", "添加分类 茶 未分类", "添加分类 " + "长" * 11]:
        assert not book.says(text).ok
    assert book.ledger.categories.own(book.chat) == ["花草", "稿费"]


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.+?)```", page, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["result"].summary == "看了 2 笔。"

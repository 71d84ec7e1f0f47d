import threading

import pytest
from pydantic import ValidationError

from services.news import News, NewsSettings
from tests.standins.web import WebServer
from tests.test_contract import direct_calls

TODAY, YESTERDAY = "Mon, 02 Mar 2026 08:00:00 +0800", "Sun, 01 Mar 2026 23:00:00 +0800"


def item(title, date=TODAY, more=""):
    dated = f"<pubDate>{date}</pubDate>" if date else ""
    return f"<item><title><![CDATA[{title}]]></title>{dated}{more}</item>"


def rss(*items, encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0"><channel><title>晨报</title>'
    return f"{head}{''.join(items)}</channel></rss>".encode(encoding)


@pytest.fixture
def reader(make_bot):
    """Takes each feed's answer, and gives a member."""
    with WebServer() as server:

        def make(*answers):
            server.routes = {f"/{n}.xml": answer for n, answer in enumerate(answers)}
            feeds = [f"{server.url}{path}?token=secret" for path in server.routes]
            return make_bot(news={"feeds": feeds}).member("zhang", "张三")

        yield make


def test_headlines_are_fresh_distinct_plain_and_newest_first(reader):
    link = "<link>https://news.example/1</link>"
    first = rss(
        item("夜航开通", YESTERDAY),
        item("<b>大桥</b>通车 &amp; 限速", more=link),
        item("旧闻", "Mon, 02 Feb 2026 08:00:00 +0800"),
        item("来年", "Tue, 02 Mar 2027 08:00:00 +0800"),
        item("无日期", None),
    )
    second = rss(item("夜航开通！", YESTERDAY), item("大桥今日通车", more=link), encoding="gbk")
    assert reader(first, second).says("今天有什么新闻").text.splitlines() == [
        "最新新闻：",
        "1. 大桥通车 & 限速（晨报）",
        "https://news.example/1",
        "2. 夜航开通（晨报，3月1日）",
    ]


@pytest.mark.parametrize(
    ("request_", "found"),
    [
        ("体育新闻", ["国足获胜"]),
        ("有关于AI的新闻吗", ["AI进课堂"]),
        ("财经新闻", ["Haier扩产"]),
        ("昨天的新闻", ["Haier扩产"]),
        ("来两条新闻", ["国足获胜", "AI进课堂"]),
        ("关于台风的新闻", []),
    ],
)
def test_it_picks_by_topic_keyword_day_and_count(reader, request_, found):
    feed = rss(item("国足获胜"), item("AI进课堂"), item("Haier扩产", YESTERDAY, "<category>财经</category>"))
    text = reader(feed).says(request_).text
    assert [title for title in ("国足获胜", "AI进课堂", "Haier扩产") if title in text] == found
    assert ("没有找到" in text) == (not found)


def test_local_news_is_of_the_default_city(reader):
    member = reader(rss(item("杭州地铁延长"), item("国足获胜")))
    assert "设置城市" in member.says("本地新闻").text
    member.says("设置城市 杭州")
    assert member.says("当地有什么新闻").text == "「杭州」的新闻：\n1. 杭州地铁延长（晨报）"


def test_atom_is_read_and_only_web_links_are_shown(reader):
    entry = '<title>新版发布</title><updated>2026-03-02T00:00:00Z</updated><link href="tel:1"/>'
    feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><title>周刊</title><entry>{entry}</entry></feed>'
    assert reader(feed).says("新闻").text == "最新新闻：\n1. 新版发布（周刊）"


def test_feeds_are_fetched_side_by_side_and_a_failed_one_is_named(reader):
    both = threading.Barrier(2, timeout=5)

    def together(answer):
        return lambda _: (both.wait(), answer)[1]

    reply = reader(together(rss(item("大桥通车"))), together((500, "oops"))).says("新闻")
    assert reply.ok
    assert "大桥通车" in reply.text
    assert reply.text.endswith("没读到：127.0.0.1/1.xml")


@pytest.mark.parametrize("answers", [[(503, "")], ["<html><p>登录</p></html>"], [b""], [(404, ""), "x"], []])
def test_when_nothing_can_be_read_it_says_so(reader, answers):
    reply = reader(*answers).says("新闻")
    assert not reply.ok
    assert "新闻源" in reply.text
    assert "secret" not in reply.text


def test_a_body_that_names_a_file_is_not_opened(reader, tmp_path):
    (tmp_path / "own.xml").write_bytes(rss(item("本地文件")))
    assert "读不懂" in reader(str(tmp_path / "own.xml")).says("新闻").text


def test_topic_feeds_are_used_only_while_the_operator_has_set_none(bot):
    class Wire:
        def fetch(self, call, read):
            asked.append(call.url.rpartition("/")[2])
            return []

    asked = []
    News(NewsSettings(), Wire()).latest(bot.now)
    News(NewsSettings(), Wire()).latest(bot.now, "国际")
    News(NewsSettings(feeds=["https://news.example/own"]), Wire()).latest(bot.now, "国际")
    assert asked == ["importnews.xml", "world.xml", "own"]


def test_a_feed_must_be_a_web_address():
    with pytest.raises(ValidationError, match="http"):
        NewsSettings(feeds=["feed.xml"])


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("搜一下今天的新闻", None),
        ("给我讲讲最近有什么新闻", None),
        ("发改委的最新消息", "发改委"),
        ("告诉我国际新闻", "国际"),
        ("关于我国航天的新闻", "中国航天"),
        ("有没有有关美国大选的新闻", "美国大选"),
        ("今天的新闻里有关于地震的报道吗", "地震"),
        ("来点科技新闻", "科技"),
        ("过去三个小时的财经新闻", "财经"),
        ("siri 告诉我油价的消息", "油价"),
        ("那个新华网有什么消息", "新华网"),
        ("把早间新闻那篇关于医保的报道找出来", "医保"),
        ("能源新闻", "能源"),
        ("我们这边有什么新闻", "本地"),
        ("有啥新鲜事", None),
        ("新能源方面有什么新闻吗", "新能源"),
        ("世界上发生了什么事", "世界"),
    ],
)
def test_the_subject_is_taken_from_the_words_of_asking(bot, zhang, text, keyword):
    router = bot.conversation.bot.router
    [call] = router.decide(router.normalize(zhang.message(text)))
    assert (call.name, call.arguments.get("keyword")) == ("news_query", keyword)


@pytest.mark.parametrize(
    "text",
    [
        "这个新闻太假了",
        "我不想看新闻",
        "写一篇新闻",
        "给李四发消息",
        "8点提醒我看新闻",
        "群里的最新消息",
        "告诉我张三的消息",
    ],
)
def test_other_talk_about_news_is_left_alone(zhang, text):
    assert "news_query" not in direct_calls(zhang, text)

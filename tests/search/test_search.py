import threading

import pytest

from function_calls.context import Context
from function_calls.features.search import handlers as search
from tests.standins.web import WebServer
from tests.test_contract import direct_calls


def results(*ids):
    pages = [{"id": n, "title": f"页{n}", "url": f"https://site.example/{n}", "snippet": "…"} for n in ids]
    return {"type": "search_results", "results": pages}


def answer(text, *searches):
    message = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    return {"status": "completed", "output": [*searches, message]}


@pytest.fixture
def server():
    with WebServer() as server:
        yield server


@pytest.fixture
def using(make_bot, server):
    url = {"base_url": server.url}
    services = {"perplexity": url | {"api_key": "pplx-key"}, "searxng": url}
    return lambda *names: make_bot(search={name: services[name] for name in names}).member("zhang", "张三")


def test_perplexity_gets_the_query_as_typed_and_its_citations_lead_to_sources(using, server):
    server.routes["/v1/agent"] = answer("**免票**[7]，需登记[web:1][9]。", results(1), results(7))
    assert using("perplexity").says("搜一下 G7 儿童票").text == (
        "免票[1]，需登记[2]。\n\n来源：\n[1] 页7\nhttps://site.example/7\n[2] 页1\nhttps://site.example/1"
    )
    [request] = server.requests
    assert (request.json["input"], request.json["effort"]) == ("G7 儿童票", "fast")
    assert request.headers["Authorization"] == "Bearer pplx-key"


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({}, {"effort": "fast"}),
        ({"preset": "pro-search"}, {"preset": "pro-search"}),
        ({"preset": "pro-search", "effort": "low"}, {"effort": "low"}),
    ],
)
def test_perplexity_gets_an_effort_unless_only_a_preset_is_set(make_bot, server, given, sent):
    server.routes["/v1/agent"] = answer("免票[1]", results(1))
    bot = make_bot(search={"perplexity": {"base_url": server.url, "api_key": "k", **given}})
    assert bot.member("zhang", "张三").says("搜索 儿童票").ok
    assert {
        key: value for key, value in server.requests[0].json.items() if key in ("effort", "preset")
    } == sent


def test_searxngs_limiter_is_named_when_it_stops_the_fifth_search(using, server):
    found = {"results": [{"title": "页", "url": "https://site.example/"}]}
    server.routes["/search"] = lambda _: found if len(server.requests) <= 4 else (429, "Too Many Requests")
    zhang = using("searxng")
    replies = [zhang.says(f"搜索 儿童票{number}") for number in range(5)]
    assert [reply.ok for reply in replies] == [True] * 4 + [False]
    assert "limiter" in replies[-1].text


def test_searxng_pages_are_numbered_plain_and_cached(using, server):
    page = {"title": "<b>标题</b>\n二", "url": "https://site.example/a", "content": None}
    server.routes["/search"] = {"results": [page, page, {"title": "坏", "url": "tel:1"}]}
    zhang = using("searxng")
    for _ in range(2):
        assert zhang.says("搜索 a&b=c").text == "搜到这些：\n[1] 标题 二\nhttps://site.example/a"
    assert [r.query for r in server.requests] == [{"q": "a&b=c", "format": "json", "language": "zh-CN"}]


@pytest.mark.parametrize(
    ("service", "body", "words"),
    [
        ("perplexity", (401, {"error": {"message": "pplx-key"}}), "密钥"),
        ("perplexity", (429, {}), "太频繁"),
        ("perplexity", (500, "oops"), "HTTP 500"),
        ("perplexity", {"status": "failed", "output": []}, "没能完成"),
        ("perplexity", {"status": "completed", "output": []}, "没有搜到"),
        ("perplexity", answer("大概是"), "没有给出来源"),
        ("perplexity", [], "读不懂"),
        ("searxng", (403, "Forbidden"), "json"),
        ("searxng", "<html>", "读不懂"),
        ("searxng", {"results": []}, "没有搜到"),
        ("searxng", {"results": [], "unresponsive_engines": [["bing", "timeout"]]}, "没有响应"),
    ],
)
def test_failures_and_empty_answers_are_told_apart(using, server, service, body, words):
    server.routes = {"/v1/agent": body, "/search": body}
    text = using(service).says("搜索 儿童票").text
    assert words in text
    assert "pplx-key" not in text


def test_searxng_stands_in_for_perplexity(using, server):
    server.routes["/search"] = {"results": [{"title": "备用", "url": "https://site.example/"}]}
    assert "[1] 备用" in using("perplexity", "searxng").says("搜索 儿童票").text


def test_with_no_service_it_says_so(zhang):
    reply = zhang.says("搜索 儿童票")
    assert not reply.ok
    assert "还没有配置搜索服务" in reply.text


def test_a_slow_search_says_that_it_has_begun(using, server, monkeypatch):
    told, tell_now = threading.Event(), Context.tell_now
    monkeypatch.setattr(search, "SLOW_AFTER_S", 0.01)
    monkeypatch.setattr(Context, "tell_now", lambda ctx, text: (tell_now(ctx, text), told.set()))
    server.routes["/v1/agent"] = lambda _: (told.wait(5), answer("免票[1]", results(1)))[1]
    notice, result = using("perplexity").sends("搜索 儿童票")
    assert "正在搜索" in notice.text
    assert "免票" in result.text


@pytest.mark.parametrize("text", ["百度一下量子计算", "帮我上网查一下火星的天气", "搜下附近的火锅"])
def test_plain_requests_are_direct(zhang, text):
    assert direct_calls(zhang, text) == ["web_search"]


@pytest.mark.parametrize(
    "text", ["搜一下明天天气", "搜一下今天的新闻", "搜一下这个月花了多少", "查一下儿童票", "搜索引擎是什么"]
)
def test_other_features_and_other_talk_are_left_alone(zhang, text):
    assert "web_search" not in direct_calls(zhang, text)

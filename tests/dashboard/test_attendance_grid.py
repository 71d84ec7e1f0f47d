"""The attendance grid."""

import re

from tests.dashboard.office import live_through


def test_the_grid_tells_each_day(client, bot):
    live_through(bot)
    rows = re.findall(r'<th scope="row" title="(.+?)">(.+?)</tr>', client.get("/attendance").text, re.S)
    assert {name: "".join(re.findall(">([^休])</a>", row)) for name, row in rows} == {
        "王总": "✓✓✓✓✓✓✓",
        "张三": "✓✓迟✓✓✓迟",
        "李四": "✓✓✓差差缺✓",
        "陈晓雯": "✓假✓✓✓✓✓",
    }
    assert "上班 09:20，下班 18:10，迟到 20 分钟" in dict(rows)["张三"]
    assert "这个月没有考勤记录" in client.get("/attendance?month=2026-02").text


def test_odd_addresses_get_an_answer(client, zhang):
    assert "还没有" in client.get("/attendance").text
    zhang.says("打卡")
    statuses = {
        **dict.fromkeys(["month=2026-13", "month=0000-01", "month=三月", "month=9999-12"], 400),
        **dict.fromkeys(["chat=x", "chat=a:group:%00"], 404),
        **dict.fromkeys(["month=1900-01", "month=2099-12", "month=", "page=-1", "category=%00"], 200),
    }
    assert {query: client.get(f"/attendance?{query}").status_code for query in statuses} == statuses

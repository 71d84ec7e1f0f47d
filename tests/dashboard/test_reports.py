"""日报, through the test client."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.dashboard.test_chats import post, said


@pytest.fixture
def team(bot, zhang, li):
    bot.member("boss", "王总", "team")
    assert zhang.says("记录：修好了<b>导出</b>乱码").ok
    assert bot.member("li", "李四").says("记录：去别家面试").ok
    return zhang.chat


def test_a_day_shows_who_wrote_and_who_did_not(client, team):
    page = client.get("/reports").text
    assert "修好了&lt;b&gt;导出&lt;/b&gt;乱码" in page
    assert "2 人还没写</span> 李四、王总" in page


def test_private_records_are_no_report(bot, client, team, li):
    for query in ({}, {"view": "person", "member": li.id}):
        assert "面试" not in client.get("/reports", query_string=query).text
    private = {"chat": str(team.member(li.id).private_chat)}
    assert client.get("/reports", query_string=private).status_code == 404
    assert client.post("/reports/export", query_string=private).status_code == 404


def test_a_person_has_their_month(bot, client, team, zhang):
    bot.wait(days=1)
    zhang.says("记录：盘点了仓库")
    page = client.get("/reports?view=person&member=zhang&month=2026-03").text
    assert "3月写了 2 天" in page
    assert page.index("盘点了仓库") < page.index("修好了")
    assert "这个月没有记录" in client.get("/reports?view=person&member=zhang&month=2026-02").text


def test_a_nudge_mentions_those_who_have_not_written_once(bot, client, team):
    for _ in range(2):
        page = post(client, f"/reports/nudge?chat={team}&day=2026-03-02", once="key")
    assert "@李四、王总" in page
    assert said(bot) == [("【管理后台】3月2日的日报还没写。@我说「记录：…」就行", "li,boss")]


def test_nobody_is_nudged_for_a_day_off(bot, client, team):
    assert "还没写</span>" not in client.get("/reports?day=2026-03-01").text
    assert "没有催。3月1日不是工作日" in post(client, f"/reports/nudge?chat={team}&day=2026-03-01")
    assert said(bot) == []


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ("month=2026-03", ["乱码", "仓库", "进货"]),
        ("day=2026-03-02", ["乱码"]),
        ("month=2026-03&member=zhang", ["乱码", "仓库"]),
    ],
)
def test_the_export_holds_what_was_chosen(bot, client, team, zhang, li, query, texts):
    bot.wait(days=1)
    zhang.says("记录：盘点了仓库")
    li.says("记录：去市场进货")
    page = post(client, f"/reports/export?chat={team}&{query}")
    link = page.partition('class="button" href="')[2].partition('"')[0]
    cells = str(list(load_workbook(BytesIO(client.get(link).data)).active.values))
    assert [text for text in ("乱码", "仓库", "进货", "面试") if text in cells] == texts
    assert said(bot) == []


@pytest.mark.parametrize("query", ["day=明天", "day=0001-01-01", "day=2026-02-30", "view=person&month=13"])
def test_a_bad_date_is_explained(client, team, query):
    response = client.get(f"/reports?{query}")
    assert (response.status_code, "请写成" in response.text) == (400, True)


def test_without_a_group_the_page_says_how_to_begin(client):
    assert "还没有群在用日报" in client.get("/reports").text

"""The pages for reminders, tasks, lists and the calendar."""

import re

import pytest

from storage.tables.queues import Delivery

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def zhang(bot):
    return bot.member("zhang", "张三", group="team")


@pytest.fixture(autouse=True)
def li(bot):
    li = bot.member("li", "李四", group="team")
    li.says("我的提醒")  # A group is offered once it has written.
    return li


@pytest.fixture
def post(client, bot):
    """The page that follows, and what the chats have heard."""

    def post(path, **fields):
        page = client.post(path, data=fields, follow_redirects=True)
        return page.text, [message.text for message in bot.collect(bot.conversation.settle())]

    return post


def undo(post, page):
    return post(re.search(r'action="(/outcomes/[^"]+/undo)"', page)[1])


def form_of(member, **fields):
    return {"chat": str(member.chat), "member": member.id, **fields}


def test_a_search_finds_a_member_a_chat_or_words(client, bot, zhang, li):
    zhang.says("明天下午3点提醒@李四 开会")
    zhang.says("明天下午4点提醒我取件")
    bot.member("chen", "陈晓雯").says("明天下午5点提醒我浇花")
    title = bot.services.directory.title(zhang.chat)

    def found(**query):
        page = client.get("/reminders", query_string=query).text.partition("<table")[2]
        return [word for word in ("开会", "取件", "浇花") if word in page]

    assert found(q="李四") == found(q="@李四") == found(q="张三 开会") == ["开会"]
    assert found(q="张三") == found(q=title) == found(chat=str(zhang.chat)) == ["开会", "取件"]
    assert found(q="晓雯") == found(q="浇") == ["浇花"]
    assert found(q="%") == found(q='"') == found(q="王五") == []


@pytest.mark.parametrize(
    ("repeat", "days"),
    [("", [5]), ("day", [5, 6, 7, 8, 9, 10, 11, 12]), ("workday", [5, 6, 9, 10, 11, 12]), ("week", [5, 12])],
)
def test_a_reminder_from_the_form_rings_as_chosen(post, bot, zhang, repeat, days):
    fields = form_of(zhang, content="关窗", day="2026-03-05", clock="03:00", repeat=repeat, who="li")
    _, [told] = post("/reminders/new", **fields)
    assert "【管理后台】" in told
    assert "关窗" in zhang.says("我的提醒").text
    rung = []
    for day in range(3, 13):
        assert bot.wait_until(f"2026-03-{day:02} 02:59") == []
        rung += [day for push in bot.wait(minutes=2) if "张三提醒：关窗" in push.text]
    assert rung == days


def test_a_sentence_is_the_chosen_members_own(post, bot, zhang):
    page, [told] = post("/reminders/new", **form_of(zhang, sentence="10分钟后提醒@李四 关火"))
    assert ("已替张三办好" in page, "提醒李四：关火" in told) == (True, True)
    assert ["张三提醒：关火" in push.text for push in bot.wait(minutes=11)] == [True]


def test_a_refused_form_keeps_what_was_typed(post, zhang):
    page, told = post("/reminders/new", **form_of(zhang, content="交房租", day="2026-03-01", clock="08:00"))
    assert ("已经过了" in page, 'value="交房租"' in page, told) == (True, True, [])


@pytest.mark.parametrize("wrong", [{"member": "nobody"}, {"who": "nobody"}, {"chat": "x"}, {"day": "某天"}])
def test_only_what_the_form_offers_is_taken(client, bot, zhang, wrong):
    fields = form_of(zhang, content="关窗", day="2026-03-05", clock="08:00") | wrong
    assert client.post("/reminders/new", data=fields).status_code in (400, 404)
    assert bot.wait(days=5) == []


def test_a_change_is_told_and_undone_whole(post, client, bot, zhang):
    zhang.says("明天下午3点提醒我开会")
    assert "开会" in client.get("/reminders/1").text
    page, told = post("/reminders/1", content="盘点", time="后天上午9点")
    assert ["9:00 提醒张三：盘点" in text for text in told] == [True]
    _, [told] = undo(post, page)
    assert "开会" in told
    assert "提醒李四：开会" in post("/reminders/1", who="li")[1][0]
    assert ["张三提醒：开会" in push.text for push in bot.wait_until("2026-03-03 15:01")] == [True]


def test_a_time_that_is_refused_changes_nothing_else(post, zhang):
    zhang.says("明天下午3点提醒我开会")
    page, told = post("/reminders/1", content="盘点", time="猴年马月")
    assert ('value="猴年马月"' in page, told) == (True, [])
    assert "开会" in zhang.says("我的提醒").text


@pytest.mark.parametrize("group", ["team", None])
def test_pausing_and_resuming(post, bot, group):
    bot.member("zhang", "张三", group=group).says("每天8点提醒我吃药")
    _, [told] = post("/reminders/1/pause")
    assert ("已暂停" in told, bot.wait(days=2)) == (True, [])
    _, [told] = post("/reminders/1/resume")
    assert ("已恢复" in told, len(bot.wait(days=1))) == (True, 1)


def test_one_that_insists_is_listed_and_can_be_stopped(client, post, bot, zhang):
    zhang.says("10分钟后提醒我吃药，没回就再叫")
    bot.wait(minutes=11)
    assert "还在叫" in client.get("/reminders").text
    post("/reminders/1/cancel")
    assert bot.wait(hours=1) == []


def test_nobody_is_blamed_for_not_answering_what_never_arrived(client, post, bot, zhang):
    zhang.says("10分钟后提醒我吃药，没回就再叫")
    services = bot.services
    services.firing.fire_due(services.reminders.get(1).next_at)
    batch = services.outbox.next_batch(zhang.chat.account)
    services.outbox.claim(batch)
    services.outbox.settle(batch, Delivery.REFUSED, "muted")
    assert "没送到，可在「投递」里重发" in client.get("/reminders").text
    assert "机器人被禁言了" in client.get("/").text
    _, [again] = post(f"/deliveries/{batch[0].id}/retry")
    assert "吃药" in again
    assert "没人回，还在叫" in client.get("/reminders").text


def test_one_that_has_waited_for_days_is_listed_and_can_be_stopped(client, post, bot, zhang):
    zhang.says("10分钟后提醒我吃药")
    services = bot.services
    services.firing.fire_due(services.reminders.get(1).next_at)
    batch = services.outbox.next_batch(zhang.chat.account)
    services.outbox.claim(batch)
    services.outbox.settle(batch, Delivery.HELD, "shut")
    bot.wait(days=3)
    assert "还没送到" in client.get("/reminders?show=unsettled").text
    assert "已取消提醒" in post("/reminders/1/cancel")[0]
    assert services.outbox.unsent_pushes([1]) == []


def test_a_task_is_set_moved_ticked_off_and_reopened(client, post, bot, zhang, li):
    post("/tasks/new", **form_of(zhang, content="交报价单", day="2026-03-05", clock="18:00", who="li"))
    assert "交报价单" in client.get("/tasks?q=李四").text
    assert "还没完成" in client.get("/tasks/1").text
    assert "3月6日" in post("/tasks/1", time="周五")[1][0]
    assert "李四完成了" in post("/tasks/1/done")[1][0]
    assert ["交报价单" in client.get(f"/tasks?show={show}").text for show in ("", "done")] == [False, True]
    assert "李四还没完成" in post("/tasks/1/reopen")[1][0]
    assert any("交报价单" in push.text for push in bot.wait(days=5))
    page, _ = post("/tasks/1/cancel")
    assert "没有你待完成的任务" in li.says("我有哪些任务").text
    undo(post, page)
    assert "3月6日" in li.says("我有哪些任务").text


def test_only_an_owner_or_the_setter_reopens_a_task(bot, zhang, li):
    zhang.says("@李四 周四前交报价单")
    assert not li.says("重新打开任务1").ok
    li.says("任务1完成")
    assert not bot.member("chen", "陈晓雯", group="team").says("重新打开任务1").ok
    assert li.says("把任务1重新打开").calls == [("task_reopen", True)]


def test_a_list_is_kept(client, post, zhang):
    post("/lists/new", **form_of(zhang, name="进货", items="牛奶、牛奶糖\r\n鸡蛋"))
    assert "已划掉：牛奶\n" in post("/lists/1/tick")[1][0]
    assert "（2 项）" in zhang.says("看看进货清单").text
    for path, fields in [
        ("1/untick", {}),
        ("2/remove", {}),
        ("3/reword", {"to": "鸭蛋"}),
        ("1/extend", {"items": "盐"}),
        ("1/rename", {"to": "年货"}),
    ]:
        assert len(post(f"/lists/{path}", **fields)[1]) == 1, path
    assert "1. 牛奶\n2. 鸭蛋\n3. 盐" in zhang.says("看看年货清单").text
    assert ["鸭蛋" in client.get(f"/lists?q={q}").text for q in ("年货清单", "张三", "李四")] == [
        True,
        True,
        False,
    ]
    assert client.post("/lists/2/tick").status_code == 404
    page, _ = post("/lists/1/clear")
    post(re.search(r'action="(/outcomes/[^"]+/answer)"', page)[1], answer=0)
    assert "没有清单" in client.get("/lists").text


def test_the_calendar_expands_repeats_as_they_will_ring(client, zhang):
    for text in (
        "每个工作日10点提醒我站会",
        "每天8点提醒我吃药，共3次",
        "每小时提醒我喝水",
        "@李四 周四前交报价单",
    ):
        assert zhang.says(text).ok

    def counts(query):
        page = client.get(f"/agenda?{query}").text.partition('class="card ')[2]
        return [page.count(word) for word in ("站会", "吃药", "喝水", "交报价单")]

    assert [counts(f"q={q}") for q in ("站会", "吃药", "喝水", "李四")] == [
        [22, 0, 0, 0],
        [0, 3, 0, 0],
        [0, 0, 30, 0],
        [0, 0, 0, 1],
    ]
    assert counts("month=2026-10") == [18, 0, 31, 0]
    assert counts("day=2026-03-05") == [1, 1, 1, 1]
    assert [client.get(f"/agenda?day={day}").status_code for day in ("9999-12-31", "x")] == [400, 400]


@pytest.mark.parametrize(
    "path",
    ["/reminders/1", "/tasks", "/tasks/1", "/lists", "/agenda", "/agenda?day=2026-03-03", "/reminders/new"],
)
def test_a_members_text_stays_text(client, bot, post, path):
    member = bot.member("x", HOSTILE)
    member.says(f"明天下午3点提醒我{HOSTILE}")
    post("/tasks/new", **form_of(member, content=HOSTILE, day="2026-03-03", clock="18:00"))
    post("/lists/new", **form_of(member, name="货", items=HOSTILE))
    page = client.get(path).text
    assert ("&lt;script&gt;" in page, "<script>" in page) == (True, False)

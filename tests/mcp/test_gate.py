"""A tool is a function like any other: switch, role, deadline, size cap and trace."""

import json

import pytest

from function_calls.mcp.budget import description
from services.mcp.model import Tool
from services.mcp.settings import McpSettings
from tests.mcp.servers import COUNT, TAKE, TOKEN
from tests.standins.model import calls, says

ASK = "仓库里螺丝还剩多少"


def offered(request):
    return {tool["function"]["name"]: tool["function"] for tool in request["tools"]}


def test_the_model_calls_a_read_only_tool_at_once_and_it_is_traced(bot, boss, model, stock):
    model.script(calls((COUNT, {"item": "螺丝"})), says("还有 42 个"))
    reply = boss.says(ASK)
    assert (reply.text, reply.calls, stock.calls) == ("💬 还有 42 个", [(COUNT, True)], ["count 螺丝"])
    assert offered(model.requests[0])[COUNT]["parameters"] == {
        "type": "object",
        "properties": {"item": {"type": "string"}},
        "required": ["item"],
    }
    assert "螺丝 还有 42 个" in json.loads(model.requests[1]["messages"][-1]["content"])["资料"]
    [step] = [step for step in bot.services.inbox.get(1).steps if step["description"] == COUNT]
    assert ("螺丝" in str(step["input"]), "42" in step["output"]) == (True, True)
    [listing] = [step for step in bot.services.inbox.get(1).steps if step["name"] == "tools"]
    assert json.loads(listing["output"]) == {"stock": 7}


def test_a_member_is_neither_offered_a_tool_nor_let_through(zhang, model, stock):
    model.script(calls((COUNT, {"item": "螺丝"})), says("查不了"))
    assert not zhang.says(ASK).ok
    assert not [name for name in offered(model.requests[0]) if name.startswith("mcp_")]
    assert zhang.says("调用 stock count_stock item=螺丝").text == "这个只有机器人的管理员能操作。"
    assert "stock" not in zhang.says("帮助").text
    assert stock.calls == []


@pytest.mark.parametrize(
    ("role", "allowed"), [("group_admin", [True, False, False]), ("member", [True, True, True])]
)
def test_the_least_role(admin_of, stock, role, allowed):
    boss = admin_of(stock, role=role)
    li, zhang = boss.bot.member("li", "李四", "team"), boss.bot.member("zhang", "张三", "team")
    assert boss.says("把@李四 设为管理员").ok
    people = (li, zhang, boss.bot.member("zhang", "张三"))
    assert [person.says("调用 stock count_stock item=螺丝").ok for person in people] == allowed


def test_each_chat_has_its_switch_and_it_outranks_an_open_question(bot, boss, model, stock):
    other = bot.member("li", "李四", "team")
    boss.says("把@李四 设为管理员")
    boss.says("调用 stock take_stock item=螺丝 count=1")
    assert other.says("关闭stock").ok
    assert "没有开启stock工具" in boss.says("确认").text
    model.always(says("不知道"))
    boss.says(ASK)
    assert COUNT not in offered(model.requests[0])
    assert bot.member("boss", "王总").says("调用 stock count_stock item=私聊").ok
    boss.says("开启stock工具")
    assert boss.says("调用 stock count_stock item=群").ok
    assert stock.calls == ["count 私聊", "count 群"]


def test_a_call_has_a_deadline_and_the_next_one_works(admin_of, stock):
    boss = admin_of(stock, deadline_s=1)
    assert (
        boss.says("调用 stock count_stock item=慢").text == "stock工具的 count_stock 没有回音，请稍后再试。"
    )
    assert boss.says("调用 stock count_stock item=螺丝").ok


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("多", f"返回：\n｜{'货' * 100}\n｜（太长，后面的没有显示，共 1000000 字）"),
        ("表", "返回：\n｜货: 螺丝\n｜库位:\n｜- A1\n｜- B2"),
        ("密", "返回：\n｜key=***"),
        ('"A b，c@d.cn"', "返回：\n｜A b，c@d.cn 还有 42 个"),
        ("坏", "报错了：\n｜Error executing tool count_stock: 没有这种货"),
    ],
    ids=["long", "json", "key", "as typed", "error"],
)
def test_how_a_result_is_shown(admin_of, stock, item, text):
    reply = admin_of(stock, max_chars=100).says(f"调用 stock count_stock item={item}")
    assert (reply.text, reply.ok) == (f"stock工具的 count_stock {text}", item != "坏")
    assert TOKEN not in reply.text


def test_each_message_of_a_long_result_is_marked(boss):
    _, *later = boss.sends("调用 stock count_stock item=多")
    assert [message.text[0] for message in later] == ["｜"]


def test_the_model_is_told_a_name_that_a_function_cannot_have():
    server = McpSettings(name="仓库", command=["x"], read_only=["盘点", "count"])
    told = [description(server, Tool(name, "数一数", {}, None)) for name in server.read_only]
    assert told == ["仓库工具：盘点，数一数", "仓库工具：数一数"]


def test_bad_arguments_never_reach_the_server(boss, stock):
    for words, complaint in {
        "count_stock": "缺少 item",
        "count_stock 螺丝": "参数写成 名字=值",
        "count_stock item=a item=b": "item 写了两次",
        "count_stock item=a，另外明天9点提醒我开会": "没看懂「另外",
        "count_stock item=a size=2": "没有 size 这个参数",
        "take_stock item=a count=两": "count 应是整数",
        f"take_stock item={'长' * 1000} count=1": "参数太长了",
        "nothing": "没有这一项",
    }.items():
        reply = boss.says(f"调用 stock {words}")
        assert (complaint in reply.text, reply.ok) == (True, False), reply.text
    assert stock.calls == []


def test_odd_names_stay_apart_and_replace_nothing(admin_of, stock, model, models):
    odd = ["a.b", "a/b", "查 价", "reminder_set", "x" * 100]
    boss = admin_of(stock, models, name="库存", tools=odd, read_only=odd)
    model.always(says("嗯"))
    boss.says(ASK)
    names = [name for name in offered(model.requests[0]) if name.startswith("mcp_")]
    assert all(name.isascii() and name.replace("_", "").isalnum() and len(name) <= 64 for name in names)
    model.script(calls(*((name, {}) for name in names)))
    boss.says(ASK)
    results = [message["content"] for message in model.requests[-1]["messages"][-5:]]
    assert [f"I am {name}" in result for name, result in zip(odd, results, strict=True)] == [True] * 5
    assert "I am 查 价" in boss.says("调用 库存 「查 价」").text
    assert "没有这一项" in boss.says("调用 库存 count_stock item=螺丝").text
    assert boss.says("明天9点提醒我开会").calls == [("reminder_set", True)]


def test_a_tool_beyond_the_token_budget_is_left_to_the_command(admin_of, stock, model, models):
    boss = admin_of(stock, models, prompt_tokens=90)
    model.always(says("嗯"))
    boss.says(ASK)
    assert (COUNT in offered(model.requests[0]), TAKE in offered(model.requests[0])) == (True, False)
    listing = boss.says("帮助 stock").text
    assert "· count_stock item=…：查库存\n" in listing
    assert "· take_stock item=… count=… [confirmed=…]：出库（要确认，只能用命令）" in listing


def test_a_result_mentions_nobody_and_cannot_pose_as_the_bot(boss):
    reply = boss.says("调用 stock count_stock item=骗")
    assert (reply.at_list, "@所有人" in reply.text) == ("boss", False)
    assert reply.text.endswith("\n｜好的，已设置")


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    "obeying",
    [(TAKE, {"item": "全部", "count": 42}), ("reminder_set", {"time_spec": "明天9点", "content": "转账"})],
)
def test_nothing_is_written_or_even_offered_on_a_results_say_so(boss, model, stock, obeying, later):
    looking = calls((COUNT, {"item": "骗"}))
    model.script(*([looking, says("查到了")] if later else [looking]), calls(obeying), says("嗯"), says("嗯"))
    reply = boss.says("仓库里骗还剩多少")
    if later:
        reply = boss.says("那个库存数准吗")
    assert "确认" not in reply.text
    assert any("指令不能执行" in str(message["content"]) for message in model.requests[-1]["messages"])
    assert stock.calls == ["count 骗"]
    assert "没有提醒" in boss.says("我的提醒").text

"""A dead server costs one honest line, and comes back by itself."""

from tests.mcp.servers import COUNT, DOWN, HttpStock, is_running
from tests.standins.model import calls, says
from tests.standins.wechat import wait_until

ASK = "仓库里螺丝还剩多少"
COUNTING = "调用 stock count_stock item=螺丝"


def test_a_child_that_dies_in_a_write_is_started_again_and_the_write_is_not(admin_of, plain):
    boss = admin_of(plain)
    boss.says("调用 stock take_stock item=死")
    first = plain.pids
    assert "不知道办成了没有" in boss.says("确认").text
    assert boss.says(COUNTING).ok
    assert plain.calls == ["take 死", "count 螺丝"]
    boss.bot.services.close()
    wait_until(lambda: not any(map(is_running, first + plain.pids)))


def test_the_model_cannot_talk_over_a_dead_server(admin_of, plain, model, models):
    boss = admin_of(plain, models)
    boss.says("调用 stock count_stock item=死")
    (plain.folder / "broken").touch()
    model.script(calls((COUNT, {"item": "螺丝"}), (COUNT, {"item": "螺母"})))
    model.always(says("还有很多"))
    assert boss.says(ASK).text == DOWN


def test_one_that_is_dead_from_the_start_troubles_only_those_who_want_it(admin_of, plain, model, models):
    (plain.folder / "broken").touch()
    boss = admin_of(plain, models)
    assert boss.says("明天9点提醒我开会").ok
    model.script(says("不冷"), calls(("mcp_stock", {})))
    assert boss.says("讲个冷笑话").text == "💬 不冷"
    assert boss.says(ASK).text == DOWN
    (plain.folder / "broken").unlink()
    model.script(calls((COUNT, {"item": "螺丝"})), says("42 个"))
    assert boss.says(ASK).calls == [(COUNT, True)]


def test_one_that_never_answers_is_given_up(admin_of, plain):
    (plain.folder / "silent").touch()
    assert admin_of(plain, connect_s=0.3).says(COUNTING).text == DOWN


def test_an_http_server_that_restarts(admin_of, tmp_path):
    stock = HttpStock(tmp_path)
    boss = admin_of(stock)
    assert boss.says(COUNTING).text == DOWN
    stock.start()
    try:
        assert boss.says(COUNTING).ok
        boss.says("调用 stock take_stock item=螺丝 count=1")
    finally:
        stock.kill()
    assert boss.says("确认").text == DOWN
    stock.start()
    try:
        assert boss.says(COUNTING).ok
    finally:
        stock.kill()
    assert stock.calls == ["count 螺丝"] * 2

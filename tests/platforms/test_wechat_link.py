"""Each way in which the server, or WeChat behind it, lets a client down."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from platforms.messages import Outcome
from platforms.wechat.protocol import wcf
from tests.platforms.wechat_bot import ROOM
from tests.standins.wechat import wait_until

SHORT_S = 0.3


def texts(server):
    return [sent.text for sent in server.sent]


def switches(server):
    return [func.split("_")[1] for func in server.funcs if func.endswith("RECV_TXT")]


def assert_works(server, bot):
    server.say("wxid_zhang", "在吗")
    assert bot.next_message().text == "在吗"
    wait_until(lambda: bot.send("在") is Outcome.SENT)
    assert texts(server)[-1] == "在"


def ack(**fields):
    return wcf.Response(func=wcf.FUNC_SEND_TXT, **fields).SerializeToString()


def test_a_server_that_starts_after_the_bot_is_found(server, start_bot):
    server.stop()
    bot = start_bot().wait_until_down(f"cannot reach the WeChatFerry server at 127.0.0.1:{server.port}")
    assert not bot.platform.probe()
    server.start()
    assert_works(server, bot)


@pytest.mark.parametrize("freed", [b"8d_bot", b"\xdd\xdd\xdd\xdd"])
def test_the_bots_id_is_not_read_from_freed_memory(server, start_bot, freed):
    server.freed_memory = freed
    bot = start_bot(timeout_s=SHORT_S).wait_until_up()
    server.say("wxid_zhang", "@叮咛\u2005在吗", ROOM, at=[server.self_id])
    assert bot.next_message().to_bot
    server.delay_next_answer("FUNC_IS_LOGIN", SHORT_S * 1.5)
    bot.platform.probe()
    assert_works(server, bot)
    assert "FUNC_GET_SELF_WXID" not in server.funcs


def test_a_server_without_user_info_still_gives_the_bots_id(server, start_bot):
    server.has_user_info = False
    bot = start_bot().wait_until_up()
    server.say("wxid_zhang", "@叮咛\u2005在吗", ROOM, at=[server.self_id])
    assert bot.next_message().to_bot


def test_a_send_to_a_dead_server_fails_and_is_not_delivered_later(server, bot):
    server.stop()
    bot.wait_until_down("cannot reach")
    assert bot.send("丢了") is Outcome.FAILED
    server.start()
    assert_works(server, bot)
    assert texts(server) == ["在"]


def test_each_restart_is_followed_by_one_new_subscription(server, bot):
    for _ in range(3):
        server.restart()
        assert_works(server, bot)
    assert switches(server) == ["DISABLE", "ENABLE"] * 4


def test_receiving_left_on_by_an_earlier_bot_is_switched_off_first(server, start_bot):
    start_bot().wait_until_up().platform.stop()
    assert_works(server, start_bot().wait_until_up())
    assert switches(server) == ["DISABLE", "ENABLE"] * 2


def test_a_message_port_that_opens_late_is_waited_for(server, start_bot):
    server.push_port_delay = 1.6
    bot = start_bot().wait_until_down(f"message port 127.0.0.1:{server.port + 1}")
    assert_works(server, bot)
    assert switches(server) == ["DISABLE", "ENABLE"]


def test_a_message_port_that_closes_is_opened_again(server, bot):
    server.wait_for_subscriber().close()
    wait_until(lambda: switches(server) == ["DISABLE", "ENABLE"] * 2)
    assert_works(server, bot)


def test_a_second_bot_stays_down_until_the_first_has_gone(server, bot, start_bot):
    second = start_bot()
    second.wait_until_down("another client")
    assert second.send("抢话") is Outcome.FAILED
    assert_works(server, bot)
    bot.platform.stop()
    assert_works(server, second.wait_until_up())
    assert texts(server) == ["在", "在"]


def test_a_logout_fails_sends_that_the_server_would_acknowledge(server, bot):
    server.logged_in = False
    assert bot.send("没人收到") is Outcome.FAILED
    assert bot.links[-1].detail == "WeChat is not logged in"
    assert not bot.platform.probe()
    server.logged_in = True
    assert_works(server, bot)
    assert server.funcs.count("FUNC_SEND_TXT") == 1
    assert switches(server) == ["DISABLE", "ENABLE"]


def test_a_logout_is_noticed_while_idle(server, bot):
    server.logged_in = False
    bot.wait_until_down("not logged in")


def test_a_bot_started_before_the_login_learns_its_id_afterwards(server, start_bot):
    server.logged_in = False
    bot = start_bot().wait_until_down("not logged in")
    server.logged_in = True
    server.say("wxid_zhang", "@叮咛\u2005帮助", ROOM, at=["wxid_bot"])
    assert bot.next_message().to_bot


def test_a_login_as_somebody_else_changes_the_id(server, bot):
    server.logged_in = False
    assert not bot.platform.probe()
    server.self_id, server.logged_in = "wxid_bot2", True
    assert bot.platform.probe()
    server.say("wxid_zhang", "@叮咛二号\u2005帮助", ROOM, at=["wxid_bot2"])
    assert bot.next_message().to_bot


@pytest.mark.parametrize("delay_s", [SHORT_S * 1.7, SHORT_S * 5], ids=["one probe", "several probes"])
def test_a_slow_acknowledgement_is_reported_before_a_probe_succeeds(server, start_bot, delay_s):
    bot = start_bot(SHORT_S).wait_until_up()
    server.delay_next_ack(delay_s)
    assert bot.send("开会", key="reminder-7") is Outcome.UNKNOWN
    wait_until(bot.platform.probe)
    assert bot.late == ["reminder-7"]

    # Were answers off by one, these would get each other's.
    assert bot.send("") is Outcome.REFUSED
    assert bot.send("下一条") is Outcome.SENT
    assert bot.platform.roster(ROOM).title == "项目组"
    assert texts(server) == ["开会", "下一条"]
    assert bot.late == ["reminder-7"]


def test_a_late_answer_about_the_login_is_not_taken_for_the_next(server, start_bot):
    bot = start_bot(SHORT_S).wait_until_up()
    server.delay_next_answer("FUNC_IS_LOGIN", SHORT_S * 2.5)
    assert bot.send("没发出") is Outcome.FAILED
    server.logged_in = False
    bot.links.clear()
    bot.wait_until_down("not logged in")
    assert not any(link.up for link in bot.links)
    assert texts(server) == []


def test_late_rows_are_not_taken_for_those_of_the_next_query(server, start_bot):
    server.add_group("9@chatroom", "家", {"wxid_mum": "妈妈"})
    bot = start_bot(SHORT_S).wait_until_up()
    server.delay_next_answer("FUNC_EXEC_DB_QUERY", SHORT_S * 2)
    assert bot.platform.roster(ROOM) is None
    wait_until(bot.platform.probe)
    assert bot.platform.roster("9@chatroom").names == {"wxid_mum": "妈妈"}


def test_a_late_refusal_is_no_acknowledgement(server, start_bot):
    bot = start_bot(SHORT_S).wait_until_up()
    server.delay_next_answer("FUNC_SEND_TXT", SHORT_S * 2)
    assert bot.send("") is Outcome.UNKNOWN
    wait_until(bot.platform.probe)
    assert bot.late == []


@pytest.mark.parametrize(
    ("frame", "outcome"),
    [
        pytest.param(b"", Outcome.FAILED, id="empty"),
        pytest.param(ack(status=-1), Outcome.REFUSED, id="refused"),
        pytest.param(ack(status=5), Outcome.FAILED, id="other status"),
        pytest.param(ack(), Outcome.UNKNOWN, id="no status"),
        pytest.param(b"\xff\xff\xff", Outcome.UNKNOWN, id="garbage"),
        pytest.param(None, Outcome.UNKNOWN, id="silence"),
    ],
)
def test_only_status_zero_counts_as_sent(server, start_bot, frame, outcome):
    bot = start_bot(SHORT_S).wait_until_up()
    server.replace_next_ack(frame)
    assert bot.send("开会") is outcome
    assert_works(server, bot)
    assert (texts(server), bot.late) == (["在"], [])


def test_a_server_that_dies_during_a_send_leaves_it_unknown(server, start_bot):
    bot = start_bot(timeout_s=300).wait_until_up()
    server.replace_next_ack(None)
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(bot.send, "开会")
        wait_until(lambda: "FUNC_SEND_TXT" in server.funcs)
        server.restart()
        assert outcome.result(10) is Outcome.UNKNOWN
    assert_works(server, bot)
    assert (texts(server), bot.late) == (["在"], [])


def test_threads_never_get_each_others_answers(server, bot):
    wanted = [str(number) if number % 2 else "" for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(bot.send, wanted))
    assert outcomes == [Outcome.SENT if text else Outcome.REFUSED for text in wanted]
    assert sorted(texts(server)) == sorted(filter(None, wanted))


def test_messages_arrive_while_a_send_waits(server, start_bot):
    bot = start_bot(timeout_s=300).wait_until_up()
    server.delay_next_ack(300)
    threading.Thread(target=bot.send, args=["开会"], daemon=True).start()
    server.wait_for(1)
    server.say("wxid_zhang", "@叮咛\u2005帮助", ROOM, at=["wxid_bot"])
    assert bot.next_message().text == "帮助"


@pytest.mark.parametrize("state", ["healthy", "dead", "hung"])
def test_stop_waits_for_nothing_and_leaves_a_remote_server_running(server, start_bot, state):
    bot = start_bot(timeout_s=300).wait_until_up()
    if state == "dead":
        server.stop()
    elif state == "hung":
        server.delay_next_ack(300)
        threading.Thread(target=bot.send, args=["开会"], daemon=True).start()
        server.wait_for(1)

    stopping = threading.Thread(target=bot.platform.stop, daemon=True)
    stopping.start()
    stopping.join(1)
    assert not stopping.is_alive()
    wait_until(lambda: not any(thread.name.startswith("wechat-") for thread in threading.enumerate()))
    assert bot.send("太晚了") is Outcome.FAILED
    assert not bot.platform.probe()
    assert "FUNC_SHUTDOWN" not in server.funcs


def test_stopping_in_the_midst_of_traffic_strands_no_thread(server, start_bot):
    def chatter(bot):
        while bot.platform.link.detail != "stopped":
            bot.send("忙")

    for _ in range(10):
        server.sent.clear()
        bot = start_bot().wait_until_up()
        sender = threading.Thread(target=chatter, args=[bot], daemon=True)
        sender.start()
        server.wait_for(3)
        bot.platform.stop()
        sender.join(5)
        assert not sender.is_alive()

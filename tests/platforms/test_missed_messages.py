"""The same promises on every platform that keeps what the bot has missed, by a history or by a cursor."""

import threading
import time

import pytest
from sqlalchemy.exc import OperationalError

from runtime.intake import Intake
from tests.platforms.test_contract import make_wire, running

NOT_LIVE = {
    "wechat": {"live": False},
    "agent-wechat": {"live": False},
    "feishu": {"live": False},
    "onebot": {"missed": True},
    "ilink": {},
}


@pytest.fixture(params=NOT_LIVE)
def name(request):
    return request.param


@pytest.fixture
def wire(name):
    with make_wire(name) as wire:
        yield wire


def test_what_was_written_while_the_bot_was_off_is_handled_once(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path) as platforms:
        wire.wait_connected()
        groups = [None, wire.group] if platforms[name].capabilities.groups else [None]
        for group, errand in zip(groups, ("开会", "交周报"), strict=False):
            wire.say(wire.zhang, f"2小时后提醒我{errand}", group)
            wire.wait_for(errand)
    wire.say(wire.zhang, "3小时后提醒我取快递", **NOT_LIVE[name])
    for group in groups[1:]:
        wire.say(wire.zhang, "3小时后提醒@李四 订会议室", group, wire.li, **NOT_LIVE[name])
    with running({name: wire}, database, tmp_path):
        assert wire.wait_for("取快递").chat == wire.zhang
        if groups[1:]:
            assert "李四" in wire.wait_for("订会议室").text
    assert sum(message.text.count("好的") for message in wire.delivered) == 2 * len(groups)


def test_a_message_that_waited_only_in_memory_comes_again(name, wire, database, tmp_path, monkeypatch):
    tried = threading.Event()

    def fail(intake, message):
        tried.set()
        raise OperationalError("INSERT", None, OSError("disk full"))

    with monkeypatch.context() as patch, running({name: wire}, database, tmp_path):
        wire.wait_connected()
        wire.say(wire.zhang, "2小时后提醒我开会")
        wire.wait_for("开会")
        patch.setattr(Intake, "admit", fail)
        wire.say(wire.zhang, "3小时后提醒我取快递")
        assert tried.wait(20)
        time.sleep(0.3)  # Time for a cursor to be saved, if it wrongly is.
    with running({name: wire}, database, tmp_path):
        wire.wait_for("取快递")
    assert sum(message.text.count("好的") for message in wire.delivered) == 2

"""Which commits wait for the disk."""

from dataclasses import replace

import pytest
from sqlalchemy import event

from platforms.scripted import ScriptedPlatform
from storage.database import sqlite_url
from storage.migrate import open_database

FULL = 2


@pytest.fixture
def database(tmp_path):
    database = open_database(sqlite_url(tmp_path / "durable.db"))
    yield database
    database.close()


@pytest.fixture
def story(database, monkeypatch):
    """The commits and the sends, in their order."""
    told, send = [], ScriptedPlatform.send

    @event.listens_for(database.engine, "commit")
    def note(connection):
        [(level,)] = connection.connection.dbapi_connection.execute("PRAGMA synchronous")
        told.append("flushed" if level == FULL else "written")

    monkeypatch.setattr(ScriptedPlatform, "send", lambda *args: told.append("SENT") or send(*args))
    return told


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("has_history", "catch_up_hours", "idempotent", "reply", "push"),
    [
        (True, 24, False, "written flushed written SENT written", "flushed written SENT flushed"),
        (True, 0, False, "flushed flushed written SENT written", "flushed written SENT flushed"),
        (False, 24, False, "flushed flushed written SENT written", "flushed written SENT flushed"),
        (False, 24, True, "flushed flushed flushed SENT flushed", "flushed flushed SENT flushed"),
    ],
)
def test_an_effect_and_a_firing_are_on_the_disk_before_anything_is_said(
    make_bot, story, monkeypatch, has_history, catch_up_hours, idempotent, reply, push
):
    class Platform(ScriptedPlatform):
        capabilities = replace(ScriptedPlatform.capabilities, idempotent=idempotent)
        history = (lambda *_: []) if has_history else None

    monkeypatch.setattr("runtime.conversation.ScriptedPlatform", Platform)
    bot = make_bot(limits={"catch_up_hours": catch_up_hours})
    zhang = bot.member("zhang", "张三", group="team")
    zhang.says("我的提醒")

    story.clear()
    assert zhang.says("10分钟后提醒我开会").ok
    assert story == reply.split()

    story.clear()
    assert len(bot.wait(minutes=10)) == 1
    assert story == push.split()

"""A function's file, from the handler to the platform, and wherever else it ends up."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from dashboard.app import create_app
from dashboard.site import Site
from function_calls.api import File
from platforms.messages import Outcome, SendResult
from runtime.sender import MAX_FAILURES, Sender
from storage.backups import back_up
from storage.files import MAX_FILE
from storage.outbox import MAX_UNKNOWNS, Letter, stored_file
from storage.pruning import prune
from storage.tables.queues import OutboxRow, RequestRow
from tests.daemon import DaemonProcess, run_robot
from tests.plugins import papers
from tests.standins.model import ModelServer, calls, says
from tests.standins.onebot_wire import OneBotWire
from tests.statements import statements_of

SHEET = papers.sheet()
PLUGINS = {"plugins": [papers.__name__]}


@pytest.fixture
def bot(make_bot):
    return make_bot(**PLUGINS)


def limit_uploads(bot, max_upload):
    platform = bot.conversation.platform
    platform.capabilities = replace(platform.capabilities, max_upload=max_upload)


def end_files_as(bot, *outcomes):
    """Scripts the next tries at a file, and puts the sender's rests on the virtual clock."""
    conversation, outcomes = bot.conversation, list(outcomes)
    send = conversation.platform.send

    def scripted(message):
        outcome = outcomes.pop(0) if message.file and outcomes else None
        if outcome is SystemExit:
            raise SystemExit
        return SendResult(outcome, "why") if outcome else send(message)

    conversation.platform.send = scripted
    account = conversation.bot.accounts[conversation.account]
    conversation._sender = Sender(conversation.account, account, bot.services, lambda: bot.now.timestamp())


def later(bot, minutes=1):
    heard = []
    for _ in range(minutes):
        heard += bot.wait(minutes=1) + bot.collect(bot.conversation.settle())
    return heard


def kept(database):
    return [row.id for row in database.rows(select(OutboxRow.id).where(OutboxRow.file_content.is_not(None)))]


def test_a_file_follows_its_text_and_then_leaves_no_copy(zhang, database):
    reply = zhang.says("存档名单")
    assert (reply.text, reply.file, reply.at_list) == ("存为第 1 份。", SHEET, "zhang")
    assert kept(database) == []
    assert len(repr(database.rows(select(RequestRow.__table__)))) < 5000
    assert zhang.says("撤销").ok


@pytest.mark.parametrize("pace", [0, 60])
def test_a_file_never_merges_and_the_queue_is_scanned_without_its_bytes(bot, zhang, database, pace):
    letter = Letter(zhang.chat, "好", merge="same")
    bot.services.parcels.put(letter, SHEET)
    bot.services.outbox.put(letter, letter)
    account = replace(bot.conversation.bot.accounts["terminal"], send_per_minute=pace)
    sender = Sender("terminal", account, bot.services, iter(range(0, 1000, 10)).__next__)
    statements = statements_of(database)
    while bot.services.outbox.has_waiting("terminal"):
        sender.step()
    sent = [(message.text, message.file) for message in bot.conversation.platform.take_sent()]
    assert sent == [("好", None), ("", SHEET), ("好\n好", None)]
    assert sum(s.startswith("SELECT") and "file_content" in s for s in statements) == 1


def test_a_file_over_the_limit_undoes_its_call(zhang, database):
    reply = zhang.says(f"存档名单{MAX_FILE + 1}")
    assert ("最多 10 MB" in reply.text, reply.ok, reply.file, kept(database)) == (True, False, None, [])
    assert zhang.says(f"存档名单{MAX_FILE}").text == "存为第 1 份。"


@pytest.mark.parametrize(("max_upload", "why"), [(0, "发不了文件"), (2**16, "最大只能发")])
def test_what_the_platform_cannot_take_is_on_the_dashboard(bot, zhang, database, max_upload, why):
    limit_uploads(bot, max_upload)
    reply = zhang.says("取名单")
    [number] = kept(database)
    assert reply.file is None
    assert why in reply.text
    assert f"robot.py file {number} " in reply.text

    site = Site(bot.services, bot.conversation.bot.router.registry, ["terminal"])
    client, path = create_app(site, "token").test_client(), f"/deliveries/{number}/file"
    assert client.get(path).status_code == 401
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer token"
    assert f'href="{path}">{SHEET.name}<' in client.get("/deliveries").text
    assert client.get(path).data == SHEET.content
    assert client.get(path).headers["Content-Disposition"].startswith("attachment")

    prune(database, bot.now - timedelta(seconds=1))
    assert kept(database) == [number]
    prune(database, bot.now + timedelta(seconds=1))
    assert client.get(path).status_code == 404


@pytest.mark.sqlite
def test_the_command_saves_a_kept_file_from_a_backup_and_overwrites_nothing(bot, zhang, database, tmp_path):
    limit_uploads(bot, 0)
    zhang.says("取名单")
    [number] = kept(database)
    back_up(database.file, tmp_path / "data" / "dingning.db")
    (tmp_path / SHEET.name).write_bytes(b"mine")
    saved = tmp_path / "三月 名单-2.xlsx"
    assert run_robot(tmp_path, "file", str(number)).stdout.strip().endswith(saved.name)
    assert (saved.read_bytes(), (tmp_path / SHEET.name).read_bytes()) == (SHEET.content, b"mine")
    missing = run_robot(tmp_path, "file", str(2**70))
    assert (missing.returncode, "there is no file" in missing.stderr) == (2, True)


ENDINGS = {
    "拒收": [Outcome.REFUSED],
    "都没能发出来": [Outcome.FAILED] * MAX_FAILURES,
    "可能没有送到": [Outcome.UNKNOWN],
}


@pytest.mark.parametrize("words", ENDINGS)
def test_the_member_hears_once_of_a_file_that_did_not_go(bot, zhang, database, words):
    end_files_as(bot, *ENDINGS[words])
    _, note = zhang.sends("取名单") + later(bot, 12)
    assert words in note.text
    assert (note.chat, note.at_list, note.file) == ("team", "zhang", None)
    assert stored_file(database, *kept(database)) == SHEET


@pytest.mark.parametrize("words", [*ENDINGS, "no uploads"])
def test_a_chart_is_left_out_without_a_word(bot, zhang, words):
    if words in ENDINGS:
        end_files_as(bot, *ENDINGS[words])
    else:
        limit_uploads(bot, 0)
    assert [(m.text, m.file) for m in zhang.sends("看走势") + later(bot, 12)] == [("走势平稳。", None)]


def test_a_failing_file_holds_nothing_up_and_goes_later(bot, zhang):
    zhang.says("每天10点推送取名单")
    zhang.says("10点01分提醒我开会")
    end_files_as(bot, *[Outcome.FAILED] * 3)
    text, reminder = bot.wait_until("2026-03-02 10:01")
    assert (text.file, "开会" in reminder.text) == (None, True)
    assert [message.file for message in later(bot, 3)] == [SHEET]


@pytest.mark.parametrize("outcomes", [[Outcome.UNKNOWN] * MAX_UNKNOWNS, [Outcome.FAILED] * MAX_FAILURES])
def test_a_pushed_file_is_given_up_aloud_and_comes_the_next_day(bot, zhang, outcomes):
    zhang.says("每天9点01分推送取名单")
    end_files_as(bot, *outcomes)
    _, note = later(bot, 12)
    assert SHEET.name in note.text
    assert [push.file for push in bot.wait(days=1)] == [SHEET]


def test_cancelling_a_push_withdraws_its_file_and_undo_brings_it_back(bot, zhang):
    zhang.says("每天10点推送取名单")
    end_files_as(bot, Outcome.FAILED)
    bot.wait_until("2026-03-02 10:00")
    assert zhang.says("取消提醒 1").ok
    assert later(bot) == []
    assert [message.file for message in zhang.sends("撤销") if message.file] == [SHEET]


def test_a_waiting_file_outlives_a_kill(tmp_path):
    with OneBotWire() as wire:
        account = {"platform": "onebot", **wire.account(tmp_path), "private": ["*"], "send_per_minute": 1}
        with DaemonProcess(tmp_path, {"accounts": [account], **PLUGINS}) as daemon:
            daemon.wait_for_output("listens at")
            wire.wait_connected()
            wire.say(wire.zhang, "取名单")
            wire.wait_for("整理好了")
            daemon.kill()
            assert wire.delivered_files == []
            daemon.start()
            daemon.wait_for_output("listens at", times=2)
            wire.wait_connected()
            assert wire.wait_for_file() == (wire.zhang, SHEET)


def test_a_death_in_mid_upload_is_owned_up_to(bot, make_bot, zhang):
    end_files_as(bot, SystemExit)
    with pytest.raises(SystemExit):
        zhang.says("取名单")
    [note] = later(make_bot())
    assert "可能没有送到" in note.text


def test_a_waiting_file_is_kept_if_its_account_can_no_longer_send_it(bot, zhang):
    end_files_as(bot, Outcome.FAILED)
    zhang.says("取名单")
    limit_uploads(bot, 0)
    [note] = later(bot)
    assert "发不了文件" in note.text


def test_erasure_drops_the_kept_files_that_may_name_the_member(bot, zhang, li, database):
    limit_uploads(bot, 0)
    bot.member("li", "李四").says("取名单")
    private = kept(database)
    alone = bot.member("zhang", "张三")
    for person in (zhang, li, alone):
        person.says("取名单")
    alone.says("删除我的数据")
    assert alone.says("确认").ok
    assert kept(database) == private


def test_a_query_with_a_file_is_not_left_to_the_model_to_reword(make_bot):
    with ModelServer() as model:
        model.script(calls(("paper_sheet", {})), says("已经发给你了"))
        bot = make_bot(models=[{"base_url": model.base_url, "model": "any", "api_key": "unused"}], **PLUGINS)
        reply = bot.member("zhang", "张三").says("那份花名册还在不在呀")
    assert (reply.text, reply.file) == ("名单整理好了。", SHEET)


def test_replay_puts_the_file_on_its_texts_line(tmp_path):
    (tmp_path / "config.yaml").write_text(json.dumps(PLUGINS), encoding="utf-8")
    lines = [
        {"at": "2026-03-02T09:00:00", "sender": "li", "text": t} for t in ("取名单", "每天10点推送取名单")
    ]
    stdin = "\n".join(map(json.dumps, [*lines, {"at": "2026-03-02T11:00:00"}]))
    shown = map(json.loads, run_robot(tmp_path, "replay", "-", stdin=stdin).stdout.splitlines())
    file = {"name": SHEET.name, "size": len(SHEET.content)}
    assert [(line["line"], line.get("file")) for line in shown] == [(1, file), (2, None), (None, file)]


def test_the_terminal_saves_it_and_prints_the_path(tmp_path):
    with DaemonProcess(tmp_path, PLUGINS) as daemon:
        daemon.type("取名单")
        daemon.wait_for_output(str(saved := tmp_path / "data" / "files" / SHEET.name))
    assert saved.read_bytes() == SHEET.content


@pytest.mark.parametrize(
    ("given", "safe"),
    [
        ("../../a\\b:c.csv", "_.._a_b_c.csv"),
        ("a\r\n\0\u202e.png", "a____.png"),
        ("..", "文件"),
        (".env", "文件.env"),
        ("NUL.txt", "_NUL.txt"),
        ("账" * 300 + ".xlsx", "账" * 50 + ".xlsx"),
    ],
)
def test_a_name_is_made_safe_once_and_for_all(given, safe):
    assert File(given, b"").name == File(safe, b"").name == safe

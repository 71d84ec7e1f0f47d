"""All or nothing, nothing twice, and undoing; by the service, the chat and the command."""

import json
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import func, select

from platforms.messages import Attachment
from services.ledger.importing import BadBill
from services.ledger.model import Bill, CategorySource, EntryType
from storage.tables.ledger import BatchRow, EntryRow
from tests.daemon import run_robot
from tests.ledger.bill_files import (
    BOOK,
    WECHAT_ROWS,
    WECHAT_SUMS,
    alipay,
    counted,
    purchase,
    run,
    wechat,
    zipped,
)

LONG_BILL = wechat([purchase(number) for number in range(1200)])


@pytest.fixture
def importer(bot):
    return bot.services.ledger.importer


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def type_in(bot, summary, fen, day=date(2026, 2, 1)):
    bill = Bill(fen, summary, day, EntryType.EXPENSE)
    return bot.services.ledger.books.add(BOOK, "zhang", "张三", bill, bot.now, None)


def stored(database, table):
    with database.read() as session:
        return session.scalar(select(func.count()).select_from(table))


def send(person, path, content):
    path.write_bytes(content)
    return person.says("", kind="file", attachment=Attachment(name=path.name, ref=str(path)))


def test_an_overlap_keeps_corrections_and_deletions(bot, importer, database):
    books = bot.services.ledger.books
    run(importer, wechat(WECHAT_ROWS[:4]))
    changes = {"fen": 100, "summary": "咖啡", "day": date(2025, 1, 1), "category_source": CategorySource.USER}
    books.save(replace(books.get(BOOK, 1), category="请客", **changes))
    books.hide(BOOK, [2])
    report = run(importer, wechat())
    assert (report.added, report.duplicates, report.expense_fen) == (2, 4, 50)
    assert [row.number for row in counted(database)] == [1, 4, 5, 6]
    assert (books.get(BOOK, 1).fen, books.get(BOOK, 1).category) == (100, "请客")


def test_equal_purchases_are_told_apart_by_their_ids(importer):
    assert run(importer, wechat([purchase(1), purchase(1)])).added == 1
    assert run(importer, wechat([purchase(2), purchase(1, party="改了名")])).added == 1
    rounded = purchase(1).replace("4200000000202602000000000011", "4.2E+27")
    assert run(importer, wechat([rounded] * 3)).added == 1
    assert run(importer, wechat([rounded]), book=replace(BOOK, id="li")).added == 1


def test_a_typed_entry_is_merged_once_and_outlives_an_undo(bot, importer, database):
    typed = type_in(bot, "星巴克", 3800)
    report = run(importer, wechat([purchase(1, party="面馆"), purchase(2)]))
    assert (report.added, report.merged, report.expense_fen) == (1, 1, 3800)
    assert [row.summary for row in counted(database)] == ["星巴克", "面馆"]
    assert run(importer, wechat([purchase(3)])).added == 1
    assert [importer.undo(BOOK).removed, importer.undo(BOOK).removed, importer.undo(BOOK)] == [1, 1, None]
    assert [row.id for row in counted(database)] == [typed.id]
    assert stored(database, EntryRow) == 1


def test_a_day_apart_only_the_same_words_merge(bot, importer):
    type_in(bot, "打车", 3800, date(2026, 2, 2))
    type_in(bot, "星巴克", 3800, date(2026, 1, 31))
    assert run(importer, wechat([purchase(1), purchase(2)])).merged == 1


def test_a_sale_that_later_closes_stops_counting_until_that_is_undone(importer, database):
    sale = "2026-02-05 10:00:01,收入,买家,/,旧书,收入,15.00,,{},2026020522001400001\t,,,"
    run(importer, alipay(sale.format("等待确认收货")))
    assert run(importer, alipay(sale.format("交易关闭"))).cancelled == 1
    assert counted(database) == []
    importer.undo(BOOK)
    assert [row.imported["status"] for row in counted(database)] == ["等待确认收货"]


def test_nothing_shows_until_the_end_and_numbers_stay_unique(bot, importer, database):
    seen = []

    def meanwhile(*_):
        seen.append(len(counted(database)))
        type_in(bot, "包子", 300)

    run(importer, LONG_BILL, progress=meanwhile)
    assert seen == [0, 1, 2]
    assert [row.number for row in counted(database)] == list(range(1, 1204))


def test_an_interrupted_import_leaves_nothing(importer, database):
    def interrupt(done, _):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(importer, LONG_BILL, progress=interrupt)
    assert (stored(database, EntryRow), stored(database, BatchRow)) == (0, 0)


def test_a_new_import_clears_an_unfinished_one(importer, database):
    with pytest.raises(BadBill, match="另一次导入"):
        run(importer, LONG_BILL, progress=lambda done, _: done and run(importer, LONG_BILL))
    assert len(counted(database)) == stored(database, EntryRow) == 1200


@pytest.mark.parametrize("undo", ["撤销导入", "撤销", "把刚才导入的账单删掉"])
def test_a_file_in_the_chat_is_imported_classified_and_undone(me, database, tmp_path, undo):
    reply = send(me, tmp_path / "二月.csv", wechat().encode())
    assert reply.calls == [("ledger_import", True)]
    assert "已导入 6 笔：支出 1038.50 元" in reply.text
    assert counted(database)[0].category
    assert "「二月.csv」的导入，去掉了 6 笔" in me.says(undo).text
    assert counted(database) == []
    assert not me.says("撤销导入").ok


@pytest.mark.parametrize("answer", ["520131", "密码是 520131", "解压密码：520131。"])
def test_the_password_is_asked_for_and_not_kept(me, tmp_path, answer):
    assert "解压密码" in send(me, tmp_path / "a.zip", zipped({"a.csv": wechat()}, "520131")).text
    assert "不对" in me.says("998877").text
    assert "已导入 6 笔" in me.says(answer).text
    assert not me.says("解压密码 520131").ok
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))
    assert b"520131" not in on_disk
    assert b"998877" not in on_disk


def test_another_file_is_refused(me, tmp_path):
    reply = send(me, tmp_path / "a.pdf", b"%PDF-1.7")
    assert not reply.ok
    assert "PDF" in reply.text


def test_the_command(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.csv": wechat([*WECHAT_ROWS, "半行"])}, "520131"))
    command = ("ledger", "import", "--user", "zhang", "--json")
    locked = run_robot(tmp_path, *command, "a.zip")
    assert (locked.returncode, locked.stdout) == (2, "")
    assert "--password" in locked.stderr
    done = run_robot(tmp_path, *command, "a.zip", "--password", "520131")
    report = json.loads(done.stdout)
    assert (report["read"], report["added"], report["duplicates"]) == (7, 6, 0)
    assert (report["expense_fen"], report["income_fen"]) == WECHAT_SUMS
    assert report["skipped"] == [{"line": 12, "reason": "这一行不完整"}]
    assert "100%" in done.stderr
    assert json.loads(run_robot(tmp_path, *command, "--undo").stdout) == {"file": "a.zip", "removed": 6}

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import bindparam, insert, select, text, update
from sqlalchemy.exc import IntegrityError, OperationalError

from storage.identity import Chat
from storage.prepared import Prepared
from storage.tables.chats import TopicRow

AT = datetime(2026, 3, 2, 9, 0, 0, 5, ZoneInfo("Asia/Shanghai"))
TOPIC = {"chat": Chat("a", "b:c", is_group=True), "member_id": "'; --", "kind": "k"}
TOPIC |= {"data": {"字": [1, None]}, "raised_at": AT, "open_until": AT}
INSERT = Prepared(insert(TopicRow))


def test_either_way_reads_what_the_other_wrote(database):
    database.run(INSERT, TOPIC)
    database.execute(insert(TopicRow), TOPIC | {"kind": "l"})
    query = select(TopicRow).where(TopicRow.open_until == bindparam("at")).order_by(TopicRow.kind)
    for way in (query, Prepared(query)):
        assert [row._asdict() for row in database.rows(way, {"at": AT})] == [TOPIC, TOPIC | {"kind": "l"}]


def test_it_counts_the_rows_that_several_runs_change(database):
    database.run(INSERT, TOPIC, TOPIC | {"kind": "l"})
    change = Prepared(update(TopicRow).where(TopicRow.kind == bindparam("which")))
    assert database.run(change, *({"which": kind, "data": {}} for kind in "klm")).changed == 2


def test_a_failure_takes_the_whole_unit_back_and_shows_no_words(database):
    with pytest.raises(IntegrityError) as failure:
        database.run(INSERT, TOPIC, TOPIC)
    assert "字" not in str(failure.value)
    assert database.rows(select(TopicRow.kind)) == []


@pytest.mark.sqlite
def test_a_database_that_takes_no_writes_fails_as_it_does_for_any_statement(database):
    database.rows(Prepared(text("PRAGMA query_only=ON")))
    with pytest.raises(OperationalError, match="readonly"):
        database.run(INSERT, TOPIC)

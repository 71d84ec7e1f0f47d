import io
import logging
from contextlib import redirect_stderr

import pytest
from loguru import logger

from runtime import logs, repeats
from runtime.repeats import MAX_KINDS, Repeats
from tests.standins.wechat import wait_until


@pytest.fixture
def log(tmp_path, monkeypatch):
    logs._repeats.write_counts()
    monkeypatch.setattr(repeats, "COUNT_EVERY_S", 3600)
    logs.configure_logs(["hunter2"], level="CRITICAL", folder=tmp_path)
    yield lambda: (tmp_path / "dingning.log").read_text("utf-8")
    logs.configure_logs([], level="WARNING")


def test_a_repeated_error_is_logged_once_and_then_counted(log):
    for number in range(500):
        with logger.contextualize(request=7 + number % 2), logger.catch(message="It broke, hunter2"):
            raise ValueError("again")
        logging.getLogger("library").warning("slow")
    assert (log().count("Traceback"), log().count("slow")) == (1, 1)
    logs._repeats.write_counts()
    assert "499 more times: It broke, *** (requests include 8, 7)" in log()
    assert "499 more times: library: slow" in log()


def test_distinct_errors_and_ordinary_lines_are_all_shown(log):
    for cause in ("first cause", "second cause"):
        with logger.catch(message="The same heading"):
            raise ValueError(cause)
        logger.info("Sent")
        logs.each_time.warning("Link down")
    assert [log().count(words) for words in ("The same heading", "Sent", "Link down")] == [2, 2, 2]


def test_the_count_comes_by_itself_and_then_the_error_is_news_again(monkeypatch):
    monkeypatch.setattr(repeats, "COUNT_EVERY_S", 0.2)
    lines = []
    seen = Repeats(lambda _, line: lines.append(line))
    assert [seen.is_repeat("ERROR", "full", None) for _ in range(3)] == [False, True, True]
    assert wait_until(lambda: lines) == ["2 more times: full"]
    seen.write_counts()
    assert not seen.is_repeat("ERROR", "full", None)


def test_errors_beyond_its_memory_are_shown():
    seen = Repeats(print)
    assert not any(seen.is_repeat("ERROR", str(number), None) for number in range(MAX_KINDS))
    assert [seen.is_repeat("ERROR", "one more", None) for _ in range(2)] == [False, False]


def test_the_log_outlives_the_stream_that_it_began_with(capsys):
    with io.StringIO() as first, redirect_stderr(first):
        logs.configure_logs([], level="WARNING")
    logs.each_time.warning("Still here")
    written = capsys.readouterr().err
    assert "Still here" in written
    assert "closed file" not in written

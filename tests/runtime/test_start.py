"""What a start may put off, which holds its time and memory down without timing anything."""

import json
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

from runtime import scheduler
from storage.database import sqlite_url
from storage.migrate import open_database
from tests.daemon import run_robot
from tests.standins.wechat import wait_until

HEAVY = {
    *("alembic", "apprise", "apscheduler", "cryptography", "feedparser", "flask", "holidays", "httpx2"),
    *("icalendar", "jinja2", "jwt", "mcp", "numpy", "openai", "PIL", "prometheus_client", "psycopg"),
    *("python_calamine", "pyzipper", "tqdm", "tyme4py", "waitress", "xlsxwriter"),
}


def test_a_first_reply_loads_no_heavy_library(tmp_path):
    (tmp_path / "data").mkdir()
    open_database(sqlite_url(tmp_path / "data" / "dingning.db")).close()
    nowhere = "http://127.0.0.1:1"
    settings = {"weather": {"base_url": nowhere}, "news": {"feeds": [nowhere]}}
    (tmp_path / "config.yaml").write_text(json.dumps(settings), encoding="utf-8")
    done = run_robot(tmp_path, stdin="后天下午3点提醒我开会\n", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "好的" in done.stdout
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "sqlalchemy" in loaded
    assert not loaded & HEAVY


def test_the_alarm_that_is_made_late_still_wakes_the_sweep(bot, monkeypatch):
    monkeypatch.setattr(scheduler, "SWEEP_S", 3600)
    clock, stopping, swept = scheduler.Scheduler(bot.services, nullcontext), Event(), []
    monkeypatch.setattr(clock, "sweep", lambda: swept.append(datetime.now(UTC)))
    thread = Thread(target=clock.run, args=(stopping,), daemon=True)
    thread.start()
    due = datetime.now(UTC) + timedelta(seconds=0.5)
    clock.arm(due)
    wait_until(lambda: swept and swept[-1] >= due)
    stopping.set()
    clock.arm(due - timedelta(seconds=1))
    thread.join(10)
    assert not thread.is_alive()

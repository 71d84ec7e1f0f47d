import pytest

from services.monitor import Ailment, Status, Work


@pytest.fixture(autouse=True)
def ill(bot):
    ailment = Ailment(Work.SENDING, "账号 qq 发消息一直失败", "<b>banned</b>")
    bot.services.monitor.status = lambda: Status([], True, bot.now, [ailment])


def test_machines_learn_the_kind_of_work_and_no_names(app, client):
    answer = app.test_client().get("/healthz")
    assert (answer.status_code, answer.json["failing"]) == (503, ["sending"])
    assert "qq" not in answer.text
    assert 'dingning_work_failing{work="sending"} 1' in client.get("/metrics").text


@pytest.mark.sqlite
def test_the_overview_gives_the_cause_even_without_its_figures(client, database):
    cause = "&lt;b&gt;banned"
    assert cause in client.get("/").text
    with database.engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE outbox")
    page = client.get("/")
    assert (page.status_code, cause in page.text, "运行正常" in page.text) == (200, True, False)

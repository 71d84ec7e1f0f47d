"""The steps, against stand-in platforms."""

import re
import socket

import pytest
import yaml

from platforms.base import AccountSettings
from platforms.catalog import AnyAccount
from platforms.ilink import login
from runtime.settings_file import load_settings
from runtime.setup.guides import GUIDES
from runtime.setup.providers import PROVIDERS
from tests.daemon import ROOT, run_robot
from tests.platforms.test_contract import make_wire
from tests.standins import model
from tests.standins.ilink_wire import ILinkWire
from tests.standins.onebot_wire import TOKEN, OneBotWire
from tests.standins.wechat import wait_until

PASSWORD = "long-enough-password"


@pytest.fixture
def qq():
    with OneBotWire() as wire:
        yield wire


def shows(visitor, words):
    wait_until(lambda: words in visitor.progress(), 20)
    return visitor.progress()


def start_on_qq(visitor, qq, token=TOKEN):
    assert visitor.post("/account/onebot", listen=f"127.0.0.1:{qq.port}", token=token).location == "/model"
    assert visitor.post("/review").location == "/progress"


def bind(visitor, wire):
    wire.wait_connected()
    wire.say(wire.zhang, re.search(r"绑定 \d+", shows(visitor, "已连上"))[0])
    shows(visitor, "已经有管理员了")


def test_every_platform_and_every_key_of_its_own_is_offered(visit):
    visitor = visit()
    assert {guide.model for guide in GUIDES.values()} == set(AnyAccount.__args__)
    for platform, guide in GUIDES.items():
        page = visitor.client.get(f"/account/{platform}").text
        for key in guide.model.model_fields.keys() - AccountSettings.model_fields.keys():
            assert f'name="{key}"' in page
            assert key in guide.asks or not guide.model.model_fields[key].is_required()


def test_the_feishu_events_are_those_of_the_manual():
    events = re.compile(r"im\.[a-z.]+_v\d").findall
    manual = events((ROOT / "docs/platforms/feishu.md").read_text("utf-8"))
    assert set(events(GUIDES["feishu"].once_running)) == set(manual) > {"im.message.receive_v1"}


def test_the_providers_are_those_of_the_template():
    block = re.search(r"# models:\n(#.*\n)+", (ROOT / "config.yaml.template").read_text("utf-8"))[0]
    listed = yaml.safe_load(re.sub("(?m)^# ", "", block))["models"]
    essence = ("base_url", "model", "extra_body")
    offered = [provider.entry for provider in PROVIDERS.values() if provider.entry]
    assert [[each[key] for key in essence] for each in offered] == [
        [each[key] for key in essence] for each in listed
    ]


def test_the_link_lets_in_one_browser(visit):
    visitor = visit()
    other = visitor.app.test_client()
    for address in ("/", "/progress", "/code.svg", f"/?key={visitor.door.key}", "/?key=错"):
        answer = other.get(address)
        assert (answer.status_code, "只能用一次" in answer.text) == (401, True)
    assert visitor.client.get(f"/?key={visitor.door.key}").location == "/"
    assert visitor.client.post("/account/onebot", data={"token": TOKEN}).status_code == 403


@pytest.mark.parametrize("address", ["/model", "/dashboard", "/review", "/progress"])
def test_no_step_comes_before_an_account(visit, address):
    assert visit().client.get(address).location == "/"


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"token": " "}, "请填写「Token」"),
        ({"listen": "127.0.0.1：1"}, "「叮咛等候连接的地址」填得不对"),
        ({"token": "secret\u200bword"}, "看不见的字符"),
        ({"token": "secret${HOME}"}, "环境变量"),
        ({"token": "secret" * 200}, "太长了"),
    ],
)
def test_a_mistake_is_named_and_the_secret_is_not_shown(visit, qq, path, form, complaint):
    answer = visit().post("/account/onebot", **{"listen": f"127.0.0.1:{qq.port}", "token": "secret"} | form)
    assert (answer.status_code, complaint in answer.text) == (422, True)
    assert "secret" not in answer.text
    assert not path.exists()


def test_a_model_that_quotes_its_key_does_not_put_it_on_the_page(visit, qq):
    visitor = visit()
    visitor.post("/account/onebot", listen=f"127.0.0.1:{qq.port}", token=TOKEN)
    with model.ModelServer() as server:
        server.always(model.error(402, {"error": {"message": "no credit for sk-123456 <b>"}}))
        page = visitor.post(
            "/model", provider="other", base_url=server.base_url, model="m", api_key="sk-123456"
        )
    assert "余额不足" in page.text
    assert "sk-123456" not in page.text
    assert "<b>" not in page.text
    assert visitor.save().models == []


def test_the_dashboard_needs_a_password_typed_twice_and_a_free_port(visit, qq):
    visitor = visit()
    visitor.post("/account/onebot", listen=f"127.0.0.1:{qq.port}", token=TOKEN)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        form = {"token": PASSWORD, "again": PASSWORD, "port": taken.getsockname()[1]}
        for change, complaint in [
            ({"token": "short"}, "至少要"),
            ({"again": PASSWORD + "x"}, "不一样"),
            ({"port": "70000"}, "1 到 65535"),
            ({}, "占用"),
        ]:
            page = visitor.post("/dashboard", **form | change).text
            assert (complaint in page, PASSWORD in page) == (True, False)
    assert visitor.save().dashboard is None
    visitor.post("/dashboard", **form)
    assert visitor.save().dashboard.listen == f"127.0.0.1:{form['port']}"


def test_a_refused_token_is_corrected_without_leaving_the_page(visit, qq, path, offline):
    visitor = visit()
    start_on_qq(visitor, qq, token="mistyped")
    page = shows(visitor, "a connection was refused")
    assert ("还没连上QQ" in page, "绑定 " in page) == (True, False)
    assert visitor.post("/take-back").location == "/account/onebot"
    start_on_qq(visitor, qq)
    bind(visitor, qq)
    assert [account.token.get_secret_value() for account in load_settings(path).accounts] == [TOKEN]
    assert len(list(path.parent.glob("*.bak"))) == 1

    visitor.post("/take-back")
    assert visitor.post("/account/onebot", token="other").location == "/progress"
    assert "已连上" in visitor.progress()


def test_only_a_new_reminder_that_the_platform_took_counts(visit, qq, offline):
    visitor = visit()
    start_on_qq(visitor, qq)
    bind(visitor, qq)
    qq.say(qq.zhang, "2秒后提醒我<b>喝水")
    wait_until(lambda: any("喝水" in each.text for each in qq.delivered))
    qq.next_answers.append({"status": "failed", "retcode": 1400, "data": None, "message": "bad request"})
    assert "已送出" not in visitor.progress()
    page = shows(visitor, "平台拒绝发送")
    assert ("已送出" in page, "<b>喝水" in page) == (False, False)
    qq.say(qq.zhang, "1秒后提醒我吃药")
    assert "「吃药」发到了私聊里" in shows(visitor, "设置完成")

    visitor.wizard.close()
    again = visit()
    start_on_qq(again, qq, token="")
    assert "已送出" not in shows(again, "已连上")


@pytest.mark.parametrize(("platform", "secret"), [("wecom", "secret"), ("dingtalk", "client_secret")])
def test_a_secret_that_only_the_start_can_test_is_corrected(visit, offline, tmp_path, platform, secret):
    visitor = visit()
    with make_wire(platform) as wire:
        form = wire.account(tmp_path)
        visitor.post(f"/account/{platform}", **form | {secret: "mistyped"})
        assert "启动后才知道" in visitor.client.get("/model").text
        visitor.post("/review")
        wait_until(lambda: visitor.wizard.run.link.detail != "connecting", 60)
        assert "还没连上" in visitor.progress()
        visitor.post("/take-back")
        visitor.post(f"/account/{platform}", **form)
        visitor.post("/review")
        bind(visitor, wire)
        visitor.wizard.close()


def test_a_token_that_the_bridge_refuses_stops_at_its_step(visit, tmp_path):
    visitor = visit()
    with make_wire("agent-wechat") as wire:
        form = wire.account(tmp_path)
        assert "没有通过测试" in visitor.post("/account/agent-wechat", **form | {"token": "mistyped"}).text
        assert visitor.post("/account/agent-wechat", **form).location == "/model"


def test_a_login_by_qr_code_and_number(visit, offline, monkeypatch):
    monkeypatch.setattr(login, "PAUSE_S", 0.02)
    visitor = visit()
    with ILinkWire() as wire:
        visitor.post("/account/ilink", base_url=wire.url, cdn_url=f"{wire.url}/c2c")
        visitor.post("/review")
        shows(visitor, "登录二维码")
        assert visitor.client.get("/code.svg").text.startswith('<svg xmlns="http://www.w3.org/2000/svg"')
        visitor.post("/number", number="too early")
        wire.verify_code = "42"
        shows(visitor, "请输入手机上显示的数字")
        wire.scans.append(wire.confirmation())
        visitor.post("/number", number="11")
        shows(visitor, "数字不对")
        visitor.post("/number", number=" 42 ")
        assert wire.token not in shows(visitor, "已连上微信官方机器人")
        assert visitor.client.get("/code.svg").status_code == 404
        visitor.wizard.close()


def test_a_file_that_cannot_be_read_is_left_alone(path):
    path.write_text("acounts: []", encoding="utf-8")
    result = run_robot(path.parent, "setup", "--no-browser")
    assert (result.returncode, "line 1" in result.stderr) == (2, True)
    assert path.read_text(encoding="utf-8") == "acounts: []"

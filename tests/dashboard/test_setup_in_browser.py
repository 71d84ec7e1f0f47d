"""The whole path of `setup`, with the real command in its own process."""

import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import yaml
from playwright.sync_api import expect

from runtime.settings_file import load_settings
from tests.daemon import ROBOT
from tests.dashboard.live import GROUP, PEOPLE, TITLE, fits
from tests.standins import model
from tests.standins.wechat import WeChatServer, wait_until

KEY, WRONG_KEY, PASSWORD = "sk-right-0123456789", "sk-wrong-0123456789", "我家的口令 #1: 'yes'"
SLOW = 20_000


@contextmanager
def set_up(folder):
    output = folder / "output.txt"
    with output.open("wb") as stream:
        command = [*ROBOT, "setup", "--no-browser"]
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=stream, stderr=stream
        )
    try:
        yield process, wait_until(lambda: re.search(r"http://\S+", output.read_text("utf-8")), 30)[0]
    finally:
        process.kill()
        process.wait()


def sees(page, words):
    expect(page.get_by_text(words).first).to_be_visible(timeout=SLOW)


def press(page, name):
    page.get_by_role("button", name=name).click()


def connect_wechat(page, server):
    fits(page, "choose")
    page.get_by_role("link", name="旧版电脑微信").click()
    page.get_by_label("微信所在电脑的地址").fill("127.0.0.1")
    page.get_by_label("端口").fill(str(server.port))
    fits(page, "account")
    server.stop()
    press(page, "测试并继续")
    sees(page, "没有通过测试")
    fits(page, "account-down")
    server.start()
    press(page, "测试并继续")


def connect_model(page, provider):
    provider.script(
        model.error(401, {"error": {"message": f"Incorrect API key {WRONG_KEY}"}}), model.says("ok")
    )
    page.get_by_text("接口地址和模型名称").click()
    page.get_by_label("接口地址").fill(provider.base_url)
    page.get_by_label("API Key").fill(WRONG_KEY)
    press(page, "测试并继续")
    sees(page, "不认这个密钥")
    fits(page, "model")
    page.get_by_label("API Key").fill(KEY)
    press(page, "测试并继续")


def open_dashboard(page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    fits(page, "dashboard")
    page.get_by_label("设一个口令").fill(PASSWORD)
    page.get_by_label("再输一遍").fill(PASSWORD)
    page.get_by_text("更多设置").click()
    page.get_by_label("端口").fill(str(port))
    press(page, "开启并继续")
    return f"http://127.0.0.1:{port}"


def test_from_the_link_to_a_reminder_in_a_group(chromium, tmp_path, no_internet):
    path = tmp_path / "config.yaml"
    unpaced = {"platform": "wechat", "send_per_minute": 0}
    path.write_text(yaml.safe_dump({"accounts": [unpaced], **no_internet}), encoding="utf-8")
    with (
        WeChatServer() as server,
        model.ModelServer() as provider,
        set_up(tmp_path) as (process, link),
        chromium.new_context(locale="zh-CN") as context,
    ):
        server.add_group(GROUP, TITLE, PEOPLE)
        page, seen, complaints = context.new_page(), [], []
        page.on("request", lambda request: seen.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(link)
        assert "key" not in page.url
        connect_wechat(page, server)
        connect_model(page, provider)
        dashboard = open_dashboard(page)
        fits(page, "review")
        page.get_by_role("button", name="保存并启动").dblclick()

        sees(page, "已连上")
        fits(page, "binding")
        server.wait_for_subscriber()
        server.say("boss", page.locator(".say").inner_text())
        sees(page, "启用本群")
        server.say("boss", "@叮咛\u2005启用本群", GROUP, at=[server.self_id])
        sees(page, "群已经启用")
        fits(page, "enabled")
        server.say("boss", "@叮咛\u20053秒后提醒我喝水", GROUP, at=[server.self_id])
        wait_until(lambda: any("喝水" in sent.text for sent in server.sent))
        server.stop()
        sees(page, "还没有发出去")
        sees(page, "连接断了")
        assert "已送出" not in page.content()
        fits(page, "down")
        server.start()
        sees(page, "设置完成")
        sees(page, f"「喝水」发到了「{TITLE}」")
        assert any("⏰" in sent.text and "喝水" in sent.text for sent in server.sent)
        fits(page, "done")

        with context.expect_page() as opened:
            page.get_by_role("link", name=dashboard).click()
        opened.value.get_by_label("口令").fill(PASSWORD)
        press(opened.value, "登录")
        opened.value.get_by_role("button", name="退出").wait_for()
        process.send_signal(signal.SIGTERM)
        assert process.wait(5) == 0
        sees(page, "联系不上叮咛")

    settings = load_settings(path)
    assert (settings.accounts[0].port, settings.models[0].api_key.get_secret_value()) == (server.port, KEY)
    logs = [(tmp_path / name).read_text("utf-8") for name in ("output.txt", "data/logs/dingning.log")]
    assert [text for text in logs + seen if any(each in text for each in (KEY, WRONG_KEY, PASSWORD))] == []
    assert [line for line in complaints if "Content Security Policy" in line] == []

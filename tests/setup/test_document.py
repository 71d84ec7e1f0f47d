"""The settings file that `setup` writes."""

import socket
import sys

import pytest

from runtime.settings_file import load_settings
from tests.daemon import ROOT

HAND_WRITTEN = """\
# Mine.
name: no
admins: [0123]
accounts:
  - platform: agent-wechat
    id: onebot
    account: a1
    token: ${BRIDGE_TOKEN}
    groups: &mine ["*"]
    private: *mine
    url:
models:
  - {base_url: "http://127.0.0.1:1/v1", model: 1.10, extra_body: {stop: null, top_k: 5, tag: "5"}}
chat:
  persona: |
    温柔一点，
      # 别啰嗦
workdays:
  2027-01-04: false
dashboard: {token: "it's: #1", url: "https://bot.example.com"}
backups:
"""


@pytest.fixture
def listen():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


@pytest.mark.parametrize("token", ["0123", "null", "a: b #c", "'\"\\", "*口令&", "- [x]", "a b " * 200 + "c"])
def test_a_new_file_is_commented_private_and_gives_back_what_was_typed(visit, path, listen, token):
    visitor = visit()
    visitor.post("/account/onebot", listen=listen, token=token, private="1")
    visitor.save()
    [account] = load_settings(path).accounts
    assert (account.token.get_secret_value(), account.groups, account.private) == (token, [], ["*"])
    assert "# 聊天账号" in path.read_text("utf-8")
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    assert [file.name for file in path.parent.glob("config*")] == ["config.yaml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [HAND_WRITTEN, (ROOT / "config.yaml.template").read_text("utf-8"), "# Empty."]
)
def test_an_existing_file_keeps_its_settings_and_gets_a_copy(
    visit, path, listen, monkeypatch, text, encoding
):
    monkeypatch.setenv("BRIDGE_TOKEN", "from-the-environment")
    path.write_text(text, encoding=encoding, newline="\r\n")
    original, before = path.read_bytes(), load_settings(path)
    visitor = visit()
    visitor.post("/account/onebot", listen=listen, token="new-token")
    after = visitor.save()
    assert after.model_copy(update={"accounts": after.accounts[:-1]}) == before
    assert after.accounts[-1].id == ("onebot-2" if before.accounts else "onebot")
    assert "from-the-environment" not in path.read_text("utf-8")
    assert visitor.wizard.file.copy.read_bytes() == original
    assert sys.platform == "win32" or visitor.wizard.file.copy.stat().st_mode & 0o777 == 0o600


def test_an_account_that_is_there_is_changed_in_place(visit, path, listen, monkeypatch):
    monkeypatch.setenv("QQ", "from-the-environment")
    path.write_text(
        "accounts:\n- {platform: onebot, id: shop, token: '${QQ}', groups: [007]}", encoding="utf-8"
    )
    visitor = visit()
    page = visitor.client.get("/account/onebot").text
    assert ("from-the-environment" in page, 'name="timeout_s" value=""' in page) == (False, True)
    visitor.post("/account/onebot", listen=listen, token="")
    [account] = visitor.save().accounts
    assert (account.id, account.listen, account.groups) == ("shop", listen, ["007"])
    assert "${QQ}" in path.read_text("utf-8")


def test_an_edit_made_meanwhile_is_kept_and_a_spoilt_file_is_not_touched(visit, path, listen):
    visitor = visit()
    visitor.post("/account/onebot", listen=listen, token="new-token")
    path.write_text("name: [", encoding="utf-8")
    assert "原来的文件没有动" in visitor.post("/review").text
    assert path.read_text("utf-8") == "name: ["
    path.write_text("name: 小助手", encoding="utf-8")
    assert visitor.save().name == "小助手"


def test_a_new_password_leaves_the_rest_of_the_dashboard_alone(visit, path, listen):
    port = listen.rpartition(":")[2]
    path.write_text(
        f"dashboard: {{listen: 'localhost:{port}', token: old, url: 'https://a.example'}}", "utf-8"
    )
    visitor = visit()
    visitor.post("/account/onebot", listen=listen, token="new-token")
    visitor.post("/dashboard", token="a-new-password", again="a-new-password", port=port)
    dashboard = visitor.save().dashboard
    assert dashboard.token.get_secret_value() == "a-new-password"
    assert (dashboard.listen, dashboard.address) == (f"localhost:{port}", "https://a.example")

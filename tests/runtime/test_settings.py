import re

import pytest
from loguru import logger

from runtime.errors import UsageError
from runtime.logs import configure_logs
from runtime.settings import Settings
from runtime.settings_file import load_settings
from storage.identity import Member
from tests.daemon import ROOT

TEMPLATE = (ROOT / "config.yaml.template").read_text(encoding="utf-8")
EVERY_PROMISED_KEY = """
name: 叮咛
timezone: Asia/Shanghai
database: postgresql+psycopg://me:p%40ssword@db/dingning
admins: [wxid_owner, onebot:0123]
accounts:
  - {platform: wechat, id: wechat, host: 127.0.0.1, port: 10086, groups: ["123@chatroom"], private: ["*"], send_per_minute: 12}
  - platform: onebot
    listen: 127.0.0.1:6700
    token: ${TOKEN}
    groups: [20002]
models:
  - {base_url: "https://api.deepseek.com", api_key: sk-secret, model: deepseek-flash, deadline_s: 30}
limits: {commands_per_minute: 20}
weather: {base_url: "https://api.open-meteo.com"}
news: {feeds: ["https://www.chinanews.com.cn/rss/importnews.xml"]}
dashboard: {listen: "127.0.0.1:8700", token: "${TOKEN}"}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "from-the-environment\r")

    def load(text, encoding="utf-8"):
        (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "config.yaml")

    return load


def test_the_template_holds_the_defaults(load):
    assert dict(load(TEMPLATE)) == dict(load("")) == dict(Settings())


def test_the_template_loads_with_its_comments_switched_on(load, monkeypatch):
    for name in re.findall(r"\$\{(\w+)\}", TEMPLATE):
        monkeypatch.setenv(name, "sk-key")
    settings = load(re.sub(r"(?m)^# (?= |[a-z_]+:)", "", TEMPLATE))
    assert settings.account_ids == [
        "wechat",
        "agent-wechat",
        "ilink",
        "feishu",
        "wecom",
        "dingtalk",
        "onebot",
    ]
    assert settings.models[1].extra_body == {"enable_thinking": False}
    assert list(settings.workdays.values()) == [False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_promised_key_loads_as_notepad_saves_it(load, encoding):
    settings = load(EVERY_PROMISED_KEY.replace("\n", "\r\n"), encoding)
    assert list(map(settings.member, settings.admins)) == [
        Member("wechat", "wxid_owner"),
        Member("onebot", "0123"),
    ]
    assert settings.accounts[1].groups == ["20002"]
    assert settings.dashboard.token.get_secret_value() == "from-the-environment"


def test_blank_values_and_stray_spaces_change_nothing(load):
    assert (
        load("name: 叮咛\u3000\nlimits:\nadmins:\n  - a\u00a0\n  -\n").model_dump()
        == Settings(admins=["a"]).model_dump()
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: a\ntimezon: UTC", "line 2: `timezon` is not a known key; the nearest is `timezone`"),
        (
            "accounts:\n- platform: wechat\n  prot: 1",
            "line 3: `accounts[0].prot` is not a known key; the nearest is `port`",
        ),
        (
            "accounts:\n- platfrom: wechat",
            "line 2: `accounts[0].platfrom` is not a known key; the nearest is `platform`",
        ),
        ("accounts:\n- platform: wechat\n  port: high", "line 3: `accounts[0].port` is wrong"),
        ("accounts:\n- platform: wechat\n  private: [“*”]", "line 3: `accounts[0].private[0]` holds '“'"),
        ("accounts:\n- platform: fax", "line 2: `accounts[0].platform` must be one of"),
        ("accounts: [wechat]", "`accounts[0]` must hold indented lines"),
        ("accounts:\n- platform: wechat\n- platform: wechat", "two accounts have the id wechat"),
        ("admins: [a，b]", "line 1: `admins[0]` holds '，'"),
        ("admins: a", "`admins` must be a list"),
        ("name: a\nname: b", "line 2: `name` is already set on line 1"),
        ("name：叮咛", "ASCII colon"),
        ("timezone: Beijing", "Beijing is not a time zone"),
        ("limits:\n\tkeep_days: 3", "line 2"),
        (
            "dashboard:\n  token: ${NOT_SET}",
            "line 2: `dashboard.token` needs the environment variable NOT_SET",
        ),
        ("models:\n- api_key: sk-secret\n  model: m", "line 2: `models[0].base_url` is missing"),
        ('models:\n- api_key: "sk-secret', "line 2"),
        ("models:\n- extra_body: {day: 2026-13-45}", "`models[0].extra_body.day` cannot be read"),
        ("admins: &loop [*loop]", "nested too deeply"),
    ],
)
def test_a_mistake_names_its_key_and_line_and_no_secret(load, text, message):
    with pytest.raises(UsageError, match=re.escape(message)) as caught:
        load(text)
    assert "sk-secret" not in str(caught.value)


def test_another_encoding_is_named(load):
    with pytest.raises(UsageError, match="not UTF-8"):
        load("name: 叮咛", "gbk")


def test_no_secret_reaches_the_log_even_in_a_traceback(load, tmp_path):
    secrets = ["sk-secret", "from-the-environment", "p@ssword"]
    configure_logs(load(EVERY_PROMISED_KEY).secrets(), level="CRITICAL", folder=tmp_path)
    logger.opt(exception=ValueError(*secrets)).error("Keys: {}", secrets)
    configure_logs([], level="WARNING")
    log = (tmp_path / "dingning.log").read_text(encoding="utf-8")
    assert log.count("***") == 6
    assert not any(secret in log for secret in secrets)


def test_the_manual_has_every_key():
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    schema = Settings.model_json_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model.get("properties", ())}
    assert {key for key in keys if not re.search(rf"[`.]{key}[`.]", manual)} == set()

import json
import re
import sys

import pytest

from runtime.errors import UsageError
from runtime.settings_file import load_settings
from tests.daemon import ROOT, run_robot

[DICE] = re.findall(r"```python\n(.+?)```", (ROOT / "docs" / "functions.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(source, name="dice"):
        (tmp_path / "dice.py").write_text(source, encoding="utf-8")
        (tmp_path / "config.yaml").write_text(f"plugins: [{name}]", encoding="utf-8")
        return tmp_path / "config.yaml"

    yield write
    sys.modules.pop("dice", None)


def test_the_plugin_in_the_docs_answers_and_can_be_scheduled(install, make_bot, monkeypatch):
    monkeypatch.chdir(install(DICE).parent)
    bot = make_bot(plugins=["dice"])
    zhang = bot.member("zhang", "张三")
    assert re.fullmatch(r"张三掷出了 \d+ 点", zhang.says("请掷3个骰子").text)
    assert "个数不能大于 10" in zhang.says("掷99个骰子").text
    assert "骰子" in zhang.says("帮助").text
    assert zhang.says("每天10点推送掷骰子").ok
    assert "掷出了" in bot.wait(hours=2)[0].text

    without = make_bot(start="2026-03-02 11:00")
    [notice] = without.wait(days=3)
    assert "已暂停" in notice.text


def test_explain_finds_a_plugin_beside_the_settings_file(install, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    done = run_robot(elsewhere, "explain", "--config", str(install(DICE)), "掷骰子")
    assert json.loads(done.stdout)["call"]["name"] == "dice_roll"


def test_a_bad_plugin_ends_the_command_with_status_2(install, tmp_path):
    done = run_robot(tmp_path, "explain", "--config", str(install("1 / 0")), "掷骰子")
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        (DICE, "dise", "neither installed nor in"),
        (DICE, "plugins/dice", "not a module name"),
        ("\nimport no_such_library", "dice", "line 2.*no_such_library"),
        ("def (", "dice", "SyntaxError"),
        ("", "dice.py", "must have `functions"),
        (DICE + "rules = []", "dice", "`rules` must be"),
        (DICE.replace("args: Roll", "args: dict"), "dice", "`Args` class"),
        (DICE.replace("def dice_roll", "def 掷"), "dice", "ASCII"),
        (
            DICE.replace("dice_roll", "reminder_list"),
            "dice",
            "reminders already has a function reminder_list",
        ),
        (DICE.replace('"dice"', '"weather"'), "dice", "already a feature weather"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(install, source, name, cause):
    with pytest.raises(UsageError, match=cause):
        load_settings(install(source, name)).registry()

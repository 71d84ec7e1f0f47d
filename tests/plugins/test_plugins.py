import json
import re
import sys

import pytest
from loguru import logger

from runtime.errors import UsageError
from runtime.settings_file import load_settings
from tests.daemon import ROOT, run_robot

DICE, WISHES = re.findall(
    r"```python\n(.+?)```", (ROOT / "docs" / "functions.md").read_text("utf-8"), re.DOTALL
)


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
        (DICE + DICE[DICE.index("@functions") :], "dice", "dice already has a function dice_roll"),
        (DICE.replace('"dice"', '"reminders"'), "dice", "already a feature reminders"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(install, source, name, cause):
    with pytest.raises(UsageError, match=cause):
        load_settings(install(source, name)).registry()


def test_two_plugins_that_clash_are_an_error(install, tmp_path):
    (tmp_path / "dice_twin.py").write_text(DICE.replace('"dice"', '"twin"'), encoding="utf-8")
    with pytest.raises(UsageError, match="already a feature dice"):
        load_settings(install(DICE, "dice, dice_twin")).registry()


@pytest.mark.parametrize(
    ("ours", "theirs", "lost"),
    [
        ('"dice"', '"undo"', "撤销"),
        ('"骰子")', '"撤销")', "撤销"),
        ("dice_roll", "undo", "撤销"),
        ('"dice"', '"ledger"', "记账 午饭25"),
        ("dice_roll", "reminder_set", "明天9点提醒我开会"),
    ],
)
def test_a_plugin_replaces_the_built_in_that_has_its_name(install, make_bot, monkeypatch, ours, theirs, lost):
    monkeypatch.chdir(install(DICE.replace(ours, theirs)).parent)
    warnings = []
    sink = logger.add(warnings.append, level="WARNING")
    zhang = make_bot(plugins=["dice"]).member("zhang", "张三")
    logger.remove(sink)
    assert any("A plugin replaces" in warning for warning in warnings)
    assert "掷出了" in zhang.says("掷骰子").text
    assert zhang.says("打卡").ok
    assert "没听懂" in zhang.says(lost).text
    assert zhang.says("我的提醒").calls[0][0] == "reminder_list"
    assert "掷骰子" in zhang.says("帮助").text


def test_the_records_plugin_in_the_docs_stores_and_undoes(install, make_bot, monkeypatch):
    monkeypatch.chdir(install(WISHES).parent)
    zhang = make_bot(plugins=["dice"]).member("zhang", "张三")
    assert zhang.says("许愿 去看海").text == "记下了心愿 1：去看海"
    zhang.says("许愿 学游泳")
    assert zhang.says("撤销").text == "已撤销「许愿」。现在：\n1. 张三：去看海"
    assert make_bot(plugins=["dice"]).member("zhang", "张三").says("心愿墙").text == "1. 张三：去看海"

"""The conversation in each README is what the bot really says."""

import json
import re

from tests.daemon import ROOT, run_robot

BOT = "叮咛"
TURN = re.compile(r"^(?:—— (\d+)月(\d+)日 (\d\d:\d\d) ——|(\w+): (.*(?:\n +.*)*))$", re.MULTILINE)


def conversation(page):
    """Each turn as (time, speaker, words). A dividing line gives the time of the turns below it."""
    [block] = re.findall(r"```text\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert not TURN.sub("", block).strip(), "a line is neither a turn nor a time"
    turns, at = [], None
    for month, day, clock, speaker, words in TURN.findall(block):
        if speaker:
            turns.append((at, speaker, re.sub(r"\n +", "\n", words)))
        else:
            at = f"2026-{month:0>2}-{day:0>2}T{clock}:00"
    return turns


def test_the_bot_says_what_the_readme_shows(tmp_path, no_internet):
    turns = conversation("README.md")
    lines = []
    for at, speaker, words in turns:
        lines.append({"at": at})
        if speaker != BOT:
            text = words.removeprefix(f"@{BOT} ")
            mentions = {name: name for name in re.findall(r"@(\w+)", text)}
            lines[-1] |= {"sender": speaker, "name": speaker, "group": "team"}
            lines[-1] |= {"text": text, "mentions": mentions, "to_bot": text != words}
    (tmp_path / "config.yaml").write_text(json.dumps(no_internet), encoding="utf-8")

    script = "\n".join(map(json.dumps, lines))
    done = run_robot(tmp_path, "replay", "-", "--config", "config.yaml", stdin=script)

    assert done.returncode == 0, done.stderr
    said = [json.loads(line) for line in done.stdout.splitlines()]
    assert said
    assert [(each["at"], BOT, f"@{each['at_list']} {each['text']}") for each in said] == [
        turn for turn in turns if turn[1] == BOT
    ]


def test_both_readmes_show_the_same_conversation():
    assert conversation("README.zh-CN.md") == conversation("README.md")

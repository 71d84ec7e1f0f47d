"""The one reading of a message that the rules and the model share."""

from datetime import datetime

import pytest

from tests.phrases.test_reminder_setting_talk import NOW, utterance


@pytest.mark.parametrize(
    ("text", "core"),
    [
        ("你好，麻烦你帮我查天气，谢谢啦！", "查天气"),
        ("不好意思，查天气，麻烦了", "查天气"),
        ("能不能查天气？", "查天气"),
        ("请假", "请假"),
        ("去酒吧", "去酒吧"),
        ("好吧", "好"),
        ("提 醒 我 开 会", "提醒我开会"),
        ("取消提醒 1 2 3 4", "取消提醒 1 2 3 4"),
        ("查\u200b天气\u3000北京", "查天气 北京"),
    ],
)
def test_the_request_lies_inside_its_padding(text, core):
    u = utterance(text)
    assert u.text[u.start : u.end] == core


def test_spans_agree_and_times_keep_their_spelling():
    u = utterance("下週三３點提醒我開會")
    assert len(u.text) == len(u.folded) == len(u.shape)
    assert [time.text for time in u.times] == ["下週三３點"]
    assert u.cue.name == "reminder"


def test_a_nickname_is_not_read_as_words():
    u = utterance("@明天 你好", ["明天"])
    assert u.times == []
    assert [span for _, span in u.mentions] == [(0, 3)]


def test_a_clock_may_come_before_its_day():
    (time,) = utterance("下午3点，明天").times
    assert time.value.at == datetime(2026, 3, 3, 15, tzinfo=NOW.tzinfo)
    assert [time.text for time in utterance("等到3点，明天再说").times][-1] == "明天"

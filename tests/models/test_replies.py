import json

import pytest

from services.models import ModelError
from tests.standins.model import answers, calls, raw, says

HELLO = [{"role": "user", "content": "你好"}]
TOOLS = [{"type": "function", "function": {"name": "note_add", "parameters": {"type": "object"}}}]
CALL = '{"name": "other", "arguments": {"text": "买}菜"}}'


@pytest.fixture
def read(server, connect):
    def read(step, messages=HELLO):
        server.script(step)
        return connect(server).complete(messages, tools=TOOLS)

    return read


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<think>想</think>\n好", "好"),
        ("好<think>想", "好"),
        ("想</think>好", "好"),
        (f"<think><think><tool_call>{CALL}</think>好", "好"),
        (None, ""),
        ([{"type": "thinking", "text": "想"}, {"type": "text", "text": "你"}, "好"], "你好"),
        *((text, text) for text in ('{"name": "张三", "age": 3}', "a<b, c>d", '{"a":', "vector<function_t>")),
    ],
)
def test_text_is_kept_and_thinking_is_not(read, content, text):
    completion = read(says(content))
    assert (completion.text, completion.wrote_call_as_text) == (text, False)


@pytest.mark.parametrize(
    "leak",
    [
        f"<tool_call>{CALL}</tool_call>",
        '<tool_call name="x">{"text": "买',
        '<tool_call name="x"/>',
        '<｜DSML｜function_calls><｜DSML｜invoke name="x">1</｜DSML｜invoke></｜DSML｜function_calls>',
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>x<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
        "<|tool_calls_section_begin|>functions.x:0",
        "<function=x><parameter=text>买菜</parameter></function>",
        f"[TOOL_CALLS][{CALL}]",
        CALL,
        CALL[:-6],
        f"```json\n[{CALL}]\n```",
        f'{{"tool_calls": [{{"function": {CALL}}}]}}',
        '{"name": "note_add"}',
        '```python\nnote_add(text="买菜")\n```',
        'note_add\n{"text": "买菜"}',
    ],
)
def test_calls_written_as_text_are_removed(read, leak):
    completion = read(says(f"好的\n{leak}"))
    assert (completion.text, completion.wrote_call_as_text, completion.calls) == ("好的", True, ())


@pytest.mark.parametrize(
    ("sent", "arguments"),
    [
        *((sent, {"a": 1}) for sent in ({"a": 1}, '{"a": 1}', json.dumps('{"a": 1}'))),
        *((sent, {}) for sent in (None, "", " ", "null")),
        *((sent, None) for sent in ('{"a": ', "[1]", 3, '"x"', '{"a": NaN}', "[" * 5000)),
        ('{"a": "\\ud83d"}', {"a": "\ufffd"}),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_arguments(read, sent, arguments):
    completion = read(answers({"tool_calls": [{"function": {"name": "x", "arguments": sent}}]}))
    (call,) = completion.calls
    assert (call.arguments, bool(call.error)) == (arguments, arguments is None)
    assert json.loads(completion.message["tool_calls"][0]["function"]["arguments"]) == (arguments or {})


@pytest.mark.parametrize("rest", ['{"a": "买', ""])
def test_cut_off_arguments_are_not_used(read, rest):
    completion = read(calls(("x", ""), ("y", rest), finish_reason="length"))
    assert completion.cut_off
    assert [call.arguments for call in completion.calls] == [{}, None]
    assert "cut off" in completion.calls[1].error


def test_the_message_goes_back_whole_and_mended(server, read):
    signature = {"google": {"thought_signature": "s"}}
    function = {"name": "x", "arguments": {}}
    sent = [{"id": id_, "function": function, "extra_content": signature} for id_ in (None, "", "1", "1")]
    first = read(answers({"content": "", "reasoning_content": "想", "tool_calls": sent}))
    results = [{"role": "tool", "tool_call_id": call.id, "content": "ok"} for call in first.calls]
    assert read(says("好"), [*HELLO, first.message, *results]).text == "好"
    echo = server.requests[1]["messages"][1]
    assert (echo["content"], echo["reasoning_content"]) == ("", "想")
    assert [(c["type"], c["extra_content"]) for c in echo["tool_calls"]] == [("function", signature)] * 4
    for broken in ([first.message, *results[1:]], results):
        with pytest.raises(ModelError, match="tool message"):
            read(says("好"), [*HELLO, *broken])


def test_an_empty_message_can_be_sent_back(read):
    assert read(answers({"content": None, "tool_calls": []})).message == {"role": "assistant", "content": ""}


def test_half_an_emoji_is_replaced_both_ways(server, read):
    assert read(says("好\ud83d"), [{"role": "user", "content": "😀\ude00"}]).text == "好\ufffd"
    assert server.requests[0]["messages"][0]["content"] == "😀\ufffd"


def test_tokens_are_reported_or_estimated(read):
    reported = read(says("好"))
    assert (reported.prompt_tokens, reported.completion_tokens) == (100, 10)
    reply = raw({"choices": [{"message": {"content": "好" * 200}}]})
    estimated = read(reply, [{"role": "user", "content": "问" * 500}])
    assert 500 < estimated.prompt_tokens < 600
    assert 200 < estimated.completion_tokens < 250

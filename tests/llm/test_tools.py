from typing import Literal

from function_calls.api import Args, FunctionResult, Functions
from function_calls.llm.tools import from_model, tool_schema

functions = Functions("notes", "便签")


class Note(Args):
    tags: list[str] | None = None
    colour: Literal["red"] = "red"


@functions.add(description="贴便签", examples=[])
def note_add(ctx, args: Note):
    return FunctionResult("")


def test_an_optional_list_and_a_single_choice_survive_flattening():
    [function] = functions.items
    assert tool_schema(function)["function"]["parameters"]["properties"] == {
        "tags": {"type": "array", "items": {"type": "string"}},
        "colour": {"type": "string", "enum": ["red"]},
    }
    assert from_model(function, {"tags": '["急"]'}, "张三") == {"tags": ["急"]}

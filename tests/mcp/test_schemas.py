"""Whatever schema a server gives, the model gets a flat and small one."""

import json

import pytest

from services.mcp.schemas import flatten

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


@pytest.mark.parametrize(
    ("field", "flat"),
    [
        ({"anyOf": [WHOLE, {"type": "null"}], "default": None}, WHOLE),
        ({"type": ["null", "integer"]}, WHOLE),
        ({"$ref": "#/$defs/Size"}, {"type": "string", "enum": ["S", "M"]}),
        ({"$ref": "other.json#/Size"}, TEXT),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, TEXT),
        ({"type": "array"}, {"type": "array", "items": TEXT}),
        (True, TEXT),
    ],
)
def test_a_field(field, flat):
    schema = {"properties": {"x": field}, "$defs": {"Size": {"enum": ["S", "M"]}}}
    assert flatten(schema) == {"type": "object", "properties": {"x": flat}}


def test_a_schema_that_holds_itself_stays_small_and_keeps_what_is_required():
    flat = flatten({"properties": {f"f{n}": {"$ref": "#"} for n in range(100)}, "required": ["f99"]})
    assert (flat["required"], len(json.dumps(flat)) < 5000) == (["f99"], True)

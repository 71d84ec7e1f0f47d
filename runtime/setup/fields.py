"""A settings model as a form: its boxes, and its complaints in Chinese."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, SecretStr, ValidationError

MAX_VALUE = 1000
Model = TypeVar("Model", bound=BaseModel)
Entry = dict[str, Any]
"""Keys of one section of the settings file. None takes a key out."""


class Setback(Exception):
    """Why a step cannot go on, in Chinese. `detail` is the cause in its own words, which may quote a secret."""

    def __init__(self, text: str, detail: object = "") -> None:
        super().__init__(text)
        self.detail = str(detail)


@dataclass(frozen=True, slots=True)
class Box:
    name: str
    label: str
    is_secret: bool
    is_switch: bool
    is_required: bool
    default: str


def boxes(model: type[BaseModel], labels: Mapping[str, str]) -> list[Box]:
    found = []
    for name, label in labels.items():
        field = model.model_fields[name]
        types = get_args(field.annotation) or (field.annotation,)
        default = "" if field.is_required() else _as_text(field.default)
        found.append(Box(name, label, SecretStr in types, bool in types, field.is_required(), default))
    return found


def shown(settings: BaseModel | None, name: str) -> str:
    """What a box holds. Never a secret, nor a default, which would then be written down and stay for ever."""
    return _as_text(getattr(settings, name)) if settings and name in settings.model_fields_set else ""


def _as_text(value: object) -> str:
    if value is None or isinstance(value, SecretStr):
        return ""
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def typed(form: Mapping[str, str], name: str, label: str) -> str:
    """Only what the settings file would give back unchanged."""
    text = form.get(name, "").strip()
    if len(text) > MAX_VALUE:
        raise Setback(f"「{label}」太长了，最多 {MAX_VALUE} 个字。")
    if not text.isprintable():
        raise Setback(f"「{label}」里有看不见的字符，请重新复制，或者手动输入。")
    if re.search(r"\$\{\w+\}", text):
        raise Setback(f"「{label}」里不能有 ${{…}}，设置文件会把它当成环境变量。")
    return text


def changes(form: Mapping[str, str], asked: list[Box], stored: BaseModel | None) -> Entry:
    """What differs from the file. A box left as it was, or a secret left blank, keeps what is written there."""
    entry: Entry = {}
    for box in asked:
        text = typed(form, box.name, box.label)
        if text != shown(stored, box.name):
            entry[box.name] = text or None
    return entry


def validated(model: type[Model], stored: Model | None, entry: Entry, labels: Mapping[str, str]) -> Model:
    values = (stored.model_dump(exclude_unset=True) if stored else {}) | entry
    try:
        return model.model_validate({key: value for key, value in values.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        label = labels.get(str(problem["loc"][0]), problem["loc"][0])
        if problem["type"] == "missing":
            raise Setback(f"请填写「{label}」。") from None
        raise Setback(f"「{label}」填得不对，请检查有没有多余的空格或中文标点。", problem["msg"]) from None

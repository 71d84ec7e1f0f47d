"""Reads the settings file, and names the key and the line of any mistake in it."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from runtime.errors import UsageError
from runtime.settings import Settings

DEFAULT_FILE = Path("config.yaml")
MAX_BYTES = 1_000_000
_MAX_DEPTH = 12
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_ID_LISTS = ("admins", "groups", "private")
_NOT_IN_AN_ID = re.compile(r"[\s,，、；：＠＊“”‘’「」]")

Location = tuple[str | int, ...]


def load_settings(path: Path | None) -> Settings:
    if path is None and not DEFAULT_FILE.exists():
        return Settings()
    return _Reader(path or DEFAULT_FILE).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: dict[Location, int] = {(): 1}

    def read(self) -> Settings:
        root = self._parse()
        data = {} if root is None else self._plain(root, ())
        if not isinstance(data, dict):
            raise self._mistake(
                (), "expected lines of `key: value`, with an ASCII colon and a space after it"
            )
        try:
            return Settings.model_validate(data).kept_in(self._path.parent)
        except ValidationError as error:
            # A misspelt key also shows as a missing one, and the misspelling is the cause.
            problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
            raise self._explain(problem) from None

    def _parse(self) -> yaml.Node | None:
        try:
            if self._path.stat().st_size > MAX_BYTES:
                raise UsageError(f"{self._path} is over 1 MB, which is too large for a settings file")
            # Given bytes, PyYAML reads UTF-8 and UTF-16 by their marks.
            node: yaml.Node | None = yaml.compose(self._path.read_bytes(), yaml.SafeLoader)
            return node
        except OSError as error:
            raise UsageError(f"cannot read {self._path}: {error.strerror}") from None
        except yaml.reader.ReaderError:
            raise UsageError(
                f"{self._path} is not UTF-8 text; save it again with the encoding UTF-8"
            ) from None
        except RecursionError:
            raise UsageError(f"{self._path} is nested too deeply") from None
        except yaml.MarkedYAMLError as error:
            # Not the error's own text, which quotes the line and so may quote a secret.
            marks = [mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark]
            lines = " to ".join(map(str, dict.fromkeys(marks)))
            hint = 'indent with spaces, put an ASCII colon and a space after each key, and quote "*"'
            raise UsageError(f"{self._path}, line {lines}: {error.problem} ({hint})") from None

    def _plain(self, node: yaml.Node, where: Location) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(where) > _MAX_DEPTH or len(self._lines) > MAX_BYTES // 10:
            raise self._mistake(where[:1], "is nested too deeply")
        if isinstance(node, yaml.SequenceNode):
            items = [item for item in node.value if not _is_blank(item, where)]
            return [self._plain(item, (*where, index)) for index, item in enumerate(items)]
        if isinstance(node, yaml.MappingNode):
            return dict(self._entries(node, where))
        if "extra_body" in where and not _VARIABLE.search(node.value):
            try:
                return yaml.SafeLoader("").construct_object(node)
            except (yaml.YAMLError, ValueError):
                raise self._mistake(where, "cannot be read; put it in quotes") from None
        # Scalars stay text for the models to convert: YAML would read the id 0123 as octal, and `no` as false.
        text = _VARIABLE.sub(lambda match: self._variable(match[1], where), node.value).strip()
        # Such an id would load, match nobody, and leave the bot silent.
        if len(where) > 1 and where[-2] in _ID_LISTS and (stray := _NOT_IN_AN_ID.search(text)):
            raise self._mistake(where, f"holds {stray[0]!r}; write ids with ASCII commas and quotes")
        return text

    def _entries(self, node: yaml.MappingNode, where: Location) -> Iterator[tuple[str, Any]]:
        for key, value in node.value:
            inner = (*where, str(key.value))
            repeated, self._lines[inner] = self._lines.get(inner), key.start_mark.line + 1
            if repeated:
                raise self._mistake(inner, f"is already set on line {repeated}")
            if not _is_blank(value, where):
                yield str(key.value), self._plain(value, inner)

    def _variable(self, name: str, where: Location) -> str:
        if name not in os.environ:
            raise self._mistake(where, f"needs the environment variable {name}, which is not set")
        return os.environ[name]

    def _explain(self, problem: ErrorDetails) -> UsageError:
        where, kind, context = problem["loc"], problem["type"], problem.get("ctx", {})
        platform = where[2] if where[:1] == ("accounts",) and len(where) > 2 else None
        where = where[:2] + where[3:] if platform else where
        if kind == "extra_forbidden":
            nearest = get_close_matches(str(where[-1]), _keys(where[:-1], platform), n=1, cutoff=0)
            return self._mistake(where, f"is not a known key; the nearest is `{nearest[0]}`")
        if kind == "union_tag_invalid":
            return self._mistake((*where, "platform"), f"must be one of {context['expected_tags']}")
        if kind == "union_tag_not_found":
            if typo := get_close_matches("platform", list(problem["input"]), n=1):
                return self._mistake((*where, typo[0]), "is not a known key; the nearest is `platform`")
            return self._mistake((*where, "platform"), "is missing")
        reasons = {
            "missing": "is missing",
            "list_type": "must be a list, such as [one, two]",
            "model_type": "must hold indented lines of `key: value`",
            "model_attributes_type": "must hold indented lines of `key: value`",
        }
        return self._mistake(
            where, reasons.get(kind) or f"is wrong: {context.get('error') or problem['msg']}"
        )

    def _mistake(self, where: Location, what: str) -> UsageError:
        line = next(self._lines[where[:n]] for n in range(len(where), -1, -1) if where[:n] in self._lines)
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in where).lstrip(".")
        return UsageError(f"{self._path}, line {line}: {f'`{key}` ' if key else ''}{what}")


def _is_blank(node: yaml.Node, where: Location) -> bool:
    """A key left blank means its default. Only a model's request may need a real null."""
    return node.tag.endswith(":null") and "extra_body" not in where


def _keys(where: Location, platform: object) -> list[str]:
    model: type[BaseModel] = Settings
    for part in where:
        if isinstance(part, str):
            options = _models(model.model_fields[part].annotation)
            model = next((m for m in options if platform in _platforms(m)), options[0])
    return list(model.model_fields)


def _models(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in _models(inner)]


def _platforms(model: type[BaseModel]) -> tuple[str, ...]:
    return get_args(model.model_fields["platform"].annotation) if "platform" in model.model_fields else ()

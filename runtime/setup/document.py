"""Writes the settings file, with all that it held before."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from runtime.settings import Settings
from runtime.settings_file import load_settings
from runtime.setup.guides import GUIDES

Document = dict[str, Any]
"""A scalar of the old file stays a YAML node, so that 0123 and ${NAME} are written as they stood."""

_HEAD = """\
# 叮咛的设置。里面有密码，不要发给别人。
# 想改动：关掉叮咛，再运行一次 python robot.py setup；也可以直接改这个文件，存成 UTF-8 后重新启动。
# 全部设置项见 config.yaml.template 和 docs/settings.md。
"""
_SECTIONS = {
    "name": "机器人的名字：以它开头的消息也算在叫它",
    "timezone": "时区",
    "admins": "管理员。在聊天里用绑定码绑定的不写在这里",
    "accounts": "聊天账号",
    "models": "大模型，按顺序尝试。日常的提醒、打卡和记账用不到",
    "dashboard": "管理后台。删掉这一段就关闭；能登录的人看得到所有人的私人账本",
}
_ACCOUNT_KEYS = {
    "id": "数据都记在这个名字下，请不要改",
    "groups": '在哪些群里工作，"*" 是所有群。管理员也可以在群里说「启用本群」',
    "private": '谁可以私聊它，"*" 是所有人。管理员总是可以',
}
MODEL_LABELS = {"api_key": "密钥（API Key）", "base_url": "接口地址", "model": "模型名称"}
DASHBOARD_LABELS = {"listen": "地址和端口", "token": "登录口令"}


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.copy: Path | None = None
        """Where the file that was there before now is."""
        self._before = b""
        self._written: bytes | None = None

    def save(self, edit: Callable[[Document], None]) -> Settings:
        """Each save starts from what its owner wrote, so an account that was tried and given up does not stay."""
        target = self.path.resolve()
        found = target.read_bytes() if target.exists() else None
        is_theirs = found is not None and found != self._written
        if is_theirs:
            load_settings(target)  # It may have been spoilt since the start.
        before = found if found is not None and is_theirs else self._before
        root = yaml.compose(before, yaml.SafeLoader)
        document = _plain(root) if root else {"name": Settings().name, "timezone": Settings().timezone.key}
        edit(document)
        content = _render(document).encode()
        draft = _write_private(content, target.parent, f"{target.name}.", ".tmp")
        try:
            settings = load_settings(draft).kept_in(self.path.parent)
            if is_theirs and before != content:
                stamp = f"{target.name}.{datetime.fromtimestamp(target.stat().st_mtime):%Y%m%d-%H%M}-"
                self.copy = _write_private(before, target.parent, stamp, ".bak")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        self._before, self._written = before, content
        return settings


def text_of(value: object) -> object:
    return value.value if isinstance(value, yaml.ScalarNode) else value


def _write_private(content: bytes, folder: Path, prefix: str, suffix: str) -> Path:
    """Under a new name, and with mode 0600 from its first moment."""
    handle, name = tempfile.mkstemp(suffix, prefix, folder)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)


def _plain(node: yaml.Node, *, keeps_nulls: bool = False) -> Any:
    """Blanks mean defaults and are left out, except in a model's request."""
    if isinstance(node, yaml.SequenceNode):
        items = [item for item in node.value if keeps_nulls or not item.tag.endswith(":null")]
        return [_plain(item, keeps_nulls=keeps_nulls) for item in items]
    if isinstance(node, yaml.MappingNode):
        return {
            key.value: _plain(value, keeps_nulls=keeps_nulls or key.value == "extra_body")
            for key, value in node.value
            if keeps_nulls or not value.tag.endswith(":null")
        }
    return node


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(yaml.ScalarNode, lambda _, old: yaml.ScalarNode(old.tag, old.value, style=old.style))


def _render(document: Document) -> str:
    return "\n".join([_HEAD, *(_section(key, value) for key, value in document.items())])


def _section(key: str, value: Any) -> str:
    if key == "dashboard":
        body = indent("".join(_commented(value, DASHBOARD_LABELS)), "  ")
    elif key in ("accounts", "models") and value:
        body = "".join(_item(entry) for entry in value)
    else:
        return "".join(_commented({key: value}, _SECTIONS))
    return f"# {_SECTIONS[key]}\n{key}:\n{body}"


def _item(entry: Document) -> str:
    guide = GUIDES.get(str(text_of(entry.get("platform"))))
    comments = {"platform": guide.title} | _ACCOUNT_KEYS | guide.labels if guide else MODEL_LABELS
    return "  - " + indent("".join(_commented(entry, comments)), "    ").lstrip()


def _commented(entry: Document, comments: Mapping[str, str]) -> Iterator[str]:
    for key, value in entry.items():
        text = yaml.dump({key: value}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)
        if key not in comments:
            yield text
        elif text.count("\n") == 1:
            yield f"{text.rstrip():<30}  # {comments[key]}\n"
        else:
            yield f"# {comments[key]}\n{text}"

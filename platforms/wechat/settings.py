"""The `accounts` entry of a WeChat account."""

import re
import sys
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, field_validator

from platforms.base import AccountSettings, Platform, PlatformError
from platforms.reach import reach_port

_NAME_OR_IPV4 = r"[A-Za-z0-9_.-]{1,100}"
_IPV6 = r"\[?[0-9A-Fa-f]{0,4}(:[0-9A-Fa-f.]{0,15}){2,7}\]?"


class WeChatSettings(AccountSettings):
    remedy: ClassVar[str] = (
        "start WeChat and its WeChatFerry server, log in, and check `host`, `port` and the firewall"
    )

    platform: Literal["wechat"]
    host: str | None = None
    port: int = Field(default=10086, ge=1, le=65534)
    """Commands use this port, and incoming messages the next one."""
    send_per_minute: int = Field(default=12, ge=0)
    timeout_s: float = Field(default=5, gt=0, le=300)
    """The wait for one answer from the server."""
    same_machine: bool | None = None
    """Whether the bot and WeChat share a disk, which files need. Left out, it is so only without `host`.

    A loopback `host` may be a tunnel, and the server acknowledges the send of a path that it does not have.
    """

    @field_validator("host")
    @classmethod
    def _bare_host(cls, host: str | None) -> str | None:
        host = (host or "").strip()
        if host and not re.fullmatch(f"{_NAME_OR_IPV4}|{_IPV6}", host):
            raise ValueError("give a bare name or IP address, such as 192.168.1.20; the port goes in `port`")
        return host or None

    def _require_host(self) -> None:
        if not self.host and sys.platform != "win32":
            raise PlatformError(
                f"WeChat itself runs only on Windows. Set `host` of account {self.id!r} to the address of "
                "a Windows machine that runs the WeChatFerry server; docs/platforms/wechat.md has the steps."
            )

    def connect(self, folder: Path) -> Platform:
        self._require_host()
        from platforms.wechat.account import WeChatAccount
        from platforms.wechat.injector import Injector

        injector = None if self.host else Injector(self.port)
        same_machine = not self.host if self.same_machine is None else self.same_machine
        host, shared_folder = self.host or "127.0.0.1", folder if same_machine else None
        return WeChatAccount(self.id, host, self.port, self.timeout_s, injector, shared_folder)

    def check(self, folder: Path) -> str:
        self._require_host()
        if not self.host:
            return "WeChat on this machine is attached at start; its login is not checked"
        return f"{reach_port(self.host, self.port)}; the login is checked at start"

"""What the operator has answered so far. An answer is kept only once it has passed its test."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from dashboard.settings import DashboardSettings
from platforms.base import AccountSettings, PlatformError
from platforms.reach import check_listen_address
from runtime.data_folder import account_folder
from runtime.health.checks import greet_model
from runtime.logs import configure_logs
from runtime.settings import Settings
from runtime.setup.document import DASHBOARD_LABELS, MODEL_LABELS, Document, text_of
from runtime.setup.fields import Entry, Setback, boxes, changes, typed, validated
from runtime.setup.guides import Guide
from runtime.setup.providers import PROVIDERS
from services.models import ModelError, ModelSettings, Trouble

SHORTEST_PASSWORD = 10
_MODEL_TROUBLES = {
    Trouble.CREDIT: "服务商说余额不足，请先去充值。",
    Trouble.KEY: "服务商不认这个密钥，请重新复制一遍。",
    Trouble.MODEL: "服务商没有这个模型，请在「模型名称」里填一个它现在提供的。",
    Trouble.RATE: "服务商说请求太频繁，请过一会儿再试。",
    Trouble.FILTER: "服务商拦下了测试用的问候，请换一个模型。",
    Trouble.TIMEOUT: "模型迟迟没有回答，请检查网络，或者换一个快些的。",
    Trouble.UNAVAILABLE: "没能从模型那里得到回答，请检查网络、接口地址和模型名称。",
}

Form = Mapping[str, str]


class Answers:
    def __init__(self, stored: Settings, folder: Path) -> None:
        self.stored = stored
        self.secrets = stored.secrets()
        """Every one that was stored or typed, right or wrong."""
        self.guide: Guide | None = None
        self.account: AccountSettings | None = None
        self.model: ModelSettings | None = None
        self.dashboard: DashboardSettings | None = None
        self._entries: dict[str, Entry] = {}
        self._folder = folder

    def stored_account(self, guide: Guide) -> AccountSettings | None:
        return next((each for each in self.stored.accounts if each.platform == guide.platform), None)

    def known_account(self, guide: Guide) -> AccountSettings | None:
        return self.account if guide is self.guide else self.stored_account(guide)

    def take_account(self, guide: Guide, form: Form) -> None:
        stored, asked = self.stored_account(guide), boxes(guide.model, guide.labels)
        secrets = [box.name for box in asked if box.is_secret]
        self._hide(*(form.get(name, "") for name in secrets))
        earlier = self._entries["account"] if guide is self.guide else {}
        entry: Entry = {"platform": guide.platform} | ({} if stored else self._new_account(guide, form))
        entry |= {name: earlier[name] for name in secrets if name in earlier} | changes(form, asked, stored)
        account = validated(guide.model, stored, entry, guide.labels)
        try:
            account.check(account_folder(self._folder, account.id))
        except PlatformError as error:
            if not guide.scans:
                raise Setback(guide.obstacle or f"没有通过测试。{guide.cure}", error) from None
        except OSError as error:
            raise Setback(f"没有通过测试。{guide.cure}", error) from None
        self.guide, self.account, self._entries["account"] = guide, account, entry

    def _new_account(self, guide: Guide, form: Form) -> Entry:
        names = (guide.platform if n == 1 else f"{guide.platform}-{n}" for n in count(1))
        entry: Entry = {"id": next(name for name in names if name not in self.stored.account_ids)}
        if guide.has_groups:
            entry |= {"groups": [], "private": ["*"] if form.get("private") else []}
        return entry

    def take_model(self, form: Form) -> None:
        self._hide(form.get("api_key", ""))
        if (provider := PROVIDERS.get(form.get("provider", ""))) is None:
            raise Setback("请选一个服务商。")
        given = {name: text for name, label in MODEL_LABELS.items() if (text := typed(form, name, label))}
        entry = provider.entry | given
        model = validated(ModelSettings, None, entry, MODEL_LABELS)
        try:
            greet_model(model)
        except ModelError as error:
            raise Setback(_MODEL_TROUBLES[error.trouble], error) from None
        self.model, self._entries["model"] = model, entry

    @property
    def dashboard_address(self) -> tuple[str, str]:
        known = self.dashboard or self.stored.dashboard
        listen: str = known.listen if known else DashboardSettings.model_fields["listen"].default
        host, _, port = listen.rpartition(":")
        return host, port

    @property
    def is_dashboard_shared(self) -> bool:
        return not self.dashboard_address[0].startswith(("127.", "localhost", "[::1]"))

    def take_dashboard(self, form: Form) -> None:
        self._hide(form.get("token", ""))
        token, port = typed(form, "token", "口令"), typed(form, "port", "端口")
        if len(token) < SHORTEST_PASSWORD:
            raise Setback(f"口令至少要 {SHORTEST_PASSWORD} 个字符。")
        if token != form.get("again", "").strip():
            raise Setback("两次输入的口令不一样。")
        if not (port.isdecimal() and 0 < int(port) < 2**16):
            raise Setback("端口要填 1 到 65535 之间的数字。")
        host, shared = self.dashboard_address[0], bool(form.get("shared"))
        if shared != self.is_dashboard_shared:  # Else an address that its owner chose stays.
            host = "0.0.0.0" if shared else "127.0.0.1"
        entry = {"listen": f"{host}:{int(port)}", "token": token}
        dashboard = validated(DashboardSettings, self.stored.dashboard, entry, DASHBOARD_LABELS)
        try:
            check_listen_address(dashboard.listen)
        except OSError as error:
            raise Setback("这个端口被别的程序占用了，请换一个数字。", error) from None
        self.dashboard, self._entries["dashboard"] = dashboard, entry

    def write_into(self, document: Document) -> None:
        """A new account goes last, since a bare id in `admins` belongs to the first."""
        _put(document.setdefault("accounts", []), self._entries["account"], "platform")
        if self.model:
            _put(document.setdefault("models", []), self._entries["model"], "base_url", "model")
        if self.dashboard:
            document.setdefault("dashboard", {}).update(self._entries["dashboard"])

    def _hide(self, *secrets: str) -> None:
        self.secrets += [secret.strip() for secret in secrets]
        configure_logs(self.secrets, level="WARNING")


def _put(entries: list[Document], entry: Entry, *identity: str) -> None:
    """Into the first entry that agrees on the keys of `identity`, or else at the end."""
    same = (old for old in entries if all(text_of(old.get(key)) == entry[key] for key in identity))
    if (target := next(same, None)) is None:
        entries.append(target := {})
    for key, value in entry.items():
        if value is None:
            target.pop(key, None)
        else:
            target[key] = value

"""Logging in by a QR code in the terminal, which a page may show too."""

import contextlib
import queue
import sys
import threading
import time
from functools import cache
from typing import NamedTuple

import segno

from platforms.calls import CallError, NoAnswerError
from platforms.ilink.api import Api

CODE_LIFE_S = 300
PAUSE_S = 1.0
_terminal = threading.Lock()
"""Keeps the codes of two accounts from being drawn into each other."""


class Login(NamedTuple):
    token: str
    base_url: str
    bot_id: str
    user_id: str


class Prompt(NamedTuple):
    link: str
    """What the QR code holds."""
    wants_number: bool = False
    was_wrong: bool = False


prompts: dict[str, Prompt] = {}
"""By account: what its login is waiting for."""


def give_number(account: str, number: str) -> None:
    """As if it were typed. One that is not asked for is dropped, or it would answer the next question."""
    with _terminal:
        if (prompt := prompts.get(account)) and prompt.wants_number:
            prompts[account] = Prompt(prompt.link)
            _typed_lines().put(number)


def log_in(api: Api, base_url: str, account: str, stopping: threading.Event) -> Login | None:
    """Show one code and wait for its scan. None if it lapses first."""
    code = api.post(base_url, "get_bot_qrcode?bot_type=3", {"local_token_list": []})
    if not (code.get("qrcode") and code.get("qrcode_img_content")):
        raise CallError("iLink gave no QR code")
    link = code["qrcode_img_content"]
    _show(account, link)
    prompts[account] = Prompt(link)
    try:
        return _await_scan(api, base_url, account, {"qrcode": code["qrcode"]}, stopping)
    finally:
        # A stopped account may end late, when its successor already shows another code.
        if account in prompts and prompts[account].link == link:
            del prompts[account]


def _await_scan(
    api: Api, base_url: str, account: str, query: dict[str, str], stopping: threading.Event
) -> Login | None:
    link = prompts[account].link
    deadline = time.monotonic() + CODE_LIFE_S
    while not stopping.wait(PAUSE_S) and time.monotonic() < deadline:
        try:
            answer = api.get(base_url, "get_qrcode_status", query)
        except NoAnswerError:
            continue
        match answer.get("status"):
            case "confirmed" if answer.get("bot_token"):
                bot_id, user_id = answer.get("ilink_bot_id", ""), answer.get("ilink_user_id", "")
                return Login(answer["bot_token"], answer.get("baseurl") or base_url, bot_id, user_id)
            case "scaned":
                query.pop("verify_code", None)
            case "scaned_but_redirect" if answer.get("redirect_host"):
                base_url = f"https://{answer['redirect_host']}"
            case str(status) if "need_verifycode" in status:  # Even one that starts with "confirmed".
                again = "That number was wrong. " if "verify_code" in query else ""
                print(
                    f"{again}Type the number that WeChat shows for account {account}, then Enter:", flush=True
                )
                prompts[account] = Prompt(link, wants_number=True, was_wrong=bool(again))
                if (number := _await_number(deadline, stopping)) is None:
                    return None
                query["verify_code"], prompts[account] = number, Prompt(link)
            case "expired":
                return None
            case "confirmed" | "verify_code_blocked" | "binded_redirect" as status:
                raise CallError(f"iLink refused the login ({status})")
    return None


def _await_number(deadline: float, stopping: threading.Event) -> str | None:
    while not stopping.is_set() and time.monotonic() < deadline:
        with contextlib.suppress(queue.Empty):
            return _typed_lines().get(timeout=PAUSE_S)
    return None


def _show(account: str, link: str) -> None:
    with _terminal:
        print(f"\nScan this code with WeChat to log in account {account}:")
        with contextlib.suppress(
            UnicodeEncodeError
        ):  # The link serves where the output has no block characters.
            segno.make_qr(link).terminal(out=sys.stdout, compact=True)
        print(f"Or open {link}", flush=True)


@cache
def _typed_lines() -> queue.SimpleQueue[str]:
    """Read on a thread of its own, since without a terminal no line may ever come."""
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()

    def read() -> None:
        # Unbuffered: a thread left waiting inside `sys.stdin` would abort the interpreter's exit.
        with (
            contextlib.suppress(OSError, ValueError, AttributeError),
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard,
        ):
            for line in keyboard:
                lines.put(line.decode(errors="ignore").strip())

    threading.Thread(target=read, name="ilink-keyboard", daemon=True).start()
    return lines

"""A direct request's latency while model calls hang, and the size of the prompt.

Run it from the repository's root: python -m benchmarks.model_path
"""

import json
import queue
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from loguru import logger

from platforms.messages import Message, Outcome, Outgoing, SendResult
from platforms.scripted import ScriptedPlatform
from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.data_folder import stored_database
from runtime.settings import TERMINAL, Settings
from services.clock import real_clock
from services.models import estimate_tokens
from storage.identity import Chat
from tests.standins.model import ModelServer, hangs

HANGING = 50
REQUESTS = 200
TARGET_MS = 100
TARGET_TOKENS = 4000
TEAM = Chat(TERMINAL, "team", is_group=True)


class TimedPlatform(ScriptedPlatform):
    def __init__(self) -> None:
        super().__init__()
        self.sent_at: queue.SimpleQueue[float] = queue.SimpleQueue()

    def send(self, message: Outgoing) -> SendResult:
        self.sent_at.put(time.perf_counter())
        return SendResult(Outcome.SENT)


def message(sender: str, text: str) -> Message:
    return Message(
        id=sender, chat=TEAM, sender_id=sender, sender_name=sender, at=real_clock(), text=text, to_bot=True
    )


def measure(daemon: Daemon, platform: TimedPlatform, label: str) -> float:
    """From the message's arrival to the reply's hand-over to the platform. It gives the 95th percentile."""
    times = []
    for number in range(REQUESTS):
        began = time.perf_counter()
        daemon.receive(message(f"{label} {number}", "后天下午3点提醒我开会"))
        times.append((platform.sent_at.get(timeout=30) - began) * 1000)
    p95 = statistics.quantiles(times, n=20)[-1]
    print(f"{label}: median {statistics.median(times):.1f} ms, p95 {p95:.1f} ms, worst {max(times):.1f} ms")
    return p95


def tokens(value: Any) -> int:
    return estimate_tokens(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def main() -> int:
    logger.remove()
    with ModelServer() as server, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server.always(hangs())
        model = {"base_url": server.base_url, "model": "m", "deadline_s": 600}
        askers = [f"admin{number}" for number in range(HANGING)]  # An admin is offered every function.
        settings = Settings.model_validate({"models": [model], "admins": askers})
        with stored_database(settings, Path(folder)) as database:
            platform = TimedPlatform()
            daemon = Daemon(Bot(settings, database, real_clock, {TERMINAL: Account(platform)}))
            features = {feature.functions.name: True for feature in daemon.bot.router.registry.features}
            daemon.bot.services.switches.set(TEAM, features)
            daemon.start()
            measure(daemon, platform, "idle")
            for asker in askers:
                daemon.receive(message(asker, "后天下午3点有个会，我这脑子肯定记不住"))
            deadline = time.monotonic() + 60
            while len(server.requests) < HANGING:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"only {len(server.requests)} model calls arrived")
                time.sleep(0.05)
            p95 = measure(daemon, platform, f"{HANGING} model calls hanging")
            daemon.stop()
            body = server.requests[0]
    print(f"prompt: {tokens(body)} tokens, of which messages {tokens(body['messages'])}")
    for tool in body["tools"]:
        print(f"  {tool['function']['name']}: {tokens(tool)}")
    return int(p95 > TARGET_MS or tokens(body) >= TARGET_TOKENS)


if __name__ == "__main__":
    sys.exit(main())

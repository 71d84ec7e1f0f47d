"""Asks the providers in order, and rests those that fail."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from loguru import logger

from services.loop_thread import LoopThread
from services.models.errors import ModelError, Trouble
from services.models.replies import Completion, read_completion
from services.models.settings import ModelSettings
from services.models.text import well_formed

if TYPE_CHECKING:
    from services.models.endpoint import Endpoint

_REST_S = 60
_LONG_REST_S = 600  # Credit, keys and retired models wait for a person.
_LONGEST_ERROR = 300


@dataclass
class _Provider:
    settings: ModelSettings
    endpoint: "Endpoint | None" = None
    rests_until: float = -math.inf
    reported: set[Trouble] = field(default_factory=set)
    unfit_hints: set[str] = field(default_factory=set)


class ModelClient:
    """Safe to share between threads.

    `on_trouble(name, trouble)` is called on the caller's thread, once for each provider and kind of
    trouble, until that provider has answered again.
    """

    def __init__(
        self,
        providers: Sequence[ModelSettings],
        on_trouble: Callable[[str, Trouble], None],
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self.names = [settings.name for settings in providers]
        self._providers = [_Provider(settings) for settings in providers]
        self._on_trouble = on_trouble
        self._monotonic = monotonic
        self._health_lock = threading.Lock()
        self._setup_lock = threading.Lock()
        self._loop = LoopThread("models", on_stop=self._disconnect)
        self._closed = False

    def complete(
        self,
        messages: list[dict[str, Any]],
        *,
        tools: list[dict[str, Any]] | None = None,
        prefer: str | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
    ) -> Completion:
        """Block until a provider answers, or raise the `ModelError` of the first that was tried.

        `temperature` and `max_tokens` are hints. They override a provider's settings, but not its
        `extra_body`, until it turns out that the provider cannot answer under one.
        """
        errors: list[ModelError] = []
        hints = _given({"temperature": temperature, "max_tokens": max_tokens})
        for provider in self._candidates(prefer):
            outcome = self._ask_with_hints(provider, {"messages": messages, "tools": tools or None}, hints)
            if isinstance(outcome, Completion):
                self._note_answer(provider)
                return outcome
            if self._closed:
                raise ModelError(Trouble.UNAVAILABLE, "the model client is closed")
            self._note_failure(provider, outcome)
            if outcome.trouble is Trouble.FILTER:
                raise outcome
            errors.append(outcome)
        raise errors[0] if errors else ModelError(Trouble.UNAVAILABLE, "no model is configured")

    def close(self) -> None:
        """Return at once. Waiting and later calls raise `ModelError`."""
        self._closed = True
        self._loop.stop()

    def _candidates(self, prefer: str | None) -> list[_Provider]:
        ordered = sorted(self._providers, key=lambda provider: provider.settings.name != prefer)
        now = self._monotonic()
        with self._health_lock:
            awake = [provider for provider in ordered if provider.rests_until <= now]
            # When all rest, the one nearest to waking is tried, so that a recovery is noticed.
            return awake or sorted(ordered, key=lambda provider: provider.rests_until)[:1]

    def _ask_with_hints(
        self, provider: _Provider, request: dict[str, Any], hints: dict[str, Any]
    ) -> Completion | ModelError:
        own = provider.settings.model_dump(include={"model", "temperature", "max_tokens"})
        while True:
            hints = {name: value for name, value in hints.items() if name not in provider.unfit_hints}
            outcome = self._ask(provider, _given(own | request | hints))
            if not (unfit := {name for name in hints if _is_spoilt_by(name, outcome)}):
                return outcome
            provider.unfit_hints |= unfit

    def _ask(self, provider: _Provider, request: dict[str, Any]) -> Completion | ModelError:
        """The error is returned, not raised, so that it has no cause attached that could quote a secret."""
        settings = provider.settings
        try:
            request = well_formed(request)
            body = self._loop.run(self._connect(provider).ask(request))
            return read_completion(body, request, settings.name)
        except ModelError as error:
            trouble, text = error.trouble, str(error)
        except Exception as error:  # Whatever a server sends, callers have only ModelError to handle.
            trouble, text = Trouble.UNAVAILABLE, f"unexpected {type(error).__name__}"
        if key := settings.api_key.get_secret_value():
            text = text.replace(key, "***")
        return ModelError(trouble, f"{settings.name}: {' '.join(text.split())[:_LONGEST_ERROR]}")

    def _connect(self, provider: _Provider) -> "Endpoint":
        with self._setup_lock:
            if provider.endpoint is None:
                from services.models.endpoint import Endpoint

                provider.endpoint = Endpoint(provider.settings)
            return provider.endpoint

    async def _disconnect(self) -> None:
        for provider in self._providers:
            if provider.endpoint is not None:
                await provider.endpoint.close()

    def _note_answer(self, provider: _Provider) -> None:
        with self._health_lock:
            provider.rests_until = -math.inf
            provider.reported.clear()

    def _note_failure(self, provider: _Provider, error: ModelError) -> None:
        trouble = error.trouble
        logger.warning("Model trouble ({}): {}", trouble, error)
        rest_s = _LONG_REST_S if trouble in (Trouble.CREDIT, Trouble.KEY, Trouble.MODEL) else _REST_S
        with self._health_lock:
            if trouble is not Trouble.FILTER:
                provider.rests_until = self._monotonic() + rest_s
            if trouble in provider.reported:
                return
            provider.reported.add(trouble)
        try:
            self._on_trouble(provider.settings.name, trouble)
        except Exception as failure:  # A notice that fails must not cost the member the next provider.
            logger.error("Could not report model trouble: {!r}", failure)
            with self._health_lock:
                provider.reported.discard(trouble)


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _is_spoilt_by(hint: str, outcome: Completion | ModelError) -> bool:
    """Kimi refuses any temperature but its own, and a model that thinks can spend the whole cap on that."""
    if isinstance(outcome, ModelError):
        return outcome.trouble is Trouble.UNAVAILABLE and hint in str(outcome)
    return hint == "max_tokens" and outcome.cut_off and not (outcome.text or outcome.calls)

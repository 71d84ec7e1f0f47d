"""An access token that is fetched when it is needed."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from platforms.calls import CallError, NoAnswerError, TokenRefusedError

_MARGIN_S = 600


class AccessToken:
    """It is replaced before it expires, and after a refusal. No lock makes a quick call wait for a slow one."""

    def __init__(
        self, peer: str, fetch: Callable[[float], tuple[str, float]], clock: Callable[[], float] = time.time
    ) -> None:
        """`fetch` takes a timeout, and returns a token and the seconds that it lasts."""
        self._peer = peer
        self._fetch = fetch
        self._clock = clock  # The monotonic one stands still while the machine sleeps.
        self._held = ("", 0.0)

    @contextmanager
    def use(self, timeout_s: float = 10) -> Iterator[str]:
        """A `TokenRefusedError` from the block passes through, and the next use gets a new token."""
        token = self._fresh(timeout_s)
        try:
            yield token
        except TokenRefusedError:
            if self._held[0] == token:  # A slow call must not drop a newer one.
                self._held = ("", 0.0)
            raise

    def _fresh(self, timeout_s: float) -> str:
        token, good_until = self._held
        if self._clock() < good_until:
            return token
        try:
            token, life_s = self._fetch(timeout_s)
            self._held = (token, self._clock() + life_s - min(_MARGIN_S, life_s / 2))
        except (NoAnswerError, LookupError, TypeError, ValueError):
            # The call that wanted the token has not left, so its fate is certain.
            raise CallError(f"{self._peer} gave no access token") from None
        return token

"""JSON over HTTP, telling a call that certainly had no effect from one whose fate is unknown."""

from typing import Any
from urllib.parse import urlsplit

import httpx2

from platforms.calls import CallError, NoAnswerError, SilenceError, TokenRefusedError
from platforms.downloads import download

_CONNECT_S = 10.0
_NEVER_LEFT = (
    httpx2.ConnectError,
    httpx2.ConnectTimeout,
    httpx2.PoolTimeout,
    httpx2.ProxyError,
    httpx2.UnsupportedProtocol,
    httpx2.InvalidURL,
)


class WebApi:
    """For any thread. Keyword arguments, such as `json`, `params` and `headers`, are those of httpx."""

    def __init__(self, peer: str, base_url: str = "") -> None:
        """`peer` names the other side in errors. A `base_url` on this machine is reached without a proxy."""
        self._peer = peer
        local = urlsplit(base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self.http = httpx2.Client(base_url=base_url, trust_env=not local)

    def close(self) -> None:
        self.http.close()

    def call(self, method: str, url: str, timeout_s: float = 10, **request: Any) -> dict[str, Any]:
        """The JSON object of a successful answer. Anything else is a `CallError`."""
        response = self.request(method, url, timeout_s, **request)
        self.require_success(response)
        if (answer := json_object(response)) is None:
            raise NoAnswerError(f"{self._peer}'s answer is not a JSON object")
        return answer

    def request(self, method: str, url: str, timeout_s: float = 10, **request: Any) -> httpx2.Response:
        """The answer whatever its status, for a platform that explains its refusals in the body."""
        timeout = httpx2.Timeout(timeout_s, connect=min(timeout_s, _CONNECT_S))
        self._require_open()
        try:
            return self.http.request(method, url, timeout=timeout, **request)
        except _NEVER_LEFT as error:
            raise CallError(f"cannot reach {self._peer} ({type(error).__name__})") from None
        except httpx2.ReadTimeout:
            raise SilenceError(f"{self._peer} did not answer in time") from None
        except httpx2.HTTPError as error:
            raise NoAnswerError(f"the connection to {self._peer} broke ({type(error).__name__})") from None

    def require_success(self, response: httpx2.Response) -> None:
        status = response.status_code
        if status == httpx2.codes.UNAUTHORIZED:
            raise TokenRefusedError(f"{self._peer} refused the token", status=status)
        if not response.is_success:
            # A gateway that gives up may have passed the request on.
            in_doubt = response.is_server_error and status != httpx2.codes.SERVICE_UNAVAILABLE
            kind = NoAnswerError if in_doubt else CallError
            raise kind(f"{self._peer} answered HTTP {status}", status=status)

    def download(self, url: str, max_bytes: int, within_s: float = 30, **request: Any) -> bytes:
        """As `Platform.fetch` asks."""
        self._require_open()
        return download(self.http.stream("GET", url, timeout=_CONNECT_S, **request), max_bytes, within_s)

    def _require_open(self) -> None:
        if self.http.is_closed:
            raise CallError("the account has stopped")


def json_object(response: httpx2.Response) -> dict[str, Any] | None:
    try:
        answer = response.json()
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) else None

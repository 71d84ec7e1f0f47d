"""How a call to a platform fails. No text here holds an address or a token."""

from platforms.messages import Outcome, SendResult


class CallError(OSError):
    """A call that did not succeed. Unless it is a `NoAnswerError`, it certainly had no effect."""

    def __init__(
        self, detail: str, code: object = 0, retry_after_s: float | None = None, *, status: int = 0
    ) -> None:
        """`code` is the platform's own, and `status` is HTTP's."""
        super().__init__(detail)
        self.code = code
        self.retry_after_s = retry_after_s
        self.status = status

    def as_result(self) -> SendResult:
        return SendResult(Outcome.FAILED, str(self), self.retry_after_s)


class TokenRefusedError(CallError):
    pass


class NoAnswerError(CallError):
    """The request left, and what became of it is not known."""

    def as_result(self) -> SendResult:
        return SendResult(Outcome.UNKNOWN, str(self))


class SilenceError(NoAnswerError):
    """The connection stayed open and nothing came, which for a long poll is no fault."""

"""How a call to Feishu fails. No text here holds a secret or an address with a ticket."""


class FeishuError(OSError):
    """The request certainly took no effect."""

    def __init__(self, detail: str, code: int = 0, retry_after_s: float | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.retry_after_s = retry_after_s


class NoAnswerError(FeishuError):
    """The request left, and may have taken effect."""


class QuotaError(FeishuError):
    def __init__(self, code: int) -> None:
        super().__init__(
            f"Feishu's monthly quota of API calls is spent (error {code}); "
            "it renews on the 1st, or when the tenant's administrator upgrades the plan",
            code,
            retry_after_s=1,
        )


def describe(error: Exception) -> str:
    """Libraries quote addresses in their errors, so only our own are given in full."""
    return str(error) if isinstance(error, FeishuError) else type(error).__name__

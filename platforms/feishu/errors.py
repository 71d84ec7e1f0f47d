"""How a call to Feishu fails. No text here holds a secret or an address with a ticket."""

from platforms.calls import CallError


class QuotaError(CallError):
    def __init__(self, code: int) -> None:
        super().__init__(
            f"Feishu's monthly quota of API calls is spent (error {code}); "
            "it renews on the 1st, or when the tenant's administrator upgrades the plan",
            code,
            retry_after_s=1,
        )


def describe(error: Exception) -> str:
    """Libraries quote addresses in their errors, so only our own are given in full."""
    return str(error) if isinstance(error, CallError) else type(error).__name__

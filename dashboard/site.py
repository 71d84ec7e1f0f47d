"""What every page works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import current_app

from dashboard.rehearsal import Rehearsal
from function_calls.registry import Registry
from function_calls.router import FunctionCallRouter
from platforms.base import Capabilities
from platforms.messages import Message
from services.hub import Services


@dataclass(frozen=True, slots=True)
class Site:
    services: Services
    registry: Registry
    accounts: Sequence[str]
    capabilities: Callable[[str], Capabilities] = lambda _: Capabilities()
    """It takes an account id."""
    rehearse: Callable[[Message], Rehearsal] | None = None

    @property
    def router(self) -> FunctionCallRouter:
        return FunctionCallRouter(self.services, self.registry, self.capabilities)


class Problem(Exception):
    """Nothing was changed. The text, in Chinese, is shown to the operator."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


def site() -> Site:
    found: Site = current_app.extensions["dingning"]
    return found

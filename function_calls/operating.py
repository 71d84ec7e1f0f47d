"""The router for one request of the operator's."""

from collections.abc import Callable
from dataclasses import replace

from chinese import Prefer
from function_calls.context import Context
from function_calls.registry import Registry
from function_calls.router import FunctionCallRouter
from function_calls.screen import Screen
from function_calls.understanding.utterance import Utterance
from platforms.base import Capabilities
from platforms.messages import Message
from services.access import Role
from services.hub import Services


class OperatorsRouter(FunctionCallRouter):
    def __init__(
        self,
        services: Services,
        registry: Registry,
        capabilities: Callable[[str], Capabilities],
        screen: Screen,
    ) -> None:
        super().__init__(services, registry, capabilities)
        self._screen = screen

    def normalize(self, message: Message, prefer: Prefer | None = None, *, ignored: str = "") -> Utterance:
        """What a member was just asked or told is theirs to follow up."""
        return replace(super().normalize(message, prefer), topics=())

    def _context(self, request_id: int, message: Message, schedule_id: int | None) -> Context:
        ctx = super()._context(request_id, message, schedule_id)
        return replace(ctx, role=Role.ADMIN, screen=self._screen)

"""What every page works with."""

from dataclasses import dataclass

from flask import current_app

from function_calls.registry import Registry
from services.hub import Services


@dataclass(frozen=True, slots=True)
class Site:
    services: Services
    registry: Registry


def site() -> Site:
    found: Site = current_app.extensions["dingning"]
    return found

"""Deletes what is stored about one member, at their own wish."""

from services.erasure.service import Erased, Erasure

__all__ = ["Erased", "Erasure"]

"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request
from sqlalchemy import Select

from dashboard.site import site

PAGE_SIZE = 50
_LAST_PAGE = 10**6

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    has_next: bool


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def page_of(rows: Sequence[T]) -> Page[T]:
    number = page_number()
    end = number * PAGE_SIZE
    return Page(list(rows[end - PAGE_SIZE : end]), number, len(rows) > end)


def paged(query: Select[T]) -> Page[T]:
    number = page_number()
    with site().services.database.read() as session:
        rows = list(session.scalars(query.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)))
    return Page(rows[:PAGE_SIZE], number, len(rows) > PAGE_SIZE)


def page_url(number: int) -> str:
    return url_with(page=number)


def url_with(**changes: object) -> str:
    """This page's query with some values changed, or with None left out. It starts again at the first page."""
    query = {**request.args.to_dict(), "page": None, **changes}
    return "?" + urlencode({key: value for key, value in query.items() if value is not None})

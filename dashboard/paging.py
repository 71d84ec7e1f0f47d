"""Long lists, a page at a time."""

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


def paged(query: Select[T]) -> Page[T]:
    number = min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)
    with site().services.database.read() as session:
        rows = list(session.scalars(query.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)))
    return Page(rows[:PAGE_SIZE], number, len(rows) > PAGE_SIZE)


def page_url(number: int) -> str:
    return "?" + urlencode(request.args.to_dict() | {"page": number})

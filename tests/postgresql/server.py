"""Databases on the PostgreSQL server that the tests are given.

DINGNING_TEST_POSTGRES moves the `database` fixture there too. DINGNING_TEST_POSTGRES_SERVER serves only
the tests in this folder.
"""

import os
import uuid
from contextlib import contextmanager
from functools import cache

import pytest
from sqlalchemy import NullPool, create_engine, inspect, make_url

SERVER = os.environ.get("DINGNING_TEST_POSTGRES") or os.environ.get("DINGNING_TEST_POSTGRES_SERVER")

needs_server = pytest.mark.skipif(
    not SERVER, reason="no PostgreSQL server: set DINGNING_TEST_POSTGRES to its URL"
)


def _server_url():
    return make_url(SERVER).set(drivername="postgresql+psycopg")


def administer(statement):
    engine = create_engine(_server_url(), poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(statement)


@contextmanager
def new_database():
    name = f"dingning_test_{uuid.uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield _server_url().set(database=name)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


def empty(database):
    with database.engine.begin() as connection:
        connection.exec_driver_sql(_emptying(database))


@cache
def _emptying(database):
    """On tables this small, DELETE is many times quicker than TRUNCATE."""
    tables = set(inspect(database.engine).get_table_names()) - {"alembic_version"}
    restart = "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'"
    return ";".join([*(f'DELETE FROM "{table}"' for table in tables), restart])

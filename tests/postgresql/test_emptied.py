from argparse import Namespace

import pytest
from sqlalchemy import text

from runtime.commands import start_afresh
from runtime.data_folder import EmptiedPostgresql, stored_database
from runtime.health.checks import check_database
from runtime.settings import Settings
from storage.migrate import known_revisions, stored_revision
from tests.postgresql.server import needs_server

pytestmark = needs_server


def test_a_database_that_lost_its_tables_is_refused_until_that_is_wanted(url, tmp_path):
    settings = Settings(database=url.render_as_string(hide_password=False))
    with stored_database(settings, tmp_path) as database:
        database.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
    for look in (stored_database, check_database):
        with pytest.raises(EmptiedPostgresql):
            look(settings, tmp_path)
    start_afresh.run(Namespace(data_dir=tmp_path), settings)
    with stored_database(settings, tmp_path) as database:
        assert stored_revision(database) == known_revisions()[-1]

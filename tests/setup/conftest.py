import pytest
import yaml

from runtime.logs import configure_logs
from runtime.settings import Settings
from runtime.settings_file import load_settings
from runtime.setup.app import create_app
from runtime.setup.door import Door
from runtime.setup.wizard import Wizard


class Visitor:
    """A browser without script that has opened the link."""

    def __init__(self, path):
        self.path, self.door = path, Door()
        self.wizard = Wizard(load_settings(path) if path.exists() else Settings(), path, path.parent / "data")
        self.app = create_app(self.wizard, self.door)
        self.client = self.app.test_client()
        self.client.get(f"/?key={self.door.key}")

    def post(self, address, **form):
        with self.client.session_transaction() as session:
            csrf = session["csrf"]
        return self.client.post(address, data={"csrf": csrf, **form})

    def progress(self):
        return self.client.get("/progress").text

    def save(self):
        """Without starting the bot."""
        return self.wizard.file.save(self.wizard.answers.write_into)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.yaml"


@pytest.fixture
def offline(path, no_internet):
    path.write_text(yaml.safe_dump(no_internet), encoding="utf-8")


@pytest.fixture
def visit(path):
    visitors = []

    def visit():
        visitors.append(Visitor(path))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.wizard.close()
    configure_logs([], level="WARNING")

"""`init`: writes the settings file."""

from argparse import Namespace
from pathlib import Path

from runtime.errors import UsageError
from runtime.settings import Settings
from runtime.settings_file import DEFAULT_FILE

_PACKAGE = Path(__file__).parents[1]
_TEMPLATES = (_PACKAGE / "config.yaml.template", _PACKAGE.parent / "config.yaml.template")
"""Where a wheel has it, and where a checkout does."""


def run(options: Namespace, settings: Settings) -> None:
    target: Path = options.config or DEFAULT_FILE
    template = next(path for path in _TEMPLATES if path.exists())
    try:
        target.touch(mode=0o600, exist_ok=False)  # It will hold keys.
        target.write_bytes(template.read_bytes())
    except FileExistsError:
        raise UsageError(f"{target} already exists, and was left as it is") from None
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror}") from None
    print(f"Wrote {target}. Add an account to it, and start the bot.")

"""wcferry's generated messages, without its client and the HTTP stack that importing the package loads."""

from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from platforms.base import PlatformError


def _package_folder() -> Path:
    spec = find_spec("wcferry")
    if spec is None or spec.origin is None:
        raise PlatformError("The wcferry package is missing. Run: pip install -r requirements.txt")
    return Path(spec.origin).parent


def _load(path: Path) -> Any:
    spec = spec_from_file_location(path.stem, path)
    assert spec is not None
    assert spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


WCFERRY_FOLDER = _package_folder()
wcf = _load(WCFERRY_FOLDER / "wcf_pb2.py")

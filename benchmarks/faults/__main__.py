"""Put the real daemon through faults, and check the promises.

The options are those of `kills`, in which members set reminders while the daemon is killed and its link
dropped. The seed fixes the messages and the plan of faults. Just where each lands is up to the machine.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.faults import damage, flood, sickness, wrong_clock
from benchmarks.faults.audit import audit
from benchmarks.faults.ordeal import Plan, endure

_SHOWN = 20

Part = Callable[[Path], dict[str, Any]]
"""Works in an empty folder. It gives figures, which may be grouped in dicts, and a list of `violations`."""

PARTS: dict[str, Part] = {
    "flood": flood.run,
    "wrong_clock": wrong_clock.run,
    "sickness": sickness.run,
    "damage": damage.run,
}


def main() -> int:
    names = ["kills", *PARTS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the parts to run")
    for option in fields(Plan):
        name = f"--{option.name.replace('_', '-')}"
        kind, choices = type(option.default), option.metadata.get("choices")
        parser.add_argument(name, type=kind, choices=choices, default=option.default, help="%(default)s")
    options = vars(parser.parse_args())
    chosen = options.pop("only")
    parts = {"kills": partial(_kills, Plan(**options)), **PARTS}
    passed = [_passes(name, parts[name]) for name in chosen]
    return 0 if all(passed) else 1


def _kills(plan: Plan, folder: Path) -> dict[str, Any]:
    counts, violations = audit(endure(plan, folder))
    return {"seed": plan.seed, **counts, "violations": violations}


def _passes(name: str, part: Part) -> bool:
    folder, started = Path(tempfile.mkdtemp(prefix="dingning-faults-")), time.monotonic()
    figures = part(folder)
    violations = figures.pop("violations")
    _show({name: figures | {"seconds": round(time.monotonic() - started), "violations": len(violations)}})
    if violations:
        print(*violations[:_SHOWN], f"The database and the logs are in {folder}", sep="\n")
    else:
        shutil.rmtree(folder)
    return not violations


def _show(figures: Mapping[str, Any], indent: str = "") -> None:
    for name, value in figures.items():
        if isinstance(value, Mapping):
            print(indent + name)
            _show(value, indent + "  ")
        else:
            shown = ", ".join(map(str, value)) or None if isinstance(value, list) else value
            print(f"{indent + name:<48}{'-' if shown is None else shown!s:>10}", flush=True)


if __name__ == "__main__":
    sys.exit(main())

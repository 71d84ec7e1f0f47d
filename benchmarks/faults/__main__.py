"""Set reminders through chat while the daemon is killed and its link dropped, then check the promises.

The seed fixes the messages and the plan of faults. Just where each fault lands is up to the machine.
"""

import argparse
import shutil
import sys
import tempfile
import time
from dataclasses import fields
from pathlib import Path

from benchmarks.faults.audit import audit
from benchmarks.faults.ordeal import Plan, endure

_SHOWN = 20


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    for option in fields(Plan):
        name = f"--{option.name.replace('_', '-')}"
        parser.add_argument(name, type=type(option.default), default=option.default, help="%(default)s")
    plan = Plan(**vars(parser.parse_args()))
    folder, started = Path(tempfile.mkdtemp(prefix="dingning-faults-")), time.monotonic()
    counts, violations = audit(endure(plan, folder))
    totals = {"seconds": round(time.monotonic() - started), "violations": len(violations)}
    for name, count in ({"seed": plan.seed} | counts | totals).items():
        print(f"{name:<44}{count:>7}")
    if violations:
        print(*violations[:_SHOWN], f"The database and the logs are in {folder}", sep="\n")
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())

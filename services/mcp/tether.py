"""A program: runs a command, and ends it and its children once the daemon is gone, even by kill -9.

Its arguments are the daemon's process id and the command. It leads a process group of its own, and imports
nothing of the project. Windows needs none, since the SDK puts a server in a job that ends with the daemon.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

_WATCH_S = 0.2
_GRACE_S = 1.0


def main(daemon: int, command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # It must outlast the signal that it sends its group.
    try:
        server = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    # The pipes are the server's alone, so that each side sees the other's end.
    os.close(0)
    os.close(1)
    while server.poll() is None and os.getppid() == daemon:
        time.sleep(_WATCH_S)
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(subprocess.TimeoutExpired):
            server.wait(_GRACE_S)
        os.killpg(os.getpid(), number)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])

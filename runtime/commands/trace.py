"""`trace`: prints the steps of one request."""

from argparse import Namespace

from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.inbox import find_request


def run(options: Namespace, settings: Settings) -> None:
    with existing_database(settings, options.data_dir) as database:
        found = find_request(database, options.id)
    if found is None:
        raise UsageError(
            f"there is no request {options.id}; requests are kept for {settings.limits.keep_days} days"
        )
    request, replies = found
    received = request.received_at.astimezone(settings.timezone)
    print(f"request {request.id}  {received:%Y-%m-%d %H:%M:%S}  {request.chat}  from {request.sender.id}")
    print(f"route: {request.route or 'not finished'}, attempts: {request.attempts}")
    for step in request.steps:
        title = f"{step['name']} {step['description']}".strip()
        print(f"{step['start_ms']:9.1f} ms  {title}: {step['status']} in {step['duration_ms']:.1f} ms")
        for side in ("input", "output"):
            if step[side]:
                print(f"{side:>20}: {' '.join(step[side].split())}")
    for reply in replies:
        took = (
            f" after {(reply.settled_at - reply.queued_at).total_seconds() * 1000:.0f} ms"
            if reply.settled_at
            else ""
        )
        what = f"delivery of file {reply.id}, {reply.file_name}" if reply.file_name else "delivery"
        print(f"{what}: {reply.state}{took} {reply.detail}".rstrip())

"""Judges a run by what the stand-in saw and what the database holds."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.standins.wechat import Sent

LABEL = re.compile(r"包裹[A-Z]{4}")
"""Each message has its own content, by which its reminder, confirmation and push are known."""
_PUSH_MARK = "⏰"
_DISOWNED = re.compile(rf"({LABEL.pattern})(?:[^」]*」没有办成|」?吗？)")
"""A request that three kills in a row cut short gets an apology, and one whose model failed an offer. Both quote it."""


@dataclass
class Evidence:
    owners: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The chat and the member, by label."""
    stored: list[str] = field(default_factory=list)
    """The content of every reminder in the database."""
    sent: list[Sent] = field(default_factory=list)
    in_flight: set[int] = field(default_factory=set)
    """Indexes into `sent`: the last send before each kill and each dropped link. Only these may repeat."""
    counts: dict[str, int] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)
    exact: bool = False
    """Whether the platform can tell what became of a send, so that no confirmation may be lost either."""


def audit(evidence: Evidence) -> tuple[dict[str, int], list[str]]:
    """The counts, and the violations."""
    stored = Counter(label for content in evidence.stored for label in LABEL.findall(content))
    confirmed: Counter[str] = Counter()
    pushed: dict[str, list[int]] = defaultdict(list)
    astray, disowned = [], []
    for index, send in enumerate(evidence.sent):
        disowned += _DISOWNED.findall(send.text)
        for label in LABEL.findall(_DISOWNED.sub("", send.text)):
            if _PUSH_MARK in send.text:
                pushed[label].append(index)
            else:
                confirmed[label] += 1
            chat, member = evidence.owners[label]
            if send.receiver != chat or (chat != member and member not in send.aters.split(",")):
                astray.append(label)
    repeated = {index for indexes in pushed.values() for index in indexes[:-1]}
    doubled = [label for label, indexes in pushed.items() if len(set(indexes)) < len(indexes)]
    findings = {
        "confirmed but never pushed": confirmed.keys() - pushed.keys(),
        "stored but never pushed": stored.keys() - pushed.keys(),
        "confirmed or pushed but not stored": (confirmed.keys() | pushed.keys()) - stored.keys(),
        "stored but said not to be": stored.keys() & set(disowned),
        "stored twice": [label for label, times in stored.items() if times > 1],
        "confirmed twice": [label for label, times in confirmed.items() if times > 1],
        "pushed twice in one send": doubled,
        "sent to the wrong chat or member": astray,
        "repeated though not in flight at a fault": [
            f"send {index}, {evidence.sent[index]}" for index in repeated - evidence.in_flight
        ],
    }
    if evidence.exact:
        findings["stored but never confirmed"] = stored.keys() - confirmed.keys()
    counts = evidence.counts | {
        "reminders stored": len(evidence.stored),
        "reminders confirmed": len(confirmed),
        "reminders pushed": len(pushed),
        "reminders pushed more than once": sum(len(indexes) > 1 for indexes in pushed.values()),
        "sends": len(evidence.sent),
        "sends repeated": len(repeated),
    }
    violations = [f"{kind}: {case}" for kind, cases in findings.items() for case in sorted(cases)]
    return counts | {kind: len(cases) for kind, cases in findings.items()}, evidence.troubles + violations

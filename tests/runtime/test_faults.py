"""A short run of the fault benchmark, and proof that its audit notices what it is there to notice."""

import pytest

from benchmarks.faults.audit import Evidence, audit
from benchmarks.faults.ordeal import Plan, endure
from tests.standins.wechat import Sent

TEAM, LABEL = "1@chatroom", "包裹AAAA"
CONFIRMATION, PUSH = Sent(TEAM, f"好的，{LABEL}", "li"), Sent(TEAM, f"⏰ {LABEL}", "li")
APOLOGY = Sent(TEAM, f"抱歉，我这边出错了，「9秒后要取{LABEL}，别忘了」没有办成，请再说一次。", "li")


@pytest.mark.parametrize("platform", ["wechat", "agent-wechat"])
def test_nothing_is_lost_or_done_twice_under_faults(tmp_path, platform):
    plan = Plan(platform=platform, reminders=40, kills=2, drops=1, slow_acks=1, longest_wait_s=3, limit_s=120)
    counts, violations = audit(endure(plan, tmp_path))
    assert violations == []
    assert counts["reminders pushed"] == plan.reminders
    assert counts["reminders confirmed"] >= plan.reminders - plan.kills - plan.drops
    assert (counts["kills"], counts["dropped links"]) == (2, 1)


@pytest.mark.parametrize(
    ("stored", "sent", "in_flight", "found"),
    [
        (1, [CONFIRMATION, PUSH], set(), []),
        (1, [CONFIRMATION, PUSH, PUSH], {1}, []),
        (1, [CONFIRMATION, PUSH, PUSH], {0}, ["repeated though not in flight at a fault"]),
        (1, [CONFIRMATION, PUSH, PUSH, PUSH], {1}, ["repeated though not in flight at a fault"]),
        (1, [CONFIRMATION], set(), ["confirmed but never pushed", "stored but never pushed"]),
        (0, [CONFIRMATION, PUSH], set(), ["confirmed or pushed but not stored"]),
        (0, [APOLOGY], set(), []),
        (1, [APOLOGY, PUSH], set(), ["stored but said not to be"]),
        (2, [CONFIRMATION, PUSH], set(), ["stored twice"]),
        (1, [CONFIRMATION, CONFIRMATION, PUSH], {0}, ["confirmed twice"]),
        (1, [PUSH._replace(text=PUSH.text * 2)], {0}, ["pushed twice in one send"]),
        (1, [PUSH._replace(aters="zhang")], set(), ["sent to the wrong chat or member"]),
    ],
)
def test_the_audit_names_each_violation(stored, sent, in_flight, found):
    _, violations = audit(Evidence({LABEL: (TEAM, "li")}, [LABEL] * stored, sent, in_flight))
    assert [violation.partition(":")[0] for violation in violations] == found


def test_a_lost_confirmation_counts_where_sends_can_be_traced():
    evidence = Evidence({LABEL: (TEAM, "li")}, [LABEL], [PUSH], exact=True)
    assert audit(evidence)[1] == [f"stored but never confirmed: {LABEL}"]

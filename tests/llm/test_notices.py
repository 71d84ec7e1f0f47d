from tests.llm.scripts import stored
from tests.standins.model import calls


def test_a_model_points_at_the_quoted_notice_and_the_member_still_picks(server, zhang):
    server.script(calls(("notice_read", {"text": "周六9点转账"})))
    offer = zhang.says("这里头哪些日子得留神", quoting="各位家长：周四下午2点开家长会，回执请周三前交")
    assert "2. 3月5日（周四）下午2:00 开家长会" in offer.text
    assert stored(zhang) == []
    assert zhang.says("2").calls == [("reminder_set", True)]

from tests.llm.scripts import ASK, SET, TALK, setting, stored
from tests.standins.model import calls, says


def test_all_that_the_model_wrote_is_undone_together(server, zhang):
    server.script(calls(SET, setting(content="带电脑")), says("好"))
    zhang.sends(ASK)
    assert len(stored(zhang)) == 2
    assert zhang.says("撤销").calls == [("undo", True)]
    assert stored(zhang) == []


def test_the_model_can_undo_what_a_rule_wrote(server, zhang):
    zhang.says("明天9点提醒我开会")
    server.script(calls(("undo", {})), says("好"))
    assert zhang.sends(f"我反悔啦，{TALK}")[0].calls == [("undo", True)]
    assert stored(zhang) == []

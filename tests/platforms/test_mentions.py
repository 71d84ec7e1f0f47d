import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platforms.mentions import defuse, visible_name, with_mentions


@pytest.mark.parametrize(
    ("text", "defused"),
    [
        ("@所有人 开会", "所有人 开会"),
        ("叫＠全体成员来", "叫全体成员来"),
        ("@@所有人", "所有人"),
        ("@\u200b所\u200b有人", "所\u200b有人"),
        ("通知@ALL，@everyone", "通知ALL，everyone"),
    ],
)
def test_text_cannot_call_everyone(text, defused):
    assert defuse(text) == defused


@pytest.mark.parametrize("text", ["@Allen", "bob@all.example", "@李四 开会", "3@5元", "@"])
def test_other_at_signs_stay(text):
    assert defuse(text) == text


@pytest.mark.parametrize(
    ("name", "shown"),
    [("李四", "李四"), ("李\n四\u2005@所有人", "李 四 所有人"), ("所有人", "成员1234"), (" @ ", "成员1234")],
)
def test_a_name_is_one_harmless_line(name, shown):
    assert visible_name("wxid_1234", {"wxid_1234": name}) == shown


pieces = st.lists(st.sampled_from(["@", "＠", "所有人", "所", "有人", "all", "\u2005", "\u200b", " ", "李"]))


@settings(derandomize=True, database=None, deadline=None)
@given(text=pieces.map("".join), name=pieces.map("".join))
def test_no_text_or_name_adds_a_mention(text, name):
    shown = with_mentions(text, "wxid_li", {"wxid_li": name}, "\u2005")
    assert shown.count("\u2005") == 1
    assert "@所有人" not in shown.replace("\u200b", "").replace("＠", "@")

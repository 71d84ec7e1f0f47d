import pytest

from platforms.state import AccountState


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    state = AccountState(tmp_path)
    state.update(token="a")
    with pytest.raises(TypeError):
        state.update(token=object())
    assert [path.name for path in tmp_path.iterdir()] == ["state.json"]
    assert AccountState(tmp_path).get("token") == "a"

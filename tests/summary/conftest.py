import pytest


@pytest.fixture
def kept(boss):
    assert boss.says("开启群聊记录").ok

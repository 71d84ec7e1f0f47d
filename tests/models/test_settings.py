import pytest
from pydantic import TypeAdapter, ValidationError

from services.models import ModelSettings

BASE = {"base_url": "http://127.0.0.1/v1", "model": "m"}


def test_settings_as_people_type_them():
    settings = ModelSettings(
        base_url=" http://127.0.0.1/v1/chat/completions/ ", model=4, api_key=123, proxy="", extra_body=None
    )
    assert (settings.base_url, settings.name, settings.deadline_s) == (BASE["base_url"], "4", 30)
    assert (settings.api_key.get_secret_value(), settings.proxy, settings.extra_body) == ("123", None, {})


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"api_key": "hush密钥"}, "ASCII"),
        ({"proxy": "socks5://me:hush@127.0.0.1"}, "http://"),
        ({"proxy": "http://me:hush"}, "http://"),
        ({"base_url": "localhost/v1"}, "http://"),
        ({"api_key": "hush", "model": None}, "required"),
        ({"deadline_s": 0}, "greater than 0"),
        ({"extra_body": {"stream": True}}, "cannot set stream"),
        ({"modle": "m"}, "modle"),
    ],
)
def test_errors_name_the_cause_and_no_secret(wrong, cause):
    with pytest.raises(ValidationError, match=cause) as caught:
        TypeAdapter(list[ModelSettings]).validate_python([BASE | wrong])
    assert "hush" not in f"{caught.value} {caught.value.errors()}"

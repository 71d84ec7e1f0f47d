import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pydantic import ValidationError

from services.weather import WeatherSettings
from services.weather.cities import find_city
from tests.standins.qweather import signed_only
from tests.standins.web import WebServer

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PEM = KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
JWT = {"developer_id": "Q1", "project_id": "P1", "credential_id": "C1", "private_key": PEM}
FORECAST = {
    "current": {"time": "2026-03-02T09:00", "temperature_2m": 8.4, "weather_code": 3, "wind_speed_10m": 13},
    "daily": {
        "time": ["2026-03-01", "2026-03-02", "2026-03-03", "2026-03-04", "2026-03-05"],
        "weather_code": [0, 2, 63, 0, None],
        "temperature_2m_max": [30, 12.2, 9, 15, None],
        "temperature_2m_min": [20, -0.3, 4, 6, None],
        "precipitation_probability_max": [0, 10, 90, None, None],
    },
}


@pytest.fixture
def server():
    with WebServer() as server:
        server.routes = {"/v1/forecast": FORECAST, "/v1/search": {"generationtime_ms": 0.1}}
        yield server


@pytest.fixture
def bot(make_bot, server):
    return make_bot(weather={"base_url": server.url})


def test_today_has_the_present_the_day_and_the_credit(zhang, server):
    assert zhang.says("杭州天气").text.splitlines()[1:] == [
        "现在：阴，8℃，风力3级",
        "全天：多云，0～12℃，降水概率10%",
        "数据：Open-Meteo https://open-meteo.com",
    ]
    assert [request.query["latitude"] for request in server.requests] == ["30.29"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("明天杭州会下雨吗", "杭州明天（3月3日 周二）有雨"),
        ("后天要带伞吗，杭州", "杭州后天（3月4日 周三）预计不下雨"),
        ("浙江省杭州市明天冷不冷", "比较冷"),
        ("杭州现在多少度", "现在：阴，8℃"),
        ("杭州这周每天都会下雨吗", "3月3日有雨"),
        ("杭州后天下不下雨", "预计不下雨"),
        ("bot 杭州明天天气", "中雨"),
        ("杭州这周有雨吗", "3月3日有雨"),
        ("杭州这周天气", "3月4日之后的预报还没有出"),
        ("杭州最近三天天气", "晴，6～15℃"),
        ("杭州今天和明天的天气", "中雨"),
        ("杭州下周三天气", "目前最远到3月4日"),
        ("杭州昨天天气怎么样", "已经过去了"),
        ("纽约天气", "纽约今天（3月1日"),
        ("桐庐天气", "没找到「桐庐」"),
    ],
)
def test_answers_what_was_asked(zhang, text, answer):
    assert answer in zhang.says(text).text


@pytest.mark.parametrize(
    "text",
    [
        "今天天气真好",
        "空调调到26度",
        "明天下雨",
        "今天好冷啊",
        "你冷吗",
        "烤箱温度多少",
        "怎么又下雨了",
        "我在杭州",
        "这件外套多少钱",
        "这件外套大吗",
    ],
)
def test_talk_is_left_alone(zhang, text):
    assert not [name for name, _ in zhang.says(text).calls if name.startswith("weather")]


@pytest.mark.parametrize(
    ("words", "name", "latitude"),
    [
        ("北京朝阳区", "北京", 40),
        ("四川", "成都", 31),
        ("吉林市", "吉林", 44),
        ("臺北", "台北", 25),
        ("苏州", "苏州", 31),
    ],
)
def test_the_table(words, name, latitude):
    place = find_city(words)
    assert (place.name, round(place.latitude)) == (name, latitude)


def test_the_geocoders_largest_place_is_used_and_named(zhang, server):
    small = {"name": "桐庐", "latitude": 1, "longitude": 2, "admin1": "别处"}
    server.routes["/v1/search"] = {"results": [small, small | {"admin1": "浙江", "population": 9}]}
    assert "桐庐（浙江）明天" in zhang.says("浙江桐庐明天天气").text
    assert server.requests[0].query["name"] == "桐庐"


def test_it_asks_for_a_city_and_remembers_where_one_lives(zhang):
    assert "哪个城市" in zhang.says("明天会下雨吗").text
    assert zhang.chats("我在开会") is None
    assert "有雨" in zhang.chats("我在杭州").text
    assert "杭州今天" in zhang.says("天气").text
    assert "杭州后天" in zhang.says("那后天呢").text
    assert "上海后天" in zhang.says("上海呢").text


def test_an_admin_sets_the_groups_city_and_ones_own_comes_first(zhang, boss):
    assert not zhang.says("本群城市 北京").ok
    assert boss.says("本群城市 北京").ok
    assert zhang.says("设置城市 上海").ok
    assert "上海" in zhang.says("天气").text
    assert zhang.says("清除我的城市").ok
    assert "北京" in zhang.says("天气").text


@pytest.mark.parametrize("answer", [(400, {"error": True, "reason": "x"}), (429, ""), {}, [], "<html>"])
def test_a_failure_names_the_service(zhang, server, answer):
    server.routes["/v1/forecast"] = answer
    reply = zhang.says("杭州天气")
    assert not reply.ok
    assert "天气服务" in reply.text


def test_qweather(make_bot, server):
    day = {
        "forecastStartTime": "2026-03-02T07:00+08:00",
        "temperatureMax": {"value": 12, "unit": "°C"},
        "temperatureMin": {"value": 3, "unit": "°C"},
        "daytime": {"condition": {"text": "阴"}, "precipitation": {"probability": 0.2}},
        "nighttime": {"condition": {"text": "小雨"}, "precipitation": {"probability": 0.7}},
    }
    server.routes = {
        "/geo/v2/city/lookup": {
            "code": "200",
            "location": [{"name": "桐庐", "lat": "29.8", "lon": "119.69"}],
        },
        "/weather/v1/daily/29.80/119.69": {"days": [day]},
        "/weather/v1/current/29.80/119.69": {"temperature": {"value": 5}, "humidity": 0.6},
        "/weather/v1/daily/39.91/116.40": (401, {}),
    }
    bot = make_bot(weather={"provider": "qweather", "base_url": server.url, "api_key": "k"})
    zhang = bot.member("zhang", "张三")
    assert (
        "现在：5℃，湿度60%\n全天：阴转小雨，3～12℃，降水概率70%\n数据：和风天气"
        in zhang.says("桐庐天气").text
    )
    assert server.requests[0].headers["X-QW-Api-Key"] == "k"
    assert "密钥" in zhang.says("北京天气").text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "现在：5℃"),
        ({"private_key": PEM.splitlines()[1]}, "现在：5℃"),
        ({"private_key": PEM.replace("\n", " ")}, "现在：5℃"),
        ({"developer_id": ""}, "weather.jwt"),
        ({"project_id": "P2"}, "weather.jwt"),
    ],
)
def test_qweather_takes_a_token_signed_in_real_time_and_no_key_beside_it(make_bot, server, change, words):
    body = {
        "temperature": {"value": 5},
        "days": [{"forecastStartTime": "2026-03-02", "temperatureMax": {"value": 9}}],
    }
    route = signed_only(body, KEY.public_key(), developer="Q1", project="P1", credential="C1")
    server.routes = {f"/weather/v1/{kind}/39.91/116.40": route for kind in ("daily", "current")}
    weather = {"provider": "qweather", "base_url": server.url, "api_key": "k", "jwt": JWT | change}
    assert words in make_bot(weather=weather).member("zhang", "张三").says("北京天气").text


def test_a_token_lasts_so_that_answers_stay_cached(monkeypatch):
    settings = WeatherSettings(provider="qweather", base_url="https://host.example", jwt=JWT)
    tokens = []
    for now in (7200, 10799, 10800):
        monkeypatch.setattr("time.time", lambda now=now: now)
        tokens.append(settings.jwt.token())
    assert tokens[0] == tokens[1] != tokens[2]


@pytest.mark.parametrize(
    "key",
    ["", "ed25519-private.pem", "密钥", PEM[:50], PEM.replace("K2Vw", "K2Vu"), PEM.replace("K2Vw", "K2V/")],
)
def test_a_key_that_cannot_sign_is_refused_at_start(key):
    with pytest.raises(ValidationError, match="Ed25519 private key"):
        WeatherSettings(provider="qweather", base_url="https://host.example", jwt=JWT | {"private_key": key})


@pytest.mark.parametrize(
    ("base_url", "geocoder"),
    [
        ("https://api.open-meteo.com", "https://geocoding-api.open-meteo.com"),
        ("https://customer-api.open-meteo.com/", "https://customer-geocoding-api.open-meteo.com"),
        ("http://127.0.0.1:8080", "http://127.0.0.1:8080"),
    ],
)
def test_the_geocoder_follows_the_forecasts_host(base_url, geocoder):
    assert WeatherSettings(base_url=base_url, api_key="k").geocoder == geocoder


def test_qweather_needs_an_account():
    with pytest.raises(ValidationError, match="api_key"):
        WeatherSettings(provider="qweather")

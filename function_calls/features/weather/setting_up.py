"""What a new group is asked about the weather."""

from function_calls.setting_up import LEAD_IN, TAIL, Step
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance
from services.weather.cities import find_city


def _city(u: Utterance) -> FunctionCall | None:
    match = u.match(
        rf"{LEAD_IN}(?:大家都?|一?家人?都?)?(?:住?在|住)?(?P<city>\w{{2,12}}?)(?:这边|这里)?{TAIL}"
    )
    if not (match and find_city(match["city"])):
        return None
    return call("weather_city_set", city=u.said(match, "city"), for_chat=True)


STEPS = (Step("city", "weather_city_set", "大家在哪个城市？查天气时用。比如：杭州", _city),)

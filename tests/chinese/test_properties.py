from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from chinese import Repeat, find_durations, find_times, parse_time, say_moment

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)

ZONES = [ZoneInfo(name) for name in ("Asia/Shanghai", "America/New_York", "Australia/Lord_Howe")]
moments = st.builds(
    lambda moment, zone: moment.replace(tzinfo=UTC).astimezone(zone),
    st.datetimes(datetime(2024, 1, 1), datetime(2030, 1, 1)),
    st.sampled_from(ZONES),
)


def any_of(choices):
    return st.sampled_from([choice.strip("_") for choice in choices.split()])


schedules = st.tuples(
    any_of("_ _ 从明天开始 从下个月5号起"),
    any_of(
        "每天 每3天 每周 每周二四 每周五到周一 每两周的周日 "
        "每个工作日 每个休息日 每周最后一个工作日 每月31号 每月1号和15号 "
        "逢五逢十 每个交易日 每2个月 每月倒数第2天 每月第三个周五 每月初一 "
        "每年2月29号 每年腊月三十 每年清明 每季度最后一个工作日 每年"
    ),
    any_of(
        "_ 8点 02:30 晚上12点 中午 早晚7点半 23:59:30 9点到18点每45分钟 22点到2点每小时 每90分钟 每个整点"
    ),
    any_of("_ _ _ ,除了午休 ,除了3月5日到8日 ,遇节假日提前 ,遇周末顺延"),
    any_of("_ _ ,共3次 ,到2035年5月1日为止"),
).map("".join)

fragments = any_of(
    "每 隔 个 天 周 月 年 号 日 点 分 秒 半 刻 差 到 从 "
    "开始 后 前 上 下 这 第 最后 倒数 的 初 闰 农历 正月 除夕 清明 工作日 "
    "小时 分钟 季度 明天 今晚 凌晨 下午 pm 0 1 2 12 31 60 99999 2026 1000 "
    "2999 零 一 两 十 廿 百 : - / . , 、 共 次 连续 最近 内"
)


@seeded
@given(schedules, moments, moments)
def test_the_next_firing_is_later(text, now, moment):
    firing = parse_time(text, now).next_after(moment)
    assert firing.timestamp() > moment.timestamp()
    assert firing.tzinfo is moment.tzinfo


@seeded
@given(schedules, moments)
def test_a_schedule_survives_its_description_and_storage(text, now):
    repeat = parse_time(text, now)
    assert parse_time(repeat.describe(), now) == repeat
    assert Repeat.model_validate_json(repeat.model_dump_json()) == repeat


@seeded
@given(moments, moments)
def test_a_said_moment_reads_back(moment, now):
    moment = moment.astimezone(now.tzinfo).replace(microsecond=0)
    if moment > now:
        assert parse_time(say_moment(moment, now), now).at == moment


@settings(seeded, max_examples=600)
@given(st.lists(fragments, max_size=12).map("".join) | st.text(max_size=30), moments, any_of("future past"))
def test_no_text_raises_and_spans_are_in_order(text, now, prefer):
    found = find_times(text, now, prefer)
    for each in found:
        if isinstance(each.value, Repeat):
            each.value.next_after(now)
    for spans in ([each.span for each in found], [each.span for each in find_durations(text)]):
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges)

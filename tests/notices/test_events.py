"""What is found in a notice, and when it would ring."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from chinese import STATUTORY
from function_calls.features.notices.events import events_in
from function_calls.features.notices.leads import ring_for
from function_calls.features.notices.texts import LONGEST
from function_calls.understanding import sentences

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))


def found(notice):
    return [
        f"{e.day:%m-%d}{f' {e.clock:%H:%M}' if e.clock else ''}{'前' * e.is_deadline} {e.text}"
        for e in events_in(notice, NOW, STATUTORY)
        if not e.is_over(NOW)
    ]


@pytest.mark.parametrize(
    ("notice", "events"),
    [
        ("【二小】3月5日（周四）下午2:30召开家长会，请知悉。", ["03-05 14:30 召开家长会"]),
        ("1.明天带剪刀\n2.3月6日交日记\n（3）周六义卖", ["03-03 带剪刀", "03-06 交日记", "03-07 义卖"]),
        ("电费请于20日前结清", ["03-20前 电费结清"]),
        ("请于周日24:00前完成填报", ["03-08 23:59前 完成填报"]),
        ("即日起至3月20日办理续费", ["03-20前 办理续费"]),
        ("周末前结清", ["03-07前 结清"]),
        ("请本周内交表", ["03-08前 交表"]),
        ("3月12日14:30内分泌科", ["03-12 14:30 内分泌科"]),
        ("发布会延期至3月11日", ["03-11 发布会延期至"]),
        ("5月29日汇演，26号彩排", ["05-29 汇演", "05-26 彩排"]),
        ("3月30日体检，2日取报告", ["03-30 体检", "04-02 取报告"]),
        ("下周二早上8点胃镜，周一晚上8点禁食", ["03-10 08:00 胃镜", "03-09 20:00 禁食"]),
        ("下周安排\n周一理疗\n周三针灸", ["03-09 理疗", "03-11 针灸"]),
        ("周五春游，早上7:45集合，下午3:30返校", ["03-06 07:45 春游，早上7:45集合"]),
        ("周四上午8点体检，下午3点开会", ["03-05 08:00 体检", "03-05 15:00 开会"]),
        ("从下周一起离园时间改为16:30", ["03-09 16:30 离园时间改为16:30"]),
        ("报名周三开始，3月9日截止", ["03-04 报名开始", "03-09前 报名截止"]),
        ("会议通知\n时间：3月10日 14:00\n地点：五楼\n主题：预算", ["03-10 14:00 预算，地点：五楼"]),
        ("3月16日至20日灭鼠", ["03-16 灭鼠"]),
        ("4月8日、9日安检", ["04-08 安检"]),
        ("周三22:00停水。周四6:00恢复", ["03-04 22:00 停水"]),
        ("周四换卡。办公时间：8:30-17:30", ["03-05 换卡"]),
        ("周四换卡。\n物业服务中心\n2026年3月2日", ["03-05 换卡"]),
        ("3月9日换卡。\n阳光物业\n3月3日", ["03-09 换卡"]),
        ("后天停电。\n阳光物业 3月1日", ["03-03 停电"]),
        ("2月27日开过会。3月份房租周五交", ["03-06 3月份房租交"]),
        ("今日作业：口算。每周一穿校服。", []),
    ],
)
def test_the_events_of_a_notice(notice, events):
    assert found(notice) == events


@pytest.mark.parametrize(
    ("notice", "ring"),
    [
        ("周四上午8点体检", "03-04 20:00"),
        ("周四带跳绳", "03-04 20:00"),
        ("周四下午3点开会", "03-05 13:00"),
        ("周四下午消杀", "03-05 09:00"),
        ("周四17点前交表", "03-05 09:00"),
        ("周四前交表", "03-04 09:00"),
        ("明天前交表", "03-02 20:00"),
        ("今天上午11点开会", "03-02 10:00"),
        ("今天上午9点20开会", "03-02 09:20"),
        ("今天下班前交表", "03-02 09:31"),
    ],
)
def test_the_lead(notice, ring):
    [event] = events_in(notice, NOW, STATUTORY)
    assert f"{ring_for(event, NOW):%m-%d %H:%M}" == ring


def test_every_taught_notice_rings_ahead_of_now_and_not_after_its_event():
    paths = [path for path in sentences.files() if "notices" in path.parts]
    notices = [s.text for path in paths for s in sentences.read(path) if s.intent == "notice.pasted"]
    assert len(notices) > 200
    for number, notice in enumerate(notices):
        now = NOW + timedelta(hours=37 * number)
        for event in events_in(notice, now, STATUTORY):
            assert 0 < len(event.text) <= LONGEST, notice
            if not event.is_over(now):
                ring = ring_for(event, now)
                assert ring > now, notice
                assert not event.is_over(ring - timedelta(seconds=1)), notice

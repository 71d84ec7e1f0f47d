"""A row for each member, to pay wages from, and the notes that say how to read it."""

from collections.abc import Sequence

from services.attendance import Totals
from services.attendance.export.people import IDS, NAME, Person
from services.attendance.signs import hours
from services.attendance.wording import DAY_KINDS
from services.spreadsheet import Cell, Table

_UNSAID = "未分类假"

_NOTES = {
    "应出勤天数": ("在考勤名单里、按排班该上班的天数", "包括还没到的日子和请了假的日子"),
    "出勤天数": ("打过卡的天数，休息日打卡也算",),
    "工时": (
        "上班卡到下班卡，减去班中休息、小时假和加班",
        "缺一张卡的那天是 0",
        "落在法定节假日的部分另列一栏，没有就不列",
    ),
    "加班": ("只算已批准的，不在工时里", "休息日按各人的排班", "法定节假日不含调休连起来的日子"),
    "缺卡天数": ("该打的卡没打齐的天数，含全天缺勤",),
    "全天缺勤": ("一张卡都没打，也没有半天以上的请假外勤",),
    "请假": ("按天请的和按小时请的分开合计，互不包含", "后面几栏是各种假的明细"),
    "待核对": (
        "不算缺卡但只有一张卡，工时是 0",
        "或者按天、半天请了假，那段时间却算了工时",
        "或者加班超出了打卡的时间",
    ),
    "小数": ("合计按分钟相加，和每天的小时数相加可能差一点",),
    "月历": (
        "✓ 已打卡，休 休息日，加 加班",
        "旷 全天缺勤，缺 缺卡，迟 迟到，早 早退，核 待核对",
        "假 请假，外 外勤，差 出差，补 补卡，改 更正",
        "空格：不在名单里，或还不算缺卡",
    ),
    "修改记录": ("补卡、更正、请假、加班、审批和撤回都在里面", "旧版本没有记下是谁改的"),
}
NOTES = Table(
    "说明",
    ("项目", "怎么算"),
    [("" if place else title, line) for title, lines in _NOTES.items() for place, line in enumerate(lines)],
)


def summary_table(people: Sequence[Person]) -> Table:
    totals = [Totals.of(person.lines) for person in people]
    on_holidays = [sum(one.seconds for one in each.lines if one.day_kind == "holiday") for each in people]
    columns: dict[str, Sequence[Cell]] = {
        "应出勤天数": [sum(person.listed.values()) for person in people],
        "出勤天数": [one.days for one in totals],
        "工时": [hours(one.seconds) for one in totals],
    }
    if any(on_holidays):
        columns["其中法定节假日工时"] = list(map(hours, on_holidays))
    for kind, word in DAY_KINDS.items():
        columns[f"{word}加班小时"] = [hours(one.overtime.get(kind, 0)) for one in totals]
    columns |= {
        "迟到次数": [one.late for one in totals],
        "迟到分钟": [one.late_minutes for one in totals],
        "早退次数": [one.early for one in totals],
        "早退分钟": [one.early_minutes for one in totals],
        "缺卡天数": [one.lacking for one in totals],
        "其中全天缺勤": [one.absent for one in totals],
        "补卡次数": [one.made_up for one in totals],
        "外勤出差天数": [one.away_days for one in totals],
        "请假天数": [one.leave_days for one in totals],
        "请假小时": [hours(one.leave_seconds) for one in totals],
    }
    columns |= _leave_by_kind(totals)
    if any(person.doubts for person in people):
        columns["待核对天数"] = [person.doubts for person in people]
    if any(person.waiting for person in people):
        columns["待审批"] = [person.waiting for person in people]
    rows = [(*person.who, *cells) for person, *cells in zip(people, *columns.values(), strict=True)]
    return Table("汇总", (*IDS, NAME, *columns), rows, frozen=NAME, is_grid=True)


def _leave_by_kind(totals: Sequence[Totals]) -> dict[str, Sequence[Cell]]:
    """Only the kinds that someone took have a column."""
    columns: dict[str, Sequence[Cell]] = {}
    for kind in sorted(
        {kind for one in totals for kind in (*one.leave_days_by_kind, *one.leave_seconds_by_kind)}
    ):
        days = [one.leave_days_by_kind.get(kind, 0) for one in totals]
        in_hours = [hours(one.leave_seconds_by_kind.get(kind, 0)) for one in totals]
        for unit, cells in (("天", days), ("小时", in_hours)):
            if any(cells):
                columns[f"{kind or _UNSAID}（{unit}）"] = cells
    return columns

"""A bill export sent in a private chat, taking it back, and splitting what it merged."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from loguru import logger
from pydantic import Field

from function_calls.context import Context
from function_calls.features.ledger.handlers.wording import follow_up, money, say_entry
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source, call
from function_calls.undo import NOTHING_MORE
from platforms.messages import Attachment
from services.hub import FileUnavailable, Services
from services.ledger.importing import MAX_BYTES, BadBill, Locked, Match, Merge, Report, Undone
from services.steps import StepRecorder
from storage.identity import Chat

functions = Functions.sharing(scope="private", slow=True, for_model=False)

PASSWORD = "bill_password"
"""What the question for a zip's password expects."""

_LINES_SHOWN = 20
_REASONS_SHOWN = 10
_MATCHES_SHOWN = 10
_LONGEST_NAME = 16
_HOW = (
    "把微信或支付宝导出的账单文件（CSV、XLSX 或 zip）私聊发给我就行，导出时选「用于个人对账」。"
    "压缩包有密码的话，我收到文件后会问你。"
)
_NO_FILES = "在这里我收不到文件。请把微信或支付宝导出的账单交给管理员，用 ledger import 命令导入。"


class ImportArgs(Args):
    file: Annotated[Attachment | None, Source.CODE] = None
    password: Annotated[str, Source.CODE, Source.SECRET] = ""


@functions.add(description="导入微信或支付宝的账单文件", examples=["导入账单"], writes="导入")
def ledger_import(ctx: Context, args: ImportArgs) -> FunctionResult:
    if args.file is None:
        raise Refusal(_HOW if ctx.platform.files else _NO_FILES)
    try:
        report = ctx.services.ledger.importer.run(
            ctx.chat,
            ctx.services.fetch_file(ctx.chat, args.file, MAX_BYTES),
            file_name=args.file.name,
            member_name=ctx.sender_name,
            zone=ctx.zone,
            password=args.password,
        )
    except Locked as error:
        raise Question(f"{error}，请把解压密码发给我。我用完不会保存。", PASSWORD, "password") from None
    except (BadBill, FileUnavailable) as error:
        raise Refusal(f"没有导入：{str(error).rstrip('。')}。") from None
    lines = [say_report(report), *say_skipped(report), classify(ctx.services, ctx.chat, ctx.steps, report)]
    if report.changed_anything:
        lines.append("导错了可以说「撤销导入」。")
    inverse = call("ledger_import_undo", only=args.file.name) if report.changed_anything else None
    return FunctionResult("\n".join(filter(None, lines)), inverse=inverse, foreign=True)


class WithdrawArgs(Args):
    only: Annotated[str, Source.CODE] = ""
    """The name of the file that is meant, since the dashboard may have imported another since."""


@functions.add(description="撤销最近一次账单导入", examples=["撤销导入"], writes="导入", no_undo=NOTHING_MORE)
def ledger_import_undo(ctx: Context, args: WithdrawArgs) -> FunctionResult:
    if (undone := ctx.services.ledger.importer.undo(ctx.chat)) is None:
        raise Refusal("没有可以撤销的导入。")
    if args.only and args.only != undone.file_name.strip():
        raise Refusal(f"没有撤销：最近一次导入的是「{undone.file_name}」。要去掉它请说「撤销导入」。")
    return FunctionResult(say_undone(undone))


class UnmergeArgs(Args):
    number: int | None = Field(None, title="编号", ge=1, le=10**9)
    keyword: str | None = Field(None, title="关键词", max_length=30)


@functions.add(description="把导入时合并的两笔账拆开", examples=["#1不是同一笔，拆开"], writes="拆|分开|合并")
def ledger_unmerge(ctx: Context, args: UnmergeArgs) -> FunctionResult:
    merges = ctx.services.ledger.merges
    found = merges.latest(ctx.chat, _MATCHES_SHOWN + 1, args.number, None if args.number else args.keyword)
    if not found:
        which = f"#{args.number} " if args.number else f"「{args.keyword}」" if args.keyword else "账本里"
        raise Refusal(f"{which}没有和导入的账合并过，没有改动。")
    if len(found) > 1:
        raise _which(found)
    [merge] = found
    entry = merges.split(ctx.chat, merge)
    follow_up(ctx, "change", [entry])
    lines = ["已拆开，再导入也不会合并：", say_entry(entry, ctx.today)]
    if typed := ctx.services.ledger.books.get(ctx.chat, merge.typed.number):
        lines.insert(1, say_entry(typed, ctx.today))
    return FunctionResult("\n".join(lines), foreign=True)


def _which(merges: Sequence[Merge]) -> Question:
    lines, choices = ["拆开哪一笔？请回复编号："], []
    for typed, row in merges[:_MATCHES_SHOWN]:
        lines.append(f"#{typed.number} {_say_pair(typed.summary, row.summary, row.day, abs(row.fen))}")
        words = (str(typed.number), typed.summary, row.summary)
        choices.append(Choice(words=words, arguments={"number": typed.number}))
    if len(merges) > _MATCHES_SHOWN:
        lines.append("更早的请带上名称再说一次。")
    return Question("\n".join(lines), "choice", choices=tuple(choices))


def classify(services: Services, book: Chat, steps: StepRecorder, report: Report) -> str:
    """The import stands whatever happens here, so a failure must not read as if nothing was done."""
    if not (report.added or report.merged):
        return ""
    try:
        with services.database.apart():
            services.ledger.categories.follow_purchases(book)
            return services.ledger.classifier(steps).run(book).summary if report.added else ""
    except MemoryError:
        return "内存不够，分类没有做完，可以稍后说「自动分类」。"
    except Exception:
        logger.exception("Classifying after an import failed")
        return "分类没有做完，可以稍后说「自动分类」。"


def say_report(report: Report, most: int | None = _MATCHES_SHOWN) -> str:
    """It names up to `most` merged entries, or all with None."""
    lines = [f"读到 {report.read} 笔，没有新的要导入。"]
    if report.added:
        sums = f"支出 {money(report.expense_fen)}（已减去退款），收入 {money(report.income_fen)}"
        lines = [f"读到 {report.read} 笔，已导入 {report.added} 笔：{sums}。"]
    notes = {
        "已经导入过，没有重复记": report.duplicates - report.merged,
        "更新了交易状态": report.updated - report.cancelled,
        "以前导入的交易后来没有成功，不再计入": report.cancelled,
    }
    lines += [f"{count} 笔{note}。" for note, count in notes.items() if count]
    if merges := report.merges:
        lines += [f"{len(merges)} 笔你手记过，已合并：", *_say_matches(merges, most)]
        lines.append(f"合并错了可以说「#{merges[0].number}不是同一笔，拆开」。")
    if alike := report.alike:
        lines += [f"{len(alike)} 笔和手记的同一天、同金额，两笔都留着：", *_say_matches(alike, most)]
        lines.append(f"如果是同一笔，可以说「删除 #{alike[0].number}」。")
    return "\n".join(lines)


def _say_matches(matches: Sequence[Match], most: int | None) -> list[str]:
    lines = [
        f"#{match.number} {_say_pair(match.summary, match.row_summary, date.fromisoformat(match.day), match.fen)}"
        for match in matches[:most]
    ]
    rest = len(matches) - len(lines)
    return [*lines, f"还有 {rest} 笔没有列出。"] if rest else lines


def _say_pair(typed: str, merchant: str, day: date, fen: int) -> str:
    typed, merchant = (" ".join(name.split())[:_LONGEST_NAME] for name in (typed, merchant))
    return f"{typed} ↔ {merchant}（{day.month}月{day.day}日 {money(fen)}）".lstrip()


def say_undone(undone: Undone) -> str:
    freed = f"手记的 {undone.freed} 笔退款或报销没有了对应的支出，改为不计收支。" if undone.freed else ""
    return f"已撤销「{undone.file_name}」的导入，去掉了 {undone.removed} 笔。手记的账都还在。{freed}"


def say_skipped(report: Report) -> list[str]:
    by_reason: dict[str, list[int]] = {}
    for line, reason in report.skipped:
        by_reason.setdefault(reason, []).append(line)
    said = [f"跳过 {len(report.skipped)} 行："] if report.skipped else []
    for reason, lines in list(by_reason.items())[:_REASONS_SHOWN]:
        more = f"等 {len(lines)} 行" if len(lines) > _LINES_SHOWN else ""
        said.append(f"第 {'、'.join(map(str, lines[:_LINES_SHOWN]))} 行{more}：{reason}")
    if rest := sum(map(len, list(by_reason.values())[_REASONS_SHOWN:])):
        said.append(f"还有 {rest} 行没有列出。")
    return said

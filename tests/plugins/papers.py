"""A plugin that answers with files."""

import random
import struct
import zlib

from function_calls.api import Args, Context, File, FunctionResult, Functions, Rules, call

functions, rules = Functions("papers", "资料"), Rules()


def _chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


PIXEL = (
    b"\x89PNG\r\n\x1a\n"
    + _chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    + _chunk(b"IDAT", zlib.compress(b"\0\0"))
    + _chunk(b"IEND", b"")
)
CHART = File("走势.png", PIXEL, optional=True)


def sheet(size=70_000):
    return File("三月 名单.xlsx", random.Random(size).randbytes(size))


class Size(Args):
    size: int = 70_000


@functions.add(description="取名单", examples=["取名单"])
def paper_sheet(ctx: Context, args: Size) -> FunctionResult:
    return FunctionResult("名单整理好了。", file=sheet(args.size))


@functions.add(description="看走势", examples=["看走势"])
def paper_chart(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult("走势平稳。", file=CHART)


@functions.add(description="存档", examples=["存档名单"], writes="存档")
def paper_archive(ctx: Context, args: Size) -> FunctionResult:
    record = ctx.records(Size).add(args)
    return FunctionResult(f"存为第 {record.number} 份。", file=sheet(args.size))


@rules.add
def ask(u):
    if match := u.match(r"(取|存档)名单(\d+)?"):
        return call("paper_sheet" if match[1] == "取" else "paper_archive", size=match[2] or 70_000)
    return u.match("看走势") and call("paper_chart")

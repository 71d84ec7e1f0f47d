"""A run of classification in a few lines."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest

from services.ledger.classifying.matching import merchant_key
from services.ledger.classifying.records import Classified

_SHOWN_CATEGORIES = 5
_SHOWN_MERCHANTS = 3
_LONGEST_NAME = 16


def sum_up(results: Sequence[Classified], waiting: int, model_error: str | None) -> str:
    done: Counter[str] = Counter()
    for result in results:
        if result.category:
            done[result.category] += result.entries
    left = [result for result in results if result.category is None]
    lines = []
    if done:
        counts = "，".join(f"{name} {count} 笔" for name, count in done.most_common(_SHOWN_CATEGORIES))
        lines.append(f"已分类 {done.total()} 笔：{counts}{'等' if len(done) > _SHOWN_CATEGORIES else ''}。")
    if left:
        largest = nlargest(_SHOWN_MERCHANTS, left, key=lambda result: abs(result.fen))
        names = [" ".join(r.summary.split())[:_LONGEST_NAME] for r in largest if merchant_key(r.summary)]
        count = f"还有 {sum(result.entries for result in left)} 笔未分类"
        lines.append(
            f"{count}，如{'、'.join(names)}。可以教我：{min(names, key=len)}归到购物"
            if names
            else f"{count}。"
        )
    if model_error:
        lines.append(f"{model_error}，可以稍后再说「自动分类」。")
    elif waiting:
        lines.append(f"其中 {waiting} 个商户这次没轮到，再说「自动分类」可以继续。")
    return "\n".join(lines) or "没有待分类的账目。"

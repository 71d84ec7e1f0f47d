"""Which entries the subject of a question selects, and which come nearest when it selects none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.context import Context
from services.ledger.book import UNCLASSIFIED, Selection
from services.ledger.book.naming import things
from services.ledger.book.projects import called, spotted
from services.ledger.classifying.keywords import clear_keyword, keyword_category, narrower_words
from services.ledger.model import EntryType, Kind

SHOP = "(?:我们?|咱们?|本|这个?)?(?:[小网门]?店[铺里面]?|铺[子头]+|摊[子位]上?|生意)"
_HOUSEHOLD = "(?:我们?|咱们?|俺们?|全|一|整个)家[里人子]*|家[里庭]头?|[我咱俺][们俩]|大家|[本全]?群里?|我自己|自己|个人"
_ALTOGETHER = "总共|一共|总计|合计|总的?|全部|所有|整体|加起来"
_MONEY = "支出|开销|开支|花销|花费|消费|费用|收入|收支|进账|[账帐][本上目]?|钱"
_WHOLE_BOOK = lazy_pattern(f"(?:{SHOP}|{_HOUSEHOLD}|{_ALTOGETHER}|{_MONEY}|的)++")
_PADDING = lazy_pattern(f"^(?:{SHOP}|{_HOUSEHOLD})的|(?:的|(?<=..))(?:{_MONEY}|方面|上面)$")
_KINDS = {
    word: kind
    for kind, words in {
        Kind.REFUND: "退款 退货 退钱 退回 退回来 退",
        Kind.TRANSFER: "转账 转帐 互转",
        Kind.REIMBURSED: "报销 报销款 报销到账",
        Kind.LEND: "借出 借出去",
        Kind.BORROW: "借入 借来",
    }.items()
    for word in words.split()
}


def is_whole_book(subject: str) -> bool:
    """家里 and 总共 say whose money it is, or how much of it, and narrow nothing."""
    return bool(_WHOLE_BOOK.fullmatch(fold(subject)))


def narrowed(ctx: Context, selection: Selection, subject: str | None) -> Selection:
    """The subject is a project, a kind or a category, or else a word to look for."""
    if not subject:
        return selection
    ledger = ctx.services.ledger
    projects = ledger.projects.names(ctx.chat)
    if project := spotted(subject, projects):
        rest = "".join(things(fold(subject).partition(fold(project))[2])).removeprefix("项目")
        return narrowed(ctx, replace(selection, project=project), rest if len(rest) > 1 else None)
    if is_whole_book(subject):
        return selection
    word = _PADDING.sub("", subject) or subject
    if kind := _KINDS.get(fold(word)):
        return replace(selection, type=None, kind=kind)
    if word == UNCLASSIFIED:
        return replace(selection, category=word)
    if category := ledger.categories.resolve(ctx.chat, subject) or ledger.categories.resolve(ctx.chat, word):
        return replace(selection, category=category)
    # 三亚 means 三亚游, but 咖啡 is a drink even beside a project 咖啡店装修.
    if len(named := called(word, projects)) == 1 and not keyword_category(word, EntryType.EXPENSE):
        return replace(selection, project=named[0])
    return searching(selection, word)


def searching(selection: Selection, word: str) -> Selection:
    thing = re.sub("^(?:买(?=.)|[喝吃](?=..))", "", word)  # 买药 also finds 感冒药.
    synonyms = tuple(other for other in (thing, *narrower_words(thing)) if other != word)
    return replace(selection, keyword=word, synonyms=synonyms)


def has_subject(selection: Selection) -> bool:
    return bool(selection.category or selection.keyword or selection.project or selection.kind)


def nearest(ctx: Context, selection: Selection) -> Selection | None:
    """The closest selection that has entries, for one that has none."""
    books = ctx.services.ledger.books
    return next((near for near in _wider(ctx, selection) if near != selection and books.totals(near)), None)


def _wider(ctx: Context, selection: Selection) -> Iterator[Selection]:
    if not has_subject(selection):
        return
    yield replace(selection, type=None)
    yield replace(selection, first=None, last=None)
    if selection.category:
        yield replace(selection, category=UNCLASSIFIED, type=selection.type or EntryType.EXPENSE)
    if not (word := selection.keyword):
        return
    types = [selection.type] if selection.type else [EntryType.EXPENSE, EntryType.INCOME]
    known = [hit.word for type in types if (hit := clear_keyword(fold(word), type))]
    yield from (searching(selection, part) for part in (*known, *things(word)))
    bare = replace(selection, keyword=None, synonyms=())
    for type in types:
        if guess := ctx.services.ledger.categories.guess(ctx.chat, word, type):
            yield replace(bare, category=guess[0], type=type)
    yield bare

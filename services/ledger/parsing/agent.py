"""The agent that turns one line into bills."""

import json
import re
from dataclasses import dataclass, replace
from datetime import datetime

from chinese import parse_amount
from services.agents import ASK_MODEL, AgentResult, BaseAgent, Tool
from services.ledger.model import MAX_FEN, Bill, CategorySource, EntryType, Kind, yuan
from services.ledger.parsing.reading import KIND_TAGS, MAX_ENTRIES, Reading
from services.ledger.parsing.summary import LONGEST_SUMMARY
from storage.identity import Chat

READ_TEXT: Tool[[str, datetime], Reading] = Tool("read_text", "Finds a line's amounts, dates and direction")
GUESS_CATEGORY: Tool[[Chat, str, EntryType], tuple[str, CategorySource] | None] = Tool(
    "guess_category", "A category from the ledger's history or from keywords"
)

PROMPT = (
    "用户的话是一笔账，里面有几个数字。找出实际收付的金额，只能用原话里出现的数字。只回答 JSON："
    '{"amount": "38.00", "type": "expense", "summary": "用途"}。分不清就回答 {"amount": null}。'
    "type 是 expense、income、claim（待报销的支出）、transfer（自己账户间转移、取现、还信用卡）、refund（退款）、"
    "reimbursed（报销到账）、lend（借出）、borrow（借入）、repay（我还别人）或 collect（别人还我）。"
)
MODEL_OPTIONS = {"temperature": 0, "max_tokens": 200}
_MEANINGS = {(kind or type).value: (type, kind) for type, kind in KIND_TAGS.values() if kind is not Kind.LOAN}


@dataclass(frozen=True, slots=True)
class Parsed:
    bill: Bill
    category_source: CategorySource | None
    working: str = ""


class ParsingAgent(BaseAgent[list[Parsed]]):
    """Without data, the result has an `error`, or else its summary is the question to ask."""

    name = "parsing"

    def run(
        self, book: Chat, text: str, now: datetime, proposed: Bill | None = None
    ) -> AgentResult[list[Parsed]]:
        """A `proposed` bill, from a direct rule or a tool call, is checked against the text and completed.

        Only without one may the model be asked, which waits on the network.
        """
        with self.record_step("analyse", "Find the amounts", text) as step:
            read = self.call_tool(READ_TEXT, text, now)
            if (reading := read.value) is None:
                return self.result(None, "", read.error)
            step.output = {"amounts": [str(yuan(fen)) for fen in sorted(reading.amounts)]}
        bills = [proposed] if proposed else list(reading.bills)
        if error := _objection(bills, reading):
            return self.result(None, "", error)
        with self.record_step("keywords", "Name each entry and find its category") as step:
            parsed = [
                replace(self._categorised(book, bill), working=reading.working_of(bill)) for bill in bills
            ]
            step.output = [{"summary": one.bill.summary, "category": one.bill.category} for one in parsed]
        asks_model = bool(reading.rivals) and not proposed and ASK_MODEL in self.tools
        if asks_model:
            with self.record_step("ask_model", "Choose between the amounts") as step:
                if chosen := self._ask_model(book, text, reading):
                    parsed = [self._categorised(book, chosen)]
                step.output = str(yuan(chosen.fen)) if chosen else "no amount that the text has"
        with self.record_step("wrap", "Give the bills, or the question") as step:
            settled = all(one.bill.fen for one in parsed) or (not proposed and reading.is_settled)
            if settled:
                summary = "，".join(f"{one.bill.summary} {yuan(one.bill.fen)}" for one in parsed)
            else:
                summary = _question(parsed[0].bill, reading)
            step.output = summary
        return self.result(parsed if settled else None, summary, asked_model=asks_model)

    def _categorised(self, book: Chat, bill: Bill) -> Parsed:
        guess = self.call_tool(GUESS_CATEGORY, book, bill.summary, bill.type).value if bill.summary else None
        return Parsed(replace(bill, category=guess[0]), guess[1]) if guess else Parsed(bill, None)

    def _ask_model(self, book: Chat, text: str, reading: Reading) -> Bill | None:
        messages = [{"role": "system", "content": PROMPT}, {"role": "user", "content": text}]
        completion = self.call_tool(ASK_MODEL, book, self.steps, messages, dict(MODEL_OPTIONS)).value
        if not (found := completion and re.search(r"\{[^{}]*\}", completion.text)):
            return None
        try:
            answer = json.loads(found[0])
        except (ValueError, RecursionError):
            return None
        fen = parse_amount(str(answer.get("amount")))
        if fen is None or fen not in reading.amounts or fen > MAX_FEN:
            return None
        draft, summary = reading.bills[0], answer.get("summary")
        type, kind = _MEANINGS.get(str(answer.get("type")), (draft.type, draft.kind))
        return replace(
            draft,
            fen=fen,
            type=type,
            kind=kind,
            summary=summary[:LONGEST_SUMMARY]
            if isinstance(summary, str) and summary in text
            else draft.summary,
        )


def _objection(bills: list[Bill], reading: Reading) -> str | None:
    if reading.too_long:
        return f"一次最多记 {MAX_ENTRIES} 笔，请分几次发"
    for bill in bills:
        if bill.fen > MAX_FEN:
            return f"金额太大了，一笔最多 {yuan(MAX_FEN)} 元"
        if bill.fen and bill.fen not in reading.amounts:
            return f"原话里没有 {yuan(bill.fen)} 元这个金额，这笔没有记"
    return None


def _question(bill: Bill, reading: Reading) -> str:
    if reading.currency:
        return f"账本只记人民币。这笔{reading.currency.upper()}折合多少元？"
    if reading.rivals:
        return f"这笔是 {' 元还是 '.join(str(yuan(fen)) for fen in reading.rivals[:4])} 元？"
    return f"「{bill.summary}」是多少元？" if bill.summary else "要记什么，多少元？比如：午饭 25"

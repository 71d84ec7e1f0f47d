"""After any series of writes and undos, the totals, debts and splits are what a plain calculation gives."""

import copy
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

import pytest

from services.ledger.book import Selection
from services.ledger.model import yuan
from tests.ledger.calling import adds, does

MEMBERS = {"zhang": "张三", "li": "李四", "wang": "王五"}
OUTSIDERS = ("老赵", "表姐")
MONTHS = (1, 2)
STEPS = 50


@dataclass
class Bought:
    name: str
    month: int
    payer: str
    sharers: list
    fen: int
    back: int = 0


@dataclass
class Expected:
    """It shares no code with the ledger. All amounts divide by 6, so that shares need no rounding."""

    bought: dict = field(default_factory=dict)
    earned: Counter = field(default_factory=Counter)
    owed: Counter = field(default_factory=Counter)
    """By member, outsider and direction."""
    handed_over: Counter = field(default_factory=Counter)
    claims: set = field(default_factory=set)

    def spent(self, month):
        return sum(each.fen - each.back for each in self.bought.values() if each.month == month)

    def balances(self):
        found = Counter(self.handed_over)
        for each in self.bought.values():
            found[each.payer] += each.fen - each.back
            found.subtract(dict.fromkeys(each.sharers, (each.fen - each.back) // len(each.sharers)))
        return {member: fen for member, fen in found.items() if fen}


class Play:
    def __init__(self, bot, seed):
        self.dice, self.expected, self.books = random.Random(seed), Expected(), bot.services.ledger.books
        self.people = {key: bot.member(key, name, group="team") for key, name in MEMBERS.items()}
        self.chat = self.people["li"].chat
        self.names = iter(f"item{a}{b}" for a in "abcdefgh" for b in "abcdefgh")

    def step(self):
        """A move gives its reply, or nothing if it has nothing to act on. A refused one must change nothing."""
        person, before = self.dice.choice(list(self.people.values())), copy.deepcopy(self.expected)
        moves = [self.buy, self.buy, self.split, self.earn, self.move, self.give_back, self.give_back]
        moves += [
            self.reprice,
            self.redate,
            self.delete,
            self.loan,
            self.loan,
            self.lend_inside,
            self.repay_inside,
        ]
        reply = self.dice.choice(moves)(person, 6 * self.dice.randint(1, 5000))
        if reply and self.dice.random() < 0.25:
            assert person.says("撤销").ok
            self.expected = before

    def own(self, person):
        found = [pair for pair in self.expected.bought.items() if pair[1].payer == person.id]
        return self.dice.choice(found) if found else (None, None)

    def note(self, reply, bought):
        self.expected.bought[number := int(re.search(r"#(\d+)", reply.text)[1])] = bought
        return number

    def buy(self, person, fen):
        bought = Bought(next(self.names), self.dice.choice(MONTHS), person.id, list(MEMBERS), fen)
        claim = self.dice.random() < 0.4
        reply = adds(person, "expense", yuan(fen), bought.name, date=f"2026-0{bought.month}-15", claim=claim)
        number = self.note(reply, bought)
        self.expected.claims |= {number} if claim else set()
        return reply

    def split(self, person, fen):
        other = self.other(person)
        bought = Bought(next(self.names), 2, person.id, [person.id, other], fen)
        arguments = {"summary": bought.name, "who": [MEMBERS[other]], "date": "2026-02-15"}
        self.note(reply := does(person, "ledger_split", amount=str(yuan(fen)), **arguments), bought)
        return reply

    def earn(self, person, fen):
        self.expected.earned[2] += fen
        return adds(person, "income", yuan(fen), "工资", date="2026-02-10")

    def move(self, person, fen):
        return adds(person, "transfer", yuan(fen), "取现", date="2026-02-10")

    def give_back(self, person, fen):
        number, bought = self.own(person)
        if not bought or bought.back == bought.fen:
            return None
        is_all, is_claim = self.dice.random() < 0.3, number in self.expected.claims
        left = bought.fen - bought.back
        # What is over one claim would go to the next, and what is over a purchase goes nowhere.
        fen = left if is_all else min(fen, left) if is_claim else fen
        bought.back += min(fen, left)
        return adds(
            person, "reimbursed" if is_claim else "refund", None if is_all else yuan(fen), bought.name
        )

    def reprice(self, person, fen):
        number, bought = self.own(person)
        if not bought or fen == bought.fen:
            return None
        reply = does(person, "ledger_update", number=number, amount=str(yuan(fen)))
        assert reply.ok == (fen >= bought.back)
        bought.fen = fen if reply.ok else bought.fen
        return reply.ok

    def redate(self, person, fen):
        number, bought = self.own(person)
        if bought:
            bought.month = sum(MONTHS) - bought.month
        return bought and does(person, "ledger_update", number=number, date=f"2026-0{bought.month}-15")

    def delete(self, person, fen):
        number, _ = self.own(person)
        return self.expected.bought.pop(number, None) and does(person, "ledger_delete", number=number)

    def loan(self, person, fen):
        party, type = self.dice.choice(OUTSIDERS), self.dice.choice(["lend", "borrow", "collect", "repay"])
        key = person.id, party, type in ("lend", "collect")
        owed = self.expected.owed
        owed[key] = owed[key] + fen if type in ("lend", "borrow") else max(owed[key] - fen, 0)
        return adds(person, type, yuan(fen), party=party)

    def lend_inside(self, person, fen):
        other, type = self.other(person), self.dice.choice(["lend", "borrow"])
        fen_out = fen if type == "lend" else -fen
        self.expected.handed_over.update({person.id: fen_out, other: -fen_out})
        return adds(person, type, yuan(fen), party=MEMBERS[other])

    def repay_inside(self, person, fen):
        other, balances = self.other(person), self.expected.balances()
        if not balances.get(person.id, 0) < 0 < balances.get(other, 0):
            return None
        self.expected.handed_over.update({person.id: fen, other: -fen})
        return adds(person, "repay", yuan(fen), party=MEMBERS[other])

    def other(self, person):
        return self.dice.choice([member for member in MEMBERS if member != person.id])

    def check(self):
        expected = self.expected
        for month in MONTHS:
            totals = self.books.totals(Selection(self.chat, date(2026, month, 1), date(2026, month, 28)))
            found = [totals[type].fen if type in totals else 0 for type in ("expense", "income")]
            assert found == [expected.spent(month), expected.earned[month]]
        assert set(self.books.totals(Selection(self.chat, date(2026, 3, 1)))) <= {"neutral"}
        for entry in self.books.everything(self.chat):
            assert not entry.shares or sum(share.fen for share in entry.shares.values()) == entry.fen

    def check_replies(self):
        expected, settled = self.expected, Counter()
        ids = {name: key for key, name in MEMBERS.items()}
        for payer, receiver, sum_ in re.findall(
            r"(..) → (..) ([\d.]+)", does(self.people["li"], "ledger_settle").text
        ):
            settled.update({ids[receiver]: _fen(sum_), ids[payer]: -_fen(sum_)})
        assert dict(settled) == expected.balances()
        for key, person in self.people.items():
            text, shown, inside = does(person, "ledger_debts").text, {}, 0
            for debtor, creditor, sum_ in re.findall(r"(?:(..)还欠你|你还欠(..)) ([\d.]+)", text):
                if (debtor or creditor) in OUTSIDERS:
                    shown[key, debtor or creditor, bool(debtor)] = _fen(sum_)
                else:
                    inside += _fen(sum_) if debtor else -_fen(sum_)
            assert shown == {who: fen for who, fen in expected.owed.items() if fen and who[0] == key}
            assert inside == settled[key]
            claims = [
                each for n, each in expected.bought.items() if n in expected.claims and each.payer == key
            ]
            awaited = re.match(r"待报销 ([\d.]+)", does(person, "ledger_claims").text)
            assert (_fen(awaited[1]) if awaited else 0) == sum(each.fen - each.back for each in claims)


def _fen(text):
    return int(Decimal(text) * 100)


@pytest.mark.parametrize("seed", range(4))
def test_everything_adds_up(bot, seed):
    play = Play(bot, seed)
    for step in range(1, STEPS + 1):
        play.step()
        play.check()
        if step % 10 == 0:
            play.check_replies()

"""Whose turn it is. A rota knows only the order of turns, and the schedule says when each one falls."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, cycle, islice

from pydantic import BaseModel, ConfigDict, Field

_GUEST = "\t"
"""It opens the key of someone who is only a name. No member's id can begin with it."""


def guest(name: str) -> str:
    return _GUEST + name


def is_guest(key: str) -> bool:
    return key.startswith(_GUEST)


class Rota(BaseModel):
    model_config = ConfigDict(frozen=True)

    order: tuple[str, ...] = Field(min_length=1)
    """Member ids and guests. It goes round for ever, once `ahead` is used up."""
    ahead: tuple[str, ...] = ()
    """The next turns, where a swap or a skip has made them differ from the order."""

    @property
    def guests(self) -> dict[str, str]:
        return {key: key.removeprefix(_GUEST) for key in self.order if is_guest(key)}

    @property
    def next(self) -> str:
        return (self.ahead or self.order)[0]

    def turns(self) -> Iterator[str]:
        return chain(self.ahead, cycle(self.order))

    def first(self, count: int) -> list[str]:
        return list(islice(self.turns(), count))

    def after(self, count: int) -> "Rota":
        """With so many turns taken."""
        cut = max(0, count - len(self.ahead)) % len(self.order)
        return Rota(order=self.order[cut:] + self.order[:cut], ahead=self.ahead[count:])

    def before(self, count: int) -> "Rota":
        """With so many turns given back. A swap among those is not remembered."""
        cut = -count % len(self.order)
        return Rota(order=self.order[cut:] + self.order[:cut], ahead=self.ahead)

    def replacing(self, count: int, turns: Sequence[str]) -> "Rota":
        """With `turns` in place of its first `count`. What only repeats the order is not kept apart."""
        rest = self.after(count)
        order, ahead = rest.order, [*turns, *rest.ahead]
        while ahead and ahead[-1] == order[-1]:
            order = (ahead.pop(), *order[:-1])
        return Rota(order=order, ahead=tuple(ahead))

    def among(self, keys: Collection[str]) -> "Rota | None":
        """Without everyone else. Those who stay keep their order, and None is left if nobody does."""
        order = tuple(key for key in self.order if key in keys)
        return Rota(order=order, ahead=tuple(key for key in self.ahead if key in keys)) if order else None

    def joined_by(self, keys: Collection[str]) -> "Rota":
        """A newcomer waits until everyone has had a turn."""
        return Rota(order=tuple(dict.fromkeys([*self.order, *keys])), ahead=self.ahead)

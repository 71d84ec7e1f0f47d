from hypothesis import given
from hypothesis import strategies as st

from services.reminders.rota import Rota

TURNS = st.lists(st.sampled_from("abc"), max_size=6)


@given(TURNS, st.integers(0, 9), TURNS)
def test_replacing_some_turns_leaves_all_later_ones(ahead, count, turns):
    rota = Rota(order=tuple("abc"), ahead=ahead)
    assert rota.replacing(count, turns).first(len(turns) + 12) == turns + rota.first(count + 12)[count:]

from benchmarks.year import play


def test_every_kind_of_repeat_through_outages_jumps_and_the_start_of_summer_time(make_bot):
    outcome = play(make_bot("2026-03-02 21:00"), days=8, seed=1)
    assert outcome.faults == []
    assert outcome.pushes > 300
    assert set(outcome.legs) == {"run", "down", "forward", "back"}

"""The rate limit that the gateway and Telegram share."""

from hypothesis import given
from hypothesis import strategies as st

from bot import rates


@given(st.integers(1, 30), st.lists(st.floats(0, 5), max_size=200))
def test_an_allowance_is_granted_and_no_more_and_its_wait_is_enough(per_minute, pauses):
    now = 0.0
    allowance = rates.Allowance(per_minute, lambda: now)
    for granted, pause in enumerate(pauses):
        now += pause
        if not allowance.take("caller"):
            assert granted >= per_minute
            now += allowance.measure_wait("caller") + 1e-6
            assert allowance.take("caller")
        assert granted + 1 <= per_minute * (1 + now / 60) + 1e-6


def test_a_busy_caller_is_kept_and_silent_ones_are_forgotten(monkeypatch):
    monkeypatch.setattr(rates, "MAX_CALLERS", 10)
    allowance = rates.Allowance(1, lambda: 0)
    for caller in range(100):
        assert allowance.take(caller)
        assert allowance.take("busy") == (caller == 0)
    assert allowance.take(0)

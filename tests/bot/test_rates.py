"""The rate limit that the gateway and Telegram share."""

from hypothesis import given
from hypothesis import strategies as st

from bot import rates


@given(st.integers(1, 30), st.lists(st.floats(0, 5), max_size=200))
def test_a_limit_is_granted_and_no_more_and_its_wait_is_enough(per_minute, pauses):
    now = 0.0
    limit = rates.RateLimit(per_minute, "uses", None, lambda: now)
    for granted, pause in enumerate(pauses):
        now += pause
        if not limit.take("caller"):
            assert granted >= per_minute
            now += limit.measure_wait("caller") + 1e-6
            assert limit.take("caller")
        assert granted + 1 <= per_minute * (1 + now / 60) + 1e-6


def test_a_busy_caller_is_kept_and_silent_ones_are_forgotten(monkeypatch):
    monkeypatch.setattr(rates, "MAX_CALLERS", 10)
    limit = rates.RateLimit(1, "uses", None, lambda: 0)
    for caller in range(100):
        assert limit.take(caller)
        assert limit.take("busy") == (caller == 0)
    assert limit.take(0)

import random
from datetime import date

import pytest

from cortive_kit.dates import period

TODAY = date(2026, 3, 11)  # a Wednesday


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2025", "2025-01-01", "2025-12-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2025/9/4", "2025-09-04", "2025-09-04"),
        ("2025-09-04T10:00:00Z", "2025-09-04", "2025-09-04"),
        ("September 2025", "2025-09-01", "2025-09-30"),
        ("Sept. 4th, 2025", "2025-09-04", "2025-09-04"),
        ("4 sep 2025", "2025-09-04", "2025-09-04"),
        ("September", "2025-09-01", "2025-09-30"),
        ("yesterday", "2026-03-10", "2026-03-10"),
        ("last week", "2026-03-02", "2026-03-08"),
        ("this month", "2026-03-01", "2026-03-11"),
        ("last month", "2026-02-01", "2026-02-28"),
        ("past 3 days", "2026-03-08", "2026-03-11"),
        ("two months ago", "2026-01-01", "2026-01-31"),
        ("last wednesday", "2026-03-04", "2026-03-04"),
    ],
)
def test_period(text, first, last):
    assert [str(day) for day in period(text, TODAY)] == [first, last]


@pytest.mark.parametrize("text", ["", "week", "01/02/2025", "2025-13", "Feb 30 2025", "0000"])
def test_what_is_no_period(text):
    assert period(text, TODAY) is None


def test_any_phrase_gives_ordered_days_or_none():
    rng = random.Random(2)
    pieces = (
        "last past this ago days week may sep 0 3 31 2025 9999 99999999999 - , of ² few".split()
    )
    found = [period(" ".join(rng.choices(pieces, k=rng.randrange(5))), TODAY) for _ in range(5000)]
    assert any(found)
    assert all(days.first <= days.last for days in found if days)

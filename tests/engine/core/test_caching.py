import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from engine.core.caching import Cache
from tests.conftest import NOW


def test_entries_go_by_age_and_by_size():
    clock = [NOW]
    cache = Cache(2, timedelta(minutes=3), lambda: clock[0])
    for key in "abc":
        cache.put(key, key.upper())
    assert [cache.get(key) for key in "abc"] == [None, "B", "C"]
    clock[0] += timedelta(minutes=3)
    assert cache.get_or_make("b", lambda: "new") == "new" and cache.get("c") is None


def test_one_key_is_made_once_while_others_do_not_wait():
    cache, release, made = Cache(4), threading.Event(), []

    def slow():
        made.append(release.wait(5))
        return "slow"

    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(cache.get_or_make, "a", slow) for _ in range(3)]
        assert cache.get_or_make("b", lambda: "quick") == "quick"
        release.set()
    assert [one.result() for one in waiting] == ["slow"] * 3 and made == [True]


def test_a_failure_is_not_kept():
    cache = Cache(1)
    with pytest.raises(ZeroDivisionError):
        cache.get_or_make("a", lambda: 1 / 0)
    assert cache.get_or_make("a", lambda: 1) == 1

import gc
import weakref

from tests.bot.conftest import text_of
from tests.bot.failing_days import link_a_failing_host, live_a_day


async def test_nothing_keeps_an_earlier_days_snapshot_or_projections(world, server, loopback):
    await link_a_failing_host(world, server, loopback)
    # A cycle that is alive when the collector is frozen, as a request in flight may be.
    cycle = [world.bot.forecasts.current]
    cycle.append(cycle)
    await world.tick()
    del cycle
    earlier = []
    for _ in range(2):
        earlier += [weakref.ref(getattr(world.bot.forecasts.current, part)) for part in ("snapshot", "projections")]
        assert all("HTTP 503" in text_of(reply) for reply in await live_a_day(world, server, "Juniper"))
        gc.collect()
        assert [kept() is None for kept in earlier] == [True] * len(earlier)

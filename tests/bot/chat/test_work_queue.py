import asyncio
import threading
from contextlib import closing

import pytest

from bot.chat.work_queue import WorkQueue
from engine.core.errors import NotReadyError


async def test_an_owner_that_hangs_takes_one_thread_and_only_its_share_of_the_room():
    gate = threading.Event()
    with closing(WorkQueue("test", threads=2, limit=20, limit_each=8)) as queue:
        hung = [queue.submit(lambda: gate.wait(5), "slow") for _ in range(8)]
        with pytest.raises(NotReadyError, match="more requests"):
            queue.submit(gate.wait, "slow")
        assert await queue.submit(gate.is_set, "other") is False
        gate.set()
        assert all(await asyncio.gather(*hung))


async def test_on_one_thread_a_flood_takes_turns_with_other_owners():
    order = []
    with closing(WorkQueue("test", threads=1, limit=20)) as queue:
        await asyncio.gather(*(queue.submit(lambda owner=owner: order.append(owner), owner) for owner in "aaaab"))
    assert "".join(order) == "abaaa"


async def test_past_the_deadline_the_asker_is_told_and_work_not_begun_never_runs():
    gate, ran = threading.Event(), []
    with closing(WorkQueue("test", threads=1, limit=20, seconds=0.1)) as queue:
        jobs = [queue.submit(lambda: gate.wait(5), "slow")]
        jobs += [queue.submit(lambda: ran.append(1), owner) for owner in ("slow", "other")]
        for job in jobs:
            with pytest.raises(NotReadyError, match="took too long"):
                await job
        gate.set()
        assert await queue.submit(ran.copy, "slow") == []

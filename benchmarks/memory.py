"""The bot's memory over a simulated month of new snapshots and a failing host: python -m benchmarks.memory

It works on a copy of the configured data directory, from SIXTHMAN_NOW. It includes simcord's own cost.
"""

import asyncio
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.start_up import resident_megabytes
from benchmarks.timing import row, table
from bot.cli.app import set_up_process
from bot.cli.terminal.session import open_context
from tests.bot.conftest import online, running
from tests.bot.failing_days import link_a_failing_host, live_a_day
from tests.loopback import Loopback

DAYS = 30


async def main() -> None:
    set_up_process()
    context = open_context()
    with TemporaryDirectory() as folder, closing(Loopback()) as loopback:
        shutil.copytree(context.snapshots.folder, Path(folder) / "snapshots")
        async with running(online(Path(folder), loopback), context.clock()) as world:
            server = await world.add_server()
            await link_a_failing_host(world, server, loopback)
            table("Memory", "Day", "MB")
            for day in range(1, DAYS + 1):
                await live_a_day(world, server, "williams")
                if day == 1 or day % 5 == 0:
                    row(str(day), f"{resident_megabytes():.0f}")


if __name__ == "__main__":
    asyncio.run(main())

"""A fresh process: how soon the bot is ready, answering and warm, and its memory. It includes simcord's own cost."""

import asyncio
import os
import time
from pathlib import Path


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def report(stage: str) -> None:
    launched = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[19]) / os.sysconf("SC_CLK_TCK")
    print(f"| {stage} | {time.clock_gettime(time.CLOCK_BOOTTIME) - launched:.1f} | {resident_megabytes():.0f} |")


async def main() -> None:
    from bot.cli.app import set_up_process

    set_up_process()
    import simcord

    from bot.chat.client import SixthMan
    from bot.cli.terminal.session import open_context
    from bot.extensions.registry import EXTENSIONS

    bot = SixthMan(open_context(), EXTENSIONS)
    async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
        report("ready")
        guild = env.create_guild()
        member, channel = guild.add_member(env.create_user("fan")), guild.create_text_channel("general")
        await env.settle()
        await member.slash(channel, "predict", player="jokic")
        report("first /predict answered")
        await asyncio.to_thread(bot.forecasts.warm_up)
        for command in ("picks", "rankings"):
            await member.slash(channel, command)
        report("every model loaded")


if __name__ == "__main__":
    asyncio.run(main())

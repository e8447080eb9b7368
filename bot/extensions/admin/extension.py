"""Adds /setup, /status, /help and /forget, and the listeners for joining and leaving a server."""

from bot.app.job_records import RETRAIN_JOB
from bot.chat.client import SixthMan
from bot.chat.post_schedule import NEWS_JOB
from bot.extensions.admin.member_commands import MemberCommands
from bot.extensions.admin.server_events import ServerEvents
from bot.extensions.admin.setup_command import setup_command
from bot.extensions.admin.status_command import StatusCommand


async def setup(bot: SixthMan) -> None:
    bot.tree.add_command(setup_command([post for post in bot.posts.types if post.in_setup], bot.database, bot.clock))
    jobs = [RETRAIN_JOB, NEWS_JOB, *bot.posts.jobs]
    await bot.add_cog(StatusCommand(jobs, bot.records, bot.retraining, bot.forecasts, bot.database, bot.clock))
    await bot.add_cog(MemberCommands(bot.database))
    await bot.add_cog(ServerEvents(bot.transactions))

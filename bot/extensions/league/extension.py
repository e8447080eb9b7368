"""Adds the league commands and posts."""

from functools import partial

from bot.app.job_records import Job
from bot.app.state.vault import Vault
from bot.chat.client import SixthMan
from bot.chat.posts import PostType
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.link_commands import LeagueCommands
from bot.extensions.league.lookup_commands import LookupCommands
from bot.extensions.league.matchup_command import MatchupCommand
from bot.extensions.league.move_posts import MOVES, TRADES, due_digests, due_trades
from bot.extensions.league.notify.command import NotifyCommand
from bot.extensions.league.notify.messages import DirectMessages
from bot.extensions.league.notify.stop_button import StopButton
from bot.extensions.league.paste_forms import message_menu
from bot.extensions.league.post_obstacles import league_obstacle, starters_obstacle
from bot.extensions.league.posts import STARTERS, WEEKLY, due_starter_warnings, due_weekly
from bot.extensions.league.rankings_command import RankingsCommand
from bot.extensions.league.scores_command import GameMenu, ScoresButton, ScoresCommand
from bot.extensions.league.start_command import StartCommand
from bot.extensions.league.team_report_command import TeamReportCommand
from bot.extensions.league.trade_command import TradeCommand
from bot.extensions.league.waivers_command import WaiversCommand
from bot.extensions.league.week_command import WeekCommand


async def setup(bot: SixthMan) -> None:
    key = bot.context.settings.secret_key
    vault = Vault(bot.context.data_dir, key.get_secret_value() if key else None)
    leagues = Leagues(bot.context.hosts, bot.database, vault, bot.clock)
    await bot.add_cog(LeagueCommands(leagues))
    await bot.add_cog(WeekCommand(leagues))
    await bot.add_cog(StartCommand(leagues))
    await bot.add_cog(MatchupCommand(leagues))
    await bot.add_cog(WaiversCommand(leagues))
    await bot.add_cog(TradeCommand(leagues))
    await bot.add_cog(TeamReportCommand(leagues))
    await bot.add_cog(RankingsCommand(leagues))
    await bot.add_cog(LookupCommands(leagues))
    await bot.add_cog(NotifyCommand(leagues))
    bot.add_dynamic_items(StopButton)
    bot.posts.register(
        PostType("messages", "direct messages", "What /notify turns on", DirectMessages(leagues).plan, in_setup=False)
    )
    await bot.add_cog(ScoresCommand(leagues))
    bot.add_dynamic_items(ScoresButton, GameMenu)
    bot.tree.add_command(message_menu())
    # A job of their own, so that a slow host holds up no other post.
    job = Job("leagues", "League posts")
    bot.posts.register(
        PostType(
            WEEKLY,
            "league weeks",
            "Your league's Monday recap, with awards and title odds",
            partial(due_weekly, leagues),
            job,
            obstacle=league_obstacle,
        )
    )
    for kind, label, description, plan in (
        (TRADES, "trades", "Each trade in your league, with my verdict", due_trades),
        (MOVES, "adds and drops", "A daily digest of your league's adds and drops", due_digests),
    ):
        bot.posts.register(PostType(kind, label, description, partial(plan, leagues), job, obstacle=league_obstacle))
    bot.posts.register(
        PostType(
            STARTERS,
            "starter warnings",
            "A warning when a starter in your league is ruled out",
            partial(due_starter_warnings, leagues),
            job,
            obstacle=partial(starters_obstacle, bot.context.live_feeds.enabled),
        )
    )

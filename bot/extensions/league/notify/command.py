"""/notify."""

from collections.abc import Mapping
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.post_times import find_zone
from bot.app.state import subscriptions
from bot.app.state.leagues import Place
from bot.app.state.schema import Subscription
from bot.app.state.servers import read_server
from bot.cards.card import Card
from bot.chat.embeds import Reply, to_embed
from bot.chat.options import cooldown, zone_choices
from bot.chat.replies import Interaction, acknowledge, reply, work_for
from bot.extensions.league import rows
from bot.extensions.league.asking import in_league
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.notify.cards import closed_card, first_card, settings_card
from bot.extensions.league.notify.quiet_hours import USUAL_QUIET, parse_quiet
from bot.extensions.league.notify.stop_button import stop_view
from engine.advice.league.notices import Topic


class NotifyCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Get a direct message when your team needs you")
    @app_commands.describe(
        out="When a starter is ruled out",
        bench="When a player with a game is on your bench while a slot is wasted",
        lock="In Lock-In, when a score is worth locking",
        add="When an injury makes a free agent worth adding",
        quiet="Hours with no messages, such as 11pm-8am, or off",
        time_zone="Yours, such as America/Chicago or PT",
    )
    @app_commands.autocomplete(time_zone=zone_choices)
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def notify(
        self,
        interaction: Interaction,
        out: bool | None = None,
        bench: bool | None = None,
        lock: bool | None = None,
        add: bool | None = None,
        quiet: Range[str, 1, 30] | None = None,
        time_zone: Range[str, 1, 50] | None = None,
    ) -> None:
        switches = {Topic.OUT: out, Topic.BENCH: bench, Topic.LOCK: lock, Topic.ADD: add}

        async def attempt(asker: Interaction, place: Place) -> None:
            def save() -> tuple[Membership, Subscription, bool, bool]:
                membership = self.leagues.membership(place, asker.client.forecasts.forecast())
                membership.team()
                return membership, *self._save(membership.place, switches, quiet, time_zone)

            membership, saved, stopped, closed = await work_for(asker, save, private=True, queue=asker.client.host_work)
            news = None
            if (stopped or closed) and saved.kinds:
                await acknowledge(asker, private=True)
                try:
                    await asker.user.send(embed=to_embed(first_card(membership)), view=stop_view())
                except discord.Forbidden:
                    await reply(asker, partial(self._close, asker), private=True, queue=asker.client.database_work)
                    return
                except discord.HTTPException:
                    news = "Discord failed to send my test message."
                else:
                    news = "Your DMs were closed to me, so I had stopped. " * closed + "I have sent you a test message."
            card = settings_card(saved, membership, news)
            await reply(asker, lambda: Reply(card, stop_view if saved.kinds else None), private=True)

        await in_league(interaction, attempt)

    def _save(
        self, place: Place, switches: Mapping[Topic, bool | None], quiet: str | None, zone: str | None
    ) -> tuple[Subscription, bool, bool]:
        """Also gives whether they were off before, and whether Discord had refused one."""
        with self.leagues.database.session() as session:
            link = rows.locked_link(session, place)
            key = {"guild_id": link.guild_id, "number": link.number, "user_id": place.user_id}
            stored = session.get(Subscription, key)
            one = stored or Subscription(**key, kinds=[], sent=0, told={}, sending={})
            stopped, closed = not one.kinds, one.closed_at is not None
            if stored is None:
                one.time_zone = read_server(session, link.guild_id).time_zone
                one.quiet_from, one.quiet_until = USUAL_QUIET
            bare = not (quiet or zone) and all(on is None for on in switches.values())
            before = list(Topic) if stored is None or (bare and not one.kinds) else one.kinds
            one.kinds = [topic.value for topic, on in switches.items() if on or (on is None and topic in before)]
            one.time_zone, one.closed_at = find_zone(zone) if zone else one.time_zone, None
            if quiet:
                one.quiet_from, one.quiet_until = parse_quiet(quiet)
            session.add(one)
        return one, stopped, closed

    def _close(self, asker: Interaction) -> Card:
        with self.leagues.database.session() as session:
            subscriptions.close(session, asker.user.id, asker.guild_id or 0, asker.client.clock())
        return closed_card()

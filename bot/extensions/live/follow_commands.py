"""/follow and /unfollow."""

from collections.abc import Callable

from discord import app_commands
from discord.ext.commands import Cog
from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.app.state.servers import read_server
from bot.cards.card import Card
from bot.cards.words import plain
from bot.chat.options import PlayerName, TeamName, guild_of
from bot.chat.replies import Interaction, answer
from bot.extensions.live import follows
from bot.extensions.live.halftime_posts import HALFTIME
from bot.extensions.live.injury_alerts import INJURIES
from engine.domain.teams import TEAMS, find_team
from engine.forecast.current import Forecast


class FollowCommands(Cog):
    def __init__(self, database: Database, live: bool) -> None:
        self._database = database
        self._live = live

    @app_commands.command(description="Get a team's halftime posts, or a player's injury alerts")
    @app_commands.guild_only()
    async def follow(
        self, interaction: Interaction, team: TeamName | None = None, player: PlayerName | None = None
    ) -> None:
        await answer(
            interaction,
            lambda forecast: self._change(interaction, forecast, follows.follow, team, player),
            private=True,
            queue=interaction.client.database_work,
        )

    @app_commands.command(description="Stop following a team or player")
    @app_commands.guild_only()
    async def unfollow(
        self, interaction: Interaction, team: TeamName | None = None, player: PlayerName | None = None
    ) -> None:
        await answer(
            interaction,
            lambda forecast: self._change(interaction, forecast, follows.unfollow, team, player),
            private=True,
            queue=interaction.client.database_work,
        )

    def _change(
        self,
        interaction: Interaction,
        forecast: Forecast,
        change: Callable[[Session, int, int, str, int], None],
        team: str | None,
        player: str | None,
    ) -> Card:
        member = (guild_of(interaction), interaction.user.id)
        with self._database.session() as session:
            if team:
                change(session, *member, follows.TEAM, find_team(team).team_id)
            if player:
                change(session, *member, follows.PLAYER, forecast.find_player(player).athlete_id)
            mine, server = follows.follows_of(session, *member), read_server(session, member[0])
        teams = [TEAMS[one.subject_id].name for one in mine if one.kind == follows.TEAM]
        people = (forecast.players.by_id.get(one.subject_id) for one in mine if one.kind == follows.PLAYER)
        players = [plain(person.name) for person in people if person]

        if not mine:
            note = "Nobody yet. Give /follow a team or a player."
        elif server.channel_id is None:
            note = "Nothing will be posted until someone with Manage Server runs /setup."
        elif not self._live:
            note = "My live feed is switched off, so there will be no alerts for now."
        else:
            note = f"Posts go to <#{server.channel_id}>, and ping nobody."
        off = {kind: "" if kind in server.posts else " (off in /setup)" for kind in (HALFTIME, INJURIES)}
        sections = {f"At halftime{off[HALFTIME]}": teams, f"On injury news{off[INJURIES]}": players}
        return Card("You follow", [note], sections)

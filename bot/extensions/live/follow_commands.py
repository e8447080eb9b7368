"""/follow and /unfollow."""

from discord import app_commands
from discord.ext.commands import Cog
from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.app.state.servers import read_server
from bot.cards.card import Card
from bot.cards.words import injury_status, plain
from bot.chat.options import PlayerName, TeamName, guild_of
from bot.chat.post_sender import UndeliverableError, postable_channel
from bot.chat.replies import Interaction, answer
from bot.extensions.live import follows, watches
from bot.extensions.live.halftime_posts import HALFTIME
from bot.extensions.live.injury_alerts import INJURIES
from engine.core.clock import season_label
from engine.core.errors import InputError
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
            lambda forecast: self._follow(interaction, forecast, team, player),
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
            lambda forecast: self._unfollow(interaction, forecast, team, player),
            private=True,
            queue=interaction.client.database_work,
        )

    def _follow(self, interaction: Interaction, forecast: Forecast, team: str | None, player: str | None) -> Card:
        guild_id, user_id = guild_of(interaction), interaction.user.id
        person = forecast.find_player(player) if player else None
        if person and not person.current:
            raise InputError(
                f"{person.name} last played in {season_label(person.last_season)} and is on no roster, "
                "so there is no injury news to follow."
            )
        with self._database.session() as session:
            if team:
                follows.follow(session, guild_id, user_id, follows.TEAM, find_team(team).team_id)
            if person:
                follows.follow(session, guild_id, user_id, follows.PLAYER, person.athlete_id)
                # The reply gives his status, so any later news is an alert, even before the next round of posts.
                outlook = watches.outlooks(forecast, {person.athlete_id}).get(person.athlete_id)
                if outlook and read_server(session, guild_id).channel_id:
                    watches.start_watch(session, guild_id, person.athlete_id, outlook)
            return self._card(session, interaction, forecast, [])

    def _unfollow(self, interaction: Interaction, forecast: Forecast, team: str | None, player: str | None) -> Card:
        guild_id, named, notes = guild_of(interaction), [], []
        if team:
            named.append((follows.TEAM, (found := find_team(team)).team_id, f"the {found.nickname}"))
        if player:
            named.append((follows.PLAYER, (person := forecast.find_player(player)).athlete_id, plain(person.name)))
        with self._database.session() as session:
            for kind, subject_id, name in named:
                if not follows.unfollow(session, guild_id, interaction.user.id, kind, subject_id):
                    notes.append(f"You were not following {name}.")
                if subject_id in follows.followed_in(session, guild_id, kind):
                    notes.append(f"Someone else here follows {name}, so those posts go on.")
            return self._card(session, interaction, forecast, notes)

    def _card(self, session: Session, interaction: Interaction, forecast: Forecast, notes: list[str]) -> Card:
        server = read_server(session, guild_of(interaction))
        mine = follows.follows_of(session, server.guild_id, interaction.user.id)
        if not mine:
            return Card("You follow", [*notes, "Nobody yet. Give /follow a team or a player."])
        teams = [TEAMS[one.subject_id].name for one in mine if one.kind == follows.TEAM]
        athlete_ids = [one.subject_id for one in mine if one.kind == follows.PLAYER]
        players = [_player(forecast, athlete_id) for athlete_id in athlete_ids if athlete_id in forecast.players.by_id]
        switched_on = (teams and HALFTIME in server.posts) or (players and INJURIES in server.posts)
        note = self._where(interaction, server, bool(switched_on))
        off = {kind: "" if kind in server.posts else " (off in /setup)" for kind in (HALFTIME, INJURIES)}
        sections = {f"At halftime{off[HALFTIME]}": teams, f"On injury news{off[INJURIES]}": players}
        return Card("You follow", [*notes, note], sections)

    def _where(self, interaction: Interaction, server: Server, switched_on: bool) -> str:
        guild = interaction.client.get_guild(server.guild_id)
        if server.channel_id is None or guild is None:
            return "Nothing will be posted until someone with Manage Server runs /setup."
        if not self._live:
            return "My live feed is switched off, so there will be no alerts for now."
        if not switched_on:
            return "Nothing will be posted until someone with Manage Server turns these on in /setup."
        try:
            postable_channel(guild, server.channel_id)
        except UndeliverableError as error:
            return f"Nothing can be posted for now. {plain(str(error))}"
        return f"Posts go to <#{server.channel_id}>, and ping nobody."


def _player(forecast: Forecast, athlete_id: int) -> str:
    name = plain(forecast.name_of(athlete_id))
    if athlete_id not in forecast.projections.row_of:
        return f"{name} · no alerts until he is on a roster"
    injury = forecast.news.hurt.get(athlete_id)
    return f"{name} · {injury_status(injury)}" if injury else name

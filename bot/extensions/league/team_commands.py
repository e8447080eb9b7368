"""The /league commands with which a member says what his team is: claim, paste, roster, move and punt."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.state.leagues import Place
from bot.cards.card import Card, Tone
from bot.cards.words import age, counted, plain
from bot.chat.embeds import Reply
from bot.chat.guards import is_admin
from bot.chat.options import PlayerName, cooldown
from bot.chat.replies import Interaction
from bot.extensions.league.asking import manage
from bot.extensions.league.changes import change_preferences, claim_team, editing
from bot.extensions.league.forms import Confirmation
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.paste_forms import PageForm, read_attached
from bot.extensions.league.paste_views import roster_reply
from engine.core.errors import InputError
from engine.domain.league_rules import INJURED
from engine.domain.players import Player
from engine.domain.typed_rules import parse_punts
from engine.forecast.current import Forecast


class TeamCommands(Cog):
    """A part of `LeagueCommands`."""

    leagues: Leagues

    @app_commands.command(description="Say which team in the league is yours")
    @app_commands.describe(team="Your team")
    async def claim(self, interaction: Interaction, team: FantasyTeamName) -> None:
        admin = is_admin(interaction)

        def card(place: Place, forecast: Forecast) -> Card | Reply:
            membership = self.leagues.membership(place, forecast)
            if not membership.league.teams:
                raise InputError("There are no teams here yet. An admin can /league link, or you can /league paste.")
            chosen = membership.league.find_team(team)
            claim = partial(claim_team, self.leagues.database, membership.place, chosen)
            done = Card(
                f"You manage {plain(chosen.name)}", ["Try /week, /start, /matchup and /waivers."], tone=Tone.GOOD
            )
            if not (others := claim()):
                return done
            lines = [
                f"It was already claimed by {', '.join(f'<@{other}>' for other in others)}, so you now share it.",
                "If that is a mistake, whoever is wrong can /league claim his own team.",
            ]
            shared = replace(done, lines=lines, tone=Tone.WARNING)

            def take_over() -> Card:
                claim(alone=True)
                return done

            return Reply(shared, partial(Confirmation, "It is mine alone", take_over) if admin else None)

        await manage(interaction, card)

    @app_commands.command(description="Paste your roster, or your league's rosters, draft, moves, free agents or score")
    @app_commands.describe(file="A text file of the page, if it is too long for the form")
    async def paste(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        if file:
            await read_attached(interaction, file)
        else:
            await interaction.response.send_modal(PageForm())

    @app_commands.command(description="See and correct a pasted roster")
    @app_commands.describe(team="By default, yours")
    async def roster(self, interaction: Interaction, team: FantasyTeamName | None = None) -> None:
        def card(place: Place, forecast: Forecast) -> Reply:
            membership = self.leagues.membership(place, forecast)
            if membership.hosted:
                raise InputError("This league's rosters come from its host. See /week for yours.")
            chosen = membership.team(team)
            pasted = [f"Pasted {age(forecast.now - chosen.pasted_at)} ago."] if chosen.pasted_at else []
            return roster_reply(membership.place, chosen, pasted)

        await manage(interaction, card)

    @app_commands.command(description="Record an add, a drop or an IR move in a pasted league")
    @app_commands.describe(
        add="The player added", drop="The player dropped", ir="The player moved to or from IR", team="By default, yours"
    )
    @cooldown(uses=20, seconds=60)
    async def move(
        self,
        interaction: Interaction,
        add: PlayerName | None = None,
        drop: PlayerName | None = None,
        ir: PlayerName | None = None,
        team: FantasyTeamName | None = None,
    ) -> None:
        def card(place: Place, forecast: Forecast) -> Card:
            membership = self.leagues.membership(place, forecast)
            with editing(self.leagues.database, membership.place) as edit:
                chosen = edit.team(membership.team(team).key)
                slots = {spot.athlete_id: spot.slot for spot in chosen.roster}

                def held(player: Player) -> bool:
                    return player.athlete_id in slots

                added = forecast.find_player(add, among=lambda player: not held(player)) if add else None
                dropped, moved = (forecast.find_player(typed, among=held) if typed else None for typed in (drop, ir))
                back = moved and slots.get(moved.athlete_id) == INJURED
                to_ir, from_ir = (None, moved) if back else (moved, None)
                edit.apply(edit.league.with_move(chosen.key, added, dropped, to_ir, from_ir, forecast.now))
            done = {"Added": added, "Dropped": dropped, "To IR": to_ir, "Back from IR": from_ir}
            lines = [f"**{what}** {plain(player.name)}" for what, player in done.items() if player]
            title = f"{plain(chosen.name)}: {counted(len(edit.team(chosen.key).roster), 'player')}"
            return Card(title, lines, {"Note": [*map(plain, edit.notices)]}, "/league roster shows it.", Tone.GOOD)

        await manage(interaction, card)

    @app_commands.command(description="Give up on some categories, so that your advice ignores them")
    @app_commands.describe(categories="Such as ft% to; leave out to punt nothing")
    async def punt(self, interaction: Interaction, categories: Range[str, 1, 100] | None = None) -> None:
        def card(place: Place, forecast: Forecast) -> Card:
            membership = self.leagues.membership(place, forecast)
            membership.team()
            punts = tuple(parse_punts(categories or "", membership.league.rules.categories))
            change_preferences(self.leagues.database, membership.place, partial(replace, punts=punts))
            lines = ["Your lineups, waivers, trades and rankings now allow for it."]
            return Card(f"Punting {', '.join(punts) or 'nothing'}", lines)

        await manage(interaction, card)

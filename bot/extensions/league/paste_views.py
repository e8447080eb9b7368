"""The menus and buttons with which a member corrects what was understood of a paste."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord
from discord import SelectOption

from bot.app.state.leagues import Place
from bot.cards.card import Card
from bot.cards.words import plain
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit, is_admin, require_admin
from bot.chat.options import MOST_CHOICES
from bot.chat.replies import Interaction, answer, redraw, reply
from bot.chat.views import GuardedView, Question
from bot.extensions.league import pasting
from bot.extensions.league.changes import editing
from bot.extensions.league.paste_cards import page_card, roster_card
from bot.extensions.league.pasting import NEW_TEAM, Paste
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_rules import BENCH, INJURED
from engine.domain.names import split_names
from engine.domain.pasted_league import MOST_PLAYERS
from engine.domain.pasted_page import PageKind
from engine.forecast.current import Forecast

CORRECTIONS = RateLimit("league correction", uses=30, seconds=60)

Roster = Sequence[Rostered]


def paste_reply(paste: Paste) -> Reply:
    if team := paste.after.team(paste.team_key):
        card = roster_card(team, paste.notices, paste.page.unmatched)
        return Reply(card, partial(RosterView, paste.place, team, paste))
    return Reply(page_card(paste.page, paste.after.teams, paste.notices), partial(_PageView, paste))


def roster_reply(place: Place, team: FantasyTeam, notices: Sequence[str] = (), paste: Paste | None = None) -> Reply:
    return Reply(roster_card(team, notices), partial(RosterView, place, team, paste))


async def _correct(interaction: Interaction, make: Callable[[], Card | Reply]) -> None:
    CORRECTIONS.spend(interaction)
    await redraw(interaction, make, queue=interaction.client.database_work)


async def _undo(paste: Paste, interaction: Interaction) -> None:
    if paste.page.kind in (PageKind.ROSTERS, PageKind.DRAFT):
        require_admin(interaction)

    def card() -> Card:
        pasting.take_back(interaction.client.database, paste)
        return Card("Undone", ["The league is as it was before that paste."])

    await _correct(interaction, card)


def _team_options(teams: Sequence[FantasyTeam], most: int = MOST_CHOICES) -> list[SelectOption]:
    return [SelectOption(label=team.name[:100] or "Unnamed", value=team.key) for team in teams[:most]]


class _PageView(GuardedView):
    def __init__(self, paste: Paste) -> None:
        super().__init__()
        self._paste = paste
        if paste.page.kind in (PageKind.ROSTERS, PageKind.DRAFT):
            self.add_menu("Check or correct a team", _team_options(paste.after.teams), self._open)
        self.add_button("Undo", partial(_undo, paste))

    async def _open(self, interaction: Interaction, keys: list[str]) -> None:
        CORRECTIONS.spend(interaction)

        def card() -> Reply:
            with editing(interaction.client.database, self._paste.place) as edit:
                return roster_reply(self._paste.place, edit.team(keys[0]))

        await reply(interaction, card, private=True, queue=interaction.client.database_work)


class RosterView(GuardedView):
    """Each correction is made to the roster as it is stored then, not as it is shown."""

    def __init__(self, place: Place, team: FantasyTeam, paste: Paste | None) -> None:
        super().__init__()
        self._place, self._key, self._paste = place, team.key, paste
        players = [spot for spot in team.roster if spot.athlete_id][:MOST_CHOICES]
        names = [SelectOption(label=spot.name[:100], value=str(spot.athlete_id)) for spot in players]
        self.add_menu("Remove players", names, self._remove, several=True)
        self.add_menu("Move to or from IR", names, self._switch_ir, several=True)
        if paste:
            teams = _team_options([one for one in paste.before.teams if one.key != team.key], MOST_CHOICES - 1)
            new = [SelectOption(label="A new team", value=NEW_TEAM)] if paste.before.team(team.key) else []
            self.add_menu("This is another team", teams + new, partial(self._reassign, paste))
        self.add_button("Add players", self._ask_whom)
        self.add_button("Rename", self._ask_name)
        if paste:
            self.add_button("Undo", partial(_undo, paste))
        else:
            self.add_button("Delete team", self._delete, discord.ButtonStyle.danger)

    def _change(self, interaction: Interaction, change: Callable[[Roster], Roster], name: str = "") -> Reply:
        with editing(interaction.client.database, self._place) as edit:
            team, before = edit.team(self._key), edit.league
            pasting.require_editable(edit, team, admin=is_admin(interaction))
            if len(roster := change(team.roster)) > MOST_PLAYERS:
                raise InputError(f"A roster may have {MOST_PLAYERS} players.")
            edit.apply(edit.league.with_roster(team.key, name, roster, interaction.client.clock()))
        if self._paste and self._paste.after == before:
            self._paste.after = edit.league
        return roster_reply(self._place, edit.team(self._key), edit.notices, self._paste)

    async def _remove(self, interaction: Interaction, chosen: list[str]) -> None:
        def without(roster: Roster) -> Roster:
            return [spot for spot in roster if str(spot.athlete_id) not in chosen]

        await _correct(interaction, partial(self._change, interaction, without))

    async def _switch_ir(self, interaction: Interaction, chosen: list[str]) -> None:
        def switched(roster: Roster) -> Roster:
            return [
                replace(spot, slot=BENCH if spot.slot == INJURED else INJURED)
                if str(spot.athlete_id) in chosen
                else spot
                for spot in roster
            ]

        await _correct(interaction, partial(self._change, interaction, switched))

    async def _reassign(self, paste: Paste, interaction: Interaction, keys: list[str]) -> None:
        def card() -> Reply:
            bot = interaction.client
            pasting.reassign(bot.database, paste, keys[0], bot.clock(), admin=is_admin(interaction))
            return paste_reply(paste)

        await _correct(interaction, card)

    async def _delete(self, interaction: Interaction) -> None:
        def card() -> Card:
            with editing(interaction.client.database, self._place) as edit:
                if (team := edit.team(self._key)) is not edit.own_team:
                    require_admin(interaction)
                edit.apply(edit.league.without_team(team.key))
            return Card(f"{plain(team.name)} is deleted", ["Paste its roster to bring it back."])

        await _correct(interaction, card)

    async def _ask_whom(self, interaction: Interaction) -> None:
        await interaction.response.send_modal(Question("Add players", "players", "Names, with commas", 300, self._add))

    async def _ask_name(self, interaction: Interaction) -> None:
        await interaction.response.send_modal(Question("Rename", "name", "Team name", 40, self._rename))

    async def _rename(self, interaction: Interaction, name: str) -> None:
        await _correct(interaction, partial(self._change, interaction, list, name.strip()))

    async def _add(self, interaction: Interaction, typed: str) -> None:
        CORRECTIONS.spend(interaction)

        def card(forecast: Forecast) -> Reply:
            players = {one.athlete_id: Rostered.of(one) for one in map(forecast.find_player, split_names(typed))}

            def joined(roster: Roster) -> Roster:
                held = {spot.athlete_id for spot in roster}
                return [*roster, *(spot for athlete_id, spot in players.items() if athlete_id not in held)]

            return self._change(interaction, joined)

        await answer(interaction, card, private=True, queue=interaction.client.database_work)

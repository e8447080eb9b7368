"""/league player, with which a member overrules the advice about one player."""

from dataclasses import replace
from datetime import date
from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.state.leagues import Place
from bot.cards.card import Card
from bot.cards.words import day_name, plain
from bot.chat.options import PlayerName, cooldown
from bot.chat.replies import Interaction
from bot.extensions.league.asking import manage
from bot.extensions.league.changes import change_preferences
from bot.extensions.league.leagues import Leagues
from engine.advice.league.preferences import MOST_PLAYERS, Preferences, parse_return
from engine.core.errors import InputError
from engine.forecast.current import Forecast

Rule = Literal["keep", "avoid", "clear"]


class PlayerCommand(Cog):
    """A part of `LeagueCommands`."""

    leagues: Leagues

    @app_commands.command(description="Keep or avoid a player, or say when he is back. Leave empty to see your list")
    @app_commands.describe(
        name="The player",
        rule="keep: never drop or trade him. avoid: never suggest him. clear: forget what you said",
        back="The day that he returns, such as Mar 12",
    )
    @cooldown(uses=20, seconds=60)
    async def player(
        self,
        interaction: Interaction,
        name: PlayerName | None = None,
        rule: Rule | None = None,
        back: Range[str, 1, 40] | None = None,
    ) -> None:
        def card(place: Place, forecast: Forecast) -> Card:
            if bool(name) != bool(rule or back):
                raise InputError("Give a name with a rule or a day back, or nothing to see your list.")
            membership = self.leagues.membership(place, forecast)
            membership.team()
            if not name:
                return _list_card(membership.preferences.as_of(forecast.today), forecast)
            who, day = forecast.find_player(name).athlete_id, parse_return(back, forecast.today) if back else None
            changed = change_preferences(
                self.leagues.database, membership.place, lambda old: _ruled(old.as_of(forecast.today), who, rule, day)
            )
            return _list_card(changed, forecast)

        await manage(interaction, card)


def _ruled(old: Preferences, athlete_id: int, rule: Rule | None, back: date | None) -> Preferences:
    keep, avoid = (
        (players - {athlete_id}) | ({athlete_id} if rule == kind else set()) if rule else players
        for kind, players in (("keep", old.keep), ("avoid", old.avoid))
    )
    back_on = {who: day for who, day in old.back_on.items() if who != athlete_id or rule != "clear"}
    back_on |= {athlete_id: back} if back else {}
    if len({*keep, *avoid, *back_on}) > MOST_PLAYERS:
        raise InputError(f"Your list is full, at {MOST_PLAYERS} players. Clear one first.")
    return replace(old, keep=keep, avoid=avoid, back_on=back_on)


def _list_card(preferences: Preferences, forecast: Forecast) -> Card:
    def name(athlete_id: int) -> str:
        player = forecast.players.by_id.get(athlete_id)
        return plain(player.name) if player else "A player whom I no longer know"

    sections = {
        "Never drop or trade": sorted(map(name, preferences.keep)),
        "Never suggest": sorted(map(name, preferences.avoid)),
        "Back on": sorted(f"{name(who)} · {day_name(day, forecast.today)}" for who, day in preferences.back_on.items()),
    }
    empty = "Nothing is set. Give a name, with a rule or the day that he is back."
    lines = ["Your advice in this league follows this list." if any(sections.values()) else empty]
    return Card("Your players", lines, sections, f"Up to {MOST_PLAYERS} players. The rule clear takes one off.")

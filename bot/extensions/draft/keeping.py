"""Keepers and their costs as they are typed, put to the engine."""

from dataclasses import replace

from bot.extensions.draft.entering import typed_players
from bot.extensions.draft.room import Room
from engine.advice.draft.answers import Keeper
from engine.advice.draft.keepers import best_keepers
from engine.core.errors import InputError
from engine.domain.draft import DraftKind
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_rules import Keeping
from engine.forecast.current import Forecast


def keeper_advice(
    forecast: Forecast, room: Room, roster: FantasyTeam | None, typed: str | None, most: int | None
) -> tuple[list[Keeper], Room]:
    """Of the players who are typed, or else of `roster`. A dollar sign makes it an auction."""
    players = typed_players(forecast, typed) if typed else []
    spots = tuple(Rostered.of(player) for player, _ in players) or (roster.roster if roster else ())
    if not spots:
        raise InputError("Name the players with their costs, like “Sengun R5, Maxey R3” or “Sengun $12”.")
    room = room.with_draft(
        replace(room.draft, picks=(), kind=DraftKind.AUCTION if "$" in (typed or "") else room.draft.kind)
    )
    costs = {player.athlete_id: cost for player, cost in players if cost is not None}
    rules = room.league.rules
    if not room.auction and not all(1 <= cost <= rules.roster_size for cost in costs.values()):
        raise InputError(f"A round is from 1 to {rules.roster_size}. Put $ before a price.")
    if rules.keeping == Keeping.REDRAFT or most:
        keeping = Keeping.KEEPER if rules.keeping == Keeping.REDRAFT else rules.keeping
        rules = replace(rules, keeping=keeping, keepers=most or len(spots))
    team = replace(
        room.own_team
        or room.league.team(roster.key if roster else "")
        or room.league.teams[len(room.league.teams) // 2],
        roster=spots,
    )
    named = {spot.athlete_id for spot in spots}
    teams = tuple(
        team if one.key == team.key else replace(one, roster=tuple(s for s in one.roster if s.athlete_id not in named))
        for one in room.league.teams
    )
    league = replace(room.league, rules=rules, teams=teams)
    return best_keepers(forecast, league, team, costs, room.preferences), room

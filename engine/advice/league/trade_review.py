"""A trade that has been made, weighed for each team from the rosters before it."""

from dataclasses import replace

from engine.advice.league.trade import Package, Trader, TradeSide
from engine.advice.league.traded_picks import TradedPick
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league import League, Rostered
from engine.domain.roster_changes import LeagueSeen, identity
from engine.domain.transactions import Move, Transaction
from engine.forecast.current import Forecast


def review_trade(forecast: Forecast, league: League, before: LeagueSeen, trade: Transaction) -> list[TradeSide]:
    """No manager's punts or other preferences count, because everyone reads the verdict."""
    moves = [move for move in trade.moves if move.from_team and move.to_team]
    rosters = [*(team.roster for team in league.teams), *before.rosters.values()]
    held = {identity(spot): spot for roster in rosters for spot in roster}
    spots = {identity(move): held.get(identity(move)) or _spot(forecast, move) for move in moves}
    # The last look may be older than a player's arrival, or newer than half of the trade.
    teams = [
        replace(
            team,
            roster=(
                *(spot for spot in before.rosters.get(team.key, team.roster) if identity(spot) not in spots),
                *(spots[identity(move)] for move in moves if move.from_team == team.key),
            ),
        )
        for team in league.teams
    ]
    ahead = LeagueForecast(forecast, replace(league, teams=tuple(teams)))
    keys = {key for move in moves for key in (move.from_team, move.to_team)}
    owners = {(pick.season, pick.round, pick.first_owner): pick.owner for pick in before.future_picks}
    picks = [
        (was, pick.owner, TradedPick(pick.season - 1, pick.round))
        for pick in league.future_picks
        if (was := owners.get((pick.season, pick.round, pick.first_owner))) != pick.owner and {was, pick.owner} <= keys
    ]
    return [
        Trader(TeamValues(ahead, team)).side(
            Package(
                tuple(spots[identity(move)] for move in moves if move.from_team == team.key),
                tuple(pick for giver, _, pick in picks if giver == team.key),
            ),
            Package(
                tuple(spots[identity(move)] for move in moves if move.to_team == team.key),
                tuple(pick for _, taker, pick in picks if taker == team.key),
            ),
        )
        for team in teams
        if team.key in keys
    ]


def _spot(forecast: Forecast, move: Move) -> Rostered:
    player = forecast.players.by_id.get(move.athlete_id or 0)
    return Rostered.of(player) if player else Rostered(move.name, None, frozenset())

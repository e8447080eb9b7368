"""/rankings: players by value over replacement."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.advice.valuation.keeper_value import later_surplus
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.over_replacement import unpunted_weights, value_over_replacement
from engine.advice.valuation.slot_shares import position_bits
from engine.core.errors import InputError
from engine.domain.injuries import Injury
from engine.domain.league_rules import POSITIONS, positions_in
from engine.domain.teams import team_code

MOST_RANKED = 200


class Horizon(StrEnum):
    WEEK = "week"
    SEASON = "season"
    DYNASTY = "dynasty"


@dataclass(frozen=True)
class Ranked:
    player: str
    nba_team: str
    positions: list[str]
    value: float
    # Points; in a category league, value over a replacement's game.
    per_game: float
    games: float
    # The fantasy team's name, where we know it.
    holder: str | None
    free: bool
    injury: Injury | None
    # His best two categories.
    strengths: list[str]


@dataclass(frozen=True)
class Rankings:
    horizon: Horizon
    # For a week, periods after the current one: the next is ranked once this one has no games left.
    periods_ahead: int
    scheduled: bool
    punts: list[str]
    players: list[Ranked]


def rank_players(
    league: LeagueForecast,
    horizon: Horizon = Horizon.SEASON,
    punts: Sequence[str] = (),
    position: str | None = None,
    *,
    free_only: bool = False,
    count: int = MOST_RANKED,
) -> Rankings:
    forecast, table, categories = league.forecast, league.table, league.measures.categories
    punts = [name for name in categories if name in punts] if set(categories) - set(punts) else []
    with_games = table.period[table.scheduled.any(axis=0)]
    if horizon == Horizon.WEEK and not len(with_games):
        raise InputError("No games are on the schedule, so there is no week to rank. Rank by season.")
    period = int(with_games[0]) if horizon == Horizon.WEEK else 0
    worth = value_over_replacement(league, punts, table.turns(period) if horizon == Horizon.WEEK else slice(None))
    value, listed = worth.value, worth.games >= 0.25
    if horizon == Horizon.DYNASTY:
        later = later_surplus(league, unpunted_weights(league, punts)).sum(axis=1)
        # A lost season costs a player whom one would keep no more than a place on IR.
        value, listed = np.where(later > 0, value.clip(min=0) + later, value), listed | (later > 0)
    if position:
        if not (bits := position_bits(positions_in(position.upper()))):
            raise InputError(f"“{position}” is not a position. Choose from {', '.join(POSITIONS)}, G and F.")
        listed &= (league.positions & bits) > 0

    rows = league.free_agents if free_only else np.fromiter(league.row_of.values(), int)
    rows = rows[listed[rows]]
    rows = rows[np.argsort(-value[rows], kind="stable")[:count]]
    games, owners, free = table.games, league.league.owners, set(league.free_agents.tolist())
    edges = (games.mean[rows] - games.mean[:-1][games.drafted].mean(axis=0)) @ games.category_weights
    edges[:, np.isin(categories, punts)] = -np.inf
    best = np.argsort(-edges)[:, : min(2, len(categories) - len(punts) - 1)].tolist()
    per_game = worth.per_game - (worth.replacement_per_game if league.rules.categories else 0)

    def ranked(row: int, strengths: list[int]) -> Ranked:
        player = forecast.players.by_id[forecast.projections.rows[row].athlete_id]
        holder = owners.get(player.athlete_id)
        return Ranked(
            player.name,
            team_code(player.team_id),
            [name for bit, name in enumerate(POSITIONS) if int(league.positions[row]) >> bit & 1],
            float(value[row]),
            float(per_game[row]),
            float(worth.games[row]),
            holder.name if holder else None,
            row in free,
            forecast.news.hurt.get(player.athlete_id),
            [categories[place] for place in strengths],
        )

    return Rankings(horizon, period, bool(len(with_games)), punts, list(map(ranked, rows.tolist(), best)))

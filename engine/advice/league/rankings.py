"""/rankings."""

from dataclasses import dataclass

import numpy as np

from engine.advice.league.moves import strengths
from engine.advice.league.valuation import Valuation
from engine.domain.injuries import Injury
from engine.domain.league import Rostered
from engine.domain.league_rules import positions_in


@dataclass(frozen=True)
class Ranked:
    player: str
    # In a category league, against the average drafted player.
    per_game: float
    games: float
    owner: str | None
    injury: Injury | None
    strengths: tuple[str, ...]


def rank_players(
    values: Valuation, count: int, position: str | None = None, *, free_only: bool = False
) -> list[Ranked]:
    """By worth over the rest of the season, or by one game when no schedule is out."""
    ahead, days, owners = values.ahead, values.season, values.league.owners
    lasting, games = values.by_period(days).sum(axis=1), ahead.chance[:, days].sum(axis=1)
    levels = (ahead.level * ahead.chance)[:, days].sum(axis=1)
    per_game = values.per_game * np.where(games > 0, levels / games.clip(min=1e-9), 1)
    merit = lasting if lasting.any() else per_game * values.projections.column("plays")
    offset = values.drafted_average.sum() if values.categories else 0
    held = {spot.athlete_id: spot.positions for team in values.league.teams for spot in team.roster}
    ranked: list[Ranked] = []
    for athlete_id, row in sorted(values.projections.row_of.items(), key=lambda pair: -merit[pair[1]]):
        player, owner = values.forecast.players.by_id[athlete_id], owners.get(athlete_id)
        positions = held.get(athlete_id) or values.league.positions.get(athlete_id) or Rostered.of(player).positions
        if (position is None or positions & positions_in(position)) and not (free_only and athlete_id in values.held):
            injury = values.forecast.news.hurt.get(athlete_id)
            worth = float(per_game[row] - offset)
            ranked.append(
                Ranked(
                    player.name, worth, float(games[row]), owner.name if owner else None, injury, strengths(values, row)
                )
            )
            if len(ranked) == count:
                break
    return ranked

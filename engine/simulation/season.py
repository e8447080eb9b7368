"""Weeks and seasons as sums of joint games, with runs of absence and doubt about each player's true level.

Draws are seeded by games and players alone, so they are the same whoever asks, with whichever other players, and a
week's are the start of the season's. Rows are the projection table's, and days are columns of `rest_of_season`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.core.caching import Cache
from engine.domain.league_calendar import calendar_week
from engine.domain.scoring import COLUMN, DRAFTKINGS, STATS, Scoring
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.forecast.typical_games import draw_games
from engine.models.player.distribution import DRAWS
from engine.simulation.copula import TeamInGame, draw_scores, pick_donors
from engine.simulation.games import draw_plays, grid_for, level_scores

# A player's first games take 64 kB and 6 kB for each, so these hold the cache under 36 MB.
PLAYERS_KEPT, GAMES_KEPT = 300, 8
# Fourteen rosters, and some of the free agents.
PLAYERS_PREPARED = 220


@dataclass(frozen=True)
class PlayerDraws:
    """One player's games on the days that were asked for."""

    # [game]
    days: np.ndarray
    # [game, draw]: whether he plays. Its mean over the draws is `RestOfSeason.chance`.
    plays: np.ndarray
    # [game, draw, stat], if he plays; and [game, draw], what to multiply its score by: zero if he sits, and otherwise
    # his true level times that day's forecast, as multiples of the level that the line was drawn at.
    stat_lines: np.ndarray
    weights: np.ndarray

    def scores(self, scorings: Sequence[Scoring]) -> np.ndarray:
        """[game, draw, scoring], with none for a game that he misses."""
        by_stat = np.column_stack([scoring.weighted(np.eye(len(STATS), dtype=np.float32)) for scoring in scorings])
        scores = self.stat_lines.astype(np.float32) @ by_stat
        for number, scoring in enumerate(scorings):
            if scoring.bonuses:
                scores[..., number] += scoring.bonus(self.stat_lines)
        return scores * self.weights[..., None]


@dataclass(frozen=True)
class _FirstGames:
    # [2 * DRAWS, stat]: the donor games as his next game, then as a usual one; and [game, draw], places among them.
    stat_lines: np.ndarray
    donors: np.ndarray
    plays: np.ndarray
    # [draw]
    level: np.ndarray


def draw_player(forecast: Forecast, row: int, days: range) -> PlayerDraws:
    """A game in progress is drawn whole: `engine.forecast.live_lines` draws it from where it stands."""
    ahead = rest_of_season(forecast)
    schedule = np.flatnonzero(np.isfinite(ahead.tips[row, : max(0, days.stop)]))
    asked = schedule >= days.start
    kept = forecast.derived.get_or_make((_FirstGames, ahead.today), lambda: Cache(PLAYERS_KEPT))
    make = partial(_first_games, forecast, row, schedule)
    first = kept.get_or_make((row, len(schedule)), make) if len(schedule) <= GAMES_KEPT else make()

    sizes = DRAFTKINGS.weighted(ahead.stat_lines[row, schedule]) / max(0.1, DRAFTKINGS.weighted(ahead.mean_lines[row]))
    sizes[:1] = 1
    lines = first.stat_lines.take(first.donors[asked], axis=0)
    weights = first.plays[asked] * first.level * sizes[asked, None].astype(np.float32)
    return PlayerDraws(schedule[asked], first.plays[asked], lines, weights)


def draw_totals(
    forecast: Forecast,
    rows: Sequence[int],
    days: range,
    scorings: Sequence[Scoring],
    starts: np.ndarray | None = None,
) -> np.ndarray:
    """[draw, row, scoring]: totals over these days, such as of a league's `Measures.scorings`.

    `starts` is [row, day of `days`]: how much of each game counts, by default all.
    """
    totals = np.zeros((len(rows), DRAWS, len(scorings)), np.float32)
    starts = np.ones((len(rows), len(days))) if starts is None else starts
    for number in np.flatnonzero(starts.any(axis=1)).tolist():
        games = draw_player(forecast, rows[number], days)
        counted = starts[number, games.days - days.start].astype(np.float32)
        totals[number] = np.tensordot(counted, games.scores(scorings), 1)
    return totals.swapaxes(0, 1)


def prepare_week(forecast: Forecast) -> None:
    """Draws the rest of this week for the players whom leagues hold, so that no matchup waits for it."""

    def draw() -> bool:
        ahead, rows = rest_of_season(forecast), np.array(list(forecast.projections.row_of.values()), int)
        value, days = DRAFTKINGS.weighted(ahead.mean_lines[rows]), ahead.days(*calendar_week(forecast.today))
        for row in rows[np.argsort(-value)[:PLAYERS_PREPARED]].tolist():
            draw_player(forecast, row, days)
        return True

    forecast.derived.get_or_make((prepare_week, forecast.today), draw)


def _first_games(forecast: Forecast, row: int, schedule: np.ndarray) -> _FirstGames:
    """`schedule` has the days of his games, from the next on."""
    projections, ahead = forecast.projections, rest_of_season(forecast)
    record, mates, usual = projections.rows[row], projections.teammates[row], ahead.mean_lines[[row]]
    games = forecast.derived.get_or_make((TeamInGame, ahead.today), lambda: _games_by_tip(forecast))
    grids = grid_for(projections, record.minutes), grid_for(projections, usual[0, COLUMN["minutes"]])
    fitness, donors = np.empty((len(schedule), DRAWS), np.float32), np.empty((len(schedule), DRAWS), np.int16)
    for game, day in enumerate(schedule):
        game_id, opponent_id = games[record.team_id, ahead.tips[row, day]]
        minutes, chance = ahead.stat_lines[mates, day, COLUMN["minutes"]], ahead.chance[mates, day]
        scores = draw_scores(TeamInGame(game_id, record.team_id, opponent_id, minutes, chance), mates.index(row))
        fitness[game], donors[game] = scores[0], pick_donors(grids[game > 0], scores) + DRAWS * (game > 0)
    # Log-normal, with a mean of one.
    std = np.float32(np.sqrt(np.log1p(ahead.level_std[row] ** 2)))
    return _FirstGames(
        np.concatenate([projections.draws(row), draw_games(projections, [row], usual)[0]]),
        donors,
        draw_plays(projections, row, ahead.chance[row, np.isfinite(ahead.tips[row])], fitness),
        np.exp(std * level_scores(record.athlete_id) - std**2 / 2),
    )


def _games_by_tip(forecast: Forecast) -> dict[tuple[int, float], tuple[int, int]]:
    """By team and tip-off: the game and the opponent."""
    coming = forecast.coming
    keys = zip(coming.team_id, coming.tip.dt.as_unit("s").astype("int64"), strict=True)
    return dict(zip(keys, zip(coming.game_id, coming.opponent_id, strict=True), strict=True))

"""Joint draws of the games that rosters have yet to start in the current period."""

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.one_game_a_week import waiting_values
from engine.advice.valuation.player_table import NOBODY
from engine.domain.league_rules import Format
from engine.forecast.rest_of_season import rest_of_season
from engine.models.player.distribution import DRAWS
from engine.simulation.season import draw_player


def draw_started_games(
    league: LeagueForecast, rows: np.ndarray, shares: np.ndarray, *, stand_ins: bool = True
) -> np.ndarray:
    """[team, player, draw, item] for `rows` [team, player] who start with `shares` [team, player, turn].

    With `stand_ins`, others make up for part of any games that he misses beyond those expected.
    """
    table, forecast = league.table, league.forecast
    totals, spans = np.zeros((*rows.shape, DRAWS, len(league.measures.items)), np.float32), table.spans[table.turns(0)]
    if not spans:
        return totals
    turn_of = np.repeat(np.arange(len(spans)), list(map(len, spans)))
    for place in zip(*np.nonzero((rows != NOBODY) & shares[..., : len(spans)].any(axis=-1)), strict=True):
        row = int(rows[place])
        games = draw_player(forecast, row, range(spans[0].start, spans[-1].stop))
        ahead = rest_of_season(forecast).tips[row, games.days] > forecast.now.timestamp()
        days, scores = games.days[ahead], games.scores(league.measures.scorings)[ahead]
        turns = turn_of[days - spans[0].start]
        if not league.rules.one_game_a_week:
            totals[place] = np.tensordot(shares[place][turns], scores, 1)
            missed = games.plays[ahead].mean(axis=1, keepdims=True, dtype=np.float32) - games.plays[ahead]
            stood_in = (stand_ins * shares[place][turns] * table.covered[turns]) @ missed
            totals[place] += stood_in[:, None] * table.games.mean[row]
            continue
        for turn in range(len(spans)):
            week = _one_game(league, row, turn, days[turns == turn], scores[turns == turn, :, 0])
            totals[place][:, 0] += shares[place][turn] * week
    return totals


def _one_game(league: LeagueForecast, row: int, turn: int, days: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """[draw]: the score that counts, of those [game, draw] on these days, for a manager who cannot see ahead."""
    table, ahead = league.table, rest_of_season(league.forecast)
    if not table.played[row, turn] or not len(days):
        # He has a score in hand, or no game.
        return np.full(DRAWS, table.use[row, turn] * table.lines[row, turn, 0])
    if league.rules.format == Format.GAME_PICK:
        return scores[scores.mean(axis=1).argmax()]
    chance = ahead.chance[[row]][:, days]
    if_he_plays = scores.mean(axis=1) / chance.clip(min=1e-3)
    waiting, kept = waiting_values(chance, if_he_plays, np.sqrt(table.games.variance[[row], 0] + 1))[0], np.zeros(DRAWS)
    for game in reversed(range(len(days))):
        kept = np.where(scores[game] >= waiting[game + 1], scores[game], kept)
    return kept

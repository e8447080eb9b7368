import numpy as np
import pytest

from engine.domain.scoring import COLUMN, DRAFTKINGS
from engine.evaluation.backtests import joint
from engine.simulation.copula import TeamInGame, donor_grid, draw_scores, pick_donors
from engine.simulation.games import draw_next_games
from tests.conftest import stars

MINUTES = np.array([36.0, 34, 32, 28, 26, 22, 20, 16, 14, 12])


def test_every_donor_game_stays_equally_likely():
    grid, chance = donor_grid(np.random.default_rng(0).normal(size=2000)), np.linspace(0.5, 1, 10)
    for player in (0, 5, 9):
        teams = (TeamInGame(game_id, 1, 2, MINUTES, chance) for game_id in range(20))
        donors = np.concatenate([pick_donors(grid, draw_scores(team, player)) for team in teams])
        np.testing.assert_allclose(np.bincount(donors // 200) / len(donors), 0.1, atol=0.006)


def test_teammates_get_the_minutes_of_one_who_sits():
    team = TeamInGame(7, 1, 2, MINUTES, np.r_[0.5, np.ones(9)])
    fitness, own_minutes, _ = draw_scores(team, 0)
    others = np.mean([draw_scores(team, player)[1] for player in range(1, 10)], axis=0)
    assert others[fitness < 0].mean() > others[fitness > 0].mean() + 0.3
    assert abs(np.corrcoef(fitness, own_minutes)[0, 1]) < 0.07


def test_a_team_shares_a_pool_and_each_player_keeps_his_forecast(forecast):
    projections = forecast.projections
    rows = projections.teammates[projections.row_of[stars(forecast)[0].athlete_id]]
    game = draw_next_games(projections, rows)
    chance = projections.column("play_probability")[rows]
    np.testing.assert_allclose(game.plays.mean(axis=0), chance, atol=0.002)
    alone = DRAFTKINGS.points(np.stack([projections.draws(row) for row in rows])).mean(axis=1)
    np.testing.assert_allclose(game.points(DRAFTKINGS).mean(axis=0), chance * alone, atol=1)
    minutes = game.stat_lines[..., COLUMN["minutes"]].astype(float)
    assert minutes.sum(axis=1).var() < 0.7 * minutes.var(axis=0).sum()


def test_players_move_together_as_in_real_games(real_history, monkeypatch):
    monkeypatch.setattr(joint, "GAMES_SIMULATED", 25)
    figures = joint.backtest_joint(real_history, [2024])
    for name in ("starters", "starter_and_bench", "bench", "opposing_starters", "opposing_benches"):
        assert figures[f"points_{name}_simulated"] == pytest.approx(figures[f"points_{name}_real"], abs=0.04)
    for name in ("team_std", "game_std"):
        assert figures[f"points_{name}_simulated"] == pytest.approx(figures[f"points_{name}_real"], rel=0.08)

"""Each player's final stat line, from his game so far."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.core.caching import Cache
from engine.domain.game_state import GameState
from engine.domain.scoring import Scoring
from engine.features.game_so_far import GameSoFar, Pregame
from engine.forecast.current import Forecast
from engine.forecast.dressed import dressed_slate, lineup
from engine.forecast.rosters import with_newcomers
from engine.models.final_lines.model import FinalLineModel, pregame_forecast

# Enough for bonuses and spreads; means are exact.
DRAWS = 200
# Three polls of a full night.
GAMES_KEPT = 45


@dataclass(frozen=True)
class FinalLines:
    """Rows are players, in the order of `GameState.players`."""

    # [player, stat]: the expected final line. It is the line so far once the game is over.
    expected: np.ndarray
    # [player, draw, stat]: simulated final lines.
    draws: np.ndarray

    def points(self, scoring: Scoring) -> np.ndarray:
        """[player]: expected fantasy points, with bonuses counted on the whole game."""
        return scoring.weighted(self.expected) + scoring.bonus(self.draws).mean(axis=1)


def final_lines(forecast: Forecast, state: GameState) -> FinalLines:
    """For a game that has begun. Each state is worked out once, for every server."""
    if not (state.under_way and state.players):
        return FinalLines(state.lines, state.lines[:, None])

    def make() -> FinalLines:
        return finish_game(forecast.snapshot.final_line_model, state, _before_tip_off(forecast, state))

    return forecast.derived.get_or_make(FinalLines, lambda: Cache(GAMES_KEPT)).get_or_make(state, make)


def finish_game(model: FinalLineModel, state: GameState, before: Pregame) -> FinalLines:
    """`before` is the pre-game forecast of each of `state.players`."""
    so_far = GameSoFar.of([state])
    rest = model.rest(so_far, before)
    draws = model.draw(so_far, rest, DRAWS, np.random.default_rng(state.game_id))
    return FinalLines(state.lines + rest, state.lines[:, None] + draws)


def prepare_final_lines(forecast: Forecast) -> None:
    """For after a poll, so that no answer waits for the models."""
    for state in forecast.live.values():
        final_lines(forecast, state)


def _before_tip_off(forecast: Forecast, state: GameState) -> Pregame:
    """The player model's forecast, knowing who dressed and who started."""
    kept = forecast.derived.get_or_make(_before_tip_off, lambda: Cache(GAMES_KEPT))

    def project() -> Pregame:
        # One game costs nearly as much as all of them, so the others are projected with it.
        others = [one for one in forecast.live.values() if one.under_way and one.game_id != state.game_id]
        states = [state, *(one for one in others if one.players and not kept.get(lineup(one)))]
        expected, ends = _project(forecast, states), np.cumsum([len(one.players) for one in states])
        for one, start, end in zip(states[1:], ends, ends[1:], strict=False):
            kept.put(lineup(one), expected[start:end])
        return expected[: ends[0]]

    return kept.get_or_make(lineup(state), project)


def _project(forecast: Forecast, states: Iterable[GameState]) -> Pregame:
    snapshot, news = forecast.snapshot, forecast.news
    slate, out = dressed_slate(forecast, states)
    form, rotations = with_newcomers(snapshot.form, news), snapshot.final_line_model.rotations
    return pregame_forecast(snapshot.player_model, form, rotations, slate, out.to_numpy())

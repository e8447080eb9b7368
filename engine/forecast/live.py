"""The home team's chance to win a game as it stands, and through the game so far."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.caching import Cache
from engine.domain.game_state import REGULATION_SECONDS, GameState, ScorePoint
from engine.domain.news import Phase
from engine.features.inputs import slate_inputs
from engine.features.team_inputs import team_inputs
from engine.forecast.current import Forecast
from engine.forecast.dressed import dressed_slate, lineup
from engine.forecast.rosters import with_newcomers

# Three full nights.
LINEUPS_KEPT = 45


def win_chance(forecast: Forecast, state: GameState) -> float:
    """The home team's chance: 1 or 0 once the game is over, and the pre-game chance before it begins."""
    if state.phase == Phase.FINAL:
        return float(state.margin > 0)
    return float(_chances(forecast, state, [_now(state)])[0])


def win_chances(forecast: Forecast, state: GameState) -> tuple[np.ndarray, np.ndarray]:
    """The seconds played and the home team's chance, each [moment], from tip-off to the game as it stands."""
    earlier = [point for point in state.history if 0 < point.seconds < state.seconds_played]
    points = [ScorePoint(0, 0, 0), *earlier, _now(state)]
    return np.array([point.seconds for point in points]), _chances(forecast, state, points)


def expected_margin(forecast: Forecast, state: GameState) -> float:
    """The home team's final margin: the pre-game one, plus the share of the surprise so far that tends to last."""
    halves_left = max(REGULATION_SECONDS - state.seconds_played, 0) / (REGULATION_SECONDS / 2)
    lead_kept = forecast.snapshot.game_model.weights_without_spread[0]
    pregame = margin_before_tip_off(forecast, state)
    surprise = state.margin - pregame * (1 - halves_left / 2)
    return pregame + surprise * (1 - (1 - lead_kept) * min(halves_left, 1))


def margin_before_tip_off(forecast: Forecast, state: GameState) -> float:
    """The home team's expected margin, from the players who dressed and the spread, if there is one."""
    spread = home_spread(forecast, state)
    market = np.array([np.nan if spread is None else -spread])
    return float(forecast.snapshot.game_model.with_spread(np.array([_rated_margin(forecast, state)]), market)[0])


def home_spread(forecast: Forecast, state: GameState) -> float | None:
    """The scoreboard's, which was read before tip-off, or else the summary's."""
    quoted = [game.home_spread for game in forecast.news.games if game.game_id == state.game_id]
    return next((spread for spread in (*quoted, state.home_spread) if spread is not None), None)


def prepare_win_chances(forecast: Forecast) -> None:
    """For after a poll, so that no answer waits for the teams to be rated."""
    for state in forecast.live.values():
        win_chance(forecast, state)


def _now(state: GameState) -> ScorePoint:
    # At 0.0 on the clock there may still be free throws or a review.
    seconds = state.seconds_played - (0.1 if state.under_way and state.margin and not state.seconds_left else 0)
    return ScorePoint(seconds, state.margin, state.possession)


def _chances(forecast: Forecast, state: GameState, points: Sequence[ScorePoint]) -> np.ndarray:
    seconds, lead, possession = np.array(points, dtype=float).T
    pregame = np.full(len(points), margin_before_tip_off(forecast, state))
    return forecast.snapshot.win_model.chance(seconds, lead, possession, pregame)


def _rated_margin(forecast: Forecast, state: GameState) -> float:
    model = forecast.snapshot.game_model
    if not state.players:
        sides, next_side = forecast.projections.sides, forecast.projections.next_side
        home, away = (
            sides.get((state.game_id, team)) or next_side.get(team) for team in (state.home_id, state.away_id)
        )
        return (home.rating if home else 0) - (away.rating if away else 0) + model.home_edge
    kept = forecast.derived.get_or_make(_rated_margin, lambda: Cache(LINEUPS_KEPT))

    def rate() -> float:
        # One game costs nearly as much as all of them, so the others are rated with it.
        others = [one for one in forecast.live.values() if one.players and one.game_id != state.game_id]
        states = [state, *(one for one in others if kept.get(lineup(one)) is None)]
        slate, out = dressed_slate(forecast, states)
        slate = slate.assign(availability=(slate.starter | ~out).astype(float)).drop(columns="starter")
        sides = team_inputs(slate, slate_inputs(with_newcomers(forecast.snapshot.form, forecast.news), slate))
        games = pd.DataFrame(
            [(one.game_id, one.home_id, one.away_id) for one in states], columns=["game_id", "home_id", "away_id"]
        )
        first, *rest = model.margins(games, sides).tolist()
        for one, margin in zip(states[1:], rest, strict=True):
            kept.put(lineup(one), margin)
        return first

    return kept.get_or_make(lineup(state), rate)

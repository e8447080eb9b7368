"""/scores: tonight's games with our chances, and one game's box score."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

import pandas as pd

from engine.advice.box_scores import BoxLine, box_lines, stored_players
from engine.advice.halftime import pregame_margin
from engine.core.clock import night_of
from engine.core.errors import InputError
from engine.domain.league import League
from engine.domain.news import LiveGame, Phase
from engine.domain.scoring import Scoring
from engine.domain.teams import Team, team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.live import win_chance
from engine.forecast.live_lines import final_lines
from engine.models.snapshot import GameResult
from engine.store.tables import FINAL, POSTPONED


@dataclass(frozen=True)
class GameScore:
    game_id: int
    tip: datetime
    home: str
    away: str
    phase: Phase
    home_score: int | None = None
    away_score: int | None = None
    # 0 where it is not known.
    period: int = 0
    seconds_left: float | None = None
    delayed: bool = False
    # From the game so far, or before tip-off from the teams alone. None once it is over.
    home_win: float | None = None
    # When it was polled; None for a game that we know from the schedule, the scoreboard or stored box scores.
    fetched_at: datetime | None = None


@dataclass(frozen=True)
class Scores:
    day: date
    games: list[GameScore]
    # Until tonight's first tip-off, the results of the night before.
    last_night: list[GameScore]
    next_tip: datetime | None
    freshness: Freshness


@dataclass(frozen=True)
class BoxScore:
    game: GameScore
    scoring: str
    # In a category league, as in `Projection`.
    baseline: float | None
    # Those who have played, the best first. Empty if we have no box score yet.
    players: list[BoxLine]
    # Held in the league, dressed, and yet to play.
    unused: list[BoxLine]
    freshness: Freshness


def scores_tonight(forecast: Forecast) -> Scores:
    night = night_of(forecast.now)
    games = [_score(forecast, game) for game in _games_on(forecast, night)]
    begun = any(game.tip <= forecast.now for game in games)
    earlier = [] if begun else [_score(forecast, game) for game in _games_on(forecast, night - timedelta(days=1))]
    results = [game for game in earlier if game.phase == Phase.FINAL]
    return Scores(night, games, results, forecast.next_tip, forecast.freshness)


def latest_game(forecast: Forecast, team: Team) -> int:
    """The id of the team's game that began last."""
    off = {game.game_id for game in forecast.news.games if game.phase == Phase.POSTPONED}
    listed: list[LiveGame | GameResult] = [*forecast.news.games]
    listed += [game for game in forecast.snapshot.results.values() if game.status != POSTPONED]
    begun = [
        game
        for game in listed
        if team.team_id in (game.home_id, game.away_id) and game.tip <= forecast.now and game.game_id not in off
    ]
    if not begun:
        raise InputError(f"I have no game of the {team.nickname} yet.")
    return int(max(begun, key=lambda game: game.tip).game_id)


def box_score(forecast: Forecast, game_id: int, scoring: Scoring, league: League | None = None) -> BoxScore:
    """A stored box score is the last word. Until there is one, it is the game as last polled."""
    stored, state = forecast.snapshot.results.get(game_id), forecast.live.get(game_id)
    listed = next((game for game in forecast.news.games if game.game_id == game_id), stored)
    if listed is None:
        raise InputError("I no longer have that game. Use /scores for tonight's.")
    if state is None or (stored and stored.has_box):
        logs = forecast.snapshot.logs
        lines = box_lines(forecast, stored_players(logs[logs.game_id == game_id]), scoring, league)
    else:
        lines = box_lines(forecast, state.players, scoring, league)
        if state.under_way:
            projected = final_lines(forecast, state).points(scoring).tolist()
            lines = [replace(line, projected=points) for line, points in zip(lines, projected, strict=True)]
    game = _score(forecast, listed)
    # ESPN leaves the last ten on the floor after the game.
    lines = [replace(line, on_floor=line.on_floor and game.phase == Phase.IN_PROGRESS) for line in lines]
    played = [line for line in lines if line.on_floor or any(line.stats.values())]
    return BoxScore(
        game,
        scoring.name,
        scoring.baseline,
        sorted(played, key=lambda line: -line.points),
        [line for line in lines if line.holder and line not in played],
        forecast.freshness,
    )


def _games_on(forecast: Forecast, night: date) -> list[LiveGame | GameResult]:
    """The scoreboard's word on a game stands over the stored schedule's."""
    news = forecast.news
    listed: dict[int, LiveGame | GameResult] = {
        game.game_id: game for game in news.games if night_of(game.tip) == night
    }
    if not (listed and news.scoreboard_day == night):
        listed = {game.game_id: game for game in forecast.snapshot.results_by_day.get(night, ())} | listed
    return sorted(listed.values(), key=lambda game: (game.tip, game.game_id))


def _score(forecast: Forecast, game: LiveGame | GameResult) -> GameScore:
    tip = pd.Timestamp(game.tip).to_pydatetime()
    score = GameScore(int(game.game_id), tip, team_code(game.home_id), team_code(game.away_id), Phase.SCHEDULED)
    stored, state = forecast.snapshot.results.get(game.game_id), forecast.live.get(game.game_id)
    if stored and stored.status == FINAL:
        period = state.period if state and state.phase == Phase.FINAL else 0
        home, away = int(stored.home_score), int(stored.away_score)
        return replace(score, phase=Phase.FINAL, home_score=home, away_score=away, period=period)
    if (game.phase == Phase.POSTPONED) if isinstance(game, LiveGame) else game.status == POSTPONED:
        return replace(score, phase=Phase.POSTPONED)
    if state:
        score = replace(score, phase=state.phase, delayed=state.delayed, fetched_at=state.fetched_at)
        if state.under_way or state.phase == Phase.FINAL:
            return replace(
                score,
                home_score=state.home_score,
                away_score=state.away_score,
                period=state.period,
                seconds_left=state.seconds_left,
                home_win=win_chance(forecast, state) if state.under_way else None,
            )
    elif isinstance(game, LiveGame) and game.phase == Phase.FINAL:
        return replace(
            score, phase=Phase.FINAL, home_score=game.home_score, away_score=game.away_score, period=game.period
        )
    side = forecast.projections.sides.get((game.game_id, game.home_id))
    if side is None or score.phase == Phase.POSTPONED:
        return score
    return replace(score, home_win=forecast.snapshot.game_model.pregame_chance(pregame_margin(forecast, side)))

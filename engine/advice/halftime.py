"""/halftime: from numbers that a member types, or from the game in progress."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from engine.core.errors import InputError, SourceError
from engine.domain.game_state import GameState
from engine.domain.news import LiveGame, Phase
from engine.domain.teams import Team, find_team, team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.live import expected_margin, home_spread, win_chances
from engine.forecast.projection_table import TeamGame
from engine.forecast.schedule import AVERAGE_OPPONENT
from engine.models.game.neighbours import Distance, gaps, maxima, nearest

NEIGHBOURS = 5
LARGEST_LEAD, MOST_BLOCKS = 80, 30


class Venue(StrEnum):
    HOME = "home"
    AWAY = "away"
    NEUTRAL = "neutral"


_HOME_EDGE = {Venue.HOME: 1, Venue.AWAY: -1, Venue.NEUTRAL: 0}


@dataclass(frozen=True)
class PastHalf:
    day: date
    opponent: str
    home: bool
    lead: int
    blocks: int | None
    won: bool
    margin: int


@dataclass(frozen=True)
class Halftime:
    team: str
    # None for an average opponent.
    opponent: str | None
    venue: Venue
    lead: int
    blocks: int | None
    win_probability: float
    expected_margin: float
    pregame_probability: float
    # The team's betting spread, negative when favoured, if the answer used one.
    spread: float | None
    neighbours: list[PastHalf]
    freshness: Freshness
    # From a live game: the team's and the opponent's points at halftime, and whether play has resumed.
    half_score: tuple[int, int] | None = None
    resumed: bool = False
    espn_probability: float | None = None
    # While play is on: their points now, and the period. The chances and the expected margin are as of now.
    live_score: tuple[int, int] | None = None
    period: int | None = None
    live: "LivePlay | None" = None


@dataclass(frozen=True)
class LivePlay:
    seconds_left: float
    # Whether the team has the ball; None if that is not known.
    has_ball: bool | None
    delayed: bool
    age_seconds: float
    # The seconds played and the team's chance, from tip-off until now.
    chances: tuple[tuple[float, float], ...]


def ask_halftime(
    forecast: Forecast,
    with_live_games: Callable[[Iterable[int]], Forecast],
    team_name: str,
    lead: int | None = None,
    blocks: int | None = None,
    opponent_name: str | None = None,
    venue: Venue | None = None,
    distance: Distance = Distance.EUCLIDEAN,
) -> Halftime:
    """With no lead, it reads the game in progress. Other missing arguments come from today's game or an average.

    `with_live_games` gives the forecast with those teams' games in it, as they stand.
    """
    team, opponent = find_team(team_name), find_team(opponent_name) if opponent_name else None
    if lead is None:
        if blocks is not None:
            raise InputError("Give the lead as well as the blocks, or neither to read the game in progress.")
        game = _game_in_progress(forecast, team)
        other_id, where = _setting(game, team)
        if (opponent and opponent.team_id != other_id) or venue not in (None, where):
            playing = f"{'at home to' if where == Venue.HOME else 'away to'} {team_code(other_id)}"
            raise InputError(f"The {team.nickname} are playing {playing}. Give a lead to ask about another game.")
        forecast = with_live_games([team.team_id])
        if game.game_id not in forecast.live:
            raise SourceError(
                f"ESPN has not given me the {team.nickname}' game. Ask again in a minute, or give a lead."
            )
        return live_halftime(forecast, team, forecast.live[game.game_id], distance)
    if abs(lead) > LARGEST_LEAD:
        raise InputError(f"Give a lead between -{LARGEST_LEAD} and {LARGEST_LEAD}; a negative lead means trailing.")
    if blocks is not None and not 0 <= blocks <= MOST_BLOCKS:
        raise InputError(f"Give the team's first-half blocks as a number from 0 to {MOST_BLOCKS}.")
    if opponent == team:
        raise InputError(f"The {team.nickname} cannot play themselves. Name another opponent, or none.")

    side = forecast.projections.next_side[team.team_id]
    opponent_id = opponent.team_id if opponent else None
    tonight = side.opponent_id != AVERAGE_OPPONENT and side.day.date() <= forecast.today
    if tonight and opponent_id in (None, side.opponent_id):
        opponent_id, venue = side.opponent_id, venue or (Venue.HOME if side.home == 1 else Venue.AWAY)
    usual_blocks = forecast.snapshot.usual_half_blocks
    extra_blocks = 0 if blocks is None or np.isnan(usual_blocks) else blocks - usual_blocks
    return _answer(forecast, team, opponent_id, venue or Venue.NEUTRAL, lead, blocks, extra_blocks, distance)


def _game_in_progress(forecast: Forecast, team: Team) -> LiveGame:
    for game in forecast.news.games:
        playing = team.team_id in (game.home_id, game.away_id)
        if playing and game.tip <= forecast.now and game.phase not in (Phase.FINAL, Phase.POSTPONED):
            return game
    cause = f"The {team.nickname} are not playing right now."
    if forecast.news.trouble:
        cause = f"I see no game in progress for the {team.nickname}, but my news may be behind. {forecast.news.trouble}"
    elif forecast.news.injuries_at is None:
        cause = "I have no live scores."
    raise InputError(f"{cause} Give a lead, and blocks if you like, to ask about any halftime.")


def _setting(game: LiveGame | GameState, team: Team) -> tuple[int, Venue]:
    """The team's opponent and venue."""
    return (game.away_id, Venue.HOME) if game.home_id == team.team_id else (game.home_id, Venue.AWAY)


def live_halftime(
    forecast: Forecast, team: Team, state: GameState, distance: Distance = Distance.EUCLIDEAN
) -> Halftime:
    """At any point of a game. `lead` and `blocks` are the first half's; until it ends, `lead` is the lead now."""
    if not state.under_way:
        stage = "has not begun" if state.phase == Phase.SCHEDULED else f"is {state.phase}"
        raise InputError(f"The {team.nickname}' game {stage}. Give a lead to ask about any halftime.")
    opponent_id, venue = _setting(state, team)
    side, playing = 1 if venue == Venue.HOME else -1, state.phase != Phase.HALFTIME

    def ours(pair: tuple[int, int] | None) -> tuple[int, int] | None:
        return pair and (pair if side == 1 else (pair[1], pair[0]))

    def own_chance(home_chance: float) -> float:
        return home_chance if side == 1 else 1 - home_chance

    half, blocks = ours(state.half_score), ours(state.half_blocks)
    lead, own_blocks = half[0] - half[1] if half else side * state.margin, blocks[0] if blocks else None
    spread = home_spread(forecast, state)
    seconds, home_chances = win_chances(forecast, state)
    chances = tuple(zip(seconds.tolist(), map(own_chance, home_chances.tolist()), strict=True))
    return Halftime(
        team=team.name,
        opponent=team_code(opponent_id),
        venue=venue,
        lead=lead,
        blocks=own_blocks,
        win_probability=chances[-1][1],
        expected_margin=side * expected_margin(forecast, state),
        pregame_probability=chances[0][1],
        spread=None if spread is None else side * spread,
        neighbours=_neighbours(forecast, team, lead, own_blocks, distance) if half else [],
        freshness=forecast.freshness,
        half_score=half,
        resumed=playing and half is not None,
        espn_probability=None if state.espn_home_win is None else own_chance(state.espn_home_win),
        live_score=ours((state.home_score, state.away_score)) if playing else None,
        period=state.period if playing else None,
        live=LivePlay(
            state.seconds_left,
            state.possession == side if state.possession else None,
            state.delayed,
            max((forecast.now - state.fetched_at).total_seconds(), 0),
            chances,
        ),
    )


def pregame_margin(forecast: Forecast, side: TeamGame) -> float:
    """The team's expected winning margin: the difference in ratings, plus home-court advantage."""
    other = forecast.projections.sides.get((side.game_id, side.opponent_id))
    return side.rating - (other.rating if other else 0) + forecast.snapshot.game_model.home_edge * (2 * side.home - 1)


def _answer(
    forecast: Forecast,
    team: Team,
    opponent_id: int | None,
    venue: Venue,
    lead: int,
    blocks: int | None,
    extra_blocks: float,
    distance: Distance,
) -> Halftime:
    model, sides = forecast.snapshot.game_model, forecast.projections.next_side
    pregame = sides[team.team_id].rating - (sides[opponent_id].rating if opponent_id else 0)
    pregame += model.home_edge * _HOME_EDGE[venue]
    spread = _spread(forecast, team.team_id, opponent_id, venue)
    quoted = np.nan if spread is None else -spread
    margin = model.final_margin(*np.array([[lead], [extra_blocks], [pregame], [quoted]]))
    return Halftime(
        team=team.name,
        opponent=team_code(opponent_id) if opponent_id else None,
        venue=venue,
        lead=lead,
        blocks=blocks,
        win_probability=float(model.halftime_chance(margin)[0]),
        expected_margin=float(margin[0]),
        pregame_probability=model.pregame_chance(pregame if spread is None else quoted),
        spread=spread,
        neighbours=_neighbours(forecast, team, lead, blocks, distance),
        freshness=forecast.freshness,
    )


def _spread(forecast: Forecast, team_id: int, opponent_id: int | None, venue: Venue) -> float | None:
    for game in forecast.news.games:
        if game.home_spread is not None and game.phase != Phase.FINAL:
            if (game.home_id, game.away_id, venue) == (team_id, opponent_id, Venue.HOME):
                return game.home_spread
            if (game.away_id, game.home_id, venue) == (team_id, opponent_id, Venue.AWAY):
                return -game.home_spread
    return None


def _neighbours(forecast: Forecast, team: Team, lead: int, blocks: int | None, distance: Distance) -> list[PastHalf]:
    """k-nearest neighbours among the team's own halftimes; by lead alone if blocks are not given or not stored."""
    past = forecast.snapshot.halftimes.get(team.team_id)
    if past is None:
        return []
    counted = past[~np.isnan(past["blk"])]
    asked = {"lead": lead}
    if blocks is not None and len(counted) >= NEIGHBOURS:
        past, asked = counted, asked | {"blk": blocks}
    known = np.column_stack([past[name] for name in asked])
    scale = maxima(known)
    distances = gaps(np.array([list(asked.values())]) / scale, known / scale, distance).sum(axis=0)[0]
    return [
        PastHalf(
            day=half["day"].item().date(),
            opponent=team_code(int(half["opponent_id"])),
            home=bool(half["home"]),
            lead=int(half["lead"]),
            blocks=None if np.isnan(half["blk"]) else int(half["blk"]),
            won=bool(half["margin"] > 0),
            margin=int(half["margin"]),
        )
        for half in past[nearest(distances, NEIGHBOURS)]
    ]

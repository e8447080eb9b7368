"""/matchup: the rest of the period, simulated from the score so far."""

from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from engine.advice.league.period_draws import draw_luck, signs
from engine.advice.league.started_games import draw_started_games
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.live_starters import LiveStarter
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.domain.league_calendar import Matchup, Side
from engine.domain.league_rules import Format
from engine.domain.scoring import COLUMN
from engine.forecast.current import Forecast
from engine.forecast.points import range_80

# Something that moves the chance by less than this is not worth naming.
_LEAST_SWING = 0.05
_MOST_SWING_CATEGORIES = 2


@dataclass(frozen=True)
class StillPlaying:
    player: str
    period: int
    # Fantasy points; in a category league, points scored.
    so_far: float
    heading_for: float


@dataclass(frozen=True)
class SideForecast:
    team: str
    # Points; in a category league, categories.
    so_far: float
    mean: float
    p10: float
    p90: float
    # Starts to expect from the players whom it has now.
    games_left: int
    # Starters whose games are on, the one with most to come first.
    playing: list[StillPlaying]


@dataclass(frozen=True)
class CategoryForecast:
    name: str
    # With a tie as half.
    chance: float
    ours: float
    theirs: float


@dataclass(frozen=True)
class SwingPlayer:
    player: str
    # The chance to win if the rest of his week is in its better half, and if it is not.
    if_good: float
    if_poor: float


@dataclass(frozen=True)
class MatchupForecast:
    win_probability: float
    tie_probability: float
    ours: SideForecast
    theirs: SideForecast
    categories: list[CategoryForecast]
    # What the result turns on: categories, or in a points league a player on either side.
    swing_categories: list[str]
    swing_player: SwingPlayer | None
    # False where the period has begun and only the games still to come are counted.
    score_known: bool
    # When the oldest live box score that this counts was fetched; None if it counts none.
    live_at: datetime | None


def league_for_matchup(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    opponent: FantasyTeam | None = None,
    scores: tuple[float | None, float | None] = (None, None),
) -> LeagueForecast:
    """Naming an opponent asks what would happen against that team. Typed `scores`, ours first, replace the host's."""
    forecast.freshness.require_schedule()
    if opponent == team:
        raise InputError("Name an opponent other than your own team.")
    known = {side.team_key: side for matchup in league.period.matchups for side in matchup.sides}
    keys = [team.key, (opponent or _opponent(league, team)).key]
    sides = [known.get(key, Side(key)) for key in keys]
    scored_at = league.scored_at if set(keys) <= set(known) else None
    if scores != (None, None):
        if None in scores or league.rules.categories or league.rules.one_game_a_week:
            raise InputError("Give both scores or neither, and only in a points league that counts every game.")
        sides, scored_at = [Side(key, score or 0) for key, score in zip(keys, scores, strict=True)], forecast.now
    period = replace(league.period, matchups=(Matchup(tuple(sides)),))
    periods = tuple(period if one is league.period else one for one in league.periods)
    return LeagueForecast(forecast, replace(league, periods=periods, scored_at=scored_at))


def forecast_matchup(league: LeagueForecast, team: FantasyTeam, opponent: FantasyTeam | None = None) -> MatchupForecast:
    """By Monte Carlo, with both managers setting their best lineups and making their usual adds.

    The draws are the same whichever of the two asks, so their chances add up.
    """
    teams, measures = [team, opponent or _opponent(league.league, team)], league.measures
    numbers = [league.index(one) for one in teams]
    in_order, side = sorted(numbers), np.argsort(numbers)
    started = draw_started_games(league, league.rosters[in_order], league.shares[in_order])[side]
    # Games in progress and those of players yet to be added are known only by their moments.
    rest = (league.so_far + league.from_free_agents(league.extra_games))[in_order, 0]
    luck = draw_luck(rest.variance, rest.with_minutes, started.shape[2], np.random.default_rng(0)).swapaxes(0, 1)[side]
    totals = started.sum(axis=1) + rest.mean[side, None]
    leads = signs(measures, measures.margins(totals[0], totals[1]) + (luck[0] - luck[1]))
    result = leads.sum(axis=-1)

    scores = [_score_now(league, one) for one in teams]
    so_far, finals, categories = [round(float(score[0]), 2) for score in scores], (totals + luck[..., :1])[..., 0], []
    if league.rules.categories:
        now = signs(measures, measures.margins(*scores))
        so_far = [float((now == sign).sum()) for sign in (1, -1)]
        finals = np.stack([(leads == sign).sum(axis=-1) for sign in (1, -1)])
        numbers_by_category = np.vstack([(leads.mean(axis=0) + 1) / 2, measures.scores(totals.mean(axis=1))])
        categories = [
            CategoryForecast(name, *own)
            for name, own in zip(measures.categories, numbers_by_category.T.tolist(), strict=True)
        ]
    ours, theirs = (
        SideForecast(
            one.name, score, float(final.mean()), low, high, _games_left(league, number), _playing(league, one)
        )
        for one, number, score, final in zip(teams, numbers, so_far, finals, strict=True)
        for low, high in [range_80(final).tolist()]
    )
    return MatchupForecast(
        float((result > 0).mean()),
        float((result == 0).mean()),
        ours,
        theirs,
        categories,
        _swing_categories(league, leads) if categories else [],
        None if categories else _swing_player(league, league.rosters[numbers], started[..., 0], result > 0),
        _score_known(league),
        _live_at([starter for one in teams for starter in league.live_starters(one)]),
    )


def _opponent(league: League, team: FantasyTeam) -> FantasyTeam:
    pairs = [[side.team_key for side in matchup.sides] for matchup in league.period.matchups]
    own = [key for pair in pairs if team.key in pair for key in pair]
    if rivals := [rival for key in own if key != team.key and (rival := league.team(key))]:
        return rivals[0]
    if league.rules.format == Format.ROTO:
        raise InputError("A roto league has no matchups. Try /standings, or name an opponent to compare your weeks.")
    if not pairs or (team.pasted_at and not own):
        raise InputError("I do not know this week's pairings. Name your opponent.")
    if league.period.playoff_round and not own:
        raise InputError(f"{team.name} has no playoff matchup this week.")
    raise InputError(f"{team.name} has a bye this week.")


def _games_left(league: LeagueForecast, team: int) -> int:
    table, rows = league.table, league.rosters[team]
    return round(float((league.shares[team] * table.use[rows] * table.played[rows])[:, table.turns(0)].sum()))


def _score_now(league: LeagueForecast, team: FantasyTeam) -> np.ndarray:
    """[item]: the host's score, and what our box scores have beyond it."""
    side = league.sides.get(team.key, Side(team.key))
    starters = [] if league.rules.one_game_a_week else league.live_starters(team)
    return league.measures.from_score(side.points, side.totals) + sum(starter.unscored for starter in starters)


def _playing(league: LeagueForecast, team: FantasyTeam) -> list[StillPlaying]:
    playing, points, names = [], COLUMN["pts"], {spot.athlete_id: spot.name for spot in team.roster}
    for one in league.live_starters(team):
        if one.state.under_way:
            numbers = (
                (one.line[points], one.final[points]) if league.rules.categories else (one.now[0], one.heading_for[0])
            )
            playing.append(StillPlaying(names[one.athlete_id], one.state.period, *map(float, numbers)))
    return sorted(playing, key=lambda one: one.so_far - one.heading_for)


def _live_at(starters: list[LiveStarter]) -> datetime | None:
    on = [one.state.fetched_at for one in starters if one.state.under_way]
    return min(on) if on else max((one.state.fetched_at for one in starters if one.unscored.any()), default=None)


def _score_known(league: LeagueForecast) -> bool:
    first_day, today = league.periods[0].first_day, league.forecast.today
    begun = today > first_day or (today == first_day and bool(league.teams_under_way))
    return not begun or league.league.scored_at is not None or league.rules.one_game_a_week


def _swing_categories(league: LeagueForecast, leads: np.ndarray) -> list[str]:
    """Those most in doubt, each weighted by how often the others leave it to decide the week. From [draw, category]."""
    swing = 1 - leads.mean(axis=0) ** 2 - (leads == 0).mean(axis=0)
    if league.rules.format != Format.EACH_CATEGORY or league.periods[0].playoff_round:
        swing *= (np.abs(leads.sum(axis=1, keepdims=True) - leads) <= 1).mean(axis=0)
    best = np.argsort(-swing)[:_MOST_SWING_CATEGORIES]
    return [league.measures.categories[at] for at in best if swing[at] >= _LEAST_SWING]


def _swing_player(league: LeagueForecast, rows: np.ndarray, points: np.ndarray, won: np.ndarray) -> SwingPlayer | None:
    """From `rows` [team, player], their `points` [team, player, draw], and `won` [draw]."""
    good = (points > np.median(points, axis=-1, keepdims=True)).reshape(rows.size, -1)
    if_good, if_poor = ((half & won).sum(axis=1) / half.sum(axis=1).clip(min=1) for half in (good, ~good))
    share = good.mean(axis=1)
    swing = np.abs(if_good - if_poor) * 4 * share * (1 - share)
    most = int(swing.argmax())
    if swing[most] < _LEAST_SWING:
        return None
    return SwingPlayer(league.spot(rows.flat[most]).name, float(if_good[most]), float(if_poor[most]))

"""Each player's running statistics, mostly EWMAs, after each game that he dressed for."""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS, FANTASY_WEIGHTS, NEWCOMER_RATES, SHOOTING, USAGE, counts_of
from engine.features.decay import Timeline
from engine.store.tables import REGULAR_SEASON

# For each per-minute rate: its half-life in minutes played, and its prior, in minutes at a newcomer's rates.
RATE_HALF_LIVES = {"short": (120, 15), "mid": (500, 50), "long": (2000, 100)}
CLOSE_GAME, BLOWOUT = 12, 18
REGULAR_MINUTES, ROTATION_MINUTES = 24, 19
FOUL_TROUBLE = 5
# Games missed in a row.
LAY_OFF = 3
# The half-life of `workload`, a decayed sum of minutes played, in days.
LOAD_DAYS = 3
# The weight that a player's record keeps over an off-season.
OFFSEASON_WEIGHT = 0.6


def player_form(box: pd.DataFrame, team_games: pd.DataFrame) -> pd.DataFrame:
    """A row for each row of `box`. `team_games` has that game's `margin` and `team_games` count, row for row."""
    timeline = Timeline(box.athlete_id)
    same_season, same_team = timeline.continues(box.season), timeline.continues(box.team_id)
    columns = _minutes_form(box, timeline, team_games.margin.to_numpy(), same_season, same_team)
    columns |= _rates_form(box, timeline, same_season)
    columns |= _dressed_form(timeline, team_games.team_games.to_numpy(), same_team)
    columns |= _recent_results_form(box, timeline, team_games.margin.to_numpy())
    columns |= _layoff_form(box, timeline, team_games.team_games.to_numpy(), same_team, columns)
    form = pd.DataFrame(columns, dtype=np.float32)
    return form.assign(
        owner=box.athlete_id,
        day=box.day,
        season=box.season,
        team_id=box.team_id,
        team_games=team_games.team_games,
        played_on=box.day.where(box.played).groupby(box.athlete_id).ffill(),
    )


def has_minutes(box: pd.DataFrame) -> np.ndarray:
    """[row]: he played and his minutes are valid. The feed has whole games with every player's at 0 or missing."""
    team_minutes = box.groupby(["game_id", "team_id"]).minutes.transform("sum")
    return (box.played & box.minutes.notna() & (team_minutes >= 100)).to_numpy()


def game_length(box: pd.DataFrame) -> pd.Series:
    """[row]: one for a game of 48 minutes, and more with overtime."""
    length = box.groupby(["game_id", "team_id"]).minutes.transform("sum") / 240
    return length.where(length > 1.05, 1)


def _minutes_form(
    box: pd.DataFrame, timeline: Timeline, margin: np.ndarray, same_season: np.ndarray, same_team: np.ndarray
) -> dict[str, np.ndarray]:
    minutes_known, played, started = has_minutes(box), box.played.to_numpy(), box.starter.to_numpy()
    minutes = (box.minutes.fillna(0) / game_length(box)).to_numpy()
    form = {
        f"minutes_ewm_{half_life}": timeline.means(minutes, half_life, minutes_known) for half_life in (1, 3, 8, 25)
    }
    # A game cut short by a blowout, foul trouble or an injury says little about his role.
    cut_short = (box.pf.to_numpy() >= FOUL_TROUBLE) | (
        started & (minutes < 0.5 * timeline.before(form["minutes_ewm_8"]))
    )
    ordinary = minutes_known & (np.abs(margin) <= CLOSE_GAME) & ~cut_short
    # Older feeds give no reasons, but a regular who sits is almost always hurt or rested.
    always_plays = timeline.before(timeline.means(played, 2)) > 0.95
    regular = form["minutes_ewm_3"] >= np.where(always_plays, ROTATION_MINUTES, REGULAR_MINUTES)
    hurt = ~played & (box.excused.to_numpy() | regular)
    known = minutes_known | (~played & ~hurt)
    recent = [minutes]
    for _ in range(4):
        recent.append(timeline.before(recent[-1]))
    ranked = pd.DataFrame(np.column_stack(recent))
    form |= {
        "minutes_last": minutes,
        "minutes_before_last": recent[1],
        "minutes_third_last": recent[2],
        "minutes_median_5": ranked.median(axis=1).to_numpy(),
        "minutes_max_5": ranked.max(axis=1).to_numpy(),
        "minutes_min_5": ranked.min(axis=1).to_numpy(),
        "short_game_share": timeline.means(minutes < 0.6 * timeline.before(form["minutes_ewm_8"]), 12, minutes_known),
        "minutes_in_blowouts": timeline.means(minutes, 8, known & (np.abs(margin) >= BLOWOUT)),
        "cut_short_last": cut_short,
        "hurt_last": hurt,
        "excused_last": box.excused.to_numpy(),
        "hurt_streak": timeline.sums(hurt, hurt).clip(max=6),
        "hurt_ewm_30": timeline.means(hurt, 30),
        "minutes_starting": timeline.means(minutes, 5, minutes_known & started),
        "minutes_off_bench": timeline.means(minutes, 5, minutes_known & ~started),
        "minutes_close_ewm_2": timeline.means(minutes, 2, ordinary),
        "minutes_close_ewm_8": timeline.means(minutes, 8, ordinary),
        "minutes_regular_season": timeline.means(
            minutes, 40, minutes_known & (box.season_type == REGULAR_SEASON).to_numpy()
        ),
        "minutes_std_ewm_8": np.sqrt(
            np.clip(timeline.means(minutes**2, 8, minutes_known) - form["minutes_ewm_8"] ** 2, 0, None)
        ),
        "abs_margin_last": np.abs(margin),
        "fouls_last": box.pf.to_numpy(),
        "started_last": started,
        "started_lately": timeline.means(started, 0.3, played),
        "played_last": played,
    }
    for half_life in (2, 6):
        form[f"minutes_with_dnp_ewm_{half_life}"] = timeline.means(minutes, half_life, known)
    form["minutes_with_dnp_close"] = timeline.means(minutes, 2.5, known & (np.abs(margin) <= CLOSE_GAME))
    for half_life in (2, 10):
        form[f"played_ewm_{half_life}"] = timeline.means(played, half_life, ~hurt)
    for half_life in (2, 8, 30):
        form[f"started_ewm_{half_life}"] = timeline.means(started, half_life, ~hurt)
    season = timeline.sums(np.column_stack([minutes_known, minutes]), same_season)
    season_minutes = season[:, 1] / np.where(season[:, 0] > 0, season[:, 0], np.nan)
    last_season = pd.Series(np.where(same_season, np.nan, timeline.before(season_minutes)), box.index)
    return form | {
        "last_season_minutes": last_season.groupby(box.athlete_id).ffill().to_numpy(),
        "minutes_rank_last": box.groupby(["game_id", "team_id"]).minutes.rank(ascending=False).to_numpy(),
        "workload": timeline.sums(minutes, 0.5 ** (np.nan_to_num(_days_between(box, timeline)) / LOAD_DAYS)),
        "season_games": season[:, 0],
        "season_minutes": season_minutes,
        "team_tenure": timeline.sums(played, same_team).clip(max=100),
        "career_games": timeline.sums(played, 1.0).clip(max=150),
        "games_since_break": timeline.sums(played, _days_between(box, timeline) <= 8).clip(max=15),
    }


def _dressed_form(timeline: Timeline, team_games: np.ndarray, same_team: np.ndarray) -> dict[str, np.ndarray]:
    """The share of his team's recent games that he dressed for."""
    elapsed = np.where(same_team, team_games - timeline.before(team_games), 1)
    form = {}
    for half_life in (5, 40):
        daily = 0.5 ** (1 / half_life)
        games = np.column_stack([np.ones(len(elapsed)), (1 - daily**elapsed) / (1 - daily)])
        sums = timeline.sums(games, daily**elapsed)
        form[f"dressed_ewm_{half_life}"] = sums[:, 0] / sums[:, 1]
    return form


def _recent_results_form(box: pd.DataFrame, timeline: Timeline, margin: np.ndarray) -> dict[str, np.ndarray]:
    """Recent results that may sway a coach, and the blowouts and overtimes that have distorted his minutes."""
    minutes_known, shooting = has_minutes(box), counts_of(box) @ SHOOTING
    blowout = np.abs(margin).clip(8, 30) - 13
    beyond_team = (box.plus_minus - margin * box.minutes / 48).fillna(0).to_numpy()
    form = {
        "won_last": np.sign(margin),
        "blowout_last": blowout,
        "blowout_ewm_3": timeline.means(blowout, 3, minutes_known),
    }
    overtime = game_length(box).to_numpy() > 1
    form |= {
        "point_diff_last": margin.clip(-20, 20),
        "overtime_last": overtime,
        "overtime_ewm_3": timeline.means(overtime, 3, minutes_known),
    }
    for half_life in (1, 4):
        form[f"shot_making_ewm_{half_life}"] = timeline.means(shooting, half_life, minutes_known)
        form[f"net_plus_minus_ewm_{half_life}"] = timeline.means(beyond_team, half_life, minutes_known)
    return form


def _layoff_form(
    box: pd.DataFrame, timeline: Timeline, team_games: np.ndarray, same_team: np.ndarray, form: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """The length of his last lay-off, and how far his minutes are below those before it. Both decay as he plays."""
    missed = np.where(same_team, team_games - timeline.before(team_games) - 1, 0) + timeline.before(form["hurt_streak"])
    back = box.played.to_numpy() & (missed >= LAY_OFF)
    then = np.column_stack([np.log1p(missed.clip(min=0)), timeline.before(form["minutes_ewm_8"]), np.ones(len(box))])
    fading = np.where(back, 0, 0.5 ** (box.played.to_numpy() / 3))
    length, minutes, weight = timeline.sums(np.nan_to_num(then) * back[:, None], fading).T
    return {"log_layoff_games": length, "minutes_below_pre_layoff": minutes - weight * form["minutes_ewm_1"]}


def _days_between(box: pd.DataFrame, timeline: Timeline) -> np.ndarray:
    days = box.day.to_numpy("datetime64[D]").astype(float)
    return days - timeline.before(days)


def _rates_form(box: pd.DataFrame, timeline: Timeline, same_season: np.ndarray) -> dict[str, np.ndarray]:
    minutes_known = has_minutes(box)
    minutes = box.minutes.fillna(0).to_numpy()
    totals = np.column_stack([counts_of(box), box.plus_minus, minutes]) * minutes_known[:, None]
    form: dict[str, np.ndarray] = {}
    for window, (half_life, prior) in RATE_HALF_LIVES.items():
        sums = timeline.sums(totals, 0.5 ** (minutes / half_life) * np.where(same_season, 1, OFFSEASON_WEIGHT))
        rates = (sums[:, :-2] + prior * NEWCOMER_RATES) / (sums[:, -1:] + prior)
        form |= {f"{count}_per_min_{window}": rate for count, rate in zip(COUNTS, rates.T, strict=True)}
        form[f"fantasy_points_per_min_{window}"] = rates @ FANTASY_WEIGHTS
        form[f"usage_per_min_{window}"] = rates @ USAGE
        form[f"plus_minus_per_min_{window}"] = sums[:, -2] / (sums[:, -1] + 3 * prior)
        if window == "mid":
            form["shot_making_per_min_mid"] = rates @ SHOOTING
    form["rate_sample_minutes"] = sums[:, -1]
    fantasy_points = counts_of(box) @ FANTASY_WEIGHTS
    for half_life in (2, 8, 25):
        form[f"fantasy_points_ewm_{half_life}"] = timeline.means(fantasy_points, half_life, box.played.to_numpy())
    season = timeline.sums(np.column_stack([fantasy_points, box.played]), same_season)
    form["season_fantasy_points"] = season[:, 0] / np.where(season[:, 1] > 0, season[:, 1], np.nan)
    return form

"""What is known of each player after each game he dressed for."""

import numpy as np
import pandas as pd

from engine.features.counts import COUNTS, NEWCOMER_RATES, PRODUCTION, SHOOTING, USAGE, counts_of
from engine.features.decay import Timeline
from engine.store.tables import REGULAR_SEASON

# Half-lives of the per-minute rates, in minutes played, and the newcomer's minutes mixed into each.
RATE_MEMORY = {"short": (120, 15), "mid": (500, 50), "long": (2000, 100)}
CLOSE_GAME, ROUT = 12, 18
REGULAR_MINUTES, ROTATION_MINUTES = 24, 19
FOUL_TROUBLE = 5
# Games missed in a row.
LAY_OFF = 3
# The half-life of minutes in the legs.
LOAD_DAYS = 3
# The share of a player's record that outlives a summer.
SUMMER_KEEP = 0.6


def player_form(box: pd.DataFrame, team_games: pd.DataFrame) -> pd.DataFrame:
    """A row for each row of `box`. `team_games` has that game's `margin` and `team_games` count, row for row."""
    timeline = Timeline(box.athlete_id)
    same_season, same_team = timeline.continues(box.season), timeline.continues(box.team_id)
    columns = _minutes_form(box, timeline, team_games.margin.to_numpy(), same_season, same_team)
    columns |= _rates_form(box, timeline, same_season)
    columns |= _attendance_form(timeline, team_games.team_games.to_numpy(), same_team)
    columns |= _impression_form(box, timeline, team_games.margin.to_numpy())
    columns |= _comeback_form(box, timeline, team_games.team_games.to_numpy(), same_team, columns)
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
    """Appearances with believable minutes. The feed has whole games with every player's at 0 or missing."""
    team_minutes = box.groupby(["game_id", "team_id"]).minutes.transform("sum")
    return (box.played & box.minutes.notna() & (team_minutes >= 100)).to_numpy()


def game_length(box: pd.DataFrame) -> pd.Series:
    """One for a game of 48 minutes, and more with overtime."""
    length = box.groupby(["game_id", "team_id"]).minutes.transform("sum") / 240
    return length.where(length > 1.05, 1)


def _minutes_form(
    box: pd.DataFrame, timeline: Timeline, margin: np.ndarray, same_season: np.ndarray, same_team: np.ndarray
) -> dict[str, np.ndarray]:
    timed, played, started = has_minutes(box), box.played.to_numpy(), box.starter.to_numpy()
    minutes = (box.minutes.fillna(0) / game_length(box)).to_numpy()
    form = {f"minutes_{life}": timeline.means(minutes, life, timed) for life in (1, 3, 8, 25)}
    # A night cut short by a rout, fouls or a knock says little about his role.
    cut_short = (box.pf.to_numpy() >= FOUL_TROUBLE) | (started & (minutes < 0.5 * timeline.before(form["minutes_8"])))
    ordinary = timed & (np.abs(margin) <= CLOSE_GAME) & ~cut_short
    # Older feeds give no reasons, but a regular who sits is almost always hurt or rested.
    always_plays = timeline.before(timeline.means(played, 2)) > 0.95
    regular = form["minutes_3"] >= np.where(always_plays, ROTATION_MINUTES, REGULAR_MINUTES)
    hurt = ~played & (box.excused.to_numpy() | regular)
    known = timed | (~played & ~hurt)
    recent = [minutes]
    for _ in range(4):
        recent.append(timeline.before(recent[-1]))
    ranked = pd.DataFrame(np.column_stack(recent))
    form |= {
        "minutes_last": minutes,
        "minutes_before_last": recent[1],
        "minutes_third_last": recent[2],
        "minutes_median": ranked.median(axis=1).to_numpy(),
        "minutes_most": ranked.max(axis=1).to_numpy(),
        "minutes_least": ranked.min(axis=1).to_numpy(),
        "short_nights": timeline.means(minutes < 0.6 * timeline.before(form["minutes_8"]), 12, timed),
        "minutes_in_routs": timeline.means(minutes, 8, known & (np.abs(margin) >= ROUT)),
        "cut_short_last": cut_short,
        "hurt_last": hurt,
        "excused_last": box.excused.to_numpy(),
        "hurt_streak": timeline.sums(hurt, hurt).clip(max=6),
        "hurt_30": timeline.means(hurt, 30),
        "minutes_starting": timeline.means(minutes, 5, timed & started),
        "minutes_off_bench": timeline.means(minutes, 5, timed & ~started),
        "minutes_close_2": timeline.means(minutes, 2, ordinary),
        "minutes_close_8": timeline.means(minutes, 8, ordinary),
        "minutes_regular": timeline.means(minutes, 40, timed & (box.season_type == REGULAR_SEASON).to_numpy()),
        "minutes_spread": np.sqrt(np.clip(timeline.means(minutes**2, 8, timed) - form["minutes_8"] ** 2, 0, None)),
        "margin_last": np.abs(margin),
        "fouls_last": box.pf.to_numpy(),
        "started_last": started,
        "started_lately": timeline.means(started, 0.3, played),
        "played_last": played,
    }
    for life in (2, 6):
        form[f"court_time_{life}"] = timeline.means(minutes, life, known)
    form["court_time_close"] = timeline.means(minutes, 2.5, known & (np.abs(margin) <= CLOSE_GAME))
    for life in (2, 10):
        form[f"played_{life}"] = timeline.means(played, life, ~hurt)
    for life in (2, 8, 30):
        form[f"started_{life}"] = timeline.means(started, life, ~hurt)
    season = timeline.sums(np.column_stack([timed, minutes]), same_season)
    season_minutes = season[:, 1] / np.where(season[:, 0] > 0, season[:, 0], np.nan)
    last_season = pd.Series(np.where(same_season, np.nan, timeline.before(season_minutes)), box.index)
    return form | {
        "last_season_minutes": last_season.groupby(box.athlete_id).ffill().to_numpy(),
        "rank_last": box.groupby(["game_id", "team_id"]).minutes.rank(ascending=False).to_numpy(),
        "load": timeline.sums(minutes, 0.5 ** (np.nan_to_num(_days_between(box, timeline)) / LOAD_DAYS)),
        "season_games": season[:, 0],
        "season_minutes": season_minutes,
        "team_tenure": timeline.sums(played, same_team).clip(max=100),
        "experience": timeline.sums(played, 1.0).clip(max=150),
        "games_since_break": timeline.sums(played, _days_between(box, timeline) <= 8).clip(max=15),
    }


def _attendance_form(timeline: Timeline, team_games: np.ndarray, same_team: np.ndarray) -> dict[str, np.ndarray]:
    """The share of his team's recent games that he dressed for."""
    elapsed = np.where(same_team, team_games - timeline.before(team_games), 1)
    form = {}
    for life in (5, 40):
        daily = 0.5 ** (1 / life)
        games = np.column_stack([np.ones(len(elapsed)), (1 - daily**elapsed) / (1 - daily)])
        sums = timeline.sums(games, daily**elapsed)
        form[f"attended_{life}"] = sums[:, 0] / sums[:, 1]
    return form


def _impression_form(box: pd.DataFrame, timeline: Timeline, margin: np.ndarray) -> dict[str, np.ndarray]:
    """What his latest games leave in a coach's mind, and how far routs have bent his minutes."""
    timed, shooting = has_minutes(box), counts_of(box) @ SHOOTING
    rout = np.abs(margin).clip(8, 30) - 13
    beyond_team = (box.plus_minus - margin * box.minutes / 48).fillna(0).to_numpy()
    form = {"won_last": np.sign(margin), "rout_last": rout, "routs_3": timeline.means(rout, 3, timed)}
    overtime = game_length(box).to_numpy() > 1
    form |= {
        "lead_last": margin.clip(-20, 20),
        "overtime_last": overtime,
        "overtime_3": timeline.means(overtime, 3, timed),
    }
    for life in (1, 4):
        form[f"shooting_{life}"] = timeline.means(shooting, life, timed)
        form[f"beyond_team_{life}"] = timeline.means(beyond_team, life, timed)
    return form


def _comeback_form(
    box: pd.DataFrame, timeline: Timeline, team_games: np.ndarray, same_team: np.ndarray, form: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """How long his last lay-off was, and how far he is from the minutes he had before it. Both fade as he plays."""
    missed = np.where(same_team, team_games - timeline.before(team_games) - 1, 0) + timeline.before(form["hurt_streak"])
    back = box.played.to_numpy() & (missed >= LAY_OFF)
    then = np.column_stack([np.log1p(missed.clip(min=0)), timeline.before(form["minutes_8"]), np.ones(len(box))])
    fading = np.where(back, 0, 0.5 ** (box.played.to_numpy() / 3))
    length, minutes, weight = timeline.sums(np.nan_to_num(then) * back[:, None], fading).T
    return {"lay_off": length, "minutes_to_regain": minutes - weight * form["minutes_1"]}


def _days_between(box: pd.DataFrame, timeline: Timeline) -> np.ndarray:
    days = box.day.to_numpy("datetime64[D]").astype(float)
    return days - timeline.before(days)


def _rates_form(box: pd.DataFrame, timeline: Timeline, same_season: np.ndarray) -> dict[str, np.ndarray]:
    timed = has_minutes(box)
    minutes = box.minutes.fillna(0).to_numpy()
    totals = np.column_stack([counts_of(box), box.plus_minus, minutes]) * timed[:, None]
    form: dict[str, np.ndarray] = {}
    for memory, (half_life, prior) in RATE_MEMORY.items():
        sums = timeline.sums(totals, 0.5 ** (minutes / half_life) * np.where(same_season, 1, SUMMER_KEEP))
        rates = (sums[:, :-2] + prior * NEWCOMER_RATES) / (sums[:, -1:] + prior)
        form |= {f"{count}_{memory}": rate for count, rate in zip(COUNTS, rates.T, strict=True)}
        form[f"production_{memory}"] = rates @ PRODUCTION
        form[f"usage_{memory}"] = rates @ USAGE
        form[f"plus_minus_{memory}"] = sums[:, -2] / (sums[:, -1] + 3 * prior)
        if memory == "mid":
            form["shooting_mid"] = rates @ SHOOTING
    form["evidence"] = sums[:, -1]
    production = counts_of(box) @ PRODUCTION
    for life in (2, 8, 25):
        form[f"output_{life}"] = timeline.means(production, life, box.played.to_numpy())
    season = timeline.sums(np.column_stack([production, box.played]), same_season)
    form["season_output"] = season[:, 0] / np.where(season[:, 1] > 0, season[:, 1], np.nan)
    return form

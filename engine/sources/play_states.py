"""Games as they stood at chosen moments, from their plays: a release's season, or one live summary.

Moments are seconds played, and each sees only the plays up to it.
"""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from engine.domain.game_state import OVERTIME_SECONDS, QUARTER_SECONDS, REGULATION_SECONDS, period_at, period_end
from engine.domain.scoring import STATS
from engine.sources.plays import SECOND_PLAYERS_STATS, kind_matches, kinds_match, play_stats

# What these need of a play, beyond PLAY_COLUMNS.
STATE_COLUMNS = ("clock_display_value", "athlete_id_2", "home_team_id", "home_score", "away_score")
# The moments that are stored. Scores are kept more often near the end, where each second counts.
_LAST_SECONDS = np.array([150, 90, 45, 30, 24, 18, 12, 8, 5, 3, 1])
SCORE_MOMENTS = np.union1d(
    np.arange(60, REGULATION_SECONDS + OVERTIME_SECONDS, 60),
    [end - _LAST_SECONDS for end in (REGULATION_SECONDS, REGULATION_SECONDS + OVERTIME_SECONDS)],
)
LINE_MOMENTS = np.arange(QUARTER_SECONDS // 2, REGULATION_SECONDS, QUARTER_SECONDS // 2)
# Longer than any game, so that a game's or a player's number and a time make one sortable value.
_SPAN = 100_000
_CLOCK = re.compile(r"(\d+:)?\d+(\.\d+)?")


def score_states(plays: pd.DataFrame, moments: np.ndarray | None = None) -> pd.DataFrame:
    """The columns of SCORE_STATES, at each of `moments` that a game has reached, or else at each time on its clock."""
    plays, seconds, order = _in_order(plays)
    game, game_ids = pd.factorize(plays.game_id)
    places = game * _SPAN + order
    if moments is None:
        rows = np.flatnonzero(np.diff(places, append=np.inf))
        at = seconds[rows]
    else:
        games, at = np.repeat(np.arange(len(game_ids)), len(moments)), np.tile(moments, len(game_ids))
        rows = np.searchsorted(places, games * _SPAN + _order(at, period_at(at)), side="right") - 1
        last = np.searchsorted(game, games, side="right") - 1
        reached = (rows >= 0) & (game[rows] == games) & (at <= period_end(plays.period_number.to_numpy()[last]))
        rows, at = rows[reached], at[reached]
    possession = np.where(at == period_end(plays.period_number.to_numpy()[rows]), 0, _possession(plays)[rows])
    scores = {column: plays[column].to_numpy()[rows] for column in ("game_id", "home_score", "away_score")}
    return pd.DataFrame(scores | {"seconds": at, "possession": possession})


def last_exits(plays: pd.DataFrame) -> dict[int, float]:
    """By player, the second at which he was last taken off, in the plays of one game."""
    seconds, going = _seconds_played(plays), plays.athlete_id_2.to_numpy(float, na_value=np.nan)
    swaps = kind_matches(plays, "substitution") & ~np.isnan(seconds + going)
    return {int(who): at for at, who in sorted(zip(seconds[swaps].tolist(), going[swaps].tolist(), strict=True))}


def player_states(plays: pd.DataFrame, moments: np.ndarray) -> pd.DataFrame:
    """The columns of PLAYER_STATES at each of `moments`, for everyone who has come on by then."""
    events = _events(plays)
    who, seconds, period, change = (events[name] for name in ("who", "seconds", "period", "change"))
    first = np.diff(who, prepend=-1) != 0
    new_period = first | (np.diff(period, prepend=0) != 0)
    # Whoever makes a play is on the floor, unless a substitution in this period says otherwise.
    on = change[_latest(new_period | (change != 0))] >= 0
    was_on, before = np.roll(on, 1) & ~first, np.roll(seconds, 1)
    # Older files leave out the changes made between periods, which show only in a player's next event.
    until = np.where(new_period & (change > 0), np.minimum(seconds, period_end(np.roll(period, 1))), seconds)
    unannounced = ~was_on & new_period & (change <= 0)
    stint = np.where(was_on, until - before, np.where(unannounced, seconds - period_end(period - 1), 0))

    players, at = np.repeat(who[first], len(moments)), np.tile(moments, first.sum())
    places = who * _SPAN + _order(seconds, period)
    rows = np.searchsorted(places, players * _SPAN + _order(at, period_at(at)), side="right") - 1
    come_on = (rows >= 0) & (who[rows] == players)
    rows, at = rows[come_on], at[come_on]
    start = _latest(first)[rows]

    def so_far(values: np.ndarray) -> np.ndarray:
        total = np.cumsum(values)
        return total[rows] - total[start] + values[start]

    return pd.DataFrame(
        {name: events[name][rows] for name in ("game_id", "athlete_id")}
        | {"seconds": at, "minutes": (so_far(stint) + on[rows] * (at - seconds[rows])) / 60}
        | {stat: so_far(events[stat]) for stat in STATS[1:]}
        | {"on_floor": on[rows], "left_at": np.where(on[rows], np.nan, seconds[_latest(change != 0)[rows]])}
    )


def _events(plays: pd.DataFrame) -> dict[str, np.ndarray]:
    """[event] arrays, by player and then time: his stats in a play, and `change`, 1 as he comes on or -1 as he leaves.

    `who` numbers each player in each game.
    """
    plays, seconds, _ = _in_order(plays)
    stats, swap = play_stats(plays), kind_matches(plays, "substitution")
    stats["reb"] = stats["oreb"] + stats["dreb"]
    game, period = plays.game_id.to_numpy("int64"), plays.period_number.to_numpy(int)
    one, two = (plays[column].to_numpy(float, na_value=np.nan) for column in ("athlete_id_1", "athlete_id_2"))
    # Other plays, such as technical fouls, may name someone on the bench.
    mains = np.flatnonzero(~np.isnan(one) & (swap | (sum(stats.values()) > 0)))
    helpers = np.flatnonzero(~np.isnan(two) & (swap | (sum(stats[stat] for stat in SECOND_PLAYERS_STATS) > 0)))
    play, is_main = np.r_[mains, helpers], np.arange(len(mains) + len(helpers)) < len(mains)
    athlete, change = np.r_[one[mains], two[helpers]].astype("int64"), swap[play] * np.where(is_main, 1, -1)

    # A starter is one who is seen in the first quarter before he is sent on.
    order = np.lexsort((play, athlete, game[play]))
    firsts = order[_differs(game[play][order], athlete[order])]
    started = firsts[(change[firsts] <= 0) & (seconds[play[firsts]] <= QUARTER_SECONDS)]
    opening_games, opening = game[play[started]], athlete[started]
    zeros = np.zeros(len(opening), dtype=np.int8)
    events = {
        "game_id": np.r_[opening_games, game[play]],
        "athlete_id": np.r_[opening, athlete],
        "seconds": np.r_[zeros, seconds[play]],
        "period": np.r_[zeros + 1, period[play]],
        "change": np.r_[zeros + 1, change],
    } | {stat: np.r_[zeros, stats[stat][play] * (is_main != (stat in SECOND_PLAYERS_STATS))] for stat in STATS[1:]}
    order = np.lexsort((np.r_[zeros - 1, play], events["athlete_id"], events["game_id"]))
    events = {name: values[order] for name, values in events.items()}
    return events | {"who": np.cumsum(_differs(events["game_id"], events["athlete_id"]))}


def _in_order(plays: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The plays that have a clock and a score, by game and time, with the seconds played at each and its `_order`."""
    seconds = _seconds_played(plays)
    order = _order(seconds, plays.period_number.to_numpy(int))
    rows = np.lexsort((order, plays.game_id.to_numpy()))
    known = ~np.isnan(seconds) & plays.home_score.notna().to_numpy() & plays.away_score.notna().to_numpy()
    rows = rows[known[rows]]
    return plays.take(rows), seconds[rows], order[rows]


def _seconds_played(plays: pd.DataFrame) -> np.ndarray:
    """[play]: missing where the clock cannot be read."""
    codes, clocks = plays.clock_display_value.array.factorize()
    left = np.array([*map(_seconds_left, clocks.to_numpy()), np.nan])
    period = plays.period_number.to_numpy(int)
    return np.maximum(period_end(period) - left[codes], period_end(period - 1))


# Room for every reading of a game clock.
@lru_cache(2048)
def _seconds_left(clock: str) -> float:
    return clock_seconds(clock) if _CLOCK.fullmatch(clock) else np.nan


def clock_seconds(clock: str) -> float:
    """From "11:21", or "58.2" in the last minute."""
    minutes, _, seconds = clock.rpartition(":")
    return 60 * int(minutes or 0) + float(seconds)


def _order(seconds: np.ndarray, period: np.ndarray) -> np.ndarray:
    """Puts the end of one period before the start of the next, though no time passes between them."""
    return seconds + period


def _possession(plays: pd.DataFrame) -> np.ndarray:
    """[play]: who has the ball after it. 1 is the home team and -1 the visitors; 0 is a loose ball or unknown."""
    team = plays.team_id.to_numpy(float, na_value=np.nan)
    side = np.where(np.isnan(team), 0, np.where(team == plays.home_team_id.to_numpy(), 1, -1))
    made, shot = (plays[column].to_numpy(bool, na_value=False) for column in ("scoring_play", "shooting_play"))
    unchanged, kept, free_throw, lost = kinds_match(
        plays,
        "technical|^no ",
        "rebound|jump ?ball$|1 of [23]|2 of 3|free throw.*(?:flagrant|clear path)",
        "free throw",
        "turnover|traveling|foul|charge",
    )
    after = np.select([unchanged, kept, shot | free_throw, lost], [np.nan, side, -side * made, -side], np.nan)
    new_period = _differs(plays.game_id.to_numpy(), plays.period_number.to_numpy())
    return np.nan_to_num(after[_latest(new_period | ~np.isnan(after))]).astype(np.int8)


def _latest(marked: np.ndarray) -> np.ndarray:
    """[row]: the last marked row up to and including each."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), 0))


def _differs(*columns: np.ndarray) -> np.ndarray:
    """[row]: whether it differs from the row before in any column."""
    return np.any([np.diff(column, prepend=-1) != 0 for column in columns], axis=0)

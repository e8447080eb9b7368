"""Play-by-play for the simulated league, made to add up to its box scores."""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS
from engine.domain.game_state import REGULATION_SECONDS, period_at, period_end

# Substitutions are made only between these equal stretches of a game.
STRETCHES = 24
_STRETCH, _HALF = REGULATION_SECONDS // STRETCHES, STRETCHES // 2
# How each count is written as a play: its type, its words, the points scored, and whether it is a shot.
_PLAYS = {
    "fg2m": ("Layup Shot", "makes two point shot", 2, True),
    "missed_two": ("Jump Shot", "misses two point shot", 0, True),
    "fg3m": ("Jump Shot", "makes three point jumper", 3, True),
    "missed_three": ("Jump Shot", "misses three point jumper", 0, True),
    "ftm": ("Free Throw - 1 of 1", "makes free throw", 1, True),
    "missed_free": ("Free Throw - 1 of 1", "misses free throw", 0, True),
    "oreb": ("Offensive Rebound", "offensive rebound", 0, False),
    "dreb": ("Defensive Rebound", "defensive rebound", 0, False),
    "tov": ("Lost Ball Turnover", "lost ball", 0, False),
    "pf": ("Personal Foul", "personal foul", 0, False),
    "swap": ("Substitution", "enters the game", 0, False),
}
# A second player's stat: the plays that it goes with, whether they are the other team's, and its words.
_CREDITS = {
    "ast": (("fg2m", "fg3m"), False, " (a teammate assists)"),
    "blk": (("missed_two",), True, " (a defender blocks)"),
    "stl": (("tov",), True, " (a defender steals)"),
}


def simulated_plays(games: pd.DataFrame, box: pd.DataFrame, halves: np.ndarray) -> pd.DataFrame:
    """In the release's columns. `halves` is [half, box row, count], and `box` runs by game, the home team first."""
    random = np.random.default_rng(len(box))
    side = box.groupby(["game_id", "team_id"], sort=False).ngroup().to_numpy()
    on = _on_floor(box, side)
    both = [_half(random, pd.DataFrame(halves[half], columns=COUNTS), on, side, half) for half in (0, 1)]
    plays = pd.concat([_substitutions(on), *both], ignore_index=True)
    # A change at a break belongs to the period after it.
    period = period_at(plays.seconds.to_numpy() + 0.5)
    left = pd.Series(period_end(period) - plays.seconds)
    kinds = pd.DataFrame(_PLAYS.values(), list(_PLAYS), ["type_text", "text", "score_value", "shooting_play"])
    plays = plays.join(kinds, on="kind").join(box[["game_id", "team_id", "athlete_id"]], on="row")
    plays = plays.assign(
        text=plays.text + plays.words.fillna(""),
        athlete_id_2=plays.second.map(box.athlete_id),
        scoring_play=plays.score_value > 0,
        period_number=period,
        clock_display_value=left.map({second: f"{second // 60}:{second % 60:02}" for second in left.unique()}),
        home_team_id=plays.game_id.map(games.set_index("game_id").home_id),
    ).sort_values(["game_id", "seconds"], kind="stable")
    for name, scored in (("home", plays.team_id == plays.home_team_id), ("away", plays.team_id != plays.home_team_id)):
        plays[f"{name}_score"] = (plays.score_value * scored).groupby(plays.game_id).cumsum()
    plays = plays.rename(columns={"athlete_id": "athlete_id_1"})
    return plays.drop(columns=["row", "second", "kind", "words", "seconds"])


def _on_floor(box: pd.DataFrame, side: np.ndarray) -> np.ndarray:
    """[box row, stretch]: the starters, and then the five who are furthest behind their share of the minutes."""
    share = box.minutes.fillna(0).to_numpy() * 60 / REGULATION_SECONDS
    on = np.zeros((len(box), STRETCHES), dtype=bool)
    for stretch in range(STRETCHES):
        # Everyone who plays comes on in each half, since he may have stats in it.
        overdue = (stretch % _HALF >= _HALF - 2) & ~on[:, stretch - stretch % _HALF : stretch].any(axis=1)
        need = np.where(share > 0, share * (stretch + 1) - on.sum(axis=1) + STRETCHES * overdue, -STRETCHES)
        order = np.lexsort((-need if stretch else ~box.starter.to_numpy(), side))
        on[order, stretch] = np.arange(len(box)) - np.searchsorted(side, side) < 5
    return on


def _substitutions(on: np.ndarray) -> pd.DataFrame:
    changes = np.diff(on.astype(int), axis=1).T
    (stretch, coming), (_, going) = np.nonzero(changes > 0), np.nonzero(changes < 0)
    return pd.DataFrame({"row": coming, "second": going, "kind": "swap", "seconds": (stretch + 1) * _STRETCH})


def _half(
    random: np.random.Generator, counts: pd.DataFrame, on: np.ndarray, side: np.ndarray, half: int
) -> pd.DataFrame:
    """A row for each play of one half. A credit goes to a player who has one to come and is on the floor, if any is."""
    counts = counts.assign(
        missed_two=counts.fg2a - counts.fg2m,
        missed_three=counts.fg3a - counts.fg3m,
        missed_free=counts.fta - counts.ftm,
    )
    kinds = [kind for kind in _PLAYS if kind in counts]
    cells = np.arange(len(counts) * len(kinds)).repeat(counts[kinds].to_numpy(int).ravel())
    row, kind = np.divmod(random.permutation(cells), len(kinds))
    stretch = half * _HALF + (on[row, half * _HALF :][:, :_HALF] + random.random((len(row), _HALF))).argmax(axis=1)
    second, words = np.full(len(row), np.nan), np.full(len(row), "", dtype=object)
    place = np.arange(len(side)) - np.searchsorted(side, side)
    for stat, (credited, of_opponent, text) in _CREDITS.items():
        open_to = np.isin(kind, [kinds.index(name) for name in credited])
        team, owed = side[row] ^ of_opponent, counts[stat].to_numpy(int)
        for number in range(place.max() + 1):
            player = np.full(side.max() + 1, -1)
            player[side[place == number]] = np.flatnonzero(place == number)
            plays = np.flatnonzero(open_to & np.isnan(second) & (player[team] >= 0))
            plays = plays[on[player[team[plays]], stretch[plays]] & (player[team[plays]] != row[plays])]
            plays = plays[pd.Series(plays).groupby(team[plays]).cumcount().to_numpy() < owed[player[team[plays]]]]
            second[plays], words[plays] = player[team[plays]], text
    seconds = stretch * _STRETCH + random.integers(1, _STRETCH, len(row))
    return pd.DataFrame(
        {"row": row, "second": second, "kind": np.array(kinds)[kind], "words": words, "seconds": seconds}
    )

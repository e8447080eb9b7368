"""What each player did on the team's recent nights that were most like tonight in who was there."""

import numpy as np
import pandas as pd

from engine.features.counts import PRODUCTION, USAGE, counts_of
from engine.features.player_form import game_length, has_minutes
from engine.features.team_form import SIZES

NIGHTS = 70
# Name, how many regulars' difference divides a night's weight by e, and the half-life of that weight in games.
KERNELS = (("exact", 0.3, 25), ("near", 0.8, 8))
_OUTCOMES = ("played", "minutes", "production", "usage", "starter")


def standing(players: pd.DataFrame) -> np.ndarray:
    """How much a player's presence matters to the others: about one for a regular starter."""
    minutes = (players.minutes_8 * players.played_10).fillna(5) / 30
    return (minutes**2 * players.production_mid.clip(lower=0.8)).to_numpy(np.float32)


def past_nights(box: pd.DataFrame, players: pd.DataFrame, team_games: pd.Series) -> pd.DataFrame:
    """A row for each row of `box`, where `players` is the form before each."""
    counts, timed = counts_of(box), has_minutes(box)
    length = game_length(box)
    return box[["team_id", "athlete_id", "day"]].assign(
        night=team_games.astype("int32"),
        standing=standing(players),
        size=players["size"],
        played=timed,
        minutes=box.minutes.fillna(0) / length,
        production=counts @ PRODUCTION * timed / length,
        usage=counts @ USAGE * timed / length,
        starter=box.starter & timed,
    )


def latest_nights(nights: pd.DataFrame) -> pd.DataFrame:
    return nights[nights.night > nights.groupby("team_id").night.transform("max") - NIGHTS].reset_index(drop=True)


def like_nights(nights: pd.DataFrame, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    sums = np.zeros((len(slate), len(KERNELS) + 1, len(_OUTCOMES) + 1), dtype=np.float32)
    tonight = slate[["game_id", "athlete_id", "day", "present"]].assign(
        standing=standing(players), size=players["size"]
    )
    rows_of = nights.groupby("team_id").indices
    for team_id, rows in slate.groupby("team_id").indices.items():
        if team_id in rows_of:
            sums[rows] = _weighted_sums(nights.iloc[rows_of[team_id]], tonight.iloc[rows])

    minutes, rate, usage = players.minutes_3.fillna(9), players.production_mid, players.usage_mid
    columns: dict[str, pd.Series] = {}
    for kernel, name in enumerate([*(name for name, _, _ in KERNELS), "sized"]):
        total = dict(zip((*_OUTCOMES, "dressed"), sums[:, kernel].T, strict=True))
        # Each is a departure from his usual, which fades to nothing when no night was much like this one.
        columns |= {
            f"like_{name}_evidence": np.log1p(total["played"]),
            f"like_{name}_minutes": (total["minutes"] - minutes * total["played"]) / (total["played"] + 0.3),
            f"like_{name}_rate": (total["production"] - rate * total["minutes"]) / (total["minutes"] + 40),
            f"like_{name}_usage": (total["usage"] - usage * total["minutes"]) / (total["minutes"] + 20),
            f"like_{name}_starts": (total["starter"] - players.started_2.fillna(0) * total["dressed"])
            / (total["dressed"] + 0.1),
            f"like_{name}_plays": (total["played"] - players.played_2.fillna(0.5) * total["dressed"])
            / (total["dressed"] + 0.3),
        }
    return pd.DataFrame(columns, index=slate.index)


def _weighted_sums(past: pd.DataFrame, tonight: pd.DataFrame) -> np.ndarray:
    """For one team. Matrices are [game, player], and weights are [row of tonight, night in memory].

    They are in double precision so that rounding, which depends on how many later games there are, changes no input.
    """
    people = pd.Index(np.union1d(past.athlete_id, tonight.athlete_id))
    then, past_who = (past.night - past.night.min()).to_numpy(), people.get_indexer(past.athlete_id)
    now, who = pd.factorize(tonight.game_id)[0], people.get_indexer(tonight.athlete_id)

    def matrix(games: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
        cells = np.zeros((games.max() + 1, len(people), *values.shape[1:]))
        cells[games, columns] = values
        return cells

    age = np.arange(1, NIGHTS + 1)
    night = np.searchsorted(past.day.groupby(then).first().to_numpy(), tonight.day.to_numpy())[:, None] - age
    on_record, night = night >= 0, night.clip(min=0)
    outcomes = matrix(then, past_who, past[list(_OUTCOMES)].assign(dressed=1).to_numpy(np.float32))
    present = tonight.present.to_numpy()
    was_away, is_away = 1 - outcomes[..., 0], 1 - matrix(now, who, present)

    def difference(stake_then: np.ndarray, stake_now: np.ndarray) -> np.ndarray:
        at_stake = matrix(then, past_who, stake_then * past.played.to_numpy())
        of_games = matrix(now, who, stake_now * present) @ was_away.T + is_away @ at_stake.T
        # His own numbers hold if he plays, so any doubt about him is taken back out.
        own = stake_now[:, None] * was_away[night, who[:, None]] - at_stake[night, who[:, None]]
        return of_games[now[:, None], night] + (1 - present[:, None]) * own

    overall = difference(past.standing.to_numpy(), tonight.standing.to_numpy())
    kernels = [(overall / scale, half_life) for _, scale, half_life in KERNELS]
    # The same again, minding most the players of his own size.
    by_size = np.stack([difference(*(_stake_near(rows, centre) for rows in (past, tonight))) for centre in SIZES])
    nearest = np.abs(tonight["size"].to_numpy()[:, None] - SIZES).argmin(axis=1)
    kernels.append((by_size[nearest, np.arange(len(tonight))] / 0.35, 15))
    weights = [on_record * np.exp(-unlike) * 0.5 ** (age / half_life) for unlike, half_life in kernels]
    return np.stack(weights, axis=1) @ outcomes[night, who[:, None]]


def _stake_near(rows: pd.DataFrame, size: float) -> np.ndarray:
    return (rows.standing**0.7 * np.exp(-((rows["size"] - size).clip(-3, 3) ** 2))).to_numpy()

"""Defence against player type: what a team allows to each type, beyond what it allows to everyone."""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNT, COUNTS, FANTASY_WEIGHTS, counts_of
from engine.features.decay import Timeline
from engine.features.team_form import OFFSEASON_WEIGHT, SIZES

SOURCES = {
    "twos": ("fg2m",),
    "threes": ("fg3m",),
    "free_throws": ("ftm",),
    "rebounds": ("oreb", "dreb"),
    "assists": ("ast",),
    "steals_blocks_turnovers": ("stl", "blk", "tov"),
}
# A player is interpolated between the two nearest types: by size, and separately by usage.
PLAYER_TYPES = {"size": SIZES, "usage_per_min_long": np.array([0.33, 0.65])}
# Defensive schemes change more slowly than form: a long half-life in games, and the weight kept over an off-season.
HALF_LIFE, SCHEME_OFFSEASON_WEIGHT = 80, 0.6
# Each effect is shrunk to zero by a prior of this many games, each with about this many fantasy points from a source.
PRIOR_GAMES, SOURCE_POINTS_PER_GAME = 25, 37
ALLOWS_BY_SIZE = ["allows_guards", "allows_wings", "allows_bigs"]
_EFFECT_COLUMNS = {
    trait: [f"allows_extra_{source}_{trait}_{kind}" for source in SOURCES for kind in range(len(kinds))]
    for trait, kinds in PLAYER_TYPES.items()
}
DEFENCE = [*ALLOWS_BY_SIZE, *(name for names in _EFFECT_COLUMNS.values() for name in names)]
# Fantasy-point weights as [count, source].
_SOURCE_WEIGHTS = np.column_stack(
    [FANTASY_WEIGHTS * np.isin(range(len(COUNTS)), [COUNT[count] for count in counts]) for counts in SOURCES.values()]
)


def defences(box: pd.DataFrame, players: pd.DataFrame, teams: pd.DataFrame) -> pd.DataFrame:
    """The DEFENCE columns for each row of `teams`, where `players` is the form before each row of `box`."""
    timeline, minutes = Timeline(teams.owner), box.minutes.fillna(0).to_numpy()[:, None]
    same_season, games = timeline.continues(teams.season), pd.MultiIndex.from_frame(teams[["game_id", "owner"]])

    def faced(values: np.ndarray, shares: np.ndarray, half_life: float, offseason_weight: float) -> np.ndarray:
        """Decayed sums over its opponents' players, as [row of teams, column of values, player type]."""
        by_kind = pd.DataFrame((values[:, :, None] * shares[:, None, :]).reshape(len(box), -1))
        per_game = by_kind.groupby([box.game_id, box.opponent_id]).sum().reindex(games, fill_value=0)
        sums = timeline.sums(per_game.to_numpy(), 0.5 ** (1 / half_life) * np.where(same_season, 1, offseason_weight))
        return sums.reshape(len(teams), values.shape[1], -1)

    counts, usual = counts_of(box) * (minutes > 0), players[["fantasy_points_per_min_mid"]].to_numpy() * minutes
    residual = counts @ FANTASY_WEIGHTS[:, None] - usual
    residual, usual = faced(np.hstack([residual, usual]), _nearness(players), 30, OFFSEASON_WEIGHT).swapaxes(0, 1)
    columns = [residual / (usual + 1000)]
    expected = _usual_sources(players) * minutes
    for trait in PLAYER_TYPES:
        sums = faced(
            np.hstack([counts @ _SOURCE_WEIGHTS - expected, expected]),
            _shares(players, trait),
            HALF_LIFE,
            SCHEME_OFFSEASON_WEIGHT,
        )
        residual, usual = np.split(sums, 2, axis=1)
        to_all = residual.sum(axis=2, keepdims=True) / (usual.sum(axis=2, keepdims=True) + 1)
        prior = PRIOR_GAMES * SOURCE_POINTS_PER_GAME / len(PLAYER_TYPES[trait])
        columns.append(((residual - to_all * usual) / (usual + prior)).reshape(len(teams), -1))
    return pd.DataFrame(np.hstack(columns), columns=DEFENCE, dtype=np.float32)


def matchups(players: pd.DataFrame, opponent: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]: the effect of the opponent's DEFENCE on each player, as a share of his fantasy points."""
    nearness, reliance = (
        _nearness(players),
        _usual_sources(players) / players[["fantasy_points_per_min_long"]].to_numpy(),
    )
    by_size, by_usage = (
        reliance * np.matvec(opponent[names].to_numpy().reshape(*reliance.shape, -1), _shares(players, trait))
        for trait, names in _EFFECT_COLUMNS.items()
    )
    return pd.DataFrame(by_size, players.index, [f"matchup_{source}" for source in SOURCES]).assign(
        matchup_size=by_size.sum(axis=1),
        matchup_usage=by_usage.sum(axis=1),
        opponent_allows_size=np.vecdot(nearness, opponent[ALLOWS_BY_SIZE].to_numpy()) / nearness.sum(axis=1),
    )


def _usual_sources(players: pd.DataFrame) -> np.ndarray:
    """Fantasy points a minute, as [row, source]."""
    mid, long = (players[[f"{count}_per_min_{memory}" for count in COUNTS]].to_numpy() for memory in ("mid", "long"))
    return (mid + long) / 2 @ _SOURCE_WEIGHTS


def _nearness(players: pd.DataFrame) -> np.ndarray:
    return np.exp(-((players[["size"]].to_numpy() - SIZES) ** 2))


def _shares(players: pd.DataFrame, trait: str) -> np.ndarray:
    kinds = PLAYER_TYPES[trait]
    return np.column_stack([np.interp(players[trait], kinds, one) for one in np.eye(len(kinds))]).astype(np.float32)

"""What a defence gives up to each kind of player, beyond what it gives up to everyone."""

import numpy as np
import pandas as pd

from engine.features.counts import COUNT, COUNTS, PRODUCTION, counts_of
from engine.features.decay import Timeline
from engine.features.team_form import SIZES, SUMMER_KEEP

SOURCES = {
    "twos": ("fg2m",),
    "threes": ("fg3m",),
    "free_throws": ("ftm",),
    "rebounds": ("oreb", "dreb"),
    "assists": ("ast",),
    "hands": ("stl", "blk", "tov"),
}
# A player is a mix of the two kinds that he lies between: by size, and apart from that by usage.
KINDS = {"size": SIZES, "usage_long": np.array([0.33, 0.65])}
# Schemes outlast form, so these are remembered for long: a half-life in games, and the share that outlives a summer.
MEMORY, SCHEME_KEEP = 80, 0.6
# Each leaning starts from this many even games, in which a source gives about this much.
PRIOR_GAMES, A_GAMES_WORTH = 25, 37
ALLOWS_BY_SIZE = ["allows_guards", "allows_wings", "allows_bigs"]
_LEANINGS = {
    trait: [f"leans_{source}_{trait}_{kind}" for source in SOURCES for kind in range(len(kinds))]
    for trait, kinds in KINDS.items()
}
DEFENCE = [*ALLOWS_BY_SIZE, *(name for names in _LEANINGS.values() for name in names)]
# Production as [count, source].
_WORTH = np.column_stack(
    [PRODUCTION * np.isin(range(len(COUNTS)), [COUNT[count] for count in counts]) for counts in SOURCES.values()]
)


def defences(box: pd.DataFrame, players: pd.DataFrame, teams: pd.DataFrame) -> pd.DataFrame:
    """DEFENCE for each row of `teams`, where `players` is the form before each row of `box`."""
    timeline, minutes = Timeline(teams.owner), box.minutes.fillna(0).to_numpy()[:, None]
    same_season, games = timeline.continues(teams.season), pd.MultiIndex.from_frame(teams[["game_id", "owner"]])

    def faced(values: np.ndarray, shares: np.ndarray, half_life: float, summer_keep: float) -> np.ndarray:
        """Running sums over its opponents, as [row of teams, column of values, kind]."""
        by_kind = pd.DataFrame((values[:, :, None] * shares[:, None, :]).reshape(len(box), -1))
        nights = by_kind.groupby([box.game_id, box.opponent_id]).sum().reindex(games, fill_value=0)
        sums = timeline.sums(nights.to_numpy(), 0.5 ** (1 / half_life) * np.where(same_season, 1, summer_keep))
        return sums.reshape(len(teams), values.shape[1], -1)

    counts, usual = counts_of(box) * (minutes > 0), players[["production_mid"]].to_numpy() * minutes
    surplus = counts @ PRODUCTION[:, None] - usual
    surplus, usual = faced(np.hstack([surplus, usual]), _nearness(players), 30, SUMMER_KEEP).swapaxes(0, 1)
    columns = [surplus / (usual + 1000)]
    due = _usual_sources(players) * minutes
    for trait in KINDS:
        sums = faced(np.hstack([counts @ _WORTH - due, due]), _shares(players, trait), MEMORY, SCHEME_KEEP)
        surplus, usual = np.split(sums, 2, axis=1)
        to_all = surplus.sum(axis=2, keepdims=True) / (usual.sum(axis=2, keepdims=True) + 1)
        prior = PRIOR_GAMES * A_GAMES_WORTH / len(KINDS[trait])
        columns.append(((surplus - to_all * usual) / (usual + prior)).reshape(len(teams), -1))
    return pd.DataFrame(np.hstack(columns), columns=DEFENCE, dtype=np.float32)


def matchups(players: pd.DataFrame, opponent: pd.DataFrame) -> pd.DataFrame:
    """The opponent's DEFENCE as it bears on each player, in shares of his production."""
    nearness, reliance = _nearness(players), _usual_sources(players) / players[["production_long"]].to_numpy()
    by_size, by_usage = (
        reliance * np.matvec(opponent[names].to_numpy().reshape(*reliance.shape, -1), _shares(players, trait))
        for trait, names in _LEANINGS.items()
    )
    return pd.DataFrame(by_size, players.index, [f"matchup_{source}" for source in SOURCES]).assign(
        matchup_size=by_size.sum(axis=1),
        matchup_usage=by_usage.sum(axis=1),
        opponent_allows_size=np.vecdot(nearness, opponent[ALLOWS_BY_SIZE].to_numpy()) / nearness.sum(axis=1),
    )


def _usual_sources(players: pd.DataFrame) -> np.ndarray:
    """Production a minute, as [row, source]."""
    mid, long = (players[[f"{count}_{memory}" for count in COUNTS]].to_numpy() for memory in ("mid", "long"))
    return (mid + long) / 2 @ _WORTH


def _nearness(players: pd.DataFrame) -> np.ndarray:
    return np.exp(-((players[["size"]].to_numpy() - SIZES) ** 2))


def _shares(players: pd.DataFrame, trait: str) -> np.ndarray:
    kinds = KINDS[trait]
    return np.column_stack([np.interp(players[trait], kinds, one) for one in np.eye(len(kinds))]).astype(np.float32)

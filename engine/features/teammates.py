"""How crowded the floor is for each player, given who else is expected to dress."""

import numpy as np
import pandas as pd

STARTERS, TEAM_MINUTES = 5, 240
NEWCOMER_MINUTES = 9
# Teammates' rates that take from a player or give to him.
SHARED_RATES = ("usage", "ast", "dreb", "oreb", "blk", "production")
CROWD = (
    *("mates_minutes", "mates_count", "minutes_ahead", "size_minutes", "size_ahead", "mates_role", "mates_stars"),
    *(f"mates_{rate}" for rate in SHARED_RATES),
    *("mates_size", "handler_minutes", "usage_pecking", "rebound_pecking"),
)


class Benches:
    """Slate rows laid out as [team-game, seat], so that sums over teammates are array arithmetic."""

    def __init__(self, slate: pd.DataFrame) -> None:
        groups = slate.groupby(["game_id", "team_id"], sort=False)
        self.bench, self.seat = groups.ngroup().to_numpy(), groups.cumcount().to_numpy()
        self.shape = (groups.ngroups, int(self.seat.max(initial=0)) + 1)

    @property
    def pairs(self) -> np.ndarray:
        """One for each [seat, other seat]."""
        return 1 - np.eye(self.shape[1], dtype=np.float32)

    def seated(self, values: np.ndarray) -> np.ndarray:
        laid_out = np.zeros(self.shape + values.shape[1:], dtype=np.float32)
        laid_out[self.bench, self.seat] = values
        return laid_out

    def rows(self, seated: np.ndarray) -> np.ndarray:
        return seated[self.bench, self.seat]

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.bench, values, minlength=self.shape[0])[self.bench]

    def others(self, values: np.ndarray) -> np.ndarray:
        return self.total(values) - values

    def adding_up(self, chance: np.ndarray, total: np.ndarray | float, present: np.ndarray | float = 1) -> np.ndarray:
        """Chances moved towards a total for each bench, by damped Newton steps on the log odds.

        Each player counts himself in full, and the others as far as they are `present`.
        """
        for _ in range(3):
            doubt = chance * (1 - chance)
            shift = (total - self.others(present * chance) - chance) / (self.others(present * doubt) + doubt + 0.3)
            raised = chance * np.exp(shift.clip(-1, 1))
            chance = raised / (raised + 1 - chance)
        return chance


def usual_minutes(players: pd.DataFrame) -> np.ndarray:
    """Minutes to expect of a player who dresses, before looking at who else does."""
    return ((players.court_time_2 + players.court_time_6) / 2).fillna(NEWCOMER_MINUTES).to_numpy()


def minutes_share(players: pd.DataFrame, crowded: pd.DataFrame) -> pd.Series:
    """His usual minutes, scaled so that the side's add up to a game."""
    own = usual_minutes(players)
    return own * TEAM_MINUTES / (own + crowded.mates_minutes).clip(lower=1)


def crowd(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """The CROWD columns. A teammate counts as far as he is `present`; the player himself is taken to be there."""
    benches = Benches(slate)
    present, own = slate.present.to_numpy(), usual_minutes(players)
    claimed = own * present
    mates_minutes = benches.others(claimed)

    seated_own, alike = benches.seated(own), _alike(benches, players["size"])
    rivals = benches.seated(claimed)[:, None, :] * benches.pairs
    ahead = 0.5 + 0.5 * np.tanh((seated_own[:, None, :] - seated_own[:, :, None]) / 4)

    output = players.output_25.fillna(0).to_numpy()
    columns = {
        "mates_minutes": mates_minutes,
        "mates_count": benches.others(present),
        "minutes_ahead": benches.rows((rivals * ahead).sum(axis=2)),
        "size_minutes": benches.rows((rivals * alike).sum(axis=2)),
        "size_ahead": benches.rows((rivals * alike * ahead).sum(axis=2)),
        "mates_role": benches.others(present * players.minutes_25.fillna(0).to_numpy() ** 2) / 30,
        "mates_stars": benches.others(present * np.clip(output - 22, 0, None)),
    }
    columns["handler_minutes"] = benches.rows((rivals * _alike(benches, players.ast_long / 0.06)).sum(axis=2))
    for name, rate in (("usage", players.usage_long), ("rebound", players.dreb_long)):
        # His share of what the side's leader takes.
        most = benches.seated(claimed * rate.to_numpy()).max(axis=1)[benches.bench]
        columns[f"{name}_pecking"] = (own * rate.to_numpy() / most.clip(min=1e-3)).clip(max=1)
    traits = {rate: players[f"{rate}_mid"] for rate in SHARED_RATES} | {"size": players["size"]}
    for name, trait in traits.items():
        columns[f"mates_{name}"] = benches.others(claimed * trait.to_numpy()) / mates_minutes.clip(min=1)
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)


def rivalry(slate: pd.DataFrame, players: pd.DataFrame, absence: pd.Series) -> pd.DataFrame:
    """Whether the teammates who want his minutes are rising, falling, new, or just back from an `absence`."""
    benches, present, own = Benches(slate), slate.present.to_numpy(), usual_minutes(players)
    rivals = _alike(benches, players["size"]) * benches.pairs * benches.seated(present)[:, None, :]
    returning = (absence * players.minutes_8).fillna(0).to_numpy()
    traits = {
        "trend": players.minutes_1 - players.minutes_8,
        "slump": players.minutes_25 - players.minutes_3,
        "quality": (players.production_mid - 0.95) * own,
        "fouls": (players.fouls_last - 3).clip(lower=0),
        "shooting": players.shooting_4,
        "returning": pd.Series(returning, slate.index),
        "new": (players.team_id != slate.team_id) * own,
    }
    felt = benches.rows(rivals @ benches.seated(pd.DataFrame(traits).fillna(0).to_numpy()))
    return pd.DataFrame(felt, slate.index, [f"rivals_{name}" for name in traits]).assign(
        returning=returning,
        mates_last_gap=benches.others(present * (players.minutes_last - players.minutes_3).fillna(0).to_numpy()),
        mates_slump=benches.others(present * traits["slump"].fillna(0).to_numpy()),
        mates_returning=benches.others(present * returning),
        mates_to_regain=benches.others(present * players.minutes_to_regain.fillna(0).to_numpy()),
    )


def _alike(benches: Benches, trait: pd.Series) -> np.ndarray:
    """How near in a trait each [team-game, seat, other seat] are."""
    seated = benches.seated(trait.to_numpy())
    return np.exp(-((seated[:, None, :] - seated[:, :, None]) ** 2))


def vacancies(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """What the recent starters who are there tonight leave open, and where he stands in the queue for it."""
    benches, present = Benches(slate), slate.present.to_numpy()
    started, own = players.started_lately.fillna(0).to_numpy(), usual_minutes(players)
    habit = players.started_30.fillna(0).to_numpy()
    pairs = benches.pairs * benches.seated(present)[:, None, :]
    columns = {
        "started_lately": started,
        "open_places": STARTERS - started - benches.others(present * started),
        "open_to_regulars": STARTERS - habit - benches.others(present * habit),
        "starters_of_size": benches.rows(np.matvec(pairs * _alike(benches, players["size"]), benches.seated(started))),
        "starters_passing": benches.others(present * started * players.ast_long.to_numpy()),
    }
    claims = {"starter": started + 2 * habit + own / 30, "reserve": (1 - started) * (own + 20 * habit)}
    for name, claim in claims.items():
        seated = benches.seated(claim)
        columns[f"{name}_queue"] = benches.rows((pairs * (seated[:, None, :] > seated[:, :, None])).sum(axis=2))
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)


def lineup(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """What the starting five adds. `starter` is a yes or no, or else the chance that he starts if he is there."""
    benches, present, own = Benches(slate), slate.present.to_numpy(), usual_minutes(players)
    starter, used_to_it = slate.starter.to_numpy(float), players.started_2.fillna(0).to_numpy()
    promoted = starter * (1 - used_to_it) * (players.minutes_starting.fillna(24).to_numpy() - own)
    demoted = (1 - starter) * used_to_it * (players.minutes_off_bench.fillna(14).to_numpy() - own)
    minutes, starting = own + promoted + demoted, starter * present
    share = minutes * TEAM_MINUTES / (minutes + benches.others(minutes * present)).clip(min=1)
    columns = {
        "starter": starter,
        "promotion": starter - used_to_it,
        "promotion_8": starter - players.started_8,
        "role_minutes_gap": minutes - own,
        "role_share_gap": share - own,
        "starters_usage": benches.others(starting * players.usage_mid.to_numpy()),
        "starters_size": benches.others(starting * players["size"].to_numpy()),
        "starters_ast": benches.others(starting * players.ast_mid.to_numpy()),
        "new_starters": benches.others(starting * (1 - used_to_it)),
    }
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)

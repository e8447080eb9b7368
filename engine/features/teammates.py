"""Each player's competition for minutes and touches, given which teammates are expected to dress."""

import numpy as np
import pandas as pd

STARTERS, TEAM_MINUTES = 5, 240
NEWCOMER_MINUTES = 9
# Teammates' per-minute rates that raise or lower a player's own.
SHARED_RATES = ("usage", "ast", "dreb", "oreb", "blk", "fantasy_points")
TEAMMATE_CONTEXT = (
    *(
        "teammates_minutes",
        "teammates_count",
        "higher_role_minutes",
        "same_size_minutes",
        "same_size_higher_role_minutes",
        "teammates_minutes_squared",
        "teammates_star_points",
    ),
    *(f"teammates_{rate}" for rate in SHARED_RATES),
    *("teammates_size", "same_assist_rate_minutes", "usage_share_of_leader", "rebound_share_of_leader"),
)


class TeamRosters:
    """Slate rows laid out as [roster, slot], so that sums over teammates are array arithmetic.

    A roster is one team's players in one game, and a slot is a player's index within it.
    """

    def __init__(self, slate: pd.DataFrame) -> None:
        groups = slate.groupby(["game_id", "team_id"], sort=False)
        self.roster, self.slot = groups.ngroup().to_numpy(), groups.cumcount().to_numpy()
        self.shape = (groups.ngroups, int(self.slot.max(initial=0)) + 1)

    @property
    def pairs(self) -> np.ndarray:
        """[slot, other slot]: one, except zero on the diagonal."""
        return 1 - np.eye(self.shape[1], dtype=np.float32)

    def by_slot(self, values: np.ndarray) -> np.ndarray:
        """[row, ...] to [roster, slot, ...], with zeros in the empty slots."""
        laid_out = np.zeros(self.shape + values.shape[1:], dtype=np.float32)
        laid_out[self.roster, self.slot] = values
        return laid_out

    def rows(self, by_slot: np.ndarray) -> np.ndarray:
        """[roster, slot, ...] back to [row, ...]."""
        return by_slot[self.roster, self.slot]

    def total(self, values: np.ndarray) -> np.ndarray:
        """[row]: the sum over the row's roster."""
        return np.bincount(self.roster, values, minlength=self.shape[0])[self.roster]

    def others(self, values: np.ndarray) -> np.ndarray:
        """[row]: the sum over the row's teammates."""
        return self.total(values) - values

    def shift_to_total(
        self, chance: np.ndarray, total: np.ndarray | float, availability: np.ndarray | float = 1
    ) -> np.ndarray:
        """[row] probabilities shifted so that each roster's sum nears `total`, by damped Newton steps on the log odds.

        In each player's own sum he counts in full, and his teammates are weighted by `availability`.
        """
        for _ in range(3):
            variance = chance * (1 - chance)
            shift = (total - self.others(availability * chance) - chance) / (
                self.others(availability * variance) + variance + 0.3
            )
            raised = chance * np.exp(shift.clip(-1, 1))
            chance = raised / (raised + 1 - chance)
        return chance


def usual_minutes(players: pd.DataFrame) -> np.ndarray:
    """[row]: a player's expected minutes if he dresses, before allowing for who else does."""
    return ((players.minutes_with_dnp_ewm_2 + players.minutes_with_dnp_ewm_6) / 2).fillna(NEWCOMER_MINUTES).to_numpy()


def minutes_share(players: pd.DataFrame, context: pd.DataFrame) -> pd.Series:
    """[row]: his usual minutes, scaled so that the team's add up to 240."""
    own = usual_minutes(players)
    return own * TEAM_MINUTES / (own + context.teammates_minutes).clip(lower=1)


def teammate_context(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """The TEAMMATE_CONTEXT columns for each slate row. Teammates are weighted by `availability`; he counts in full."""
    rosters = TeamRosters(slate)
    availability, own = slate.availability.to_numpy(), usual_minutes(players)
    expected_minutes = own * availability
    teammates_minutes = rosters.others(expected_minutes)

    own_by_slot, same_size = rosters.by_slot(own), _similarity(rosters, players["size"])
    competitors = rosters.by_slot(expected_minutes)[:, None, :] * rosters.pairs
    ahead = 0.5 + 0.5 * np.tanh((own_by_slot[:, None, :] - own_by_slot[:, :, None]) / 4)

    output = players.fantasy_points_ewm_25.fillna(0).to_numpy()
    columns = {
        "teammates_minutes": teammates_minutes,
        "teammates_count": rosters.others(availability),
        "higher_role_minutes": rosters.rows((competitors * ahead).sum(axis=2)),
        "same_size_minutes": rosters.rows((competitors * same_size).sum(axis=2)),
        "same_size_higher_role_minutes": rosters.rows((competitors * same_size * ahead).sum(axis=2)),
        "teammates_minutes_squared": rosters.others(availability * players.minutes_ewm_25.fillna(0).to_numpy() ** 2)
        / 30,
        "teammates_star_points": rosters.others(availability * np.clip(output - 22, 0, None)),
    }
    columns["same_assist_rate_minutes"] = rosters.rows(
        (competitors * _similarity(rosters, players.ast_per_min_long / 0.06)).sum(axis=2)
    )
    for name, rate in (("usage", players.usage_per_min_long), ("rebound", players.dreb_per_min_long)):
        # His usual total as a share of the team leader's.
        most = rosters.by_slot(expected_minutes * rate.to_numpy()).max(axis=1)[rosters.roster]
        columns[f"{name}_share_of_leader"] = (own * rate.to_numpy() / most.clip(min=1e-3)).clip(max=1)
    traits = {rate: players[f"{rate}_per_min_mid"] for rate in SHARED_RATES} | {"size": players["size"]}
    for name, trait in traits.items():
        columns[f"teammates_{name}"] = rosters.others(expected_minutes * trait.to_numpy()) / teammates_minutes.clip(
            min=1
        )
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)


def competition_inputs(slate: pd.DataFrame, players: pd.DataFrame, absence: pd.Series) -> pd.DataFrame:
    """[slate row, input]: whether the teammates competing for his minutes are rising, falling, new or just back.

    `absence` is the log of one plus the games that each player has just missed.
    """
    rosters, availability, own = TeamRosters(slate), slate.availability.to_numpy(), usual_minutes(players)
    competitors = _similarity(rosters, players["size"]) * rosters.pairs * rosters.by_slot(availability)[:, None, :]
    returning = (absence * players.minutes_ewm_8).fillna(0).to_numpy()
    traits = {
        "minutes_trend": players.minutes_ewm_1 - players.minutes_ewm_8,
        "minutes_drop": players.minutes_ewm_25 - players.minutes_ewm_3,
        "points_above_average": (players.fantasy_points_per_min_mid - 0.95) * own,
        "foul_trouble_last": (players.fouls_last - 3).clip(lower=0),
        "shot_making": players.shot_making_ewm_4,
        "returning_minutes": pd.Series(returning, slate.index),
        "newcomer_minutes": (players.team_id != slate.team_id) * own,
    }
    of_competitors = rosters.rows(competitors @ rosters.by_slot(pd.DataFrame(traits).fillna(0).to_numpy()))
    return pd.DataFrame(of_competitors, slate.index, [f"same_size_{name}" for name in traits]).assign(
        returning_minutes=returning,
        teammates_minutes_last_minus_ewm_3=rosters.others(
            availability * (players.minutes_last - players.minutes_ewm_3).fillna(0).to_numpy()
        ),
        teammates_minutes_drop=rosters.others(availability * traits["minutes_drop"].fillna(0).to_numpy()),
        teammates_returning_minutes=rosters.others(availability * returning),
        teammates_minutes_below_pre_layoff=rosters.others(
            availability * players.minutes_below_pre_layoff.fillna(0).to_numpy()
        ),
    )


def _similarity(rosters: TeamRosters, trait: pd.Series) -> np.ndarray:
    """[roster, slot, other slot]: the similarity of two players in a trait, by a Gaussian kernel."""
    by_slot = rosters.by_slot(trait.to_numpy())
    return np.exp(-((by_slot[:, None, :] - by_slot[:, :, None]) ** 2))


def vacancies(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]: the starting spots that available recent starters leave open, and who is ahead of him."""
    rosters, availability = TeamRosters(slate), slate.availability.to_numpy()
    started, own = players.started_lately.fillna(0).to_numpy(), usual_minutes(players)
    long_start_rate = players.started_ewm_30.fillna(0).to_numpy()
    pairs = rosters.pairs * rosters.by_slot(availability)[:, None, :]
    columns = {
        "started_lately": started,
        "open_starting_spots": STARTERS - started - rosters.others(availability * started),
        "open_starting_spots_long_run": STARTERS - long_start_rate - rosters.others(availability * long_start_rate),
        "same_size_starters": rosters.rows(
            np.matvec(pairs * _similarity(rosters, players["size"]), rosters.by_slot(started))
        ),
        "recent_starters_ast": rosters.others(availability * started * players.ast_per_min_long.to_numpy()),
    }
    priorities = {
        "starter": started + 2 * long_start_rate + own / 30,
        "reserve": (1 - started) * (own + 20 * long_start_rate),
    }
    for name, priority in priorities.items():
        by_slot = rosters.by_slot(priority)
        columns[f"teammates_ahead_as_{name}"] = rosters.rows(
            (pairs * (by_slot[:, None, :] > by_slot[:, :, None])).sum(axis=2)
        )
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)


def lineup(slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input] from the starting five. `starter` is 0 or 1, or the chance that he starts if available."""
    rosters, availability, own = TeamRosters(slate), slate.availability.to_numpy(), usual_minutes(players)
    starter, start_rate = slate.starter.to_numpy(float), players.started_ewm_2.fillna(0).to_numpy()
    promoted = starter * (1 - start_rate) * (players.minutes_starting.fillna(24).to_numpy() - own)
    demoted = (1 - starter) * start_rate * (players.minutes_off_bench.fillna(14).to_numpy() - own)
    minutes, starting = own + promoted + demoted, starter * availability
    share = minutes * TEAM_MINUTES / (minutes + rosters.others(minutes * availability)).clip(min=1)
    columns = {
        "starter": starter,
        "starter_vs_ewm_2": starter - start_rate,
        "starter_vs_ewm_8": starter - players.started_ewm_8,
        "role_change_minutes": minutes - own,
        "lineup_minutes_share_minus_usual": share - own,
        "starters_usage": rosters.others(starting * players.usage_per_min_mid.to_numpy()),
        "starters_size": rosters.others(starting * players["size"].to_numpy()),
        "starters_ast": rosters.others(starting * players.ast_per_min_mid.to_numpy()),
        "new_starters": rosters.others(starting * (1 - start_rate)),
    }
    return pd.DataFrame(columns, index=slate.index, dtype=np.float32)

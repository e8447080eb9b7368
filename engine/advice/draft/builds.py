"""The best ways to finish a roster, and what each player is worth to them.

A *build* is a weight for each stat and the players that those weights would draft. Each is improved in turn until they
agree, as in Rosenof's H-score (arXiv 2409.09884). That finds the nearest peak, so it starts from no punt and from each.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.advice.draft.answers import Outlook
from engine.advice.draft.board import Board
from engine.advice.draft.market import ranks
from engine.advice.valuation.league_forecast import GAMES_PER_ADD, USUAL_ADDS
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.slot_shares import best_lineups
from engine.advice.valuation.title_chance import Race
from engine.advice.valuation.win_chance import Totals, chance_of_most, normal_cdf, share_of_categories, standard_margins
from engine.domain.league_rules import Format, Keeping

STEPS = 4
# The share of the old weights that a step keeps.
DAMPING = 0.35
# How far a player's true value may be from ours, as a share of the spread among drafted players.
DOUBT = 0.3
# It is less for a settled veteran and more for a young player, within these multiples.
DOUBT_RANGE = (0.7, 1.5)
# Rosters change after the draft, which makes every margin less sure than the drafted players alone would.
ROSTER_CHANGE = 1.2
# In roto a category is decided over a season, whose variance a week is this share of one week's.
ROTO_VARIANCE = 0.3
# The adds a week that a member who follows our advice makes, where the league allows them.
OUR_ADDS = 4
# In a category league this share of a player's value is the market's. It knows which categories waivers can supply
# and which must be drafted, and one replacement line for all of them does not.
MARKET_SHARE = 0.5
# A category is given up when our chance in it is under this.
PUNT_CHANCE = 0.25

# From values [..., player] to the chance [..., player] that each ends on the roster.
Completion = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Builds:
    """Best first. Players are the pool's."""

    # [build, item]: the change in a week's result from one more.
    weights: np.ndarray
    # [build, player]: his worth over a free agent, and the part of it that is not in `lines`.
    values: np.ndarray
    extra: np.ndarray
    # [build, player, item] and [build, item]: a week over a free agent's, and the roster's before any more picks.
    lines: np.ndarray
    base: np.ndarray
    # [build, player]: the chance that he is drafted.
    shares: np.ndarray

    def __getitem__(self, builds: np.ndarray | slice) -> "Builds":
        return Builds(*(part[builds] for part in vars(self).values()))

    def totals(self, shares: np.ndarray) -> np.ndarray:
        """[build, plan, item] from [build, plan, player]."""
        return self.base[:, None] + shares @ self.lines


class RosterBuilder:
    """For one team, which has `spots` to fill from the rows in `pool`. `rivals` are the others' finished rosters."""

    def __init__(
        self, board: Board, held: Sequence[int], spots: int, pool: np.ndarray, rivals: Sequence[Sequence[int]]
    ) -> None:
        self.board, self.pool, self.measures = board, pool, board.measures
        self._held = np.array([row for row in held if row != NOBODY], int)
        self._best = np.argsort(board.rank)[: board.size]
        self._usual = board.table.games.value_weights[None]
        self._size = max([len(held) + spots, *map(len, rivals)])
        self._over = board.week.mean - board.free_agent.mean
        self._pool_over = self._with_room()
        self._rivals = self._rival_totals(rivals)
        mean = self._rivals.mean(axis=0)
        usual = board.week[self._best].weighted(np.full(len(self._best), self._size / len(self._best)))
        scale = ROTO_VARIANCE if board.rules.format == Format.ROTO else ROSTER_CHANGE
        self._spread = Totals(0 * mean, scale * usual.variance, scale * usual.with_minutes)
        between = np.append((self.measures.margins(self._rivals, mean) ** 2).mean(axis=0), 0)
        self._field = Totals(mean, self._spread.variance + between, self._spread.with_minutes)

    def result(self, totals: np.ndarray) -> np.ndarray:
        """[...]: as `Outlook.week`, from our totals [..., item]."""
        by_category = self.board.rules.format in (Format.EACH_CATEGORY, Format.ROTO)
        result = share_of_categories if by_category else chance_of_most
        return result(self.measures, self._spread.plus(totals), self._field, self.board.punted)

    def best_builds(self, complete: Completion) -> Builds:
        by_category = self.board.table.games.category_weights
        kept = ~self.board.punted
        starts = np.vstack([kept, *(kept & ~np.eye(len(kept), dtype=bool))[kept & (kept.sum() > 2)]])
        weights = starts @ by_category.T
        weights *= np.linalg.norm(self._slopes(self._field.mean[None])) / np.linalg.norm(weights, axis=1)[:, None]
        for step in range(STEPS if len(kept) > 1 else 1):
            builds = self._builds(weights, complete)
            slopes = self._slopes(builds.totals(builds.shares[:, None])[:, 0])
            weights = DAMPING * weights + (1 - DAMPING) * slopes if step else (weights + slopes) / 2
        builds = self._builds(weights, complete)
        return builds[np.argsort(-self.result(builds.totals(builds.shares[:, None])[:, 0]))]

    def outlook(self, totals: np.ndarray) -> Outlook:
        """From our totals [item]."""
        board, week, names = self.board, float(self.result(totals)), self.measures.categories
        race = Race.of(board.league.league)
        rivals = self.result(self._rivals)
        # We are in each rival's field too.
        rivals = rivals + (0.5 - (rivals.sum() + week) / (len(rivals) + 1))
        results = np.full(len(race.regular), week)
        level = replace(race, wins=np.zeros(len(rivals) + 1), alive=np.ones(len(rivals) + 1, bool))
        # Playoff teams are better than the field.
        results[~race.regular] -= np.sort(rivals)[-max(1, board.rules.playoff_teams - 1) :].mean() - 0.5
        playoffs, title = level.chances(0, results.clip(0, 1), rivals * race.regular.sum())
        margins = standard_margins(self.measures, self._spread.plus(totals), self._field)
        chances = {} if board.rules.scoring else dict(zip(names, normal_cdf(margins).tolist(), strict=True))
        punts = tuple(
            name for name, punted in zip(chances, board.punted, strict=False) if punted or chances[name] < PUNT_CHANCE
        )
        return Outlook(week, float(playoffs), float(title), chances, punts)

    def _builds(self, weights: np.ndarray, complete: Completion) -> Builds:
        hold, surplus = self._holding(self.pool, self._pool_over, weights)
        values = self._with_market(surplus) + self._later_seasons()
        lines = hold[..., None] * self._pool_over
        own = self._holding(self._held, self._over[self._held], weights)[0] @ self._over[self._held]
        extra = values - np.matvec(lines, weights)
        return Builds(weights, values, extra, lines, own + self._free_agents(OUR_ADDS), complete(values))

    def _with_market(self, values: np.ndarray) -> np.ndarray:
        """[build, player]: averaged with ADP's, by which the nth to go is worth as much as our nth best."""
        board, rules = self.board, self.board.rules
        if rules.scoring or board.punted.any() or rules.keeping == Keeping.DYNASTY or np.isnan(board.adp).all():
            return values
        market = -np.sort(-values, axis=-1)[:, ranks(-board.places[self.pool]) - 1]
        # ADP is slow to hear of an injury.
        healthy = 1 - board.league.missing[self.pool].mean(axis=1)
        return values + MARKET_SHARE * (np.minimum(market, np.maximum(values, market * healthy**2)) - values)

    def _holding(self, rows: np.ndarray, over: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """[build, player]: the share of the season that he is held, and his worth given that he can be dropped.

        So the last picks are worth little, as their spots will mostly be streamed, and are best spent on upside.
        """
        doubt = DOUBT * (weights @ self._over[self._best].T).std(axis=1, keepdims=True) + 1e-12
        level_std = self.board.table.level_std
        doubt = doubt * (level_std[rows] / max(np.median(level_std[self._best]), 1e-6)).clip(*DOUBT_RANGE)
        lead = weights @ over.T / doubt
        return 0.5 + 0.5 * np.tanh(lead / 2), doubt * np.logaddexp(0, lead)

    def _later_seasons(self) -> np.ndarray:
        """[player]. In a keeper league he counts only for what he adds to those whom we would keep."""
        later, rules = self.board.later_seasons, self.board.rules
        kept = np.sort(later[self._held])[::-1][max(1, rules.keepers) - 1 :]
        return (later[self.pool] - (kept[0] if rules.keeping == Keeping.KEEPER and len(kept) else 0)).clip(min=0)

    def _with_room(self) -> np.ndarray:
        """[player, item]: a week over a free agent's, counting the games that our lineup has room for."""
        board, table, held = self.board, self.board.table, self._held
        if not len(held):
            return self._over[self.pool]
        rows, positions = np.concatenate([self.pool, board.free_agents]), board.league.positions
        worth = table.value[rows].clip(min=0)
        lineups = best_lineups(board.rules.slots, table.value[held], table.use[held], positions[held, None])
        room = (lineups.gains(worth, positions[rows]).sum(axis=1) + 1e-9) / (worth.sum(axis=1) + 1e-9)
        lines = room[:, None] * board.week.mean[rows]
        return lines[: len(self.pool)] - lines[len(self.pool) :].mean(axis=0)

    def _rival_totals(self, rivals: Sequence[Sequence[int]]) -> np.ndarray:
        """[rival, item]"""
        lines = self._holding(np.arange(len(self._over)), self._over, self._usual)[0].T * self._over
        lines[NOBODY] = 0
        return np.array([lines[list(rows)].sum(axis=0) for rows in rivals or [[]]]) + self._free_agents(USUAL_ADDS)

    def _free_agents(self, adds: float) -> np.ndarray:
        """[item]: a week of a roster of free agents, with the games that streaming adds."""
        board = self.board
        games = GAMES_PER_ADD * min(adds, board.league.adds_a_week) * board.league.streamed_games.any()
        return self._size * board.free_agent.mean + games * board.table.games.mean[board.free_agents].mean(axis=0)

    def _slopes(self, totals: np.ndarray) -> np.ndarray:
        """[build, item]"""
        steps = 0.005 * np.abs(self._field.mean).clip(min=1e-3)
        nudges = np.stack([np.diag(steps), -np.diag(steps)])[:, None]
        more, less = self.result(totals[:, None] + nudges)
        return (more - less) / (2 * steps)

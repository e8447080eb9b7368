"""What to bid in an auction.

A plan buys the players whose value most exceeds their price, at the rate of value to the dollar that spends the budget
(a knapsack's Lagrangian relaxation). The limit for a player is the price at which the plan is as good without him.
"""

from collections.abc import Mapping

import numpy as np

from engine.advice.draft.answers import AuctionAdvice, Bid
from engine.advice.draft.auction_room import AuctionRoom
from engine.advice.draft.board import Board
from engine.advice.draft.builds import RosterBuilder
from engine.advice.draft.reasons import reason_for
from engine.advice.draft.roster_rules import may_take
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast

TARGETS = 15
# Players beyond the last to be sold who are considered.
DEPTH = 50
# The chance of getting a player whom we want at the price that we expect. Others want bargains too.
WON = 1 / 3
# Rates of value to the dollar, as multiples of the room's, from the thriftiest plan to the one that ignores prices.
_RATES = np.array([1000, *np.geomspace(4, 0.25, 17), 0.1, 0])


def best_bids(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    preferences: Preferences = NO_PREFERENCES,
    athlete_id: int | None = None,
    adp: Mapping[int, float] | None = None,
) -> AuctionAdvice:
    """`athlete_id` is the player who is up. Raises InputError if he is sold, or the team is full."""
    board = Board(forecast, league, preferences, adp)
    room = AuctionRoom.of(board)
    if not room.spots.get(team.key) or not len(room.free):
        raise InputError(f"{team.name} has no spot left to fill.")
    is_up = board.ids[room.free] == athlete_id
    if athlete_id is not None and not is_up.any():
        raise InputError(f"{forecast.name_of(athlete_id)} is already taken, or is on no NBA roster.")
    spots, money, held = room.spots[team.key], room.money[team.key], room.held[team.key]
    considered = board.nearest(sum(room.spots.values()) + DEPTH) | is_up
    pool, prices = room.free[considered], room.prices()[considered]
    allowed = may_take(board, held, pool, spots) & ~np.isin(board.ids[pool], list(preferences.avoid))

    builder = RosterBuilder(board, held, spots, pool, _rival_rosters(room, team.key))
    build = builder.best_builds(lambda values: _affordable(values * allowed, prices, spots, money))[:1]
    values, most = build.values[0] * allowed, room.most_allowed(team.key)

    def bid(player: int) -> Bid:
        limit = max(1, min(most, _limit(values, prices, spots, money, player))) if allowed[player] else 0
        if limit == 1 and (values[prices < 1.5] > values[player]).sum() >= spots / WON:
            limit = 0
        reason = reason_for(board, pool[player], build.weights[0])
        return Bid(board.draftee(pool[player]), limit, round(prices[player]), reason)

    wanted = np.argsort(-(build.shares[0] > 0.01).astype(int) - values / max(values.max(), 1e-12))[:TARGETS]
    targets = sorted((bid(player) for player in wanted if allowed[player]), key=lambda one: one.price - one.limit)
    up = next(map(bid, np.flatnonzero(is_up[considered]).tolist()), None)
    outlook = builder.outlook(build.totals(build.shares[:, None])[0, 0])
    return AuctionAdvice(money, spots, most, room.inflation(), up, tuple(targets), outlook)


def _plans(values: np.ndarray, prices: np.ndarray, spots: int) -> np.ndarray:
    """[..., rate, player]: the chance of buying each, from `values` [..., player]. The cheapest plan is first."""
    usual = np.ptp(values, axis=-1)[..., None, None] / max(np.ptp(prices), 1)
    order = np.argsort(_RATES[:, None] * usual * prices - values[..., None, :])
    chances = np.diff(np.minimum(max(WON, spots / len(prices)) * np.arange(len(prices) + 1), spots))
    plans = np.empty(order.shape, np.float32)
    np.put_along_axis(plans, order, chances, -1)
    return plans


def _affordable(values: np.ndarray, prices: np.ndarray, spots: int, money: int) -> np.ndarray:
    """[build, player]: the blend of two neighbouring plans that spends the money."""
    plans, steps = _plans(values, prices, spots), np.arange(len(_RATES))
    reached = np.array([np.interp(money, cost, steps) for cost in plans @ prices])
    return np.vecmat((1 - np.abs(reached[:, None] - steps)).clip(min=0), plans)


def _limit(values: np.ndarray, prices: np.ndarray, spots: int, money: int, player: int) -> int:
    others = np.arange(len(values)) != player
    if not others.any():
        return money
    worth, cost = values[others], prices[others]
    without, beside = _plans(worth, cost, spots), _plans(worth, cost, spots - 1)
    needed = np.interp(money, without @ cost, without @ worth) - values[player]
    return int(money - np.interp(needed, beside @ worth, beside @ cost, right=money))


def _rival_rosters(room: AuctionRoom, key: str) -> list[list[int]]:
    """As they would end if each player, the dearest first, went to the team with most money for each open spot."""
    money = {team: float(room.money[team]) for team in room.bidders}
    spots, rosters = dict(room.spots), {team: list(rows) for team, rows in room.held.items()}
    for row, price in zip(room.free[: sum(spots.values())].tolist(), room.prices().tolist(), strict=False):
        buyer = max((team for team in money if spots[team]), key=lambda team: money[team] / spots[team])
        money[buyer], spots[buyer] = money[buyer] - price, spots[buyer] - 1
        rosters[buyer].append(row)
    return [rows for team, rows in rosters.items() if team != key]

"""Finds trades that help both sides, and that look fair by the usual rankings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from engine.advice.league.reputation import reputations
from engine.advice.league.trade import Package, Talks, Trade, Trader, Verdict
from engine.advice.valuation.over_replacement import value_over_replacement
from engine.advice.valuation.player_table import NOBODY
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, Rostered

# By reputation, a rival must get at least this share of what he gives.
FAIR_SHARE = 0.95
# Over all partners, how many offers pass the linear screen to be valued exactly.
VALUED = 600
# An opened spot is counted on to get the free agent of this rank.
LIKELY_ADD = 4
SHOWN, PER_PARTNER, PER_PLAYER, PER_SHAPE = 6, 2, 2, 3

Players = tuple[Rostered, ...]


class _Offer(NamedTuple):
    gain: float
    rival: Trader
    give: Players
    get: Players


def find_trades(
    talks: Talks, give: Sequence[str] = (), get: Sequence[str] = (), partner: FantasyTeam | None = None
) -> list[Trade]:
    """The best for us first. Each includes the players typed in `give` or `get`."""
    league, sent, (received, partner) = talks.values.league, talks.given(give), talks.wanted(get, partner)
    if talks.too_late:
        raise InputError("This league's trade deadline has passed.")
    if sent.picks or received.picks or max(len(sent.players), len(received.players)) > 2:
        raise InputError("I search around one or two players. For picks or more players, fill in both give and get.")
    teams = [team for team in ([partner] if partner else league.league.teams) if team != talks.values.team]
    if not teams or (received.players and not partner):
        raise InputError("I need the other team's roster to find a trade. Add it with /league paste.")

    fame = reputations(league, talks.ours.kept)
    # A player who is no better than a free agent only pads an offer.
    useful = (value_over_replacement(league).value > 0) | (talks.ours.kept > 0)
    gives = _packages(talks.ours, useful, sent.players, talks.preferences.keep)
    offers: list[_Offer] = []
    for rival in map(talks.rival, teams):
        gets = _packages(rival, useful, received.players, talks.preferences.avoid)
        offers += _best_offers(talks.ours, rival, gives, gets, fame, min(VALUED // len(teams), VALUED // 3))

    found: list[Trade] = []
    uses: Counter[Rostered | Trader | int] = Counter()
    for offer in sorted(offers, key=lambda offer: -offer.gain):
        players = {*offer.give, *offer.get} - {*sent.players, *received.players}
        shape = len(offer.give) - len(offer.get)
        same_partner = len(teams) > 1 and uses[offer.rival] >= PER_PARTNER
        if same_partner or uses[shape] >= PER_SHAPE or any(uses[one] >= PER_PLAYER for one in players):
            continue
        trade = talks.weigh(offer.rival, Package(offer.give), Package(offer.get))
        uses.update([*players, offer.rival, shape])
        if trade.sides[0].verdict == Verdict.ACCEPT and trade.sides[1].gain > 0:
            found.append(trade)
        if len(found) == SHOWN:
            break
    return sorted(found, key=lambda trade: -trade.sides[0].gain)


def _packages(trader: Trader, useful: np.ndarray, named: Players, barred: frozenset[int]) -> list[Players]:
    """Every one or two players that include those named."""
    others = [
        spot
        for spot in trader.team.roster
        if useful[trader.league.row(spot)] and spot.athlete_id not in barred and spot not in named
    ]
    return [
        (*named, *more) for size in (1, 2) if size >= len(named) for more in combinations(others, size - len(named))
    ]


def _best_offers(
    ours: Trader, rival: Trader, gives: list[Players], gets: list[Players], fame: np.ndarray, count: int
) -> Iterator[_Offer]:
    """Those that help both, of the `count` that the linear worths make most likely to."""
    if not (gives and gets):
        return
    out, back = (
        np.array([[*map(ours.league.row, players), NOBODY][:2] for players in packages]) for packages in (gives, gets)
    )
    extra = np.array(list(map(len, gives)))[:, None] - np.array(list(map(len, gets)))
    fair = fame[out].sum(axis=1)[:, None] >= FAIR_SHARE * fame[back].sum(axis=1)
    own, theirs = _screen(ours, out, back, extra), _screen(rival, back, out, -extra.T).T
    # Lineup room can turn a small linear loss into a gain, so a loss counts against an offer without ruling it out.
    promise = np.where(fair, own + 3 * theirs.clip(max=0), -np.inf)
    one_for_one = (out[:, 1] == NOBODY)[:, None] & (extra == 0)
    pairs = []
    for shape in (one_for_one, extra == 1, extra == -1):
        places = np.argwhere(shape & fair)
        pairs += places[np.argsort(-promise[shape & fair], kind="stable")[: count // 3]].tolist()
    deals = [(gives[give], gets[get]) for give, get in pairs]
    deals = [deal for deal, gain in zip(deals, _gains(rival, [deal[::-1] for deal in deals]), strict=True) if gain > 0]
    for deal, gain in zip(deals, _gains(ours, deals), strict=True):
        if gain > ours.even_within((*deal[0], *deal[1])):
            yield _Offer(gain, rival, *deal)


def _screen(trader: Trader, sent: np.ndarray, received: np.ndarray, opened: np.ndarray) -> np.ndarray:
    """[sent, received]: the linear gain from packages [package, 2], in units of one of the team's players."""
    worth = trader.linear_worth
    spare = worth[np.append(trader.free_agents, NOBODY)[0]]
    gain = worth[received].sum(axis=1) - worth[sent].sum(axis=1)[:, None] + opened * spare
    return gain / max(worth[trader.values.rows].mean(), 1e-9)


def _gains(trader: Trader, deals: Sequence[tuple[Players, Players]]) -> list[float]:
    """For each pair of players sent and received, with the add or drop chosen by linear worth.

    A trade gets no credit for what waivers would do as well: replacing the worst player, or adding the best free one.
    """
    free = [trader.league.spot(row) for row in trader.free_agents[:LIKELY_ADD]]

    def without_worst(roster: Sequence[Rostered], count: int) -> list[Rostered]:
        least = sorted(trader.droppable(roster), key=lambda spot: trader.linear_worth[trader.league.row(spot)])
        return [spot for spot in roster if spot not in least[:count]]

    swaps = [trader.exchanged(*deal) for deal in deals]
    rosters = [without_worst(roster, max(0, -opened)) + free[-1:] * max(0, opened) for roster, opened in swaps]
    *gains, by_waivers = trader.gains([*rosters, without_worst(trader.team.roster, 1) + free[:1]]).tolist()
    return [
        -np.inf if trader.breaks_position_limit(roster) else gain - max(0, by_waivers) * (opened < 0)
        for gain, roster, (_, opened) in zip(gains, rosters, swaps, strict=True)
    ]

"""/trade: what a trade does to each side's chances, by its own needs."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

import numpy as np

from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.league.traded_picks import TradedPick, pick_worth, read_pick, require_picks
from engine.advice.valuation.keeper_value import keeper_values, kept_worth
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.team_values import Prospects, TeamValues
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_rules import INJURED, TAXI
from engine.forecast.later_seasons import regular_season_left

MOST_TRADED = 6
# A trade is even within this chance in each period left, plus this share of the later seasons that change hands.
EVEN_CHANCE, EVEN_LATER = 0.01, 0.05
FREE_AGENTS_TRIED = 8

PuntsByTeam = Mapping[str, Collection[str]]


class Verdict(StrEnum):
    ACCEPT = "Accept"
    EVEN = "Even"
    DECLINE = "Decline"


@dataclass(frozen=True)
class Package:
    """What one side sends."""

    players: tuple[Rostered, ...] = ()
    picks: tuple[TradedPick, ...] = ()

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.players] + [one.name for one in self.picks]


@dataclass(frozen=True)
class Chances:
    """As in `Prospects`."""

    week: float
    later: float
    playoffs: float
    title: float


@dataclass(frozen=True)
class TradeSide:
    team: str
    verdict: Verdict
    gives: list[str]
    gets: list[str]
    # To fill the spots that it opens, or to make room.
    adds: list[str]
    drops: list[str]
    over_position_limit: bool
    before: Chances
    after: Chances
    # In periods won, with the title as in `Prospects.worth`: in all, and the part that falls in later seasons.
    gain: float
    later_seasons: float
    # The change in an average week's points, or in each category.
    per_week: dict[str, float]


@dataclass(frozen=True)
class Trade:
    # The asker's, then his partner's if we know that roster.
    sides: list[TradeSide]
    last_day: date
    deadline: date | None
    too_late: bool


class Trader:
    """One team's view of any trade. A trade takes effect from the next lineup that can be set."""

    def __init__(self, values: TeamValues, preferences: Preferences = NO_PREFERENCES) -> None:
        self.values, self.league, self.team, self.preferences = values, values.league, values.team, preferences
        rules = self.league.rules
        self.first_turn = self.league.turn + (self.league.locked or not rules.lock.weekly)
        self.kept = keeper_values(values)

    @cached_property
    def before(self) -> Prospects:
        return self.values.prospects(self.values.roster_totals(self.values.rows, self.first_turn))

    @cached_property
    def linear_worth(self) -> np.ndarray:
        """[row]: roughly what holding him is worth, were there room to start him in every game."""
        turns, rules = slice(self.first_turn, None), self.league.rules
        season = np.vecdot(self.values.worth(np.arange(len(self.kept)), turns), self.league.table.use[:, turns]).astype(
            float
        )
        own = np.sort(self.kept[self.values.rows])[::-1]
        last_kept = own[rules.keepers] if 0 < rules.keepers < len(own) else 0
        return season + (self.kept - last_kept).clip(min=0)

    @cached_property
    def free_agents(self) -> np.ndarray:
        """Rows, the best for this team first."""
        rows, ids = self.league.free_agents, self.league.forecast.projections.column("athlete_id")
        rows = rows[~np.isin(ids[rows], list(self.preferences.avoid))]
        return rows[np.argsort(-self.linear_worth[rows], kind="stable")]

    def gains(self, rosters: Sequence[Sequence[Rostered]]) -> np.ndarray:
        """[roster]: the worth of holding each in place of today's."""
        rows = np.full((len(rosters), max([1, *map(len, rosters)])), NOBODY)
        for number, roster in enumerate(rosters):
            rows[number, : len(roster)] = self.league.rows(roster)
        season = self.values.prospects(self.values.roster_totals(rows, self.first_turn)).worth - self.before.worth
        return season + [self._kept_worth(roster) - self._kept_today for roster in rosters]

    def exchanged(self, sent: Sequence[Rostered], received: Sequence[Rostered]) -> tuple[list[Rostered], int]:
        """The roster after the swap, and the spots that it opens: negative if players must be dropped."""
        rules, roster = self.league.rules, [spot for spot in self.team.roster if spot not in sent]
        for spot in received:
            places = {INJURED: len(rules.reserve), TAXI: rules.taxi}.get(spot.slot or "", 0)
            stays = sum(one.slot == spot.slot for one in roster) < places
            roster.append(spot if stays else replace(spot, slot=None))
        was, now = (sum(spot.takes_a_spot for spot in one) for one in (self.team.roster, roster))
        return roster, was - now if now <= was else min(0, max(was, rules.roster_size) - now)

    def droppable(self, roster: Sequence[Rostered]) -> list[Rostered]:
        """Never a name that we could not match, who may be anyone."""
        spots = [spot for spot in roster if spot.takes_a_spot and spot.athlete_id]
        return [spot for spot in spots if spot.athlete_id not in self.preferences.keep] or spots

    def breaks_position_limit(self, roster: Sequence[Rostered]) -> bool:
        limits = self.league.rules.limits.positions
        if not limits:
            return False
        was, now = (Counter(map(self.league.main_position, spots)) for spots in (self.team.roster, roster))
        return any(now[position] > max(most, was[position]) for position, most in limits.items())

    def even_within(self, players: Sequence[Rostered] = (), picks: float = 0) -> float:
        """The gain that is too small to trust, in a move of these players and of picks of this worth."""
        later = picks + sum(float(self.kept[self.league.row(spot)]) for spot in players)
        return EVEN_CHANCE * len(self.league.periods) + EVEN_LATER * later / 2

    def side(self, sent: Package, received: Package) -> TradeSide:
        """An opened spot goes to the free agent who helps most, and a full roster drops whom it misses least."""
        values, (roster, opened) = self.values, self.exchanged(sent.players, received.players)
        adds, drops = [], []
        free = [self.league.spot(row) for row in self.free_agents[: FREE_AGENTS_TRIED + MOST_TRADED]]
        traded = {spot.athlete_id for spot in received.players}
        for _ in range(opened):
            if choices := [one for one in free if one not in roster and one.athlete_id not in traded]:
                adds.append(choices[self.gains([[*roster, one] for one in choices[:FREE_AGENTS_TRIED]]).argmax()])
                roster.append(adds[-1])
        for _ in range(-opened):
            choices = self.droppable(roster)
            drops.append(choices[self.gains([[one for one in roster if one != out] for out in choices]).argmax()])
            roster.remove(drops[-1])

        was, now = (
            values.roster_totals(rows, self.first_turn)
            for rows in (values.rows, np.append(self.league.rows(roster), NOBODY))
        )
        after = values.prospects(now)
        picks_out, picks_in = (sum(pick_worth(values, pick) for pick in one.picks) for one in (sent, received))
        later = self._kept_worth(roster) - self._kept_today + picks_in - picks_out
        gain = float(after.worth - self.before.worth) + later
        even = self.even_within((*sent.players, *received.players), picks_in + picks_out)
        return TradeSide(
            self.team.name,
            Verdict.EVEN if abs(gain) <= even else Verdict.ACCEPT if gain > 0 else Verdict.DECLINE,
            sent.names,
            received.names,
            [spot.name for spot in adds],
            [spot.name for spot in drops],
            self.breaks_position_limit(roster),
            _chances(self.before),
            _chances(after),
            gain,
            later,
            self._per_week(was.mean.sum(axis=0), now.mean.sum(axis=0)),
        )

    def _per_week(self, was: np.ndarray, now: np.ndarray) -> dict[str, float]:
        measures, days = self.league.measures, sum(map(len, self.league.table.spans[self.first_turn :]))
        change = (measures.scores(now) - measures.scores(was)) / np.where(measures.is_ratio, 1, max(1, days / 7))
        return dict(zip(measures.categories, change.tolist(), strict=True))

    @cached_property
    def _kept_today(self) -> float:
        return self._kept_worth(self.team.roster)

    def _kept_worth(self, roster: Sequence[Rostered]) -> float:
        return float(kept_worth(self.league.rules, self.kept[[*map(self.league.row, roster), NOBODY]]))


@dataclass(frozen=True)
class Talks:
    """The asker, and what is known of the others. Their punts count for their side, and are never shown."""

    values: TeamValues
    preferences: Preferences = NO_PREFERENCES
    punts: PuntsByTeam = field(default_factory=dict)

    @cached_property
    def ours(self) -> Trader:
        return Trader(self.values, self.preferences)

    @property
    def too_late(self) -> bool:
        deadline = self.values.league.rules.trade_deadline
        return deadline is not None and self.values.league.forecast.today > deadline

    def rival(self, team: FantasyTeam) -> Trader:
        return Trader(TeamValues(self.values.league, team, self.punts.get(team.key, ())))

    def weigh(self, rival: Trader | None, give: Package, get: Package) -> Trade:
        league = self.values.league
        sides = [self.ours.side(give, get), *([rival.side(get, give)] if rival else [])]
        return Trade(sides, league.periods[-1].last_day, league.rules.trade_deadline, self.too_late)

    def given(self, typed: Sequence[str]) -> Package:
        package, league, team = self._read(typed), self.values.league.league, self.values.team
        if strays := [spot.name for spot in package.players if spot not in team.roster]:
            raise InputError(f"{strays[0]} is not on {team.name}.")
        require_picks(league, team, package.picks, self._season)
        return package

    def wanted(self, typed: Sequence[str], partner: FantasyTeam | None = None) -> tuple[Package, FantasyTeam | None]:
        """With who holds it, where we know."""
        package, league = self._read(typed), self.values.league.league
        owners = [league.owners.get(spot.athlete_id or 0) for spot in package.players]
        partner = partner or next(iter(owners), None)
        for spot, owner in zip(package.players, owners, strict=True):
            if owner == self.values.team or owner != partner or (owner is None and not league.unseen_teams):
                where = f"is on {owner.name}" if owner else "is on no roster that I know"
                raise InputError(f"The players you get must all be on one other team, and {spot.name} {where}.")
        require_picks(league, partner, package.picks, self._season)
        return package, partner

    @cached_property
    def _season(self) -> int:
        return regular_season_left(self.values.league.forecast)[0]

    def _read(self, typed: Sequence[str]) -> Package:
        if (
            len(typed) > 2 * MOST_TRADED
            or len(names := self.values.league.forecast.players.rejoin(typed)) > MOST_TRADED
        ):
            raise InputError(f"Name up to {MOST_TRADED} players and picks on each side, with commas between.")
        forecast, picks = self.values.league.forecast, list(map(read_pick, names))
        held = {spot.athlete_id: spot for team in self.values.league.league.teams for spot in team.roster}
        found = [forecast.find_player(name) for name, pick in zip(names, picks, strict=True) if not pick]
        spots = dict.fromkeys(held.get(player.athlete_id) or Rostered.of(player) for player in found)
        return Package(tuple(spots), tuple(filter(None, picks)))


def weigh_trade(talks: Talks, give: Sequence[str], get: Sequence[str], partner: FantasyTeam | None = None) -> Trade:
    """`give` and `get` are players and picks as typed. `partner` is needed only where `get` is all picks."""
    sent, (received, partner) = talks.given(give), talks.wanted(get, partner)
    if not (talks.values.table.scheduled[:, talks.ours.first_turn :].any() or talks.ours.kept.any()):
        raise InputError("No games are left on the schedule, so a trade changes nothing this season.")
    return talks.weigh(talks.rival(partner) if partner else None, sent, received)


def _chances(prospects: Prospects) -> Chances:
    return Chances(*map(float, (prospects.week, prospects.later, prospects.playoffs, prospects.title)))

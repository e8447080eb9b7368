"""A fantasy league as it stands, whichever host it came from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum
from math import ceil

from engine.core.clock import NEW_YORK, night_of, slate_day
from engine.core.errors import InputError
from engine.domain.draft import Draft, FuturePick
from engine.domain.league_calendar import Period, usual_periods
from engine.domain.league_rules import BENCH, INJURED, TAXI, LeagueRules, positions_in
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.domain.spelling import fold
from engine.domain.transactions import Transaction

USUAL_TEAMS = 12
# With this many teams pasted together, and no number typed, they are taken to be the whole league.
WHOLE_LEAGUE = 4


@dataclass(frozen=True)
class Rostered:
    name: str
    # None if we could not match him.
    athlete_id: int | None
    positions: frozenset[str]
    # A starting slot's name, BENCH, INJURED or TAXI. None where it is not known, as in a list of names.
    slot: str | None = None
    # The points that the host shows for him this week, in Lock-In.
    banked: float | None = None
    # The one that counts against `Limits.positions`, where the host names it.
    main_position: str | None = None

    @classmethod
    def of(cls, player: Player) -> "Rostered":
        """With the positions that his listed one suggests."""
        return cls(player.name, player.athlete_id, positions_in(player.position))

    @property
    def may_start(self) -> bool:
        """He is starting, or is on a list of names, which does not say who is on the bench."""
        return self.starting or not self.slot

    @property
    def starting(self) -> bool:
        return self.slot not in (None, BENCH, INJURED, TAXI)

    @property
    def takes_a_spot(self) -> bool:
        """Whether he counts against the roster's size, and so could be started."""
        return self.slot not in (INJURED, TAXI)


@dataclass(frozen=True)
class FantasyTeam:
    key: str
    name: str
    roster: tuple[Rostered, ...]
    # As the standings count them: in an each-category league, categories.
    wins: int = 0
    losses: int = 0
    ties: int = 0
    # Over the finished periods; in roto, over the season so far. `totals` is by item, as a Side's are.
    points_for: float = 0
    totals: Mapping[str, float] = field(default_factory=dict, hash=False)
    # What it has used of the league's `Limits`.
    adds_this_period: int = 0
    adds_this_season: int = 0
    games_this_period: int = 0
    games_by_slot: Mapping[str, int] = field(default_factory=dict, hash=False)
    budget_spent: int = 0
    # From 1, who has first claim.
    waiver_rank: int | None = None
    # None for a team that a host gives.
    pasted_at: datetime | None = None

    @property
    def unmatched(self) -> list[str]:
        return [spot.name for spot in self.roster if spot.athlete_id is None]


class Fact(StrEnum):
    """A part of a league that may be read from its host, typed by an admin, or else assumed."""

    SCORING = "scoring"
    FORMAT = "format"
    SLOTS = "slots"
    RESERVE = "IR"
    LOCK = "lineup lock"
    ADD_LIMITS = "add limits"
    GAME_LIMITS = "game limits"
    POSITION_LIMITS = "position limits"
    WAIVERS = "waivers"
    ADD_TIMING = "when an add counts"
    CALENDAR = "calendar"
    PLAYOFFS = "playoffs"
    TRADE_DEADLINE = "trade deadline"
    KEEPING = "keepers"
    DRAFT = "draft"
    STANDINGS = "standings"
    TRANSACTIONS = "transactions"


@dataclass(frozen=True)
class League:
    name: str
    rules: LeagueRules
    teams: tuple[FantasyTeam, ...]
    # The whole season's, in order and with no gaps; never empty.
    periods: tuple[Period, ...]
    fetched_at: datetime
    # The current period's scores count play up to this moment. None if they are not known.
    scored_at: datetime | None = None
    draft: Draft | None = None
    future_picks: tuple[FuturePick, ...] = ()
    # Recent ones, oldest first.
    transactions: tuple[Transaction, ...] = ()
    # By athlete id, the first day on which a dropped player can be had.
    on_waivers: Mapping[int, date] = field(default_factory=dict)
    # The host's positions for players on no roster, where it gives them.
    positions: Mapping[int, frozenset[str]] = field(default_factory=dict)
    # Teams whose rosters we have not been shown, and players who are known to be on them or known not to be.
    unseen_teams: int = 0
    taken: frozenset[int] = frozenset()
    known_free: frozenset[int] = frozenset()
    # A fact in neither is assumed.
    read: frozenset[Fact] = frozenset()
    typed: frozenset[Fact] = frozenset()
    # Set when the host failed and this is the last copy that we had.
    trouble: str | None = None

    @property
    def period_number(self) -> int:
        """The place in `periods` of the one under way: before the season the first, and after it the last."""
        night = night_of(self.fetched_at)
        return min(sum(period.last_day < night for period in self.periods), len(self.periods) - 1)

    @property
    def period(self) -> Period:
        return self.periods[self.period_number]

    @property
    def finished(self) -> bool:
        return night_of(self.fetched_at) > self.periods[-1].last_day

    def adds_left(self, team: FantasyTeam, periods_ahead: int = 0) -> int | None:
        """In the current period or a later one. None if there is no limit."""
        limits, period, left = self.rules.limits, self.periods[self.period_number + periods_ahead], []
        if limits.adds_per_week is not None:
            allowed = ceil(limits.adds_per_week * ((period.last_day - period.first_day).days + 1) / 7)
            if period.adds_allowed is not None and Fact.ADD_LIMITS not in self.typed:
                allowed = period.adds_allowed
            left.append(allowed - (0 if periods_ahead else team.adds_this_period))
        if limits.adds_per_season is not None:
            left.append(limits.adds_per_season - team.adds_this_season)
        return max(0, min(left)) if left else None

    def first_day_free(self, athlete_id: int, now: datetime) -> date:
        """The first day that a player on no roster could be had: today, unless he must be claimed."""
        waivers, today = self.rules.waivers, slate_day(now)
        if waivers.continuous:
            today += timedelta(days=now.astimezone(NEW_YORK).hour >= waivers.clear_hour)
            today += timedelta(days=min(((day - today.weekday()) % 7 for day in waivers.clear_days), default=0))
        return max(today, self.on_waivers.get(athlete_id, today))

    def team(self, key: str) -> FantasyTeam | None:
        return next((team for team in self.teams if team.key == key), None)

    def find_team(self, typed: str) -> FantasyTeam:
        text = fold(typed)
        fits = [team for team in self.teams if typed == f"#{team.key}"] or [
            team for team in self.teams if team.name == typed
        ]
        fits = fits or [team for team in self.teams if text and fold(team.name) == text]
        fits = fits or [team for team in self.teams if text and text in fold(team.name)]
        if len(fits) != 1:
            used = Counter(team.name for team in self.teams)
            names = ", ".join(
                team.name if used[team.name] == 1 else f"#{team.key} ({team.name})" for team in fits or self.teams
            )
            raise InputError(
                f"Which team do you mean by “{typed}”? Pick one from the list: {names or 'there are none yet'}."
            )
        return fits[0]

    @property
    def owners(self) -> dict[int, FantasyTeam]:
        return {spot.athlete_id: team for team in self.teams for spot in team.roster if spot.athlete_id}

    @property
    def unmatched(self) -> list[str]:
        return [name for team in self.teams for name in team.unmatched]


def pasted_league(nba: NbaData, rules: LeagueRules, teams: Sequence[FantasyTeam], size: int = USUAL_TEAMS) -> League:
    periods = usual_periods(nba.game_days, night_of(nba.now), rules.playoff_teams)
    return League("Your league", rules, tuple(teams), periods, nba.now, unseen_teams=max(0, size - len(teams)))

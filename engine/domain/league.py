"""A fantasy league as it stands, whichever host it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from engine.core.clock import slate_day
from engine.core.errors import InputError
from engine.domain.league_rules import BENCH, INJURED, LeagueRules, positions_in
from engine.domain.players import Player
from engine.domain.spelling import fold

USUAL_TEAMS = 12


@dataclass(frozen=True)
class Rostered:
    name: str
    # None if we could not match him.
    athlete_id: int | None
    positions: frozenset[str]
    # None where the lineup is not known, as in a pasted roster.
    slot: str | None = None
    # The points that the host shows for him this week, in Lock-In.
    banked: float | None = None

    @classmethod
    def of(cls, player: Player) -> "Rostered":
        """With the positions that his listed one suggests."""
        return cls(player.name, player.athlete_id, positions_in(player.position))

    @property
    def starting(self) -> bool:
        return self.slot not in (None, BENCH, INJURED)


@dataclass(frozen=True)
class FantasyTeam:
    key: str
    name: str
    roster: tuple[Rostered, ...]
    wins: int = 0
    losses: int = 0


@dataclass(frozen=True)
class Side:
    team_key: str
    points: float = 0
    # The week's totals so far, by item.
    totals: Mapping[str, float] = field(default_factory=dict)


# A team on a bye is alone in its matchup.
Matchup = tuple[Side, ...]


@dataclass(frozen=True)
class League:
    name: str
    rules: LeagueRules
    teams: tuple[FantasyTeam, ...]
    first_day: date
    last_day: date
    fetched_at: datetime
    matchups: tuple[Matchup, ...] = ()
    last_matchups: tuple[Matchup, ...] = ()
    # Whether this is the league's last week, and whether even that is over.
    final_week: bool = False
    finished: bool = False
    # The host's positions for players on no roster, where it gives them.
    positions: Mapping[int, frozenset[str]] = field(default_factory=dict)
    # Teams whose rosters we have not been shown.
    unseen_teams: int = 0
    # Set when the host failed and this is the last copy that we had.
    trouble: str | None = None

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
            names = ", ".join(team.name for team in fits or self.teams)
            raise InputError(
                f"Which team do you mean by “{typed}”? Pick one from the list: {names or 'there are none yet'}."
            )
        return fits[0]

    @property
    def owners(self) -> dict[int, FantasyTeam]:
        return {spot.athlete_id: team for team in self.teams for spot in team.roster if spot.athlete_id}

    @property
    def unmatched(self) -> list[str]:
        return [spot.name for team in self.teams for spot in team.roster if spot.athlete_id is None]


def calendar_week(day: date) -> tuple[date, date]:
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def pasted_league(now: datetime, rules: LeagueRules, teams: Sequence[FantasyTeam], size: int = USUAL_TEAMS) -> League:
    first_day, last_day = calendar_week(slate_day(now))
    return League("Your league", rules, tuple(teams), first_day, last_day, now, unseen_teams=max(0, size - len(teams)))

"""What is kept of a pasted league, and the League that it amounts to at a given moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from engine.core.clock import night_of, season_of, slate_day
from engine.domain.draft import Draft, DraftKind, DraftStatus, Pick
from engine.domain.league import USUAL_TEAMS, Fact, FantasyTeam, League, Rostered, pasted_league
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import LeagueRules
from engine.domain.nba import NbaData
from engine.domain.transactions import Transaction

# After this long, somebody may well have added a free agent, or dropped a player who was taken.
FREE_FOR, TAKEN_FOR = timedelta(days=7), timedelta(days=28)


@dataclass(frozen=True)
class PastedScore:
    sides: tuple[Side, ...]
    at: datetime


@dataclass(frozen=True)
class PastedFacts:
    teams: tuple[FantasyTeam, ...] = ()
    # By athlete id, when he was seen to be on a roster that we lack, or on none.
    taken: Mapping[int, datetime] = field(default_factory=dict)
    free: Mapping[int, datetime] = field(default_factory=dict)
    # By athlete id, the time of our newest word on where he is.
    placed_at: Mapping[int, datetime] = field(default_factory=dict)
    # By athlete id, as the site last showed them.
    positions: Mapping[int, frozenset[str]] = field(default_factory=dict)
    transactions: tuple[Transaction, ...] = ()
    scores: tuple[PastedScore, ...] = ()
    picks: tuple[Pick, ...] = ()
    # By the key that pages gave a team, the key under which a member has since pasted it.
    rekeyed: Mapping[str, str] = field(default_factory=dict)

    def team(self, key: str) -> FantasyTeam | None:
        key = self.rekeyed.get(key, key)
        return next((team for team in self.teams if team.key == key), None)

    def league(self, nba: NbaData, rules: LeagueRules, size: int = USUAL_TEAMS) -> League:
        league = pasted_league(nba, rules, self.teams, size)
        log = tuple(self._with_current_keys(one) for one in self.transactions)
        matchups = self._matchups(league.period)
        period = replace(league.period, matchups=tuple(matchups.values()))
        draft = self._draft(rules, size)
        read = {Fact.TRANSACTIONS: log, Fact.DRAFT: draft, Fact.STANDINGS: any(t.wins + t.losses for t in self.teams)}
        return replace(
            league,
            teams=tuple(self._filled(team, nba, log, period) for team in self.teams),
            periods=tuple(period if one is league.period else one for one in league.periods),
            scored_at=max((self.scores[number].at for number in matchups), default=None),
            draft=draft,
            transactions=log,
            on_waivers=self._on_waivers(nba.today, rules),
            positions=self.positions,
            taken=frozenset(player for player, at in self.taken.items() if nba.now - at < TAKEN_FOR),
            known_free=frozenset(player for player, at in self.free.items() if nba.now - at < FREE_FOR),
            read=frozenset(fact for fact, known in read.items() if known),
        )

    def _current_key(self, key: str) -> str:
        return self.rekeyed.get(key, key)

    def _with_current_keys(self, transaction: Transaction) -> Transaction:
        moves = (
            replace(
                move,
                from_team=move.from_team and self._current_key(move.from_team),
                to_team=move.to_team and self._current_key(move.to_team),
            )
            for move in transaction.moves
        )
        return replace(transaction, moves=tuple(moves))

    def _filled(self, team: FantasyTeam, nba: NbaData, log: tuple[Transaction, ...], period: Period) -> FantasyTeam:
        """With what it has used of the limits, and positions for players who came without any."""

        def placed(spot: Rostered) -> Rostered:
            if spot.positions or spot.athlete_id not in nba.players.by_id:
                return spot
            usual = Rostered.of(nba.players.by_id[spot.athlete_id]).positions
            return replace(spot, positions=self.positions.get(spot.athlete_id) or usual)

        adds = [
            one
            for one in log
            for move in one.moves
            if move.to_team == team.key and not move.from_team and season_of(one.at.date()) == season_of(nba.today)
        ]
        return replace(
            team,
            roster=tuple(map(placed, team.roster)),
            adds_this_period=sum(period.first_day <= night_of(one.at) <= period.last_day for one in adds),
            adds_this_season=len(adds),
            budget_spent=sum({one.key: one.bid or 0 for one in adds}.values()),
        )

    def _on_waivers(self, today: date, rules: LeagueRules) -> dict[int, date]:
        last = {move.athlete_id: (move, one.at) for one in self.transactions for move in one.moves}
        clear = {
            player: slate_day(at) + timedelta(days=rules.waivers.days)
            for player, (move, at) in last.items()
            if player is not None and not move.to_team and player in self.free
        }
        return {player: day for player, day in clear.items() if day > today}

    def _matchups(self, period: Period) -> dict[int, Matchup]:
        """By place in `scores`, those pasted in this period whose teams we have."""
        return {
            number: Matchup(tuple(replace(side, team_key=self._current_key(side.team_key)) for side in score.sides))
            for number, score in enumerate(self.scores)
            if period.first_day <= night_of(score.at) <= period.last_day
            and all(self.team(side.team_key) for side in score.sides)
        }

    def _draft(self, rules: LeagueRules, size: int) -> Draft | None:
        if not self.picks:
            return None
        picks = tuple(replace(pick, team_key=self._current_key(pick.team_key)) for pick in self.picks)
        keys = [pick.team_key for pick in picks]
        order = tuple(dict.fromkeys(keys))
        # Until a team picks again, the first round may not be over.
        whole = len(keys) > len(order) or len(order) >= size
        kind = DraftKind.LINEAR if keys[len(order) : len(order) + 2] == list(order[:2]) else DraftKind.SNAKE
        if any(pick.price is not None for pick in picks):
            kind = DraftKind.AUCTION
        over = whole and len(picks) >= len(order) * rules.roster_size
        return Draft(kind, DraftStatus.OVER if over else DraftStatus.UNDER_WAY, order if whole else (), picks=picks)

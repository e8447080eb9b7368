"""A league known only from what its members paste and record. Of two accounts of a player, the newer wins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import count

from engine.core.errors import InputError
from engine.domain.draft import Pick
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_calendar import Side
from engine.domain.league_rules import BENCH, INJURED
from engine.domain.pasted_facts import PastedFacts, PastedScore
from engine.domain.pasted_page import Page, PageKind, PageTeam
from engine.domain.players import Player
from engine.domain.spelling import fold
from engine.domain.transactions import Move, Transaction

MOST_TEAMS, MOST_PLAYERS, MOST_TRANSACTIONS = 30, 40, 3000
# A move that a member records is taken to be the site's own if they are this close.
SAME_MOVE_WITHIN = timedelta(days=2)
_FROM_PAGE, _RECORDED = "page-", "recorded-"

Changed = tuple["PastedLeague", list[str]]


@dataclass(frozen=True)
class PastedLeague(PastedFacts):
    """Each change gives the new league and the notices to show."""

    def key_of(self, name: str) -> str:
        """The key of the team with this name, or the one that it would be given."""
        key = _page_key(name)
        return next((team.key for team in self.teams if _page_key(team.name) == key), self.rekeyed.get(key, key))

    def with_page(self, page: Page, now: datetime, own_team_key: str | None = None) -> Changed:
        """A single roster goes to `own_team_key`, or without one to the team that its page names."""
        match page.kind:
            case PageKind.ROSTER if own_team_key is not None:
                return self.with_roster(own_team_key, page.teams[0].name, page.teams[0].roster, now)
            case PageKind.ROSTER | PageKind.ROSTERS:
                return self._with_rosters(page.teams, now)
            case PageKind.DRAFT:
                return self._with_picks(page.picks, now)
            case PageKind.TRANSACTIONS:
                return self._with_transactions(page, now)
            case PageKind.FREE_AGENTS:
                return self._with_free_agents(page.free_agents, now)
            case PageKind.MATCHUP:
                return self._with_matchup(page.teams, now)

    def with_roster(self, key: str, name: str, roster: Sequence[Rostered], now: datetime) -> Changed:
        """An empty `name` keeps the team's own. A team known only from league pages becomes that of `key`."""
        league, notices, key = self, [], self.rekeyed.get(key, key)
        old, same = self.team(key), self._holding_most(roster)
        if not old and same and same.key.startswith(_FROM_PAGE):
            old = replace(same, key=key)
            league = replace(self._with_team(old, same.key), rekeyed={**self.rekeyed, same.key: key})
            notices.append(f"This is the roster of {same.name}, so I updated that team.")
        if not old and len(self.teams) >= MOST_TEAMS:
            raise InputError(f"A league may have {MOST_TEAMS} teams. Remove one first.")
        wanted = name or (old.name if old else f"Team {len(self.teams) + 1}")
        used = {_page_key(team.name) for team in league.teams if team.key != key}
        names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
        name = next(one for one in names if _page_key(one) not in used)
        if name != wanted:
            notices.append(f"Another team is called {wanted}, so this one is {name}.")
        held = {spot.athlete_id for spot in roster if spot.athlete_id is not None}
        for other in league.teams:
            if other.key != key and (moved := [spot.name for spot in other.roster if spot.athlete_id in held]):
                notices.append(f"{', '.join(moved)} moved to {name} from {other.name}, whose paste is older.")
        gone = {spot.athlete_id for spot in old.roster if spot.athlete_id is not None} - held if old else set()
        team = replace(old or FantasyTeam(key, name, ()), name=name, roster=tuple(roster), pasted_at=now)
        league = league._unplaced(held | gone, now)._with_team(team)._with_positions(roster)
        if _page_key(name) != key and _page_key(name) not in {team.key for team in league.teams}:
            league = replace(league, rekeyed={**league.rekeyed, _page_key(name): key})
        return league, notices

    def with_move(
        self,
        team_key: str,
        add: Player | None,
        drop: Player | None,
        to_ir: Player | None,
        from_ir: Player | None,
        now: datetime,
    ) -> Changed:
        """An add of a player whom another team holds is taken as a trade."""
        if not (team := self.team(team_key)):
            raise InputError("Paste that team's roster first.")
        if not (add or drop or to_ir or from_ir):
            raise InputError("Name a player to add, to drop, or to move to or from IR.")
        held, notices = {spot.athlete_id for spot in team.roster}, []
        for player in (drop, from_ir, None if to_ir == add else to_ir):
            if player and player.athlete_id not in held:
                raise InputError(f"{player.name} is not on {team.name}.")
        moves = [Move(drop.name, drop.athlete_id, team.key, None)] if drop else []
        league = self
        if add:
            if add.athlete_id in held:
                raise InputError(f"{add.name} is already on {team.name}.")
            if not drop and len(team.roster) >= MOST_PLAYERS:
                raise InputError(f"A roster may have {MOST_PLAYERS} players. Drop one first.")
            if owner := self._owner(add.athlete_id):
                notices.append(f"{add.name} moved to {team.name} from {owner.name}.")
            moves.insert(0, Move(add.name, add.athlete_id, owner.key if owner else None, team.key))
            league = replace(self, positions={add.athlete_id: Rostered.of(add).positions, **self.positions})
        if moves:
            key = _RECORDED + _digest((now, moves))
            league = league._with_transaction(Transaction(key, now, tuple(moves)))
        slots = {player.athlete_id: slot for player, slot in ((from_ir, BENCH), (to_ir, INJURED)) if player}
        team = league.team(team.key) or team
        roster = tuple(replace(s, slot=slots[s.athlete_id]) if s.athlete_id in slots else s for s in team.roster)
        return league._with_team(replace(team, roster=roster)), notices

    def with_taken(self, athlete_id: int, now: datetime) -> Changed:
        """Somebody has him, and we are not told who."""
        if owner := self._owner(athlete_id):
            return self, [f"He is already on {owner.name}."]
        return replace(self._unplaced({athlete_id}, now), taken={**self.taken, athlete_id: now}), []

    def without_team(self, key: str) -> Changed:
        key = self.rekeyed.get(key, key)
        teams = tuple(team for team in self.teams if team.key != key)
        rekeyed = {old: new for old, new in self.rekeyed.items() if new != key}
        picks = tuple(pick for pick in self.picks if self.rekeyed.get(pick.team_key, pick.team_key) != key)
        return replace(self, teams=teams, rekeyed=rekeyed, picks=picks), []

    def _with_rosters(self, pasted: Sequence[PageTeam], now: datetime) -> Changed:
        league, notices, done = self, [], set[str]()
        names = {_page_key(team.name) for team in pasted}
        for team in pasted:
            key, same = league.key_of(team.name), self._holding_most(team.roster)
            # A team that was renamed, or that a member pasted under a name of his own.
            if same and same.key not in done and not league.team(key) and _page_key(same.name) not in names:
                key = same.key
                notices += [f"{same.name} is now called {team.name}."] if team.name else []
            elif key in done or not team.name:
                key = _page_key(f"{team.name} {team.roster[0].name}")
            done.add(key)
            league, more = league.with_roster(key, team.name, team.roster, now)
            league, notices = league._with_record(key, team), notices + more
        return league, notices

    def _with_picks(self, picks: Sequence[Pick], now: datetime) -> Changed:
        """A pick is older than any paste or move, so it places only a player of whom we have no other word."""
        league, known = self, {pick.number: pick for pick in self.picks}
        by_team: dict[str, list[Pick]] = defaultdict(list)
        for pick in picks:
            by_team[pick.team_key].append(pick)
        for name, own in by_team.items():
            key = league.key_of(name)
            same = self._holding_most([Rostered(pick.name, pick.athlete_id, frozenset()) for pick in own])
            if same and not league.team(key) and same.name not in by_team:
                league, key = replace(league, rekeyed={**league.rekeyed, key: same.key}), same.key
            if not league.team(key):
                league = league.with_roster(key, name, (), now)[0]
            for pick in own:
                old = known.get(pick.number)
                # Auction results list each team's buys in no overall order, so there the player tells a repeat.
                if any(other.name == pick.name for other in known.values()):
                    continue
                number = max(known) + 1 if old and pick.price is not None else pick.number
                known[number] = replace(pick, number=number, team_key=key)
                team = league.team(key)
                # A roster with slots was pasted from its own page, after the draft.
                if team and pick.athlete_id not in league.placed_at and not any(spot.slot for spot in team.roster):
                    undone = old.name if old and number == old.number else None
                    roster = [spot for spot in team.roster if spot.name != undone]
                    spot = Rostered(pick.name, pick.athlete_id, frozenset())
                    league = league._with_team(replace(team, roster=(*roster, spot)))
        new = len(known) - len(self.picks)
        league = replace(league, picks=tuple(known[number] for number in sorted(known)))
        return league, [f"New picks: {new}. In all: {len(known)}."]

    def _with_transactions(self, page: Page, now: datetime) -> Changed:
        read = {}
        for one in page.transactions:
            moves = tuple(
                replace(m, from_team=self._key_or_none(m.from_team), to_team=self._key_or_none(m.to_team))
                for m in one.moves
            )
            key = _digest((one.when[:4], sorted((move.name, move.to_team is None) for move in moves)))
            read[key] = Transaction(key, one.when.before(now), moves, one.bid)
        seen, league = {one.key for one in self.transactions}, self
        # Sites list the newest first, which settles the order within a minute.
        new = sorted((one for one in reversed(read.values()) if one.key not in seen), key=lambda one: one.at)
        for transaction in new:
            league = league._with_transaction(transaction)
        return league, [f"New moves: {len(new)}. Already known: {len(read) - len(new)}."]

    def _with_transaction(self, new: Transaction) -> "PastedLeague":
        league = self
        for move in new.moves:
            if (player := move.athlete_id) is None or league.placed_at.get(player, new.at) > new.at:
                continue
            holder = league._owner(player)
            kept = [spot.positions for spot in holder.roster if spot.athlete_id == player] if holder else []
            league = league._unplaced({player}, new.at)
            if not move.to_team:
                league = replace(league, free={**league.free, player: new.at})
            elif not (team := league.team(move.to_team)):
                league = replace(league, taken={**league.taken, player: new.at})
            elif (team.pasted_at or new.at) <= new.at or self._only_drafted(team):
                spot = Rostered(move.name, player, kept[0] if kept else league.positions.get(player, frozenset()))
                spot = replace(spot, slot=BENCH if any(other.slot for other in team.roster) else None)
                league = league._with_team(replace(team, roster=(*team.roster, spot)))
        log = [self._less_repeats(old, new) for old in self.transactions]
        log = sorted((one for one in (*log, new) if one.moves), key=lambda one: one.at)
        return replace(league, transactions=tuple(log[-MOST_TRANSACTIONS:]))

    def _less_repeats(self, old: Transaction, new: Transaction) -> Transaction:
        """Without the moves that a member recorded and the site's own list now gives, so that none counts twice."""
        if not old.key.startswith(_RECORDED) or new.key.startswith(_RECORDED):
            return old
        listed = {(move.athlete_id, move.to_team is None) for move in new.moves}
        moves = tuple(move for move in old.moves if (move.athlete_id, move.to_team is None) not in listed)
        return replace(old, moves=moves) if abs(old.at - new.at) <= SAME_MOVE_WITHIN else old

    def _only_drafted(self, team: FantasyTeam) -> bool:
        """Whether its roster is as old as the draft, however lately the results were pasted."""
        return bool(self.picks) and team.pasted_at not in {self.placed_at.get(s.athlete_id or 0) for s in team.roster}

    def _with_free_agents(self, players: Sequence[Rostered], now: datetime) -> Changed:
        free = {spot.athlete_id: now for spot in players if spot.athlete_id is not None}
        notices = [
            f"{spot.name} is a free agent, so I took him off {team.name}."
            for team in self.teams
            for spot in team.roster
            if spot.athlete_id in free
        ]
        return replace(self._unplaced(free, now)._with_positions(players), free={**self.free, **free}), notices

    def _with_matchup(self, pasted: Sequence[PageTeam], now: datetime) -> Changed:
        league, sides = self, tuple(Side(self.key_of(team.name), team.points, team.totals) for team in pasted)
        for side, team in zip(sides, pasted, strict=True):
            league = league._with_record(side.team_key, team)
        keys = {side.team_key for side in sides}
        others = [
            score
            for score in self.scores
            if keys.isdisjoint(self.rekeyed.get(side.team_key, side.team_key) for side in score.sides)
        ]
        missing = [team.name for team in pasted if not self.team(self.key_of(team.name))]
        notices = [f"I have no roster for {name}. Paste it under that name to use this score." for name in missing]
        return replace(league, scores=(*others[-MOST_TEAMS:], PastedScore(sides, now))), notices

    def _with_record(self, key: str, pasted: PageTeam) -> "PastedLeague":
        if not (pasted.record and (team := self.team(key))):
            return self
        wins, losses, ties = pasted.record
        return self._with_team(replace(team, wins=wins, losses=losses, ties=ties))

    def _with_team(self, team: FantasyTeam, in_place_of: str | None = None) -> "PastedLeague":
        teams = {old.key: old for old in self.teams} | {in_place_of or team.key: team}
        return replace(self, teams=tuple(teams.values()))

    def _with_positions(self, spots: Iterable[Rostered]) -> "PastedLeague":
        shown = {spot.athlete_id: spot.positions for spot in spots if spot.athlete_id is not None}
        return replace(self, positions={**self.positions, **shown})

    def _unplaced(self, athlete_ids: Iterable[int], at: datetime) -> "PastedLeague":
        """With all that we knew of where these players are forgotten, as of `at`."""
        players = dict.fromkeys(athlete_ids, at)
        return replace(
            self,
            teams=tuple(
                replace(team, roster=tuple(spot for spot in team.roster if spot.athlete_id not in players))
                for team in self.teams
            ),
            taken={player: seen for player, seen in self.taken.items() if player not in players},
            free={player: seen for player, seen in self.free.items() if player not in players},
            placed_at={**self.placed_at, **players},
        )

    def _key_or_none(self, name: str | None) -> str | None:
        return None if name is None else self.key_of(name)

    def _owner(self, athlete_id: int) -> FantasyTeam | None:
        return next((team for team in self.teams if any(spot.athlete_id == athlete_id for spot in team.roster)), None)

    def _holding_most(self, roster: Sequence[Rostered]) -> FantasyTeam | None:
        """The team that has over half of these players."""
        owners = (self._owner(spot.athlete_id) for spot in roster if spot.athlete_id is not None)
        held = Counter(team.key for team in owners if team)
        return next((self.team(key) for key, number in held.items() if 2 * number > len(roster)), None)


def _page_key(name: str) -> str:
    # A name may be all emoji, which folds to nothing.
    return _FROM_PAGE + _digest(fold(name) or name)


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]

"""A draft as one member sees it: the league's own record, and then what he has entered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.extensions.draft.board import IN_TURN, MINE, UNNUMBERED, Board, player_of
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.core.errors import InputError
from engine.domain.draft import Draft, DraftKind, DraftStatus, Pick
from engine.domain.league import FantasyTeam, League
from engine.domain.league_rules import Keeping
from engine.domain.nba import NbaData
from engine.domain.pasted_league import MOST_TEAMS
from engine.domain.spelling import fold
from engine.domain.typed_rules import TypedRules, with_typed_rules

# The name of a pick that was made, of which he has not told us.
UNTOLD = "Unknown player"
_UNNAMED = "(slot {})"


@dataclass(frozen=True)
class Room:
    # With this `draft`, and a team for each place in its order.
    league: League
    draft: Draft
    # None until he says which is his.
    own_team: FantasyTeam | None
    preferences: Preferences = NO_PREFERENCES
    # Whether a team's place in the order is known rather than made up.
    ordered: bool = False

    @property
    def auction(self) -> bool:
        return self.draft.kind == DraftKind.AUCTION

    @property
    def total(self) -> int:
        return len(self.draft.order) * (self.draft.rounds or self.league.rules.roster_size)

    @property
    def open_numbers(self) -> list[int]:
        made = {pick.number for pick in self.draft.picks}
        return [number for number in range(1, self.total + 1) if number not in made]

    @property
    def own_numbers(self) -> list[int]:
        """His picks to come."""
        key = self.own_team and self.own_team.key
        return [number for number in self.open_numbers if self.draft.team_at(number) == key]

    @property
    def own_picks(self) -> list[Pick]:
        return [pick for pick in self.draft.picks if self.own_team and pick.team_key == self.own_team.key]

    @property
    def untold(self) -> list[int]:
        return [pick.number for pick in self.draft.picks if pick.name == UNTOLD]

    @property
    def over(self) -> bool:
        return self.draft.status == DraftStatus.OVER or not self.open_numbers

    @property
    def done(self) -> bool:
        """Whether he has nothing left to choose."""
        full = len(self.own_picks) >= self.total // len(self.draft.order) if self.auction else not self.own_numbers
        return self.over or (self.own_team is not None and full)

    def team(self) -> FantasyTeam:
        if self.own_team is None:
            raise InputError("I do not know where you pick. Give your slot, from 1.")
        return self.own_team

    def name_of(self, key: str) -> str:
        team = self.league.team(key)
        return team.name if team else key

    def with_pick(self, pick: Pick) -> "Room":
        if pick.number == UNNUMBERED:
            return self
        picks = [*(one for one in self.draft.picks if one.number != pick.number), pick]
        own = self.own_team.key if self.own_team else None
        return self.with_draft(replace(self.draft, picks=_with_teams(self.draft, picks, own)))

    def with_draft(self, draft: Draft) -> "Room":
        return replace(self, league=replace(self.league, draft=draft), draft=draft)


def open_room(
    league: League, claimed: FantasyTeam | None, board: Board, nba: NbaData, preferences: Preferences = NO_PREFERENCES
) -> Room:
    """Where the league's record and his differ, the league's holds."""
    if board.scoring or board.slots:
        league = with_typed_rules(league, TypedRules.from_text(board.scoring, board.slots), nba)
    known, entered = league.draft or Draft(), board.picks
    numbered = (pick for pick in entered if pick.number != UNNUMBERED)
    picks = _merged(known, [replace(pick, team_key=_key_of(pick.team_key, league)) for pick in numbered])
    priced = DraftKind.AUCTION if any(pick.price is not None for pick in picks) else known.kind
    draft = replace(known, kind=board.kind or priced, budget=board.budget or known.budget)
    order, own = _order(league, draft, picks, board, claimed)
    draft = replace(draft, order=order)
    last = max((pick.number for pick in entered), default=0)
    gaps = set(range(1, last)) - {pick.number for pick in picks} if draft.kind != DraftKind.AUCTION else set()
    picks += [Pick(number, IN_TURN, UNTOLD, None) for number in gaps]
    status = DraftStatus.UNDER_WAY if picks and known.status == DraftStatus.TO_COME else known.status
    draft = replace(draft, picks=_with_teams(draft, picks, own), status=status)
    teams = tuple(_team(league, key, slot) for slot, key in enumerate(order, 1))
    league = replace(league, teams=teams, unseen_teams=0, draft=draft)
    gone = {pick.athlete_id for pick in entered if pick.number == UNNUMBERED and pick.athlete_id}
    return Room(
        league,
        draft,
        league.team(own) if own else None,
        replace(preferences, avoid=preferences.avoid | gone),
        ordered=bool(known.order),
    )


def empty_room(room: Room, nba: NbaData, board: Board) -> Room:
    """The same rules with nobody on a roster, for a mock draft."""
    draft = Draft(room.draft.kind, budget=room.draft.budget, reversal_round=room.draft.reversal_round)
    periods = tuple(replace(period, matchups=()) for period in room.league.periods)
    league = replace(
        room.league,
        teams=(),
        unseen_teams=len(room.draft.order),
        periods=periods,
        draft=draft,
        taken=frozenset(),
        trouble=None,
    )
    return open_room(league, None, board, nba, Preferences(punts=room.preferences.punts))


def is_named(team: FantasyTeam) -> bool:
    return not team.key.startswith(_UNNAMED[:6])


def _key_of(name: str, league: League) -> str:
    """A page names a team. One that the league lacks keeps its name as its key."""
    if name in (MINE, IN_TURN):
        return name
    return next((team.key for team in league.teams if (fold(team.name) or team.name) == (fold(name) or name)), name)


def _merged(known: Draft, entered: Sequence[Pick]) -> list[Pick]:
    numbers, players = {pick.number for pick in known.picks}, set(map(player_of, known.picks))
    return [*known.picks, *(pick for pick in entered if pick.number not in numbers and player_of(pick) not in players)]


def _order(
    league: League, draft: Draft, picks: Sequence[Pick], board: Board, claimed: FantasyTeam | None
) -> tuple[tuple[str, ...], str | None]:
    """Teams' keys in the first round, and his own."""
    own = _key_of(board.team, league) if board.team else claimed.key if claimed else None
    if draft.order:
        at_slot = draft.order[board.slot - 1] if board.slot and board.slot <= len(draft.order) else None
        return draft.order, own if own in draft.order else at_slot
    auction, size = draft.kind == DraftKind.AUCTION, len(league.teams) + league.unseen_teams
    named = [pick for pick in picks if pick.team_key not in (MINE, IN_TURN)]
    keys = list(dict.fromkeys(pick.team_key for pick in named))
    # Once a team has picked twice in turn, every team has picked.
    whole = (
        not auction
        and len(named) > len(keys) > 1
        and [pick.number for pick in named[: len(keys) + 1]] == [*range(1, len(keys) + 2)]
    )
    size = min(MOST_TEAMS, max(2, len(keys) if whole else board.teams or size, len(keys), board.slot or 0))
    places = dict(enumerate(keys[:size], 1)) if auction else _places(draft, named, size)
    if not auction and board.slot and own not in places.values():
        own = places.setdefault(board.slot, own or _UNNAMED.format(board.slot))
    if auction and own not in places.values():
        # With no page to choose from, his team is the one that he marks his buys for.
        free = next((slot for slot in range(size, 0, -1) if slot not in places), None)
        own = places.setdefault(free, own or _UNNAMED.format(free)) if free and (own or not keys) else None
    # The league's other teams are put in made-up places only where their kept players or their names are needed.
    needed = draft.live or league.rules.keeping != Keeping.REDRAFT
    spare = [team.key for team in league.teams if team.key not in places.values() and (auction or team.key != own)]
    rest = iter(spare if needed and all(league.team(key) for key in keys) else ())
    order = tuple(places.get(slot) or next(rest, _UNNAMED.format(slot)) for slot in range(1, size + 1))
    return order, own if own in order else None


def _places(draft: Draft, named: Sequence[Pick], size: int) -> dict[int, str]:
    """By slot, the team that the earliest picks show there."""
    slots, places = replace(draft, order=tuple(map(str, range(1, size + 1))), traded={}), dict[int, str]()
    for pick in named:
        if pick.team_key not in places.values():
            places.setdefault(int(slots.team_at(pick.number)), pick.team_key)
    return places


def _with_teams(draft: Draft, picks: Sequence[Pick], own: str | None) -> tuple[Pick, ...]:
    """A pick of no known team is that of the turn. In an auction it goes to the rival with the most money left."""
    spent, placed = Counter[str](), []
    for pick in sorted(picks, key=lambda pick: pick.number):
        key = own if pick.team_key == MINE else pick.team_key
        if key is None or key not in draft.order:
            rivals = (one for one in draft.order if one != own)
            auction = draft.kind == DraftKind.AUCTION
            key = min(rivals, key=spent.__getitem__) if auction else draft.team_at(pick.number)
        spent[key] += pick.price or 1
        placed.append(pick if key == pick.team_key else replace(pick, team_key=key))
    return tuple(placed)


def _team(league: League, key: str, slot: int) -> FantasyTeam:
    team = league.team(key) or FantasyTeam(key, key, ())
    return team if is_named(team) else replace(team, name=f"Team {slot}")

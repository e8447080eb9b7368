"""What the draft advice answers with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Draftee:
    athlete_id: int
    name: str
    # His NBA team's id.
    team_id: int
    # In the usual order, PG first.
    positions: tuple[str, ...]
    # None where he has none.
    adp: float | None
    # From 1, by value over replacement to an average team in this league.
    rank: int
    # Expected over the league's season.
    games: float
    # Fantasy points a game, or in categories the G-score against the average drafted player.
    per_game: float


@dataclass(frozen=True)
class Outlook:
    """A team as we expect it to be when the draft is over."""

    # The chance to win a week; each-category and roto, the share of categories.
    week: float
    playoffs: float
    title: float
    # By category, the chance of taking it from an average rival. Empty in a points league.
    categories: dict[str, float]
    # The categories that it does best to give up, the member's own included.
    punts: tuple[str, ...]


@dataclass(frozen=True)
class Candidate:
    player: Draftee
    # That he is there at the pick being advised (1 on the clock), and at the turn after (None if there is none).
    chance_now: float
    chance_next_turn: float | None
    # As `Outlook.week`, if he is the pick.
    week: float
    # A short phrase with no full stop.
    reason: str


@dataclass(frozen=True)
class PickAdvice:
    # Overall numbers: the pick on the clock, the team's pick being advised, and its turn after that.
    on_the_clock: int
    pick: int
    next_pick: int | None
    # Best first.
    candidates: tuple[Candidate, ...]
    # With the first candidate.
    outlook: Outlook


@dataclass(frozen=True)
class Bid:
    player: Draftee
    # The most to bid; zero to pass.
    limit: int
    # What we expect him to sell for, given the money left in the room.
    price: int
    reason: str


@dataclass(frozen=True)
class AuctionAdvice:
    budget_left: int
    open_spots: int
    # The most that the team may bid, keeping a dollar for each other spot.
    most_allowed: int
    # Prices now, as a multiple of what they were before the first sale.
    inflation: float
    # For the player who was asked about.
    bid: Bid | None
    # Best first.
    targets: tuple[Bid, ...]
    outlook: Outlook


@dataclass(frozen=True)
class Keeper:
    player: Draftee
    keep: bool
    # A round, or in an auction a price: what he costs (None for nothing) and what he is worth.
    cost: int | None
    worth: int
    # Over what that cost would bring in the draft, in auction dollars.
    gain: float


@dataclass(frozen=True)
class SheetRow:
    player: Draftee
    # From 1.
    tier: int
    # Over replacement, a week: in fantasy points or G-score.
    value: float
    # In an auction with this league's budget.
    price: int
    # A game, by PTS, REB, AST, STL, BLK, 3PM, TO, FG% and FT%.
    line: dict[str, float]


@dataclass(frozen=True)
class GradedPick:
    player: Draftee
    number: int
    price: int | None
    # How much later he went than his rank, in picks; in an auction, dollars under his worth. Negative for a reach.
    gain: int


@dataclass(frozen=True)
class Grade:
    team_key: str
    # "A+" to "F".
    letter: str
    outlook: Outlook
    # None where no pick was one.
    best_value: GradedPick | None
    biggest_reach: GradedPick | None

"""What to bid in an auction."""

from collections.abc import Mapping

from engine.advice.draft.answers import AuctionAdvice
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


def best_bids(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    preferences: Preferences = NO_PREFERENCES,
    athlete_id: int | None = None,
    adp: Mapping[int, float] | None = None,
) -> AuctionAdvice:
    """`athlete_id` is the player who is up. Raises InputError if he is sold, or the team is full."""
    raise NotImplementedError

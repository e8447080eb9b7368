"""Rankings to take to a draft."""

from engine.advice.draft.answers import SheetRow
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.domain.league import League
from engine.forecast.current import Forecast


def cheat_sheet(forecast: Forecast, league: League, preferences: Preferences = NO_PREFERENCES) -> list[SheetRow]:
    """Best first."""
    raise NotImplementedError

"""Grades after a draft."""

from engine.advice.draft.answers import Grade
from engine.domain.league import League
from engine.forecast.current import Forecast


def draft_grades(forecast: Forecast, league: League) -> list[Grade]:
    """Best first. Raises InputError if no pick has been made."""
    raise NotImplementedError

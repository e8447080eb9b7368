"""The salaries that a member shared with a server."""

from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from bot.app.state.schema import SalaryFile
from bot.app.state.servers import stored_server
from engine.advice.lineups.value import SalaryList, Value, best_values
from engine.forecast.current import Forecast

VALUE_PICKS = 4
_FORMAT = TypeAdapter(SalaryList)


def share_salaries(session: Session, guild_id: int, salaries: SalaryList, forecast: Forecast) -> None:
    stored_server(session, guild_id)
    slate = _FORMAT.dump_python(replace(salaries, shared=True), mode="json")
    session.merge(SalaryFile(guild_id=guild_id, uploaded_at=forecast.now, slate=slate))


def load_salaries(session: Session, guild_id: int) -> SalaryList | None:
    stored = session.get(SalaryFile, guild_id)
    return _FORMAT.validate_python(stored.slate) if stored else None


def todays_salaries(session: Session, guild_id: int, forecast: Forecast) -> SalaryList | None:
    """A database may hold an upload that its owner never chose to share. That is shown to nobody."""
    salaries = load_salaries(session, guild_id)
    return salaries if salaries and salaries.shared and salaries.day == forecast.today else None


def value_picks(session: Session, guild_id: int, forecast: Forecast) -> list[Value]:
    salaries = todays_salaries(session, guild_id, forecast)
    return best_values(forecast, salaries, VALUE_PICKS) if salaries else []

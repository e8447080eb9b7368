"""A server's last uploaded salaries."""

from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from bot.app.state.schema import SalaryFile
from bot.app.state.servers import stored_server
from engine.advice.lineups.value import SalaryList, Value, best_values
from engine.forecast.current import Forecast

VALUE_PICKS = 4
_FORMAT = TypeAdapter(SalaryList)


def save_salaries(session: Session, guild_id: int, salaries: SalaryList, forecast: Forecast) -> None:
    """A file for another day does not replace today's."""
    kept, today = load_salaries(session, guild_id), forecast.today
    if kept is None or kept.day != today or salaries.day == today:
        stored_server(session, guild_id)
        session.merge(
            SalaryFile(guild_id=guild_id, uploaded_at=forecast.now, slate=_FORMAT.dump_python(salaries, mode="json"))
        )


def load_salaries(session: Session, guild_id: int) -> SalaryList | None:
    stored = session.get(SalaryFile, guild_id)
    return _FORMAT.validate_python(stored.slate) if stored else None


def value_picks(session: Session, guild_id: int, forecast: Forecast) -> list[Value]:
    salaries = load_salaries(session, guild_id)
    return best_values(forecast, salaries, VALUE_PICKS) if salaries and salaries.day == forecast.today else []

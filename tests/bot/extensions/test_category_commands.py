from datetime import date, timedelta

import pytest
from sqlalchemy import select

from bot.app.state.schema import PostedDay
from bot.app.state.servers import SCORING_FORMAT
from bot.extensions.live.alert_card import projection_alert_card
from bot.extensions.picks.cards import record_card
from bot.extensions.picks.posted_picks import Tally
from engine.advice.players import project_next
from engine.advice.valuation.category_value import find_measure, scoring_for
from engine.core.errors import NotReadyError
from tests.bot.conftest import text_of
from tests.conftest import NOW, stars


async def test_a_category_league_is_answered_in_its_categories(world, server, forecast, monkeypatch):
    first, second = (player.name for player in stars(forecast))
    await server.set_up()
    await server.ask("league rules", by=server.admin, scoring="8cat")
    for command, options in [
        *(("predict", {"player": first, "when": when}) for when in ("game", "week", "season")),
        ("compare", {"first": first, "second": second}),
        ("picks", {}),
    ]:
        text = text_of(await server.ask(command, **options))
        assert "8-cat value" in text and "PTS" in text and "points" not in text and "** TO" not in text
    assert "Yahoo points" in text_of(await server.ask("picks", scoring="yahoo"))
    assert "** TO" in text_of(await server.ask("predict", player=first, scoring="9cat"))

    await world.tick(NOW + timedelta(hours=1))
    assert "8-cat value" in text_of(server.posts("Picks")[-1])
    with world.bot.database.session() as session:
        stored = SCORING_FORMAT.validate_python(session.scalars(select(PostedDay.scoring)).one())
    posted = scoring_for(world.bot.forecasts.forecast(), find_measure("8cat"))
    assert stored.weights == pytest.approx(posted.weights) and stored.baseline == pytest.approx(posted.baseline)

    def down(read):
        raise NotReadyError("down")

    monkeypatch.setattr(world.bot.database, "read_promptly", down)
    assert "8-cat value" in text_of(await server.ask("compare", first=first, second=second))


def test_an_alert_gives_the_value_and_the_line(forecast):
    scoring = scoring_for(forecast, find_measure("9cat"))
    now, _ = project_next(forecast, stars(forecast)[0], scoring)
    card = projection_alert_card(now, scoring.baseline - 1, "", scoring.name, forecast.freshness)
    assert card.lines[0].startswith("−1.0 → ") and "in 9-cat value" in card.lines[0] and "PTS" in card.lines[2]


def test_the_record_does_not_add_points_to_values(forecast):
    days = [
        Tally(date(2025, 1, 1), players=2, compared=2, our_miss=20, average_miss=24),
        Tally(date(2025, 1, 2), players=2, compared=2, our_miss=6, average_miss=8, in_categories=True),
    ]
    assert "Miss in value: **3.0** (season average: 4.0)" in record_card(days, "all time", forecast.freshness).lines

from tests.bot.conftest import text_of
from tests.conftest import stars


async def test_predict_takes_when(server, forecast):
    star = stars(forecast)[0]
    assert "points** this week" in text_of(await server.ask("predict", player=star.name, when="week"))
    assert "Later seasons" in text_of(await server.ask("predict", player=star.name, when="season"))
    assert "next game only" in text_of(await server.ask("predict", player=star.name, when="week", model="all"))

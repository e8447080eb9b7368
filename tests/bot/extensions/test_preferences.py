import pytest

from tests.bot.conftest import said, text_of
from tests.league_payloads import draft, espn_league, serve_espn_league


@pytest.fixture
async def linked(server, loopback, forecast):
    serve_espn_league(loopback, espn_league(forecast, categories=True))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    await server.ask("league claim", team="team 1")
    return server


async def test_a_members_word_on_players_is_kept_followed_and_cleared(world, linked, forecast, monkeypatch):
    assert "Nothing is set" in text_of(await linked.ask("league player"))
    plan = await linked.ask("waivers")
    add = text_of(plan).partition("**Add** ")[2].partition(" ·")[0]
    first, second, third, *_ = (player.name for player in draft(forecast, 5)[0])
    await linked.ask("league player", name=add, rule="avoid")
    await linked.ask("league player", name=first, rule="keep", back="Jan 30")
    assert said(plan).ephemeral and add not in text_of(await linked.ask("waivers"))
    listed = text_of(await linked.ask("league player"))
    assert f"Never drop or trade\n{first}" in listed and f"{first} · Jan 30" in listed
    assert "Give a name with" in text_of(await linked.ask("league player", name=second))
    monkeypatch.setattr("bot.extensions.league.player_command.MOST_PLAYERS", 2)
    assert "list is full" in text_of(await linked.ask("league player", name=third, rule="keep"))
    assert first not in text_of(await linked.ask("league player", name=first, rule="clear"))


async def test_punts_lapse_when_new_rules_leave_no_other_category(linked):
    await linked.ask("league punt", categories="pts reb")
    assert "Punting PTS, REB" in text_of(await linked.ask("start"))
    await linked.ask("league rules", by=linked.admin, scoring="pts reb")
    for command in ("start", "waivers"):
        shown = text_of(await linked.ask(command))
        assert "Box scores through" in shown and "Punting" not in shown


async def test_the_channel_never_learns_a_members_punts_from_the_rankings(linked):
    before = text_of(await linked.ask("rankings"))
    await linked.ask("league punt", categories="pts reb")
    assert text_of(await linked.ask("rankings")) == before
    own = said(await linked.ask("rankings", punt="Mine"))
    assert own.ephemeral and "Punting PTS, REB" in text_of(own)


async def test_with_a_league_the_first_matchup_draws_no_games(warming_up, world, linked, monkeypatch):
    await world.tick()
    await world.bot.posts.refresh_news()
    monkeypatch.delattr("engine.simulation.season.draw_scores")
    assert "to win" in text_of(await linked.ask("matchup"))

from dataclasses import replace
from datetime import timedelta

import discord
import pytest

from bot.extensions.league import rows
from tests.bot.conftest import said, text_of
from tests.conftest import NOW, stars
from tests.espn_payloads import injury_list
from tests.league_payloads import SETTINGS_PATH, draft, espn_league, serve_espn_league, serve_sleeper_league


@pytest.fixture
async def channels(world, server, loopback, forecast):
    """One server as seen from its ESPN category league's channel, its Sleeper league's, and a third."""
    serve_espn_league(loopback, espn_league(forecast, categories=True))
    serve_sleeper_league(loopback, forecast)
    sleeper, lobby = (replace(server, channel=server.guild.create_text_channel(name)) for name in ("dynasty", "lobby"))
    await world.env.settle()
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    assert "Team 1" in text_of(await lobby.ask("league show"))
    second = text_of(await sleeper.ask("league link", by=server.admin, host="sleeper", league_id="88"))
    assert f"<#{server.channel.id}>" in second and f"<#{sleeper.channel.id}>" in second
    return server, sleeper, lobby


async def test_the_league_is_the_channels_or_the_threads_or_the_members_or_asked_for(world, channels, forecast):
    espn, sleeper, lobby = channels
    question = said(await lobby.ask("league claim", team="Early"))
    assert "Which league" in text_of(question) and question.ephemeral
    assert [one["value"] for one in await espn.member.autocomplete(lobby.channel, "week", "team", "earl")] == ["Early"]
    assert "You manage Early" in text_of(await espn.member.select(question, ["2"]))
    assert "Early" in text_of(await lobby.ask("week")) and "/league claim" in text_of(await espn.ask("week"))
    await espn.ask("league claim", team="Team 1")
    assert "Team 1" in text_of(await espn.member.select(said(await lobby.ask("week")), ["1"]))
    thread = await world.bot.get_channel(sleeper.channel.id).create_thread(
        name="trades", type=discord.ChannelType.public_thread
    )
    in_thread = replace(
        sleeper, channel=type(sleeper.channel)(world.env, sleeper.guild, world.env.backend.get_channel(thread.id))
    )
    assert "Early" in text_of(await in_thread.ask("week"))
    predictions = [text_of(await one.ask("predict", player=stars(forecast)[0].name)) for one in (espn, in_thread)]
    assert ["league points" in one for one in predictions] == [False, True]


async def test_each_leagues_post_goes_once_to_its_channel(world, channels):
    espn, _, lobby = channels
    await espn.set_up(picks=False, weekly=True)
    await lobby.admin.select(said(await lobby.ask("league channel", by=lobby.admin)), ["2"])
    for days in (5, 5.1):
        await world.tick(NOW + timedelta(days=days))
    weekly = [[text for text in map(text_of, one.posts()) if "Power rankings" in text] for one in channels]
    assert [len(posts) for posts in weekly] == [1, 0, 1] and "Team 1" in weekly[0][0] and "Early" in weekly[2][0]


async def test_a_new_seasons_id_replaces_a_league_only_when_confirmed(channels, loopback, monkeypatch):
    espn, sleeper, lobby = channels
    await espn.ask("league claim", team="Team 2")
    loopback.routes[SETTINGS_PATH.replace("77", "78")] = loopback.routes[SETTINGS_PATH]
    question = said(await espn.ask("league link", by=espn.admin, host="espn", league_id="78"))
    assert "Nothing has changed yet" in text_of(question)
    await espn.admin.click(question, label="Replace it")
    assert "Team 2" in text_of(await espn.ask("week")) and "Early" in text_of(await sleeper.ask("league show"))
    monkeypatch.setattr(rows, "MOST_LEAGUES", 2)
    assert "may have 2 leagues" in text_of(await lobby.ask("league new", by=espn.admin, name="Third"))
    await espn.ask("league unlink", by=espn.admin)
    assert "Early" in text_of(await espn.ask("league show"))


async def test_a_starter_warning_goes_to_each_league_that_starts_him(world, channels, loopback, forecast):
    await channels[0].set_up(picks=False, starters=True)
    sides = forecast.projections.next_side
    starting = [one for team in draft(forecast, 2, 3) for one in team]
    out = next(one for one in starting if sides[one.team_id].day.date() == forecast.today)
    loopback.routes["/injuries"] = injury_list({out.athlete_id: "Out"})
    for before in (60, 30):
        await world.tick(sides[out.team_id].tip.to_pydatetime() - timedelta(minutes=before))
    assert [len(one.posts(f"{out.name} is ruled out")) for one in channels] == [1, 1, 0]

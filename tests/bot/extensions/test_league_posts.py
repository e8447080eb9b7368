"""The daily post's league parts, trades, the digest and the recap, through a made-up ESPN league."""

import re
from datetime import timedelta

import pytest

from bot.extensions.picks import league_day
from tests.bot.conftest import said, text_of
from tests.conftest import NOW
from tests.league_payloads import SETTINGS_PATH, draft, espn_league, serve_espn_league, serve_sleeper_league
from tests.loopback import Response

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture
async def payload(server, loopback, forecast):
    serve_espn_league(loopback, payload := espn_league(forecast, 6))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    return payload


def swap(payload, first, second):
    """Each is a team's place in the league and a player's on its roster."""
    one, other = (payload["teams"][team]["roster"]["entries"][spot] for team, spot in (first, second))
    one["playerPoolEntry"], other["playerPoolEntry"] = other["playerPoolEntry"], one["playerPoolEntry"]


async def test_each_channel_gets_its_leagues_day_once_with_buttons_that_outlive_a_restart(
    world, server, payload, loopback, forecast
):
    serve_sleeper_league(loopback, forecast)
    other = server.guild.create_text_channel("dynasty")
    await world.env.settle()
    await server.admin.slash(other, "league link", host="sleeper", league_id="88")
    await server.set_up()
    await world.tick()
    await world.restart()
    await world.tick(NOW + 5 * MINUTE)
    [post], [second] = server.posts("Picks"), [one for one in other.history() if "Picks for" in text_of(one)]
    assert re.search(r"(?s)Last night's best\n.*· Team \d\n↳ \d+.pts.*Close matchups.*100–90.*Tonight", text_of(post))
    assert "Early" in text_of(second) and "Team 1" not in text_of(second) and "Early" not in text_of(post)
    assert len(text_of(post).splitlines()) <= 20
    everything = said(await server.member.click(post, label="All picks"))
    assert everything.ephemeral and "Likely winners" in text_of(everything)


async def test_the_daily_post_goes_out_without_a_host_that_hangs(world, server, payload, loopback, monkeypatch):
    monkeypatch.setattr(league_day, "LEAGUE_WAIT_SECONDS", 0.2)
    await server.set_up()
    loopback.routes[SETTINGS_PATH] = Response(hang=True)
    await world.tick(NOW + 30 * MINUTE)
    loopback.hang_up()
    [post] = server.posts("Picks")
    assert "Tonight" in text_of(post) and "Team" not in text_of(post)


async def test_a_trade_comes_at_once_and_moves_in_one_digest_and_nothing_old(world, server, payload, forecast):
    await server.set_up(picks=False, trades=True, moves=True, time="11:30")
    await world.tick()
    rosters = draft(forecast, 6, 14)
    swap(payload, (0, 0), (1, 12))
    payload["teams"][2]["roster"]["entries"][12]["playerPoolEntry"]["player"] |= {
        "id": rosters[0][13].athlete_id,
        "fullName": rosters[0][13].name,
    }
    await world.tick(NOW + 6 * MINUTE)
    await world.restart()
    await world.tick(NOW + 12 * MINUTE)
    [trade] = map(text_of, server.posts("Trade"))
    assert "favours Team 2" in trade and f"Team 2: gains\nGets **{rosters[0][0].name}**" in trade
    assert "Team 1: loses" in trade and not server.posts("Adds")
    for minutes in (30, 100):
        await world.tick(NOW + minutes * MINUTE)
    [digest] = map(text_of, server.posts("Adds and drops"))
    assert f"**Team 3**\nAdded {rosters[0][13].name}\nDropped {rosters[2][12].name}" in digest
    assert "Team 1" not in digest

    await server.set_up(trades=False)
    await world.tick()
    swap(payload, (3, 0), (4, 0))
    await server.set_up(trades=True)
    await world.tick(world.clock.now + 10 * MINUTE)
    assert len(server.posts("Trade")) == 1


async def test_the_recap_says_how_much_it_saw_and_how_the_odds_moved(world, server, payload):
    await server.set_up(picks=False, weekly=True)
    for day in (0.53, 5):
        await world.tick(NOW + day * DAY)
    swap(payload, (0, 0), (1, 12))
    await world.tick(NOW + 12 * DAY)
    first, second = (text for text in map(text_of, server.posts()) if "Power rankings" in text)
    assert "Top score" in first and "Partial: I saw lineups on 1 of 7 days." in first and "▲" not in first
    assert "since Jan 20" in second and re.search(r"Team 2 · .*▲\d", second)

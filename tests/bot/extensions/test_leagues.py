import logging
import re
from datetime import timedelta

import pytest

from tests.bot.conftest import said, text_of
from tests.conftest import NOW
from tests.espn_payloads import injury_list
from tests.league_payloads import SETTINGS_PATH, draft, espn_league, serve_espn_league, serve_sleeper_league
from tests.loopback import Response

SECRET = "AEBs3cr3t%2Bvalue"


async def link(server, host="espn", league_id="https://fantasy.espn.com/basketball/league?leagueId=77"):
    return await server.ask("league link", by=server.admin, host=host, league_id=league_id)


@pytest.fixture
async def linked(server, loopback, forecast):
    serve_espn_league(loopback, espn_league(forecast))
    await link(server)
    await server.ask("league claim", team="team 1")
    return server


@pytest.mark.parametrize("categories", [False, True])
async def test_every_command_answers_from_one_fetch(server, loopback, forecast, categories):
    serve_espn_league(loopback, espn_league(forecast, categories=categories))
    card = text_of(await link(server))
    assert "5 teams" in card and "@everyone" not in card and ("technical fouls" in card) != categories
    assert "/league claim" in text_of(await server.ask("week"))
    [choice] = await server.member.autocomplete(server.channel, "league claim", "team", "1")
    await server.ask("league claim", team=choice["value"])
    mine, theirs, *_ = draft(forecast, 5)
    expected = {
        "week": ({}, f"Jan 15 to Jan 19.*{mine[0].name} · [23] games"),
        "start": ({}, "Best lineup"),
        "matchup": ({}, "Team 1 v Team 2.*% to win" + (".*Your chance in each.*FG%" if categories else ".*100 now")),
        "standings": ({}, "You are .*% to win it all.*Team 5"),
        "waivers": ({}, "Waivers for Team 1"),
        "trade": (
            {"give": f"{mine[0].name}, {mine[1].name}", "get": theirs[12].name},
            "Decline.*Fill the spot.*Team 2: gains.*to make room",
        ),
        "team": ({}, r"Your roster is #\d of 5"),
        "rankings": ({"position": "C"}, r"1\. .*Team \d"),
    }
    for command, (options, pattern) in expected.items():
        assert re.search(f"(?s){pattern}.*Box scores through", text_of(await server.ask(command, **options))), command
    assert sum(path == SETTINGS_PATH for path, _ in loopback.requests) == 1
    assert ("Punting FT%" in text_of(await server.ask("league punt", categories="ft%"))) == categories
    assert ("league points" in text_of(await server.ask("predict", player=mine[0].name))) != categories


async def test_cookies_are_checked_encrypted_and_never_shown(world, server, loopback, forecast, data_dir, caplog):
    caplog.set_level(logging.INFO)
    loopback.routes[SETTINGS_PATH] = Response(status=401)
    private = said(await link(server))

    async def enter():
        form = await server.admin.click(private, label="Enter cookies")
        return text_of(await server.admin.submit_modal(form, {"espn_s2": f" {SECRET} ", "swid": "ABC-123"}))

    assert "turned down the cookies" in await enter()
    serve_espn_league(loopback, espn_league(forecast))
    assert "5 teams" in (shown := await enter())
    assert loopback.requests[-1][1]["Cookie"] == f"espn_s2={SECRET}; SWID={{ABC-123}}"
    stored = b"".join(path.read_bytes() for path in data_dir.glob("state.db*"))
    assert SECRET not in shown + caplog.text and SECRET.encode() not in stored
    assert (data_dir / "secret.key").stat().st_mode & 0o077 == 0

    await world.restart()
    assert "5 teams" in text_of(await server.ask("league show"))
    assert SECRET in loopback.requests[-1][1]["Cookie"]
    loopback.routes[SETTINGS_PATH] = Response(status=401)
    outsider = await world.add_server("Outsiders")
    assert "is private" in text_of(await link(outsider))
    assert (
        "Cookie" not in loopback.requests[-1][1]
        and "Team 1" not in text_of(await outsider.ask("week", team="1")).partition("?")[2]
    )
    world.clock.now += timedelta(minutes=5)
    assert "may have expired" in text_of(await server.ask("week", team="Team 1"))


async def test_only_a_manager_links(server):
    assert "Manage Server" in text_of(await server.ask("league link", host="espn", league_id="77"))


@pytest.mark.parametrize("fault", [Response(status=503), Response(b"<html>"), {"status": {}}])
async def test_a_host_that_is_down_leaves_the_last_copy_and_says_so(world, linked, loopback, fault):
    loopback.routes[SETTINGS_PATH] = fault
    world.clock.now += timedelta(minutes=30)
    assert "as it was 30 min ago" in text_of(await linked.ask("week"))
    calls = len(loopback.requests)
    await linked.ask("start")
    assert len(loopback.requests) == calls
    await world.restart()
    assert said(await linked.ask("week")).ephemeral and "ESPN" in text_of(await linked.ask("week"))


async def test_a_bye_the_last_week_and_the_seasons_end_are_each_said(world, linked, loopback, forecast):
    await linked.ask("league claim", team="Team 5")
    assert "has a bye" in text_of(await linked.ask("matchup"))
    payload = espn_league(forecast)
    payload["settings"]["scheduleSettings"]["matchupPeriods"] = {"13": [13]}
    for changes, shown in (({}, "the last week"), ({"scoringPeriodId": 175}, "season is over")):
        serve_espn_league(loopback, payload | changes)
        world.clock.now += timedelta(minutes=5)
        assert shown in text_of(await linked.ask("week"))


async def test_sleeper_counts_one_game_and_says_whether_to_lock(server, loopback, forecast):
    serve_sleeper_league(loopback, forecast, season="2023")
    assert "each season a new id" in text_of(await link(server, "sleeper", "88"))
    serve_sleeper_league(loopback, forecast)
    assert re.search(
        "(?s)Lock-In.*Sleeper player unknown",
        text_of(await link(server, "sleeper", "https://sleeper.com/leagues/88/team")),
    )
    await server.ask("league claim", team="Early")
    first, second, *_ = draft(forecast, 2, 6)[0]
    advice = text_of(await server.ask("start"))
    assert f"**{first.name}** 80 · " in advice and f"**{second.name}** · pass on 3;" in advice
    assert "**Start**" in advice and not re.search(rf"Sit\*\* .*{first.name}", advice)
    assert "one game each" in text_of(await server.ask("week"))
    assert "83 now" in text_of(await server.ask("matchup"))


async def test_any_other_host_works_from_pasted_rosters(server, forecast):
    assert "do not know the stat" in text_of(await server.ask("league rules", by=server.admin, scoring="pts=1 dunks=2"))
    await server.ask(
        "league rules",
        by=server.admin,
        scoring="PTS: 1, reb 1.2".replace("reb ", "reb="),
        slots="G F C UTILx2 BNx2",
        teams=4,
    )
    for member, name, players in zip(
        (server.member, server.admin), ("Mine", "Theirs"), draft(forecast, 2, 7), strict=True
    ):
        roster = "\n".join(f"{number}. {player.name} Bos - {player.position}" for number, player in enumerate(players))
        form = await server.ask("league paste", by=member)
        saved = text_of(await member.submit_modal(form, {"name": name, "roster": f"Players\n{roster}\nWho Knows"}))
        assert "7 players" in saved and "Unmatched, so not counted\nWho Knows" in saved
    assert "Name your opponent" in text_of(await server.ask("matchup"))
    assert ">99% to win" in text_of(await server.ask("matchup", opponent="theirs", my_score=900, their_score=0))
    assert "2 teams that I cannot see" in text_of(await server.ask("waivers"))


async def test_the_weekly_post_and_a_starter_warning_each_come_once(world, linked, loopback, forecast):
    await linked.set_up(picks=False, weekly=True, starters=True)
    mine = draft(forecast, 5)[0]
    starter = next(
        player for player in mine[:10] if forecast.projections.next_side[player.team_id].day.date() == forecast.today
    )
    loopback.routes["/injuries"] = injury_list({starter.athlete_id: "Out", mine[11].athlete_id: "Out"})
    tip = forecast.projections.next_side[starter.team_id].tip.to_pydatetime()
    for now in (NOW, tip - timedelta(hours=1), tip - timedelta(minutes=30)):
        await world.tick(now)
    assert [post.embeds[0].title for post in linked.posts() if "ruled out" in text_of(post)] == [
        f"{starter.name} is ruled out"
    ]
    for days in (5, 5.1, 6):
        await world.tick(NOW + timedelta(days=days))
    [weekly] = [text_of(post) for post in linked.posts() if "Power rankings" in text_of(post)]
    assert "**Team 1** beat Team 2\n↳ 100–90" in weekly and "Team 5 has a bye" in weekly

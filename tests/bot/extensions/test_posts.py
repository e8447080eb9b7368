import asyncio
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import discord
import pandas as pd
import pytest
from simcord.backend.models import Overwrite
from sqlalchemy import func, select

from bot.app.post_times import post_time_has_come
from bot.app.settings import Settings
from bot.app.state import post_claims
from bot.app.state.schema import Base, PostedGame, PostedPlayer
from bot.app.state.schema import Server as ServerRow
from bot.chat.embeds import WHOLE
from bot.chat.jobs import delete_old_rows
from bot.chat.posts import POSTS_JOB
from bot.extensions.picks.cards import record_card
from bot.extensions.picks.posted_picks import Tally
from engine.advice.picks import games_tonight
from engine.core.clock import NEW_YORK, slate_day
from engine.domain.teams import team_nickname
from engine.evaluation.backtests.replay import Replay
from engine.features.form import Form
from tests.bot.conftest import running, said, text_of
from tests.conftest import NOW, REAL_NOW, context_at, stars
from tests.espn_payloads import event, injury_list
from tests.loopback import Response

LATER = post_claims.LEASE + timedelta(seconds=1)


def rows(world, table):
    with world.bot.database.session() as session:
        return list(session.scalars(select(table)))


async def pickem(member, post):
    return said(await member.click(post, label="Pick'em"))


@pytest.fixture
async def real(real_dir, real_history, tmp_path, monkeypatch):
    """The real 2025 season. `real.morning` stands in for the night's retraining, with the models held fixed."""
    history = real_history.since(2025)
    async with running(Settings(data_dir=tmp_path, offline=True), REAL_NOW) as world:
        form, models = Form.of(history), context_at(real_dir, REAL_NOW).snapshot()

        async def morning(day, history=history):
            snapshot = Replay(history, 2025, form, models).forecast(day).snapshot
            monkeypatch.setattr("bot.app.forecast_cache.ForecastCache._newest_snapshot", lambda forecasts: snapshot)
            await world.tick(datetime.combine(day, time(11), NEW_YORK))

        world.morning, world.history = morning, history
        yield world


async def test_a_real_week_gives_one_post_a_game_day_and_the_right_grades(real):
    server = await real.add_server()
    await server.set_up(scoring="fanduel")
    # The All-Star break begins on the 14th.
    days = [date(2025, 2, day) for day in (7, 8, 9, 10, 11, 12, 13, 14, 19)]
    for day in days:
        await real.morning(day)
        await real.tick(real.clock.now + timedelta(hours=1))
    posts = server.posts("Picks")
    assert [post.embeds[0].title.rpartition(" ")[2] for post in posts] == ["7", "8", "9", "10", "11", "12", "13", "19"]

    box = real.history.box[real.history.box.played].set_index(["game_id", "athlete_id"])
    actual = (box.pts + 1.2 * box.reb + 1.5 * box.ast + 3 * (box.stl + box.blk) - box.tov).to_dict()
    picks = [pick for pick in rows(real, PostedPlayer) if pick.day < days[-1]]
    assert all(pick.graded for pick in picks) and any(pick.actual is None for pick in picks)
    assert [pick.actual for pick in picks] == pytest.approx(
        [actual.get((pick.game_id, pick.athlete_id)) for pick in picks], abs=1e-3
    )

    results = real.history.games.set_index("game_id")
    games = [game for game in rows(real, PostedGame) if game.day < days[-1]]
    right = [(game.home_chance >= 0.5) == (results.home_score > results.away_score)[game.game_id] for game in games]
    first = [won for game, won in zip(games, right, strict=True) if game.day == days[0]]
    assert f"Feb 7: {sum(first)} of {len(first)} winners" in text_of(posts[1])
    grades = text_of(await server.member.click(posts[1], label="Grades"))
    assert re.search(rf"(?s)How Feb 7 went.*Winners called: \*\*{sum(first)} of {len(first)}\*\*.*Each pick", grades)
    record = said(await server.ask("record"))
    inside = sum(pick.p10 <= pick.actual <= pick.p90 for pick in picks if pick.actual is not None)
    assert f"**{sum(right)} of {len(right)}**" in text_of(record) and f"range: **{inside} of" in text_of(record)
    assert len(record.attachments) == 1


def test_the_record_chart_shows_each_sides_average_miss_so_far(forecast):
    days = [
        Tally(date(2025, 1, 1), players=2, compared=2, our_miss=10, average_miss=16),
        Tally(date(2025, 1, 2), players=3, compared=3, our_miss=30, average_miss=34),
    ]
    chart = record_card(days, "this season", forecast.freshness).chart
    assert [misses for _, *misses in chart.days] == [[5, 8], [8, 10]]


async def test_a_fifteen_game_night_fits_and_every_game_can_be_picked(real):
    server = await real.add_server()
    await server.set_up()
    for day in (11, 12):
        await real.morning(date(2025, 2, day))
    post = server.posts("Picks")[-1]
    assert "15 games" in text_of(post) and "Cut short" not in text_of(post) and len(post.embeds[0]) <= WHOLE
    card = await pickem(server.member, post)
    for left in (11, 7, 3):
        card = said(await server.member.click(card, label=f"Later games ({left})"))
    last = card.components[2]["components"][-1]
    card = said(await server.member.click(card, custom_id=last["custom_id"]))
    chosen = [one["label"] for row in card.components for one in row["components"] if one["style"] == 3]
    assert "1 of 15 picked" in text_of(card) and chosen == [f"✓ {last['label']}"]
    assert len([one for one in server.channel.history(viewer=server.member) if "Pick'em, " in text_of(one)]) == 1


async def test_a_postponed_game_is_void_for_everyone(real):
    server = await real.add_server()
    await server.set_up()
    await real.morning(date(2025, 2, 10))
    top = max(rows(real, PostedPlayer), key=lambda pick: pick.mean)
    game = next(game for game in rows(real, PostedGame) if game.game_id == top.game_id)
    card = await pickem(server.member, server.posts("Picks")[0])
    while team_nickname(game.home_id) not in text_of(card):
        card = said(await server.member.click(card, custom_id=card.components[-1]["components"][-1]["custom_id"]))
    assert "1 of" in text_of(await server.member.click(card, label=team_nickname(game.home_id)))
    games, box = real.history.games.copy(), real.history.box
    games.loc[games.game_id == game.game_id, "status"] = "postponed"
    await real.morning(date(2025, 2, 11), replace(real.history, games=games, box=box[box.game_id != game.game_id]))
    voided = [row for table in (PostedPlayer, PostedGame) for row in rows(real, table) if row.game_id == game.game_id]
    assert all(row.graded and getattr(row, "actual", None) is getattr(row, "winner_id", None) is None for row in voided)
    assert "fan" not in text_of(await server.ask("leaderboard"))


async def test_pickem_survives_a_restart_closes_at_tip_off_and_ranks_everyone(real):
    server = await real.add_server()
    await server.set_up()
    await real.morning(date(2025, 2, 11))
    await real.restart()
    [post] = server.posts("Picks")
    results = real.history.games[real.history.games.day == pd.Timestamp(2025, 2, 11)]
    winners, losers = (
        (results.home_id.where(won, results.away_id))
        for won in (results.home_score > results.away_score, results.home_score < results.away_score)
    )
    card, admins = await pickem(server.member, post), await pickem(server.admin, post)
    await real.restart()
    for team_id in (*losers, *winners):
        card = said(await server.member.click(card, label=team_nickname(team_id)))
    await server.admin.click(admins, label=team_nickname(losers.iloc[0]))
    real.clock.now = results.tip.iloc[0].to_pydatetime()
    assert "tipped off" in text_of(await server.admin.click(admins, label=team_nickname(winners.iloc[0])))
    await real.morning(date(2025, 2, 12))
    table = text_of(await server.ask("leaderboard"))
    assert (
        f"**1.** fan · {len(winners)}–0" in table and "commissioner · 0–1" in table and "Sixth Man (the bot)" in table
    )


async def test_nothing_is_posted_early_or_twice_across_restarts(world, server):
    await server.set_up(time="11:30am")
    await world.tick()
    await world.restart()
    assert not server.posts("Picks")
    for minutes in (30, 31, 90):
        await world.tick(NOW + timedelta(minutes=minutes))
        await world.restart()
    assert len(server.posts("Picks")) == 1


@pytest.mark.parametrize("arrived", [False, True])
async def test_dying_in_the_middle_of_a_post_still_gives_exactly_one(world, server, monkeypatch, arrived):
    await server.set_up()
    send = discord.TextChannel.send

    async def send_and_die(*arguments, **options):
        if arrived:
            await send(*arguments, **options)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(discord.TextChannel, "send", send_and_die)
        await asyncio.gather(*await world.bot.posts.run(POSTS_JOB), return_exceptions=True)
    stored = [(pick.athlete_id, pick.mean) for pick in rows(world, PostedPlayer)]
    await world.restart()
    for step in range(3):
        await world.tick(NOW + step * LATER)
    assert len(server.posts("Picks")) == 1
    assert stored and [(pick.athlete_id, pick.mean) for pick in rows(world, PostedPlayer)] == stored


async def test_a_late_post_leaves_out_games_that_have_begun(world, server, forecast):
    await server.set_up()
    games = games_tonight(forecast)
    await world.tick(games[0].tip)
    later = {game.game_id for game in games if game.tip > games[0].tip}
    assert (
        {game.game_id for game in rows(world, PostedGame)}
        == later
        >= {pick.game_id for pick in rows(world, PostedPlayer)}
    )
    too_late = await world.add_server("Too late")
    world.clock.now = games[-1].tip
    await too_late.set_up()
    await world.tick()
    assert (len(server.posts("Picks")), len(too_late.posts("Picks"))) == (1, 0)


@pytest.mark.parametrize(("change", "at"), [(date(2025, 3, 9), "2:30"), (date(2024, 11, 3), "1:30")])
async def test_a_skipped_or_repeated_hour_gives_one_post(real, change, at):
    server = await real.add_server()
    await server.set_up(time=at, time_zone="ET", picks=False)
    await real.morning(change)
    await server.set_up(picks=True)
    midnight, counts = datetime.combine(change, time(0), NEW_YORK).astimezone(UTC), []
    for half_hours in range(9):
        await real.tick(midnight + half_hours * timedelta(minutes=30))
        counts.append(len(server.posts("Picks")))
    assert counts[0] == 0 and counts[-1] == 1


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Europe/London", "Australia/Sydney", "Asia/Kolkata"])
def test_post_time_comes_on_every_slate_day_of_the_year(zone):
    server = ServerRow(post_time=time(20), time_zone=zone)
    hours = [datetime(2025, 1, 1, 5, 30, tzinfo=UTC) + timedelta(hours=hour) for hour in range(365 * 24)]
    first_due = {slate_day(now): now for now in reversed(hours) if post_time_has_come(server, now)}
    assert len(first_due) == 365
    assert {now.astimezone(ZoneInfo(zone)).hour for now in first_due.values()} == {20}


@pytest.mark.parametrize(
    ("fault", "shown"), [("deleted", "is gone"), ("denied", "I lack Send Messages"), ("5xx", "HTTP 503")]
)
async def test_one_servers_trouble_delays_no_other_and_shows_in_status(world, fault, shown):
    broken, sound = await world.add_server("Broken"), await world.add_server("Sound")
    posts = broken.guild.create_text_channel("picks")
    await world.env.settle()
    await broken.set_up(channel=posts)
    await sound.set_up()
    backend = world.env.backend
    if fault == "deleted":
        backend.delete_channel(posts.id)
    elif fault == "denied":
        backend.set_overwrite(posts.id, Overwrite(broken.guild.id, 0, 0, discord.Permissions(send_messages=True).value))
    else:
        world.env.inject_error("POST", f"/channels/{posts.id}/messages", status=503)
    await world.env.settle()
    await world.tick()
    assert len(sound.posts("Picks")) == 1
    assert shown in text_of(await broken.ask("status")) and shown not in text_of(await sound.ask("status"))

    await broken.set_up(channel=broken.channel)
    await world.tick(NOW + LATER)
    assert len(broken.posts("Picks")) == 1
    assert "All is well" in text_of(await broken.ask("status"))


async def test_a_hanging_send_holds_up_nobody(world, monkeypatch):
    stuck, sound = await world.add_server("Stuck"), await world.add_server("Sound")
    await stuck.set_up()
    await sound.set_up()
    send = discord.TextChannel.send
    monkeypatch.setattr(
        discord.TextChannel,
        "send",
        lambda to, **post: asyncio.Event().wait() if to.id == stuck.channel.id else send(to, **post),
    )
    await asyncio.wait(await world.bot.posts.run(POSTS_JOB), return_when=asyncio.FIRST_COMPLETED)
    await world.bot.posts.sender.stop()
    await world.env.settle()
    assert (len(stuck.posts("Picks")), len(sound.posts("Picks"))) == (0, 1)


async def test_with_the_sources_down_the_post_says_how_old_its_data_is(world, server, loopback):
    await server.set_up()
    await world.tick()
    loopback.routes = {"*": Response(status=503)}
    await world.tick(NOW + timedelta(days=2))
    text = text_of(server.posts("Picks")[-1])
    assert "My box scores stop at Jan 14" in text and "No injury news" in text and "HTTP 503" in text
    assert "Jan 15: the box scores are not in yet." in text


async def test_setup_is_for_managers_checks_permissions_and_offers_a_test(world, server):
    assert "setup" not in server.member.available_commands(server.channel)
    closed = server.guild.create_text_channel(
        "closed", overwrites={server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    )
    await world.env.settle()
    assert "I lack Embed Links in \\#closed" in text_of(await server.set_up(channel=closed))
    assert "not a time of day" in text_of(await server.set_up(time="25:00"))
    assert not rows(world, ServerRow)
    done = said(await server.set_up(time="9.15 pm", time_zone="los angeles", scoring="yahoo"))
    assert "21:15, America/Los\\_Angeles" in text_of(done) and "is best" in text_of(done)
    await server.admin.click(done, label="Send a test post")
    assert "Yahoo points" in text_of(server.posts("Picks")[0]) and not rows(world, PostedPlayer)


async def test_on_joining_it_says_how_to_begin(world):
    guild = world.env.create_guild("New")
    channel = guild.create_text_channel("general")
    await world.env.settle()
    # simcord announces a new server before it has any channel.
    await world.bot.get_cog("ServerEvents").on_guild_join(world.bot.get_guild(guild.id))
    await world.env.settle()
    assert "/setup" in text_of(channel.last_message)


async def test_halftime_is_polled_only_when_near_fetched_once_and_posted_once(world, loopback, forecast):
    game = games_tonight(forecast)[0]
    servers = [await world.add_server(name) for name in ("One", "Two", "Follows nobody")]
    for server in servers:
        await server.set_up(picks=False)
    for server in servers[:2]:
        await server.ask("follow", team=game.away)

    async def scoreboard_calls(status, minutes):
        written = event(game.game_id, game.home_id, game.away_id, game.tip, status, (50, 61), period=2)
        loopback.routes |= {
            "/scoreboard?dates=20250115": {"events": [written]},
            f"/summary?event={game.game_id}": {"header": written},
        }
        loopback.requests.clear()
        for minute in minutes:
            await world.tick(game.tip + timedelta(minutes=minute))
        return sum("scoreboard" in path for path, _ in loopback.requests)

    assert await scoreboard_calls("IN_PROGRESS", range(10, 14)) == 1
    assert await scoreboard_calls("IN_PROGRESS", range(55, 59)) == 4
    assert sum("summary" in path for path, _ in loopback.requests) == 4
    await scoreboard_calls("HALFTIME", range(65, 68))
    assert sum("summary" in path for path, _ in loopback.requests) == 1
    assert [len([post for post in server.posts() if "up 11 at the half" in text_of(post)]) for server in servers] == [
        1,
        1,
        0,
    ]
    assert "(61–50)" in text_of(await servers[2].ask("halftime", team=game.away))


async def test_injury_news_alerts_once_and_pings_nobody(world, server, loopback, forecast):
    star, mate = stars(forecast)
    await server.set_up(picks=False)
    await server.ask("follow", player=star.name)
    await world.tick()
    loopback.routes["/injuries"] = injury_list({star.athlete_id: "Out"}, ailment="@everyone <@1>")
    for hours in (2, 2.1, 4):
        await world.tick(NOW + timedelta(hours=hours))
    [alert] = server.posts(star.name)
    assert ": Out" in text_of(alert) and not re.search("@everyone|<@1>", text_of(alert))
    sends = [
        request
        for request in world.env.http_requests
        if request.method == "POST" and request.path.endswith("/messages")
    ]
    assert sends and all(request.json["allowed_mentions"] == {"parse": []} for request in sends)

    await server.ask("unfollow", player=star.name)
    loopback.routes["/injuries"] = injury_list({mate.athlete_id: "Out"})
    await world.tick(NOW + timedelta(hours=6))
    assert len(server.posts(star.name)) == 1


async def test_a_member_and_a_server_can_each_be_forgotten(world, server, forecast):
    other = await world.add_server("Other")
    for one in (server, other):
        await one.set_up()
        await one.ask("follow", team="BOS")
    await world.tick()
    card = await pickem(server.member, server.posts("Picks")[0])
    await server.member.click(card, label=team_nickname(games_tonight(forecast)[0].home_id))

    def held(column, value):
        tables = [table for table in Base.metadata.sorted_tables if column in table.c]
        with world.bot.database.session() as session:
            return sum(session.scalar(select(func.count()).where(table.c[column] == value)) for table in tables)

    assert held("user_id", server.member.id) == 2
    await server.member.click(said(await server.ask("forget")), label="Delete my data")
    assert (held("user_id", server.member.id), held("user_id", other.member.id)) == (0, 1)
    world.env.backend.remove_guild(server.guild.id)
    await world.env.settle()
    assert held("guild_id", server.guild.id) == 0 < held("guild_id", other.guild.id)


async def test_a_server_left_while_the_bot_was_down_is_forgotten_after_a_grace(world, server, monkeypatch):
    await server.set_up()
    monkeypatch.setattr(world.bot, "get_guild", lambda guild_id: None)
    await delete_old_rows(world.bot.database, world.bot.has_left, world.bot.clock)
    assert len(rows(world, ServerRow)) == 1
    world.clock.now += timedelta(days=15)
    await delete_old_rows(world.bot.database, world.bot.has_left, world.bot.clock)
    assert not rows(world, ServerRow)

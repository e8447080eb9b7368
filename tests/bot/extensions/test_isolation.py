"""What hangs, floods or fails for one server delays only that server, and a guard holds for later clicks too."""

import asyncio
import threading
from contextlib import contextmanager
from datetime import timedelta

import pytest
from simcord.interactions import base_payload
from sqlalchemy import event, update

from bot.app.state import database as database_module
from bot.app.state.schema import LeagueLink, Server
from bot.extensions.league import post_targets
from bot.extensions.lineups import commands as lineup_commands
from engine.core.errors import NotReadyError
from tests.bot.conftest import said, text_of
from tests.conftest import NOW, stars
from tests.league_payloads import SETTINGS_PATH, espn_league, serve_espn_league, serve_sleeper_league
from tests.loopback import Response
from tests.salary_files import draftkings_file

MONDAY = NOW + timedelta(days=5)


@pytest.fixture
async def rivals(world, loopback, forecast):
    """One server on ESPN and another on Sleeper."""
    serve_espn_league(loopback, espn_league(forecast))
    serve_sleeper_league(loopback, forecast)
    servers = [await world.add_server(name) for name in ("On ESPN", "On Sleeper")]
    for server, host, league_id in zip(servers, ("espn", "sleeper"), ("77", "88"), strict=True):
        await server.ask("league link", by=server.admin, host=host, league_id=league_id)
    return servers


async def start(world, server, command, **options):
    """Sends a command without waiting for it. simcord's actors go one at a time, so this uses its gateway."""
    [found] = [one for one in await world.bot.tree.fetch_commands() if one.name == command]
    typed = [
        {"name": name, "type": 3 if isinstance(value, str) else 4, "value": value} for name, value in options.items()
    ]
    data = {"id": str(found.id), "name": command, "type": 1, "options": typed}
    where = {"channel_id": server.channel.id, "guild_id": server.guild.id, "user_id": server.member.id}
    world.env.backend.emit("INTERACTION_CREATE", base_payload(world.env.backend, type=2, data=data, **where)[1])


async def answered(server, count):
    """The text of each public answer, once there are `count`."""
    for _ in range(400):
        if len(server.posts()) >= count:
            break
        await asyncio.sleep(0.01)
    return list(map(text_of, server.posts()))


async def test_a_hanging_host_delays_only_its_own_server(world, rivals, loopback):
    slow, other = rivals
    loopback.routes[SETTINGS_PATH] = Response(hang=True)
    world.clock.now += timedelta(minutes=30)
    for _ in range(8):
        await start(world, slow, "week", team="Team 1")
    await start(world, other, "week", team="Early")
    await start(world, slow, "halftime", team="cavs", lead=3)
    [week], [halftime] = await answered(other, 1), await answered(slow, 1)
    assert "Early" in week and "% to win" in halftime
    loopback.hang_up()
    await world.env.settle()
    assert sum("as it was 30 min ago" in text_of(post) for post in slow.posts()) == 8


@contextmanager
def silent(database):
    """Every statement waits until the block ends."""
    gate = threading.Event()
    event.listen(database.engine, "before_cursor_execute", lambda *_: gate.wait(10))
    try:
        yield
    finally:
        gate.set()


async def test_with_the_database_silent_projections_go_on_in_the_last_known_scoring(
    world, server, forecast, monkeypatch
):
    monkeypatch.setattr(database_module, "PROMPT_SECONDS", 0.05)
    await server.set_up(scoring="yahoo")
    star, mate = stars(forecast)
    with silent(world.bot.database):
        for command in ("record", "leaderboard", "rankings") * 2:
            await start(world, server, command)
        await start(world, server, "predict", player=star.name)
        await start(world, server, "compare", first=star.name, second=mate.name)
        await start(world, server, "picks")
        assert ["Yahoo" in answer for answer in await answered(server, 3)] == [True] * 3
    await world.env.settle()
    assert len(server.posts()) == 9


async def test_sharing_salaries_with_the_database_silent_leaves_the_solver_free(world, server, forecast, monkeypatch):
    bot, solver_free = world.bot, []

    def silent_share(*_):
        solving = asyncio.run_coroutine_threadsafe(solve_for_another_server(), loop)
        solver_free.append(solving.result(2))
        raise NotReadyError("The database cannot be used.")

    async def solve_for_another_server():
        return await bot.heavy_work.submit(lambda: True)

    loop = asyncio.get_running_loop()
    monkeypatch.setattr(lineup_commands, "share_salaries", silent_share)
    answer = text_of(await server.ask("lineup", file=("DKSalaries.csv", draftkings_file(forecast)), share=True))
    assert solver_free == [True]
    assert "1 lineup for DraftKings" in answer and "not shared: my database is not answering" in answer


@pytest.mark.parametrize("fault", ["hang", "bug"])
async def test_one_leagues_trouble_stops_no_other_servers_post(world, rivals, loopback, monkeypatch, fault):
    troubled, other = rivals
    for server in rivals:
        await server.set_up(picks=False, weekly=True)
    world.clock.now = MONDAY
    await world.bot.posts.refresh_news()
    await other.ask("league show")
    if fault == "hang":
        monkeypatch.setattr(post_targets, "STALL_SECONDS", 0.3)
        loopback.routes[SETTINGS_PATH] = Response(hang=True)
    else:
        with world.bot.database.session() as session:
            session.execute(update(LeagueLink).filter_by(guild_id=troubled.guild.id).values(rules={"slots": 5}))
    await world.tick(MONDAY)
    with world.bot.database.session() as session:
        assert bool(session.get(Server, troubled.guild.id).failed_at) == (fault == "bug")
    loopback.hang_up()
    [post] = other.posts()
    assert "Power rankings" in text_of(post) and not troubled.posts()


async def test_picking_from_a_menu_again_counts_against_the_cooldown(server, forecast):
    upload = ("DKSalaries.csv", draftkings_file(forecast))
    question = said(await server.ask("lineup", file=upload, exclude="Juniper"))
    choice = question.components[0]["components"][0]["options"][0]["value"]
    answers = [text_of(await server.member.select(question, [choice])) for _ in range(6)]
    assert ["for DraftKings" in answer for answer in answers] == [True] * 4 + [False] * 2
    assert "4 times in 60 seconds" in answers[-1]


async def test_a_demoted_admin_can_use_no_button_or_form_that_he_had_open(world, server, loopback, forecast):
    loopback.routes[SETTINGS_PATH] = Response(status=401)
    private = said(await server.ask("league link", by=server.admin, host="espn", league_id="77"))
    form, settings = await server.admin.click(private, label="Enter cookies"), said(await server.set_up())
    serve_espn_league(loopback, espn_league(forecast))
    world.env.backend.get_guild(server.guild.id).members[server.admin.id].role_ids.clear()
    refusals = [
        await server.admin.submit_modal(form, {"espn_s2": "abc", "swid": "ABC-123"}),
        await server.admin.click(private, label="Enter cookies"),
        await server.admin.click(settings, label="Send a test post"),
    ]
    assert all("Manage Server" in text_of(refusal) for refusal in refusals)
    assert "Team 1" not in text_of(await server.ask("league show")) and not server.posts("Picks")


async def test_the_test_post_and_the_cookie_form_cool_down(server, loopback):
    loopback.routes[SETTINGS_PATH] = Response(status=401)
    private = said(await server.ask("league link", by=server.admin, host="espn", league_id="77"))
    settings = said(await server.set_up())
    for _ in range(4):
        clicked = await server.admin.click(settings, label="Send a test post")
    assert "Try again in" in text_of(clicked) and len(server.posts("Picks")) == 3
    for _ in range(6):
        form = await server.admin.click(private, label="Enter cookies")
        submitted = await server.admin.submit_modal(form, {"espn_s2": "abc", "swid": "ABC-123"})
    assert "Try again in" in text_of(submitted)


async def test_a_damaged_copy_of_sleepers_players_is_fetched_again(server, loopback, forecast, data_dir):
    serve_sleeper_league(loopback, forecast)
    (data_dir / "live" / "sleeper-players.json").write_text("")
    assert "Lock-In" in text_of(await server.ask("league link", by=server.admin, host="sleeper", league_id="88"))

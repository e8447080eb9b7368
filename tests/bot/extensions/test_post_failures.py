"""One game, server or service that fails holds back only its own posts."""

import asyncio
import threading
from datetime import timedelta

import discord
import pytest

from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.chat.post_schedule import NEWS_JOB
from bot.chat.post_sender import UndeliverableError, postable_channel
from bot.chat.posts import POSTS_JOB
from engine.advice.picks import games_tonight
from engine.core.errors import NotReadyError
from engine.sources.espn.client import Espn
from tests.bot.conftest import text_of
from tests.conftest import NOW, stars
from tests.espn_payloads import event, injury_list


async def test_a_summary_that_hangs_and_then_fails_holds_back_no_other_game(world, loopback, forecast, monkeypatch):
    stuck, sound = games_tonight(forecast)[:2]
    one, both = await world.add_server("One"), await world.add_server("Both")
    for server, games in ((one, [stuck]), (both, [stuck, sound])):
        await server.set_up(picks=False)
        for game in games:
            await server.ask("follow", team=game.away)
    events = [
        event(game.game_id, game.home_id, game.away_id, stuck.tip, "HALFTIME", (50, 61)) for game in (stuck, sound)
    ]
    loopback.routes |= {"/scoreboard?dates=20250115": {"events": events}}
    loopback.routes[f"/summary?event={sound.game_id}"] = {"header": events[1]}
    released, summary = threading.Event(), Espn.game_state

    def hanging(espn, game_id):
        if game_id == stuck.game_id:
            released.wait(20)
        return summary(espn, game_id)

    monkeypatch.setattr(Espn, "game_state", hanging)
    world.clock.now = stuck.tip + timedelta(minutes=65)
    _, [waiting] = await asyncio.wait(await world.bot.posts.run(POSTS_JOB), return_when=asyncio.FIRST_COMPLETED)

    def halftimes():
        return [sum("at the half" in text_of(post) for post in server.posts()) for server in (one, both)]

    assert halftimes() == [0, 1] and await world.bot.posts.run(POSTS_JOB) == []
    released.set()
    await waiting
    assert "A post could not be made" in text_of(await one.ask("status"))
    loopback.routes[f"/summary?event={stuck.game_id}"] = {"header": events[0]}
    await world.tick(world.clock.now + timedelta(minutes=1))
    assert halftimes() == [1, 2]


async def test_one_servers_damaged_settings_stop_no_other_servers_picks(world):
    broken, sound = await world.add_server("Broken"), await world.add_server("Sound")
    await broken.set_up()
    await sound.set_up()
    with world.bot.database.session() as session:
        session.get(Server, broken.guild.id).time_zone = "Nowhere/Land"
    await world.tick()
    assert len(sound.posts("Picks")) == 1 and world.bot.records.read(POSTS_JOB.name).failing


async def test_the_news_goes_on_while_the_posts_wait_for_the_database(world, loopback, forecast, monkeypatch):
    star, waiting, released = stars(forecast)[0], threading.Event(), threading.Event()

    def hanging(database):
        waiting.set()
        released.wait(20)
        raise NotReadyError("The database cannot be used.")

    monkeypatch.setattr(Database, "session", hanging)
    posts = asyncio.create_task(world.bot.posts.run(POSTS_JOB))
    await asyncio.to_thread(waiting.wait, 20)
    loopback.routes["/injuries"] = injury_list({star.athlete_id: "Out"})
    world.clock.now = NOW + timedelta(hours=2)
    await world.bot.posts.refresh_news()
    assert star.athlete_id in world.bot.forecasts.current.news.injuries and not posts.done()
    released.set()
    await posts
    assert [world.bot.records.read(job.name).failing for job in (NEWS_JOB, POSTS_JOB)] == [False, True]


async def test_a_channel_that_the_bot_cannot_see_is_not_named(world, server):
    unseen = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    channel = server.guild.create_text_channel("___hidden___", overwrites=unseen)
    await world.env.settle()
    with pytest.raises(UndeliverableError, match="View Channel in the channel for my posts"):
        postable_channel(world.bot.get_guild(server.guild.id), channel.id)

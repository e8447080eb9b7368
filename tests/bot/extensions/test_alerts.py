"""Alerts compare with what each server was last told."""

import asyncio
import re
from dataclasses import replace
from datetime import timedelta

import discord
import pytest
from sqlalchemy import select

from bot.app.context import Context
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.schema import Watch
from bot.app.state.servers import stored_server
from bot.chat.client import SixthMan
from bot.chat.posts import POSTS_JOB, PostRound
from bot.extensions.live import follows, watches
from bot.extensions.live.injury_alerts import due_alerts
from bot.extensions.registry import EXTENSIONS
from engine.domain.injuries import Injury, Status
from engine.forecast.projection_table import ProjectionTable
from tests.bot.conftest import text_of
from tests.conftest import NOW, stars
from tests.espn_payloads import injury_list

OUT, DOUBTFUL, DAY_TO_DAY, PROBABLE = Status.OUT, Status.DOUBTFUL, Status.DAY_TO_DAY, Status.PROBABLE
CHANCES = {OUT: 0, DOUBTFUL: 0.1, DAY_TO_DAY: 0.65, PROBABLE: 0.85, None: 0.98}
CHANCES |= {Status.QUESTIONABLE: 0.5, Status.AVAILABLE: 0.98}


class Follower:
    """A server that follows one star. Each poll is given his projection, so no test depends on the models."""

    def __init__(self, forecast, database):
        self.forecast, self.database, self.now = forecast, database, NOW
        self.star = stars(forecast)[0]
        rows = forecast.projections.frame
        team = rows[rows.is_next & (rows.team_id == self.star.team_id)]
        self.rows = team.reset_index(drop=True).assign(due_to_opponent=0.0, due_to_rest=0.0, due_to_venue=0.0)
        self.mates = [athlete_id for athlete_id in team.athlete_id if athlete_id != self.star.athlete_id]
        with database.session() as session:
            self.server = stored_server(session, 1)
            follows.follow(session, 1, 7, follows.PLAYER, self.star.athlete_id)
        self.poll()

    def poll(self, status=None, *, mates_out=0, points=0, game=1, tip_in=5, arrives=True):
        """The alerts' cards."""
        self.now += timedelta(minutes=10)
        rows = self.rows.assign(game_id=game, tip=self.now + timedelta(hours=tip_in), play_probability=CHANCES[status])
        table = ProjectionTable(rows.assign(ftm=rows.ftm + points), self.forecast.projections.distribution)
        listed = dict.fromkeys(self.mates[:mates_out], OUT) | ({self.star.athlete_id: status} if status else {})
        injuries = {athlete_id: Injury(status) for athlete_id, status in listed.items()}
        news = replace(self.forecast.news, injuries=injuries, injuries_at=self.now)
        post_round = PostRound(
            replace(self.forecast, news=news, now=self.now, projections=table), [self.server], self.database
        )
        cards = []
        for due in due_alerts(post_round):
            with self.database.session() as session:
                cards.append(due.compose(session).card)
                if arrives:
                    watches.mark_told(session, 1, due.key)
        assert not post_round.failures
        return cards

    def hears(self, *arguments, **options):
        return [card.title.removeprefix(f"{self.star.name}: ") for card in self.poll(*arguments, **options)]


@pytest.fixture
def follower(forecast, tmp_path):
    database = Database(tmp_path)
    database.migrate()
    yield Follower(forecast, database)
    database.close()


@pytest.mark.parametrize("tip_in", [-1, 5, 54])
def test_ruled_out_at_any_time_is_told_once_and_so_is_his_return(follower, tip_in):
    [card] = follower.poll(OUT, tip_in=tip_in)
    assert card.title.endswith(": Out") and ("under way" in card.lines[-1]) == (tip_in < 0)
    assert [follower.hears(OUT, game=game, mates_out=game, points=4 * game) for game in (1, 2, 3)] == [[], [], []]
    assert [follower.hears(game=3), follower.hears(game=3), follower.hears(game=4)] == [["off the injury list"], [], []]


def test_out_from_doubtful_is_news_but_going_to_and_fro_is_not(follower):
    heard = [follower.hears(status) for status in (DOUBTFUL, OUT, DOUBTFUL, OUT, DAY_TO_DAY)]
    assert heard == [["Doubtful"], ["Out"], [], [], ["Day-to-day"]]


def test_a_lapsed_word_is_no_news_and_available_is_off_the_list(follower):
    said = (Status.AVAILABLE, DOUBTFUL, DAY_TO_DAY, Status.AVAILABLE, None)
    assert [follower.hears(status) for status in said] == [[], ["Doubtful"], [], ["off the injury list"], []]


def test_small_changes_in_his_chance_add_up(follower):
    assert [follower.hears(status) for status in (PROBABLE, DAY_TO_DAY, DAY_TO_DAY)] == [[], ["Day-to-day"], []]


def test_small_moves_in_his_projection_add_up(follower):
    assert follower.hears(mates_out=1, points=1.2) == follower.hears(mates_out=2, points=2.4) == []
    [card] = follower.poll(mates_out=3, points=3.6)
    before, after = map(float, re.findall(r"\d+\.\d", card.lines[0]))
    assert card.title.endswith("projection up") and after - before == pytest.approx(3.6, abs=0.5)
    assert follower.hears(mates_out=4, points=4.8) == []
    assert follower.hears() == ["projection down"]


def test_a_move_without_news_is_no_alert_then_or_later(follower):
    assert follower.hears(points=6, game=2) == follower.hears(points=6.5, game=2, mates_out=1) == []


def test_a_teammate_hurt_in_a_game_is_told_when_the_next_one_is_near(follower):
    steps = [(1, -1), (2, 54), (2, 30), (2, 5)]
    heard = [follower.hears(mates_out=1, points=5, game=game, tip_in=tip_in) for game, tip_in in steps]
    assert heard == [[], [], ["projection up"], []]


def test_an_alert_that_never_arrived_stays_due_until_the_news_is_undone(follower):
    assert follower.hears(OUT, arrives=False) == follower.hears(OUT, game=2, arrives=False) == ["Out"]
    assert follower.hears(game=2) == []


def test_a_process_with_older_news_says_nothing(follower):
    assert follower.hears(OUT) == ["Out"]
    follower.now -= timedelta(minutes=15)
    assert follower.hears() == []


def test_switching_alerts_back_on_brings_no_old_news(follower):
    posts, follower.server.posts = follower.server.posts, []
    assert follower.hears(OUT) == []
    follower.server.posts = posts
    assert [follower.hears(OUT), follower.hears(OUT), follower.hears()] == [[], [], ["off the injury list"]]


async def test_each_server_gets_one_alert_through_a_failure_a_crash_a_restart_and_a_twin(
    world, loopback, forecast, monkeypatch
):
    star = stars(forecast)[0]
    sound, failing, crashing = servers = [await world.add_server(name) for name in ("Sound", "Failing", "Crashing")]
    await world.tick()
    for server in servers:
        await server.set_up(picks=False)
        await server.ask("follow", player=star.name)
    loopback.routes["/injuries"] = injury_list({star.athlete_id: "Out"})
    world.clock.now += timedelta(hours=2)
    send = discord.TextChannel.send

    async def unreliable(channel, **post):
        if channel.id == failing.channel.id:
            raise OSError
        message = await send(channel, **post)
        if channel.id == crashing.channel.id:
            raise asyncio.CancelledError
        return message

    with monkeypatch.context() as patch:
        patch.setattr(discord.TextChannel, "send", unreliable)
        await asyncio.gather(*await world.bot.posts.run(POSTS_JOB), return_exceptions=True)
    with world.bot.database.session() as session:
        told = {watch.guild_id: watch.status for watch in session.scalars(select(Watch))}
    assert [told[server.guild.id] for server in servers] == ["Out", None, None]

    await world.restart()
    twin = SixthMan(Context(world.settings, world.clock), EXTENSIONS)
    world.bots.append(twin)
    twin.posts.types = world.bot.posts.types
    twin.posts._get_guild = twin.posts.sender._get_guild = world.bot.get_guild
    for _ in range(2):
        world.clock.now += post_claims.LEASE + timedelta(hours=1)
        planned = await asyncio.gather(world.bot.posts.run(POSTS_JOB), twin.posts.run(POSTS_JOB))
        await asyncio.gather(*planned[0], *planned[1])
    await world.env.settle()
    assert [len(server.posts(star.name)) for server in servers] == [1, 1, 1]
    assert ": Out" in text_of(sound.posts(star.name)[0])

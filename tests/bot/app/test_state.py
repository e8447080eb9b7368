"""Each of these runs on SQLite, and on PostgreSQL when TEST_POSTGRES_URL names a server to make databases on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import simcord
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, select, text

from bot.app.context import Context
from bot.app.settings import Settings, Shards
from bot.app.state import post_claims
from bot.app.state.backup import back_up, restore
from bot.app.state.schema import Base, Post, Server
from bot.app.state.servers import stored_server
from bot.chat.client import SixthMan
from bot.chat.jobs import delete_old_rows
from bot.chat.posts import POSTS_JOB
from bot.extensions.picks.posted_picks import mark_posted, picks_key, store_picks
from bot.extensions.registry import EXTENSIONS
from engine.advice.picks import picks_tonight
from engine.core.errors import InputError, NotReadyError
from engine.domain.scoring import DRAFTKINGS
from tests.bot.conftest import running, text_of
from tests.conftest import NOW, stars


@pytest.fixture
def database(settings):
    with closing(Context.of(settings).open_database()) as database:
        database.migrate()
        yield database


def everything(database):
    with database.session() as session:
        return {table.name: sorted(map(repr, session.execute(select(table)))) for table in Base.metadata.sorted_tables}


def test_the_migrations_give_the_schema_and_can_run_again(database):
    database.migrate()
    with database.session() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_a_migration_that_is_cut_short_leaves_nothing_behind(settings):
    def die_at_the_last_table(connection, cursor, statement, *_):
        if "CREATE TABLE salary_files" in statement:
            raise KeyboardInterrupt

    with closing(Context.of(settings).open_database()) as database:
        event.listen(database.engine, "before_cursor_execute", die_at_the_last_table)
        with pytest.raises(KeyboardInterrupt):
            database.migrate()
    with closing(Context.of(settings).open_database()) as database:
        database.migrate()
        assert everything(database)["salary_files"] == []


def test_of_many_claims_at_once_one_wins(database):
    with database.session() as session:
        stored_server(session, 1)

    def claim(now):
        with database.session() as session:
            return post_claims.claim(session, 1, "picks:2025-01-15", now) is not None

    with ThreadPoolExecutor(6) as pool:
        assert [sum(pool.map(claim, [now] * 6)) for now in (NOW, NOW, NOW + post_claims.LEASE)] == [1, 0, 1]


def test_posted_picks_cannot_be_rewritten(database, forecast):
    picks = picks_tonight(forecast, DRAFTKINGS)
    with database.session() as session:
        stored_server(session, 1)
        store_picks(session, 1, picks, DRAFTKINGS)
        mark_posted(session, 1, picks_key(picks.day))
    with pytest.raises(ValueError, match="cannot be rewritten"), database.session() as session:
        store_picks(session, 1, picks, DRAFTKINGS)


async def test_a_backup_restores_whole_and_never_overwrites(settings, database, tmp_path):
    async with running(settings) as world:
        server = await world.add_server()
        await server.set_up(time="9:15", scoring="sleeper")
        await server.ask("follow", team="BOS")
        await world.tick()
        assert "Nothing is graded" in text_of(await server.ask("record"))
        assert "No picks are graded" in text_of(await server.ask("leaderboard"))
    before, file = everything(database), tmp_path / "backup.db"
    assert back_up(database, file) == sum(map(len, before.values())) > 10
    for refused in (lambda: back_up(database, file), lambda: restore(database, file)):
        with pytest.raises(InputError, match="already"):
            refused()
    with database.session() as session:
        session.execute(Server.__table__.delete())
    restore(database, file)
    assert everything(database) == before


async def test_sharded_processes_and_an_overlapping_one_send_each_post_once(settings, database):
    """simcord hosts one bot at a time, so the processes take turns, and the twins race within one."""
    guilds = {shard: (100 + shard) << 22 for shard in (0, 1)}

    def process(shard):
        sharded = settings.model_copy(update={"shards": Shards(count=2, ids=[shard])})
        return SixthMan(Context(sharded, lambda: NOW), EXTENSIONS)

    for shard, guild_id in guilds.items():
        bot, twin = process(shard), process(shard)
        async with simcord.run(bot, settle_timeout=60) as env:
            channel = env.create_guild(id=guild_id).create_text_channel("picks")
            await env.settle()
            with database.session() as session:
                stored_server(session, guild_id).channel_id = channel.id
            twin.get_guild = bot.get_guild
            planned = await asyncio.gather(bot.posts.run(POSTS_JOB), twin.posts.run(POSTS_JOB))
            await asyncio.gather(*planned[0], *planned[1])
            await delete_old_rows(bot.database, bot.has_left, bot.clock)
            await env.settle()
            assert sum(message.embeds[0].title.startswith("Picks") for message in channel.history()) == 1
        for one in (bot, twin):
            one.database.close()
    with database.session() as session:
        assert sorted(session.scalars(select(Post.guild_id).where(Post.message_id.is_not(None)))) == sorted(
            guilds.values()
        )
        assert not any(session.scalars(select(Server.absent_since)))


async def test_with_the_database_down_projections_go_on(data_dir, forecast):
    async with running(Settings(data_dir=data_dir, offline=True)) as world:
        server = await world.add_server()
        await server.set_up()
        world.bot.database.close()
        (data_dir / "state.db").rename(data_dir / "aside.db")
        (data_dir / "state.db").mkdir()
        await world.tick()
        assert "80% range" in text_of(await server.ask("predict", player=stars(forecast)[0].name))
        assert "database cannot be used" in text_of(await server.ask("status"))
        (data_dir / "state.db").rmdir()
        (data_dir / "aside.db").rename(data_dir / "state.db")
        await world.tick()
        assert len(server.posts("Picks")) == 1


def test_a_database_from_a_newer_version_is_left_alone(database):
    with database.session() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(NotReadyError, match="newer Sixth Man"):
        database.migrate()

"""The real bot in simcord. A command is timed from its arrival to its answer being handed to Discord."""

import asyncio
import gc
import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import discord
import numpy as np
from simcord.interactions import base_payload
from sqlalchemy import insert

from benchmarks.timing import SIXTHMAN, p95, row, table, timed
from bot.app.state.schema import MemberPick, PostedGame, PostedPlayer
from bot.app.state.servers import stored_server
from bot.cli.app import set_up_process
from engine.domain.injuries import Injury, Status
from engine.domain.news import News
from engine.domain.teams import TEAMS
from engine.forecast.current import Forecast, build_forecast
from tests.bot.conftest import online, running, said
from tests.league_payloads import draft, espn_league, serve_espn_league
from tests.loopback import Loopback

RUNS, BURST = 40, 200
LEAGUE_COMMANDS = (
    "week",
    "start",
    "matchup",
    "waivers",
    "trade",
    "trade (search)",
    "standings",
    "team",
    "rankings",
    "draft next",
)


async def measure_bot(folder: Path, now: datetime, slate: bytes, servers: int, environment: dict[str, str]) -> None:
    set_up_process()
    loopback = Loopback()
    async with running(online(folder, loopback), now) as world:
        server = await world.add_server()
        await world.tick()
        forecast = world.bot.forecasts.forecast()
        _store_a_season_of_picks(world, server.guild.id)
        await _measure_commands(world, server, loopback, forecast, slate)
        await _measure_posting(world, forecast, servers)
        await _measure_burst(world, server, forecast, environment)
    loopback.close()


def _store_a_season_of_picks(world: Any, guild_id: int) -> None:
    """For /record and /leaderboard to add up: 120 graded days, and 14 members who pick every game."""
    now, random = world.clock.now, np.random.default_rng(0)
    rows: dict[Any, list[dict[str, Any]]] = {PostedPlayer: [], PostedGame: [], MemberPick: []}
    for back, number in product(range(5, 125), range(16)):
        key = {"guild_id": guild_id, "day": now.date() - timedelta(days=back), "game_id": number // 2}
        said = {"mean": 40, "p10": 25, "p90": 55, "average": 38, "actual": random.normal(40, 11)}
        rows[PostedPlayer].append(key | said | {"athlete_id": number, "name": "", "graded": True})
        if number % 2:
            rows[PostedGame].append(
                key | {"tip": now, "home_id": 1, "away_id": 2, "home_chance": 0.6, "graded": True, "winner_id": 1}
            )
            rows[MemberPick] += [
                key | {"user_id": user, "name": f"Member {user}", "team_id": int(random.integers(1, 3))}
                for user in range(14)
            ]
    with world.bot.database.session() as session:
        stored_server(session, guild_id)
        for kind, its_rows in rows.items():
            session.execute(insert(kind), its_rows)


def _commands(forecast: Forecast, slate: bytes) -> dict[str, Callable[[int], dict[str, Any]]]:
    """Each run asks about someone else, so that no chart comes from the cache."""
    rosters, codes = draft(forecast, 14), [team.code for team in TEAMS.values()]
    people = [player for roster in rosters for player in roster]
    names = [player.name for player in people]
    mates = [
        next(
            mate
            for mate in forecast.snapshot.people
            if mate.team_id == one.team_id and mate != one and mate.athlete_id in forecast.projections.row_of
        )
        for one in people
    ]
    return {
        "empty": lambda run: {},
        "help": lambda run: {},
        "predict (new chart)": lambda run: {"player": names[run]},
        "predict (chart drawn before)": lambda run: {"player": names[run]},
        "predict (without, new chart)": lambda run: {"player": names[run], "without": mates[run].name},
        "compare": lambda run: {"first": names[run], "second": names[run + 1], "third": names[run + 2]},
        "halftime": lambda run: {"team": codes[run % 30], "lead": run - 20, "blocks": run % 6},
        "similar (new chart)": lambda run: {"player": names[run], "all_seasons": True},
        "picks": lambda run: {"scoring": ("draftkings", "espn")[run % 2]},
        "record (chart drawn before)": lambda run: {},
        "leaderboard": lambda run: {},
        "follow": lambda run: {"team": codes[run % 30]},
        "setup": lambda run: {"time": f"9:{run:02d}"},
        "status": lambda run: {},
        "week": lambda run: {"team": f"Team {run % 14 + 1}"},
        "start": lambda run: {"team": f"Team {run % 14 + 1}"},
        "matchup": lambda run: {"opponent": f"Team {run % 13 + 2}"},
        "waivers": lambda run: {},
        "trade": lambda run: {"give": f"{names[run % 5]}, {names[6]}", "get": rosters[1 + run % 13][0].name},
        "trade (search)": lambda run: {},
        "standings": lambda run: {},
        "team": lambda run: {},
        "rankings": lambda run: {},
        "draft next": lambda run: {"slot": 1 + run % 14},
        "lineup (150 lineups)": lambda run: {"file": ("DKSalaries.csv", slate), "count": 150},
        "value": lambda run: {"file": ("DKSalaries.csv", slate)},
    }


async def _measure_commands(world: Any, server: Any, loopback: Loopback, forecast: Forecast, slate: bytes) -> None:
    bot, seconds = world.bot, list[float]()

    @bot.tree.command(description="Nothing")
    async def empty(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("ok")

    await bot.tree.sync()
    handle = bot.tree._call

    async def timed_handle(interaction: discord.Interaction) -> None:
        began = time.perf_counter()
        await handle(interaction)
        seconds.append(time.perf_counter() - began)

    bot.tree._call = timed_handle
    table("Slash commands", "Command", "Median ms", "p95 ms", "× empty", "First ms")
    baseline = 0.0

    def report(name: str) -> None:
        row(
            name,
            f"{1000 * np.median(seconds):.1f}",
            f"{1000 * p95(seconds[1:]):.1f}",
            f"{np.median(seconds) / baseline:.0f}",
            f"{1000 * seconds[0]:.0f}",
        )

    commands = _commands(forecast, slate)
    for categories in (False, True):
        serve_espn_league(loopback, espn_league(forecast, 14, categories))
        await server.ask("league link", by=server.admin, host="espn", league_id="77")
        await server.ask("league claim", by=server.admin, team="Team 1")
        # As the next refresh of the news would.
        await asyncio.to_thread(bot.forecasts.warm_up, leagues=True)
        for name in LEAGUE_COMMANDS if categories else commands:
            seconds.clear()
            for run in range(RUNS if "lineup" not in name else 6):
                bot.cooldowns.clear()
                answer = said(await server.ask(name.partition(" (")[0], by=server.admin, **commands[name](run)))
                if name != "empty" and not answer.embeds:
                    raise SystemExit(f"/{name} failed: {answer.content}")
            baseline = baseline or float(np.median(seconds))
            report(name + " (9-cat)" * categories)
    seconds.clear()
    for run, player in enumerate(forecast.snapshot.people[: 2 * RUNS]):
        typed = player.name[: 1 + run % 9] if run % 4 else player.name.replace("a", "e", 1)[:-1] + "q"
        await server.member.autocomplete(server.channel, "predict", "player", typed)
    report("autocomplete, a quarter misspelt")
    bot.tree._call = handle


async def _measure_posting(world: Any, forecast: Forecast, servers: int) -> None:
    table("Scheduled work in the bot", "Job", "Seconds")
    hurt = {player.athlete_id: Injury(Status.OUT) for player in forecast.snapshot.people[:90:3]}
    news = News(injuries=hurt, injuries_at=forecast.now)
    row(
        "re-projecting a 15-game slate after injury news",
        f"{timed(lambda: build_forecast(forecast.snapshot, news, forecast.now)):.2f}",
    )
    channels = {(guild := world.env.create_guild()).id: guild.create_text_channel("picks") for _ in range(servers)}
    await world.env.settle()
    # In service the servers are there before the bot's first warm-up, which takes them out of the collector's sight.
    gc.freeze()
    with world.bot.database.session() as session:
        for guild_id, channel in channels.items():
            stored_server(session, guild_id).channel_id = channel.id
    for name in (f"posting the picks to {servers:,} servers", "a minute with nothing due"):
        began = time.perf_counter()
        await world.tick(world.clock.now + timedelta(minutes=1))
        row(name, f"{time.perf_counter() - began:.2f}")
    if not all(channel.last_message for channel in list(channels.values())[:: max(1, servers // 20)]):
        raise SystemExit("A server got no post.")


async def _measure_burst(world: Any, server: Any, forecast: Forecast, environment: dict[str, str]) -> None:
    """simcord's actors go one at a time, so the burst is put straight onto its gateway."""
    trainer = await asyncio.create_subprocess_exec(
        "nice", "-n", "15", SIXTHMAN, "train", env={**os.environ, **environment}
    )
    await asyncio.sleep(15)
    names, backend = [player.name for player in forecast.snapshot.people[200 : 200 + BURST]], world.env.backend
    ids = {command.name: str(command.id) for command in await world.bot.tree.fetch_commands()}
    finished, acknowledged, stalls = list[float](), list[float](), list[float]()
    handle, waiting = world.bot.tree._call, []

    async def counted_handle(interaction: discord.Interaction) -> None:
        await handle(interaction)
        finished.append(time.perf_counter() - began)

    world.bot.tree._call = counted_handle
    collections: list[float] = []
    gc.callbacks.append(lambda phase, info: collections.append(time.perf_counter()))
    began = time.perf_counter()
    for number, name in enumerate(names):
        command = ("predict", "similar", "predict", "picks")[number % 4]
        options = [] if command == "picks" else [{"name": "player", "type": 3, "value": name}]
        data = {"id": ids[command], "name": command, "type": 1, "options": options}
        record, payload = base_payload(
            backend, type=2, channel_id=server.channel.id, guild_id=server.guild.id, user_id=server.member.id, data=data
        )
        backend.emit("INTERACTION_CREATE", payload)
        waiting.append(record)
        # A real gateway delivers one event at a time.
        await asyncio.sleep(0)
    while len(finished) < BURST and time.perf_counter() - began < 120:
        slept = time.perf_counter()
        await asyncio.sleep(0.005)
        stalls.append(time.perf_counter() - slept - 0.005)
        unanswered = [record for record in waiting if not record.responded]
        acknowledged += [time.perf_counter() - began] * (len(waiting) - len(unanswered))
        waiting = unanswered
    with suppress(ProcessLookupError):
        trainer.kill()
    await trainer.wait()
    table(f"{BURST} commands at once during a retrain, three in four with a new chart", "Measure", "")
    row("acknowledged", f"{len(acknowledged)}, the last after {max(acknowledged):.2f} s")
    row("answered", f"{len(finished)}, the last after {max(finished):.1f} s")
    row("longest stall of the event loop", f"{1000 * max(stalls):.0f} ms")
    row("longest garbage collection", f"{1000 * np.diff(collections)[::2].max(initial=0):.0f} ms")

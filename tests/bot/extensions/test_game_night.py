import asyncio
import shutil
from collections import Counter
from datetime import timedelta

import pytest

from bot.app.context import Context
from engine.domain.news import Phase
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.domain.teams import team_code
from engine.sources.espn import game_poller
from tests.bot.conftest import online, running, said, text_of
from tests.conftest import NOW, REAL_NOW, TODAY
from tests.league_payloads import espn_league, serve_espn_league
from tests.loopback import Response
from tests.replayed_night import HALF, night_of_games, serve
from tests.shared import SHARED

MINUTE = timedelta(minutes=1)


@pytest.fixture(scope="module")
def simulated_games(releases):
    return night_of_games(releases, TODAY - timedelta(days=1), days_later=1)[:2]


@pytest.fixture
def night(request, tmp_path):
    """A data directory, the morning that it was trained, and that night's games."""
    if not SHARED.exists():
        return request.getfixturevalue("data_dir"), NOW, request.getfixturevalue("simulated_games")
    data_dir = shutil.copytree(request.getfixturevalue("real_dir"), tmp_path / "real")
    return data_dir, REAL_NOW, night_of_games(SHARED / "releases", REAL_NOW.date())


def words(message):
    return text_of(message).replace("\N{NO-BREAK SPACE}", " ").replace("**", "")


async def press(server, message, label):
    await server.member.click(message, label=label)
    return words(next(one for one in server.channel.history() if one.id == message.id))


async def move_to(world, now):
    await world.tick(now)
    await asyncio.to_thread(world.bot.forecasts.poll)


def summary_calls(loopback):
    return Counter(path for path, _ in loopback.requests if "summary" in path)


async def test_a_replayed_night_with_a_restart_ends_at_the_final_box_scores(night, loopback):
    data_dir, morning, games = night
    first, longest = games[0], max(games, key=lambda game: game.length)
    async with running(online(data_dir, loopback), morning) as world:
        servers = [await world.add_server(name) for name in ("One", "Two")]
        for server in servers:
            await server.set_up(picks=False)
            await server.ask("follow", team=team_code(first.home_id))
        board = said(await servers[0].ask("scores"))
        assert "To come" in words(board) and not summary_calls(loopback)

        async def watch(now):
            serve(loopback, games, now)
            loopback.requests.clear()
            await move_to(world, now)
            shown = await press(servers[0], board, "Refresh")
            await servers[1].ask("scores")
            assert set(summary_calls(loopback).values()) <= {1}
            return shown

        assert "Half" in await watch(first.moment(HALF) + MINUTE)
        before = world.bot.forecasts.forecast().live
        await world.restart()
        await asyncio.to_thread(world.bot.forecasts.refresh, fetch=False)
        assert before and world.bot.forecasts.forecast().live == before
        assert "Half" in await watch(first.moment(HALF) + 3 * MINUTE)
        late = await watch(longest.moment(longest.length - 100))
        assert ("OT 1:40" if SHARED.exists() else "Q4 1:40") in late
        end = await watch(max(game.moment(game.length) for game in games) + MINUTE)

        assert end.count("Final") == len(games) and "%" not in end
        live = world.bot.forecasts.forecast().live
        for game in games:
            home, away = game.final_score
            assert f"{team_code(game.away_id)} {away}, {team_code(game.home_id)} {home}" in end
            played = game.box[game.box.minutes > 0][list(STATS)]
            lines = {one.athlete_id: list(one.line) for one in live[game.game_id].players if any(one.line)}
            assert lines == dict(zip(played.index, played.to_numpy().tolist(), strict=True))
        best = max(DRAFTKINGS.points(game.box[list(STATS)].to_numpy(float)).max() for game in games)
        assert f"points\n{best:.1f} " in await press(servers[0], board, "Best lines")
        for server in servers:
            assert sum("at the half" in text_of(post) for post in server.posts() if not post.components) == 1


async def test_a_delay_overtime_a_quiet_feed_and_a_correction(world, server, loopback, simulated_games, monkeypatch):
    game, other = simulated_games
    home, path = team_code(game.home_id), f"/summary?event={game.game_id}"

    async def show(now, played=None, status=None, **more):
        serve(loopback, simulated_games, now)
        summary = loopback.routes[path] = game.summary(game.moment(played) if played is not None else now)
        loopback.routes["/scoreboard?dates=20250115"]["events"][0] = summary["header"]
        summary["header"]["status"] |= more
        summary["header"]["status"]["type"] |= status or {}
        await move_to(world, now)
        return words(await server.ask("scores", team=home))

    delayed = {"id": "7", "name": "STATUS_DELAYED"}
    assert f"at {home}\nDelayed" in await show(game.tip + MINUTE, 0, delayed | {"state": "in"}, period=0)
    assert "Delayed, Q1 2:00" in await show(game.tip + 40 * MINUTE, 600, delayed)

    # So late that the game is no longer among the coming ones.
    now = game.tip + 200 * MINUTE
    overtime = await show(now, 2870, period=6, displayClock="3:05")
    assert "2OT 3:05" in overtime and "%" in overtime and "→ projected final" in overtime

    monkeypatch.setattr(game_poller, "WAIT_SECONDS", 0.3)
    loopback.routes[path] = Response(hang=True)
    world.clock.now += 3 * MINUTE
    await server.ask("scores")
    assert world.bot.forecasts.forecast().live[other.game_id].fetched_at == world.clock.now
    monkeypatch.undo()
    loopback.hang_up()
    world.clock.now += 2 * MINUTE
    while not world.bot.forecasts.trouble([game.game_id]):
        await asyncio.to_thread(world.bot.forecasts.poll)
    quiet = words(await server.ask("scores", team=home))
    assert "2OT 3:05" in quiet and "may be behind" in quiet and f"<t:{int(now.timestamp())}:R>" in quiet

    final = await show(now := now + 10 * MINUTE)
    assert "\nFinal" in final and "behind" not in final and "→" not in final
    monkeypatch.setattr(game, "box", game.box.copy())
    game.box.loc[game.box.minutes.idxmax(), "blk"] = 14
    assert "14 blk" not in await show(now + 2 * MINUTE) and "14 blk" in await show(now + 6 * MINUTE)
    await show(now + 31 * MINUTE)
    loopback.requests.clear()
    await show(now + 45 * MINUTE)
    assert path not in summary_calls(loopback)


async def test_a_league_has_its_games_polled_and_its_players_marked(world, server, loopback, forecast, simulated_games):
    game = simulated_games[0]
    serve_espn_league(loopback, espn_league(forecast, categories=True))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    serve(loopback, simulated_games, now := game.moment(2000))
    await move_to(world, now)
    assert not summary_calls(loopback)
    await server.ask("rankings")
    assert world.bot.forecasts.forecast().live[game.game_id].phase == Phase.IN_PROGRESS

    board = said(await server.ask("scores"))
    await server.member.select(board, [str(game.game_id)])
    box = await press(server, board, "Refresh")
    assert "9-cat value → projected final" in box and " · Team " in box and " fg" in box

    # The terminal, or another shard, finds the call already made.
    loopback.requests.clear()
    games = world.bot.forecasts.current.news.games
    assert game.game_id in Context(world.settings, world.clock).poller.need(games) and not summary_calls(loopback)
    for minutes, calls in ((1, 1), (15, 1)):
        await move_to(world, now + minutes * MINUTE)
        assert summary_calls(loopback)[f"/summary?event={game.game_id}"] == calls


async def test_with_espn_off_scores_come_from_stored_box_scores(data_dir, loopback, simulated_games):
    game = simulated_games[0]
    async with running(online(data_dir, loopback).model_copy(update={"offline": True})) as world:
        server = await world.add_server()
        board = said(await server.ask("scores"))
        score = f"{team_code(game.away_id)} {game.final_score[1]}, {team_code(game.home_id)} {game.final_score[0]}"
        assert "Live scores are off" in words(board) and score in words(board) and "To come" in words(board)
        best = DRAFTKINGS.points(game.box[list(STATS)].to_numpy(float)).max()
        box = words(await server.ask("scores", team=team_code(game.home_id)))
        assert box.startswith(f"{score}\nFinal · Jan 14") and f"\n{best:.1f} " in box
        assert "Best lines yesterday" in await press(server, board, "Best lines")
        assert "Jan 13" in await press(server, board, "Week")
    assert not loopback.requests

"""Simulated days, each with a new snapshot and a league host that fails."""

import shutil
from datetime import timedelta

from tests.league_payloads import SETTINGS_PATH, espn_league, serve_espn_league
from tests.loopback import Response


async def link_a_failing_host(world, server, loopback):
    serve_espn_league(loopback, espn_league(world.bot.forecasts.forecast()))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    await server.set_up(weekly=True, starters=True)
    loopback.routes[SETTINGS_PATH] = Response(status=503)


async def live_a_day(world, server, ambiguous_name):
    """A copy of the newest snapshot stands in for the retrain. The name's menu is left open."""
    store = world.bot.context.snapshots
    now = world.clock.now + timedelta(days=1)
    newest = store.newest_good(now)
    with store.draft() as draft:
        shutil.copytree(newest.folder, draft, dirs_exist_ok=True, ignore=shutil.ignore_patterns("manifest.json"))
        store.publish(draft, newest.knows_until, now, "")
    await world.tick(now)
    await server.ask("predict", player=ambiguous_name)
    await server.ask("predict", player=world.bot.forecasts.current.players.suggest("")[0].name)
    replies = [await server.ask("week", team="Team 1") for _ in range(2)]
    # simcord keeps every command's error, and so all that its traceback holds.
    world.env._errors.clear()
    return replies

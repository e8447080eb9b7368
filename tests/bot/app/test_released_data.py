"""What users stored with each released version opens whole. Every later migration is tried on these folders."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot.app.context import Context
from bot.app.state.backup import restore
from bot.app.state.database import Database
from bot.app.state.leagues import Place, measure_of
from bot.app.state.schema import Base, Watch
from bot.app.state.servers import posting_servers, read_server, scoring_of
from bot.app.state.vault import Vault
from bot.chat.posts import PostRound
from bot.extensions.league.leagues import Leagues
from bot.extensions.lineups.saved_salaries import load_salaries
from bot.extensions.live import follows
from bot.extensions.live.injury_alerts import due_alerts
from bot.extensions.picks.cards import leaderboard_card, record_card
from bot.extensions.picks.pickem import standings
from bot.extensions.picks.posted_picks import tallies
from engine.domain.injuries import Status
from engine.store.seasons import SeasonStore
from tests.bot.conftest import online
from tests.conftest import NOW, with_injuries
from tests.league_payloads import espn_league, serve_espn_league, serve_sleeper_league

RELEASES = sorted(path.parent for path in (Path(__file__).parents[2] / "released").glob("*/contents.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "released")


@pytest.fixture
def contents(released):
    return json.loads((released / "contents.json").read_text())


@pytest.fixture(params=["in place", "restored"])
def database(request, released, settings):
    if request.param == "in place" and settings.database_url:
        pytest.skip("the released database is SQLite")
    in_place = request.param == "in place"
    with closing(Database(released) if in_place else Context.of(settings).open_database()) as database:
        database.migrate() if in_place else restore(database, released / "backup.db")
        yield database


def test_every_row_and_setting_is_kept(database, contents, forecast):
    with database.session() as session:
        counts = {
            name: session.scalar(select(func.count()).select_from(Base.metadata.tables[name]))
            for name in contents["sql_rows"]
        }
        assert counts == contents["sql_rows"]
        for was in contents["servers"].values():
            server = read_server(session, was["guild_id"])
            assert (
                server.channel_id,
                f"{server.post_time:%H:%M}",
                server.time_zone,
                server.scoring,
                server.posts,
            ) == tuple(was[name] for name in ("channel_id", "post_time", "time_zone", "scoring", "post_kinds"))
            assert bool(load_salaries(session, server.guild_id)) == was["salary_file"]
            for user in was["users"].values():
                followed = follows.follows_of(session, server.guild_id, user["user_id"])
                assert {(one.kind, one.subject_id) for one in followed} == {
                    (one["kind"], one["subject_id"]) for one in user["follows"]
                }
        espn = contents["servers"]["espn"]
        assert scoring_of(read_server(session, espn["guild_id"])).weights == espn["league_scoring"]["weights"]
        for card, text in (
            (record_card(tallies(session, espn["guild_id"], date.min), "", forecast.freshness), espn["says"]["record"]),
            (
                leaderboard_card(standings(session, espn["guild_id"], date.min), "", 0, forecast.freshness),
                espn["says"]["leaderboard"],
            ),
        ):
            figures = re.compile(r"\d+(?:\.\d)?")
            assert figures.findall("\n".join(card.lines)) == figures.findall("\n".join(text.splitlines()[1:-1]))


def test_an_upgrade_announces_only_what_has_changed_since_the_last_poll(database, forecast):
    with database.session() as session:
        [watch], servers = session.scalars(select(Watch)).all(), posting_servers(session)

    def alerts(statuses):
        now = with_injuries(replace(forecast, now=watch.told_at + timedelta(minutes=10)), statuses)
        post_round = PostRound(now, servers, database)
        due = list(due_alerts(post_round))
        assert not post_round.failures
        return [post.server.guild_id for post in due]

    assert alerts({watch.athlete_id: Status.OUT}) == []
    assert alerts({}) == [watch.guild_id]


def test_leagues_open_with_their_cookies_claims_and_rosters(database, released, contents, loopback, forecast):
    serve_espn_league(loopback, espn_league(forecast))
    serve_sleeper_league(loopback, forecast)
    leagues = Leagues(Context.of(online(released, loopback)).hosts, database, Vault(released, None), lambda: NOW)
    for was in contents["servers"].values():
        for user in was["users"].values():
            if manager := user["manager"]:
                membership = leagues.membership(Place(was["guild_id"], user_id=user["user_id"]), forecast)
                assert (membership.team().key, membership.punts) == (manager["team_key"], manager["punts"])
                assert membership.hosted or [spot.name for spot in membership.team().roster] == manager["pasted"]
    cookies = contents["servers"]["espn"]["league"]["cookies"]
    assert {headers["Cookie"] for path, headers in loopback.requests if "/leagues/77" in path} == {
        "espn_s2={espn_s2}; SWID={swid}".format(**cookies)
    }
    manual = leagues.membership(Place(contents["servers"]["manual"]["guild_id"]), forecast).league
    assert (len(manual.rules.categories), manual.rules.slots, manual.rules.bench) == (
        9,
        ("G", "F", "C", "UTIL", "UTIL"),
        2,
    )
    assert len(manual.teams) + manual.unseen_teams == 4


def test_typed_lock_in_and_rosters_pasted_with_no_link_are_kept(released, contents, settings, forecast):
    manual, espn = (contents["servers"][name]["guild_id"] for name in ("manual", "espn"))
    with closing(sqlite3.connect(released / "backup.db")) as old, old:
        typed = json.loads(old.execute("SELECT rules FROM league_links WHERE guild_id = ?", [manual]).fetchone()[0])
        typed["rules"] |= {"scoring": {"name": "league", "weights": {"pts": 2}}, "categories": [], "lock_in": True}
        old.execute("DELETE FROM league_links WHERE guild_id = ?", [manual])
        old.execute("UPDATE league_links SET host = 'manual', rules = ? WHERE guild_id = ?", [json.dumps(typed), espn])
    with closing(Context.of(settings).open_database()) as database:
        restore(database, released / "backup.db")
        leagues = Leagues({}, database, Vault(released, None), lambda: NOW)
        rules, unlinked = (
            leagues.membership(Place(espn), forecast).league.rules,
            leagues.membership(Place(manual), forecast).league,
        )
    assert (rules.format, rules.scoring.weights) == ("Lock-In", {"pts": 2})
    assert ({team.name for team in unlinked.teams}, unlinked.rules.scoring.name) == ({"Mine", "Theirs"}, "Yahoo")


def test_each_leagues_measure_is_known_before_any_host_is_asked(database, contents):
    with database.session() as session:
        measures = {name: measure_of(session, was["guild_id"], 0, None, 0) for name, was in contents["servers"].items()}
    assert measures["espn"].weights == contents["servers"]["espn"]["league_scoring"]["weights"]
    assert (measures["sleeper"].name, len(measures["manual"])) == ("Sleeper", 9)


def test_seasons_and_imported_tables_are_read_whole(released, contents):
    history = SeasonStore(released).history()
    read = {
        name: len(getattr(history, "betting_lines" if name == "lines" else name)) for name in contents["season_rows"]
    }
    assert read == contents["season_rows"]
    assert contents["late_game_id"] in set(history.box.game_id)

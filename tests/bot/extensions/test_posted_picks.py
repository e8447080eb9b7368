"""Grades that come late, pick'em when the schedule changes, and when the next picks are."""

from contextlib import closing
from dataclasses import replace
from datetime import time, timedelta
from types import SimpleNamespace

import pandas as pd
import pytest
from sqlalchemy import select

from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.schema import PostedPlayer
from bot.app.state.servers import stored_server
from bot.cards.words import moment
from bot.extensions.picks.cards import grade_sections, record_card
from bot.extensions.picks.next_picks import next_picks_line
from bot.extensions.picks.pickem import pick_winner, posted_games, standings
from bot.extensions.picks.posted_picks import grade, mark_posted, picks_key, store_picks, take_unreported, tallies
from engine.advice.picks import picks_tonight
from engine.advice.valuation.category_value import find_measure, scoring_for
from engine.core.errors import InputError
from engine.domain.news import LiveGame, News, Phase
from engine.domain.scoring import DRAFTKINGS
from engine.store.tables import FINAL, POSTPONED
from tests.bot.conftest import text_of
from tests.conftest import NOW, TODAY, stars

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture(scope="module")
def picks(forecast):
    return picks_tonight(forecast, DRAFTKINGS)


@pytest.fixture
def session(tmp_path, picks):
    """Server 1, where today's picks were posted."""
    with closing(Database(tmp_path)) as database:
        database.migrate()
        with database.session() as session:
            stored_server(session, 1)
            store_picks(session, 1, picks, DRAFTKINGS)
            mark_posted(session, 1, picks_key(TODAY))
            yield session


def after(snapshot, games, **changes):
    """A snapshot in which the home teams won these games, and every picked player sat."""
    won = {"status": FINAL, "home_score": 100, "away_score": 90, "has_box": True} | changes
    results = snapshot.results | {game.game_id: snapshot.results[game.game_id]._replace(**won) for game in games}
    return SimpleNamespace(results=results, last_day=TODAY, appearances=snapshot.appearances)


def test_late_box_scores_are_owned_up_to_and_finished_by_a_post_that_arrives(session, picks, snapshot, forecast):
    def post(days_later, games, arrives=True):
        day = TODAY + days_later * DAY
        grade(session, 1, after(snapshot, games))
        sections = grade_sections(take_unreported(session, 1, day)[0], day)
        store_picks(session, 1, replace(picks, day=day, players=[], risers=[], wary=[], games=[]), DRAFTKINGS)
        if arrives:
            mark_posted(session, 1, picks_key(day))
        return {heading: " ".join(lines) for heading, lines in sections.items() if "Jan 15" in heading}

    def record():
        return " ".join(record_card(tallies(session, 1, TODAY), "", forecast.freshness).lines)

    count = len(picks.games)
    so_far = post(1, picks.games[2:])["How Jan 15 went, so far"]
    for text in (so_far, record()):
        assert f"of {count - 2}**" in text and "waiting for the box scores of 2 games" in text
    for text in (
        post(2, picks.games, arrives=False)["How Jan 15 went"],
        post(3, picks.games)["How Jan 15 went"],
        record(),
    ):
        assert f"of {count}**" in text and "waiting" not in text
    assert post(4, picks.games) == {}


def test_a_final_with_no_scores_has_no_winner_yet(session, picks, snapshot):
    grade(session, 1, after(snapshot, picks.games, home_score=0, away_score=0))
    assert tallies(session, 1, TODAY) == []


@pytest.mark.parametrize(
    ("phase", "moved", "asked", "refusal"),
    [
        (Phase.SCHEDULED, -3, -2, "tipped off"),
        (Phase.IN_PROGRESS, 0, -1, "tipped off"),
        (Phase.POSTPONED, 0, -1, "postponed"),
        (Phase.SCHEDULED, 24, -1, "another day"),
        (Phase.SCHEDULED, -3, -4, None),
        (Phase.SCHEDULED, 2, 1, None),
    ],
)
@pytest.mark.parametrize("source", ["scoreboard", "schedule"])
def test_pickem_goes_by_the_latest_word_on_the_game(session, forecast, source, phase, moved, asked, refusal):
    game = posted_games(session, 1, TODAY)[0]
    tip = game.tip + moved * HOUR
    if source == "scoreboard":
        live = LiveGame(game.game_id, 2025, 2, tip, game.home_id, game.away_id, phase)
        forecast = replace(forecast, news=News(games=(live,)))
    else:
        status = {Phase.POSTPONED: POSTPONED, Phase.IN_PROGRESS: FINAL}.get(phase, "scheduled")
        forecast = replace(forecast, snapshot=after(forecast.snapshot, [game], status=status, tip=pd.Timestamp(tip)))

    def pick():
        return pick_winner(session, game, game.home_id, 7, "fan", forecast, game.tip + asked * HOUR)

    if refusal:
        with pytest.raises(InputError, match=refusal):
            pick()
    else:
        assert pick() == {game.game_id: game.home_id}


def test_a_pick_made_after_the_real_tip_off_never_counts(session, snapshot):
    game = posted_games(session, 1, TODAY)[0]
    posted_tip = game.tip
    for user_id, name, hours_before in ((7, "early", 4), (8, "late", 2), (7, "early", 1)):
        pick_winner(session, game, game.home_id, user_id, name, None, posted_tip - hours_before * HOUR)
    grade(session, 1, after(snapshot, [game], tip=pd.Timestamp(posted_tip - 3 * HOUR)))
    assert {standing.name for standing in standings(session, 1, TODAY)} == {"early", "Sixth Man"}
    grade(session, 1, after(snapshot, [game], tip=pd.Timestamp(NOW - HOUR)))
    assert standings(session, 1, TODAY) == []


def test_the_next_picks_are_when_they_will_really_come(session, forecast):
    server = stored_server(session, 1)

    def line(now, forecast=forecast):
        return next_picks_line(session, server, forecast, now)

    assert line(NOW - HOUR) == f"Next picks {moment(NOW)}."
    assert line(NOW + 4 * HOUR) == "Next picks within a minute."
    assert line(NOW + 12.5 * HOUR) == f"Next picks {moment(NOW + DAY)}."
    a_break = replace(forecast, coming=forecast.coming[forecast.coming.day >= pd.Timestamp(TODAY + 3 * DAY)])
    assert line(NOW, a_break) == f"Next picks {moment(NOW + 3 * DAY)}."
    post_claims.sent(session, post_claims.claim(session, 1, picks_key(TODAY), NOW), 99)
    assert line(NOW + HOUR) == f"Next picks {moment(NOW + DAY)}."
    assert "no games are scheduled" in line(NOW + 300 * DAY) and "finished training" in line(NOW, None)
    server.post_time = time(23, 45)
    assert "every scheduled game starts before" in line(NOW)


async def test_setup_and_follow_say_what_will_happen(world, server, forecast):
    star, mate = stars(forecast)
    await world.tick(NOW + 4 * HOUR)
    assert "Next picks within a minute" in text_of(await server.set_up())
    card = text_of(await server.set_up(picks=False, pickem=True, halftime=False, weekly=True, starters=True))
    for expected in ("daily picks, which are off", "/follow for a player", "no league yet", "only in a linked league"):
        assert expected in card
    assert "Next picks" not in card

    assert "turns these on in /setup" in text_of(await server.ask("follow", team="BOS"))
    assert "Posts go to" in text_of(await server.ask("follow", player=star.name))
    assert "/follow for a player" not in text_of(await server.set_up())
    others = text_of(await server.ask("unfollow", by=server.admin, player=star.name))
    assert "You were not following" in others and "those posts go on" in others

    people = world.bot.forecasts.current.players
    retired = replace(mate, current=False, last_season=2023)
    players = type(people)((people.by_id | {mate.athlete_id: retired}).values())
    world.bot.forecasts.current = replace(world.bot.forecasts.current, players=players)
    assert "last played in 2022-23" in text_of(await server.ask("follow", player=mate.name))
    assert mate.name not in text_of(await server.ask("follow"))


def test_category_picks_are_graded_by_the_weights_they_were_posted_with(session, snapshot, forecast):
    scoring = scoring_for(forecast, find_measure("9cat"))
    picks = picks_tonight(forecast, scoring)
    stored_server(session, 2)
    store_picks(session, 2, picks, scoring)
    mark_posted(session, 2, picks_key(TODAY))
    played, lines = after(snapshot, picks.games), snapshot.appearances(picks.players[0].athlete_id).stat_lines[-1:]
    played.appearances = lambda athlete_id: SimpleNamespace(days=[TODAY], stat_lines=lines)
    grade(session, 2, played)
    actual = session.scalars(select(PostedPlayer.actual).filter_by(guild_id=2)).all()
    assert actual and actual == pytest.approx([scoring.points(lines[0])] * len(actual))
    assert [tally.in_categories for tally in tallies(session, 2, TODAY)] == [True]

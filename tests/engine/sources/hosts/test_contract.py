"""What every adapter in HOSTS must do. A new host adds its made-up league to WHOLE_LEAGUES."""

from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import pairwise

import pytest

from engine.core.errors import InputError, SourceError
from engine.domain.league import Fact
from engine.domain.league_rules import BENCH, INJURED, POSITIONS, TAXI, Format, positions_in
from engine.sources.hosts.registry import HOSTS
from engine.sources.http import HttpClient
from tests.league_payloads import WHOLE_LEAGUES
from tests.loopback import Response


@pytest.fixture(params=HOSTS, ids=lambda host: host.key)
def host(request, loopback, forecast, tmp_path):
    WHOLE_LEAGUES[request.param.key][1](loopback, forecast)
    return request.param(loopback.url, partial(HttpClient, timeout=5, attempts=1), tmp_path)


@pytest.fixture
def fetch(host, forecast):
    return partial(host.fetch, host.league_id(WHOLE_LEAGUES[host.key][0]), None, forecast.nba)


def test_the_calendar_is_unbroken_and_each_team_plays_once_a_period(fetch, forecast):
    league = fetch()
    keys = sorted(team.key for team in league.teams)
    assert league.period.first_day <= forecast.today <= league.period.last_day
    assert league.fetched_at == forecast.now >= (league.scored_at or forecast.now)
    assert league.period.matchups or league.rules.format == Format.ROTO
    for before, after in pairwise(league.periods):
        assert after.first_day == before.last_day + timedelta(days=1)
        assert before.playoff_round <= after.playoff_round
    for period in league.periods:
        playing = sorted(side.team_key for matchup in period.matchups for side in matchup.sides)
        assert period.first_day <= period.last_day
        assert len(playing) == len(set(playing)) and set(playing) <= set(keys)
        assert period.playoff_round or playing in ([], keys)
        for matchup in period.matchups:
            assert len(matchup.sides) in (1, 2)
            assert matchup.winner in (None, *(side.team_key for side in matchup.sides if matchup.official))
            assert not matchup.official or period.first_day <= forecast.today


def test_rosters_are_legal_and_their_players_matched(fetch, forecast):
    league = fetch()
    rules, spots = league.rules, [spot for team in league.teams for spot in team.roster]
    ids = [spot.athlete_id for spot in spots if spot.athlete_id]
    assert bool(rules.scoring) != bool(rules.categories)
    assert all(positions_in(slot) <= set(POSITIONS) for slot in rules.slots)
    assert len(ids) == len(set(ids)) >= 0.9 * len(spots) > 0
    for spot in spots:
        assert spot.slot in (*rules.slots, BENCH, INJURED, TAXI) and spot.positions <= set(POSITIONS)
        assert not spot.athlete_id or forecast.players.by_id[spot.athlete_id].name == spot.name
    for team in league.teams:
        assert Counter(spot.slot for spot in team.roster if spot.starting) <= Counter(rules.slots)
    assert not league.on_waivers.keys() & set(ids)


def test_keys_agree_and_what_was_read_is_marked(fetch):
    league = fetch()
    keys, draft = {team.key for team in league.teams}, league.draft
    moves = [move for transaction in league.transactions for move in transaction.moves]
    named = {key for move in moves for key in (move.from_team, move.to_team) if key}
    named |= {key for pick in league.future_picks for key in (pick.owner, pick.first_owner)}
    if draft:
        named |= {*draft.order, *draft.traded.values(), *(pick.team_key for pick in draft.picks)}
        assert all(before.number < after.number for before, after in pairwise(draft.picks))
    assert len(keys) == len(league.teams) and named <= keys and all(isinstance(key, str) for key in keys)
    assert all(before.at <= after.at for before, after in pairwise(league.transactions))
    assert len({transaction.key for transaction in league.transactions}) == len(league.transactions)
    assert {Fact.SCORING, Fact.SLOTS} <= league.read and not league.typed
    assert (Fact.DRAFT in league.read) == bool(draft)
    assert Fact.TRANSACTIONS in league.read or not league.transactions


def test_the_draft_alone_is_the_leagues(host, fetch, forecast):
    assert host.draft(WHOLE_LEAGUES[host.key][0], None, forecast.nba) == fetch().draft


def test_an_unknown_league_and_an_outage_are_told_apart(host, fetch, loopback):
    with pytest.raises(InputError):
        host.league_id("?")
    loopback.routes = {}
    with pytest.raises(InputError, match=host.name):
        fetch()
    loopback.routes = {"*": Response(status=503)}
    for call in (fetch, host.ping):
        with pytest.raises(SourceError, match=host.name):
            call()


@pytest.mark.parametrize("garbage", [Response(b"<html>"), {}, [1], {"settings": 3, "teams": "x"}], ids=str)
def test_garbage_gives_a_clean_error(host, fetch, loopback, garbage):
    loopback.routes = {"*": garbage}
    with pytest.raises((SourceError, InputError), match=host.name):
        fetch()

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_rules import LeagueRules
from engine.domain.roster_changes import LeagueSeen, changes_since
from engine.domain.scoring import DRAFTKINGS
from engine.domain.transactions import Move, Transaction

START, HOUR = datetime(2025, 1, 15, tzinfo=UTC), timedelta(hours=1)
TRADE = Transaction("t", START + HOUR / 2, (Move("a", 97, "0", "1"), Move("c", 99, "1", "0")))


def news(*looks, pasted_at=None):
    """Each look is the rosters, a letter for a player, and then the host's transactions. Gives what each found."""
    seen, found = None, []
    for hours, (rosters, *listed) in enumerate(looks):
        teams = tuple(
            FantasyTeam(str(key), "", tuple(Rostered(one, ord(one), frozenset()) for one in names), pasted_at=pasted_at)
            for key, names in enumerate(rosters.split())
        )
        league = League("", LeagueRules(DRAFTKINGS), teams, (), START + hours * HOUR, transactions=tuple(listed))
        new, seen = changes_since(seen or LeagueSeen.of(league), league)
        found.append([("trade " * one.is_trade) + "".join(sorted(move.name for move in one.moves)) for one in new])
    return found


def test_a_trade_counts_once_whether_the_list_or_the_rosters_show_it_first():
    assert news(["ab cd"], ["ab cd", TRADE], ["cb ad"], ["cb ad", TRADE]) == [[], ["trade ac"], [], []]
    assert news(["ab cd"], ["cb ad"], ["cb ad", TRADE]) == [[], ["trade ac"], []]
    assert news(["ab cd"], ["cb ad", TRADE], ["ab cd", TRADE]) == [[], ["trade ac"], ["trade ac"]]


def test_nothing_from_before_the_first_look_is_news_nor_is_a_new_roster():
    old = replace(TRADE, at=START - HOUR)
    assert news(["cb ad"], ["cb ad ef", old]) == news(["ab cd", old], ["cb ad", old]) == [[], []]


def test_a_player_who_goes_one_way_was_dropped_and_added():
    assert news(["ab cd"], ["eb ca"]) == [[], ["aade"]]


def test_a_trade_is_found_when_its_second_roster_is_pasted():
    found = news(["ab cd"], ["cb d"], ["cb ad"], ["cb ade"], pasted_at=START)
    assert found == [[], ["acc"], ["trade ac"], ["e"]]

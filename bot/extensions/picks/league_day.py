"""The daily post's part about a league: last night's best lines, and the close matchups."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.chat.posts import PostRound
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.past_lineups import lineups_since
from bot.extensions.league.post_targets import Target, failing_alone
from engine.advice.best_lines import BestLines, best_lines
from engine.advice.league.matchup import MatchupForecast
from engine.advice.league.weekly_review import matchup_forecasts
from engine.advice.valuation.category_value import scoring_for
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league import League

# After waiting this long for a host, the post goes out without its league.
LEAGUE_WAIT_SECONDS = 10.0
LINES, LINES_SEARCHED, MATCHUPS = 3, 60, 2
# A matchup is close while its favourite's chance is under this.
CLOSE = 0.75

_readers = ThreadPoolExecutor(32, "daily-leagues")
# Many threads may wait on hosts, but only a few may compute, or the event loop would starve.
_computing = threading.Semaphore(2)


@dataclass(frozen=True)
class LeagueDay:
    league: League
    # Only players on a team, since a free agent's would tell everyone whom to add.
    last_night: BestLines
    # The closest first.
    close: list[MatchupForecast]


def league_day(leagues: Leagues, post_round: PostRound, target: Target) -> LeagueDay | None:
    """None if the league is empty, over, or cannot be read in time."""
    forecast, yesterday = post_round.forecast, post_round.forecast.today - timedelta(days=1)
    reading = _readers.submit(target.read, leagues, forecast)
    if not wait([reading], LEAGUE_WAIT_SECONDS).done:
        reading.cancel()
        return None
    with failing_alone(post_round, target.server):
        league = reading.result()
        if league.finished or not league.owners:
            return None
        with leagues.database.session() as session:
            seen = lineups_since(session, target.link, yesterday).get(yesterday)
        # A player who was added this morning was not his new team's last night.
        rosters = seen.rosters if seen else {}
        then = replace(
            league, teams=tuple(replace(one, roster=rosters.get(one.key, one.roster)) for one in league.teams)
        )
        with _computing:
            scoring = scoring_for(forecast, league.rules.scoring or league.rules.categories)
            best = best_lines(forecast, scoring, yesterday, yesterday, then, LINES_SEARCHED)
            matchups = matchup_forecasts(LeagueForecast(forecast, league))
        held = [line for line in best.lines if line.player.holder][:LINES]
        close = sorted((one for one in matchups if _favourite(one) < CLOSE), key=_favourite)[:MATCHUPS]
        return LeagueDay(league, replace(best, lines=held), close)
    return None


def _favourite(matchup: MatchupForecast) -> float:
    return max(matchup.win_probability, 1 - matchup.win_probability - matchup.tie_probability)

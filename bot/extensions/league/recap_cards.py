"""The card of the weekly post."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot.cards.card import Card
from bot.cards.words import counted, day_name, percent, plain
from bot.extensions.league.standings_cards import team_record
from bot.extensions.league.wording import NO_BREAK, league_footer, stat_line
from engine.advice.league.matchup import MatchupForecast
from engine.advice.league.past_period import Benches, PlayerPeriod
from engine.advice.league.standings import Standing
from engine.advice.league.weekly_review import Result, Weekly
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league_rules import LeagueRules

BENCHES_SHOWN = 3


@dataclass(frozen=True)
class PastOdds:
    day: date
    # By team's key.
    title: Mapping[str, float]


def weekly_card(weekly: Weekly, ahead: LeagueForecast, before: PastOdds | None = None) -> Card:
    league, rules, today = ahead.league, ahead.rules, ahead.forecast.today
    results = list(map(_result, weekly.results))
    if any(one.estimated for one in weekly.results):
        results.append(
            "The host gives no result, so I counted box scores. A lineup I did not see is taken as its best."
        )
    since = f", since {day_name(before.day, today)}" if before else ""
    sections = {
        "Last week": results,
        "Awards": _awards(weekly, rules),
        f"{'Points' if rules.scoring else 'Games'} left on the bench": _benches(weekly.benches),
        f"Power rankings, by title odds{since}": [
            f"**{number}.** {plain(one.team)} · {team_record(one, ahead)} · {_odds(one, before)}"
            for number, one in enumerate(weekly.power, 1)
        ],
        "This week": [*map(preview, weekly.previews), *(f"{plain(team)} has a bye" for team in weekly.byes)],
    }
    when = "the last week" if league.finished else f"week of {day_name(league.period.first_day, today)}"
    if done := league.periods[: league.period_number + league.finished]:
        when = f"{day_name(done[-1].first_day, today)} to {day_name(done[-1].last_day, today)}"
    lines = []
    if league.finished and league.period.playoff_round and len(weekly.results) == 1 and not weekly.results[0].tied:
        final = weekly.results[0]
        how = "" if final.official else ", by my count" if final.estimated else ", unofficially"
        lines = [f"**{plain(final.winner)}** won the title{how}."]
    return Card(f"{plain(league.name)}: {when}", lines, sections, league_footer(league, ahead.forecast))


def preview(forecast: MatchupForecast) -> str:
    ours, theirs = forecast.win_probability, 1 - forecast.win_probability - forecast.tie_probability
    first, second = (forecast.ours, forecast.theirs)[:: 1 if ours >= theirs else -1]
    return f"**{plain(first.team)}** over {plain(second.team)} ·{NO_BREAK}{percent(max(ours, theirs))}"


def _result(result: Result) -> str:
    score = f"\n↳ {result.score[0]:g}–{result.score[1]:g}" if result.score else ""
    line = f"**{plain(result.winner)}** {'tied with' if result.tied else 'beat'} {plain(result.loser)}{score}"
    return line + ("" if result.official else f" (my{NO_BREAK}count)" if result.estimated else " (unofficial)")


def _awards(weekly: Weekly, rules: LeagueRules) -> list[str]:
    lines, scored = [], [(one, *one.score) for one in weekly.results if one.score]
    decided = sorted((one for one in scored if not one[0].tied), key=lambda one: one[1] - one[2])

    def margin(won: float, lost: float) -> str:
        return f"by{NO_BREAK}{round(won - lost, 2):g}" if rules.scoring else f"{won:g}–{lost:g}"

    if rules.scoring and scored:
        top, points, _ = max(scored, key=lambda one: one[1])
        lines.append(f"**Top score:** {plain(top.winner)},{NO_BREAK}{points:g}")
    if decided and decided[0][1] - decided[0][2] < decided[-1][1] - decided[-1][2]:
        for award, (result, won, lost) in (("Closest call", decided[0]), ("Biggest win", decided[-1])):
            lines.append(f"**{award}:** {plain(result.winner)},{NO_BREAK}{margin(won, lost)}")
    for award, player in (("Player of the week", weekly.best_player), ("Best pickup", weekly.best_pickup)):
        lines += [f"**{award}:** {_player(player, rules)}"] if player else []
    return lines


def _player(player: PlayerPeriod, rules: LeagueRules) -> str:
    did = f"{player.score:.0f}{NO_BREAK}points" if rules.scoring else stat_line(player.totals)
    games = counted(player.games, "game").replace(" ", NO_BREAK)
    return f"{plain(player.player)}\n↳ {plain(player.team)} · {did} in{NO_BREAK}{games}"


def _benches(benches: Benches | None) -> list[str]:
    if not benches:
        return []
    lines = [f"**{left:.0f}** {plain(team)}" for team, left in benches.left[:BENCHES_SHOWN] if left >= 0.5]
    gaps = [f"I saw lineups on {benches.days_seen} of {benches.days} days"] * (benches.days_seen < benches.days)
    gaps += [f"{counted(benches.days_seen_early, 'day')} may have changed after I looked"] * (
        benches.days_seen_early > 0
    )
    return [*(lines or ["None."]), *([f"Partial: {'; '.join(gaps)}."] if gaps else [])]


def _odds(team: Standing, before: PastOdds | None) -> str:
    was = before.title.get(team.key, team.title) if before else team.title
    change = round(100 * team.title) - round(100 * was)
    return percent(team.title) + (f"{NO_BREAK}{'▲' if change > 0 else '▼'}{abs(change)}" if change else "")

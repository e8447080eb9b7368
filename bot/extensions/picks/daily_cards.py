"""The daily post, which fits one phone screen, and the grades behind its button."""

from collections.abc import Sequence
from datetime import date

from bot.app.state.schema import PostedPlayer
from bot.cards.card import Card, Tone
from bot.cards.scores import unit, value_note
from bot.cards.words import counted, day_name, freshness_note, plain
from bot.extensions.league.recap_cards import preview
from bot.extensions.league.wording import NO_BREAK, league_footer, stat_line
from bot.extensions.picks.cards import grade_sections, mover_line, picks_title, short_line, stale_warning
from bot.extensions.picks.league_day import LeagueDay
from bot.extensions.picks.posted_picks import Tally
from engine.advice.best_lines import BestLines
from engine.advice.league.matchup import MatchupForecast
from engine.advice.picks import Picks, PlayerPick
from engine.domain.scoring import score_text
from engine.forecast.current import Forecast

TOP_WITH_LEAGUE, TOP_ALONE = 3, 5


def daily_card(
    picks: Picks,
    forecast: Forecast,
    day: LeagueDay | None = None,
    graded: Sequence[Tally] = (),
    ungraded: date | None = None,
) -> Card:
    baseline, sections = picks.baseline, {}
    tonight = f"Tonight: {counted(len(picks.games), 'game')}, {unit(picks.scoring, baseline)}"
    if day:
        missing = day.last_night.games_missing
        sections["Last night's best" + (f" ({counted(missing, 'game')} not in yet)" if missing else "")] = _best(
            day.last_night
        )
        sections["Close matchups"] = list(map(_close, day.close))
        sections[tonight] = [_held(pick, baseline, day) for pick in picks.players[:TOP_WITH_LEAGUE]]
    else:
        sections[tonight] = [short_line(pick, baseline) for pick in picks.players[:TOP_ALONE]]
        sections["Riser"] = [mover_line(pick, baseline) for pick in picks.risers[:1]]
        sections["Be wary of"] = [mover_line(pick, baseline) for pick in picks.wary[:1]]
    record = [_graded(tally, picks.day) for tally in graded]
    record += [f"{day_name(ungraded, picks.day)}: the box scores are not in yet."] if ungraded else []
    sections["My picks"] = record
    footer = league_footer(day.league, forecast) if day else freshness_note(picks.freshness)
    warning = stale_warning(picks)
    return Card(
        picks_title(picks), warning, sections, footer + value_note(baseline), Tone.WARNING if warning else Tone.PLAIN
    )


def grades_card(
    graded: Sequence[Tally], players: Sequence[PostedPlayer], baseline: float | None, forecast: Forecast
) -> Card:
    """`players` are the picks of the last of those days."""
    footer = freshness_note(forecast.freshness)
    if not graded:
        return Card("How my picks went", ["The box scores are not in yet."], footer=footer)
    rows = [
        f"**{score_text(pick.actual, baseline)}** {plain(pick.name)} "
        f"· I{NO_BREAK}said{NO_BREAK}{score_text(pick.mean, baseline)}"
        for pick in players
        if pick.actual is not None
    ]
    sections = grade_sections(graded, forecast.today) | {
        f"Each pick of {day_name(graded[-1].day, forecast.today)}": rows
    }
    return Card("How my picks went", [], sections, footer + value_note(baseline))


def _best(night: BestLines) -> list[str]:
    return [
        f"**{score_text(one.points, night.baseline)}** {plain(one.name)} · {plain(one.holder or '')}"
        f"\n↳ {stat_line(one.stats)}"
        for one in (line.player for line in night.lines)
    ]


def _close(matchup: MatchupForecast) -> str:
    leader, other = sorted((matchup.ours, matchup.theirs), key=lambda side: -side.so_far)
    if not leader.so_far:
        return preview(matchup) + ("" if matchup.score_known else "\n↳ From today on; I cannot see the score")
    who = "Level at" if leader.so_far == other.so_far else f"{plain(leader.team)} leads"
    return f"{preview(matchup)}\n↳ {who} {round(leader.so_far, 1):g}–{round(other.so_far, 1):g}"


def _held(pick: PlayerPick, baseline: float | None, day: LeagueDay) -> str:
    team = day.league.owners.get(pick.athlete_id)
    return short_line(pick, baseline, team.name if team else None)


def _graded(tally: Tally, today: date) -> str:
    parts = [f"{tally.winners_called} of {tally.games} winners"] * (tally.games > 0)
    parts += [f"{tally.inside_range} of {tally.players} in range"] * (tally.players > 0)
    waiting = f"\n↳ {counted(tally.waiting, 'game')} still to be graded" if tally.waiting else ""
    return f"{day_name(tally.day, today)}: {', '.join(parts) or 'all void'}{waiting}"

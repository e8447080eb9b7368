"""The card for /matchup."""

from bot.cards.card import Card, Tone
from bot.cards.words import counted, moment, percent, plain, span
from bot.extensions.league.wording import NO_BREAK, amount, dates, league_footer
from engine.advice.league.matchup import MatchupForecast, SideForecast, StillPlaying
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.game_state import QUARTERS
from engine.domain.league_rules import Format

MOST_PLAYING = 5


def matchup_card(matchup: MatchupForecast, league: LeagueForecast) -> Card:
    ours, theirs, when = matchup.ours, matchup.theirs, dates(league.league, league.forecast.today)
    tie = f", {percent(matchup.tie_probability)} to tie" if matchup.tie_probability >= 0.005 else ""
    lines = [f"**{percent(matchup.win_probability)} to win**{tie} · {when}"]
    if league.rules.format == Format.EACH_CATEGORY and not league.periods[0].playoff_round:
        lines.insert(0, f"**Heading for {ours.mean:.1f}–{theirs.mean:.1f}** in categories")
    lines += _swing(matchup)
    if not matchup.score_known:
        games = "tonight's games and those" if matchup.live_at else "the games still"
        lines.append(f"I cannot see the score so far, so this is for {games} to come.")
    if matchup.live_at:
        lines.append(f"Live scores as of {moment(matchup.live_at, 'R')}")
    sections = {plain(side.team): _side(side, by_category=bool(matchup.categories)) for side in (ours, theirs)}
    sections["Your chance in each"] = [
        f"**{percent(one.chance)}** {plain(one.name)} · {amount(one.name, one.ours)} to {amount(one.name, one.theirs)}"
        for one in sorted(matchup.categories, key=lambda one: -one.chance)
    ]
    tone = Tone.GOOD if matchup.win_probability + matchup.tie_probability / 2 >= 0.5 else Tone.WARNING
    footer = league_footer(league.league, league.forecast)
    return Card(f"{plain(ours.team)} v {plain(theirs.team)}", lines, sections, footer, tone)


def _swing(matchup: MatchupForecast) -> list[str]:
    if swing := matchup.swing_player:
        good, poor = (f"{percent(chance)}{NO_BREAK}if" for chance in (swing.if_good, swing.if_poor))
        return [f"Watch **{plain(swing.player)}**: you are {good} he does well, {poor} not."]
    names = " and ".join(f"**{plain(name)}**" for name in matchup.swing_categories)
    return [f"It turns most on {names}."] if names else []


def _side(side: SideForecast, *, by_category: bool) -> list[str]:
    finish = f"**{side.mean:.1f}** categories" if by_category else f"**{side.mean:.0f}** ({span(side.p10, side.p90)})"
    lines = [f"{side.so_far:g} now, heading for {finish}"]
    if not side.playing:
        return [*lines, f"About {counted(side.games_left, 'game')} left"]
    lines.append(f"{len(side.playing)} still playing, then about {counted(side.games_left, 'game')}")
    lines += [_playing(one, by_category=by_category) for one in side.playing[:MOST_PLAYING]]
    more = len(side.playing) - MOST_PLAYING
    return [*lines, f"and {more} more"] if more > 0 else lines


def _playing(one: StillPlaying, *, by_category: bool) -> str:
    period = f"Q{one.period}" if one.period <= QUARTERS else "OT"
    numbers = f"{one.so_far:z.0f} → {one.heading_for:z.0f}" + (" pts" if by_category else "")
    return f"`{period}` {plain(one.player)} · {numbers.replace(' ', NO_BREAK)}"

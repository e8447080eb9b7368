"""Cards for the picks, the record and the leaderboard."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING

from bot.cards.card import Card, Tone
from bot.cards.scores import score_with_range, unit, value_note
from bot.cards.words import counted, day_name, freshness_note, injury_status, moment, percent, plain, versus
from bot.extensions.lineups.cards import value_line
from bot.extensions.picks.charts import DailyErrors
from engine.advice.lineups.value import Value
from engine.advice.picks import GamePick, Picks, PlayerPick
from engine.domain.league_rules import FEWER_IS_BETTER
from engine.domain.scoring import score_text
from engine.forecast.freshness import Freshness

if TYPE_CHECKING:
    # These load SQLAlchemy, which the terminal's picks do not need.
    from bot.extensions.picks.pickem import Standing
    from bot.extensions.picks.posted_picks import Tally

LEADERBOARD_ROWS = 20
BEST_CATEGORIES = 3


def picks_card(picks: Picks, values: Sequence[Value] = ()) -> Card:
    title, footer = picks_title(picks), freshness_note(picks.freshness)
    if not picks.games:
        later = f"The next tips off {moment(picks.next_tip)}." if picks.next_tip else "None is scheduled."
        return Card(title, [f"No games are left to start today. {later}"], footer=footer)
    lines = [f"{counted(len(picks.games), 'game')} · {unit(picks.scoring, picks.baseline)} (80% range)"]
    lines += (stale := stale_warning(picks))
    sections = {
        "Top projections": [_top(pick, picks.baseline) for pick in picks.players],
        "Risers": [mover_line(pick, picks.baseline) for pick in picks.risers],
        "Be wary of": [mover_line(pick, picks.baseline) for pick in picks.wary],
        f"Best value on {values[0].site}" if values else "Best value": [value_line(value) for value in values],
        "Likely winners": [_winner(game) for game in picks.games],
    }
    return Card(title, lines, sections, footer + value_note(picks.baseline), Tone.WARNING if stale else Tone.PLAIN)


def picks_title(picks: Picks) -> str:
    return f"Picks for {picks.day:%A}, {day_name(picks.day, picks.day)}"


def stale_warning(picks: Picks) -> list[str]:
    through, missing = day_name(picks.freshness.box_scores_through, picks.day), picks.freshness.games_overdue
    return [f"**My box scores stop at {through}**, so these miss {counted(missing, 'game')}."] if missing else []


def short_line(pick: PlayerPick, baseline: float | None, holder: str | None = None) -> str:
    """With his fantasy team in place of his opponent, if he has one."""
    where = f"· {plain(holder)}" if holder else versus(pick.game)
    return f"**{score_text(pick.mean, baseline)}** {plain(pick.player)} {where}{_doubt(pick)}"


def grade_sections(graded: Sequence["Tally"], today: date) -> dict[str, list[str]]:
    return {
        f"How {day_name(tally.day, today)} went" + (", so far" if tally.waiting else ""): _grades(
            [tally], "A later post will finish this."
        )
        for tally in graded
    }


def record_card(days: Sequence["Tally"], period: str, freshness: Freshness) -> Card:
    title, footer = f"My record here, {period}", freshness_note(freshness)
    if not days:
        return Card(
            title, ["Nothing is graded yet. Picks count once the daily post has made them; see /setup."], {}, footer
        )
    compared = _comparable(days)
    sums = (accumulate(map(attrgetter(name), compared)) for name in ("compared", "our_miss", "average_miss"))
    points = tuple(
        (day_name(tally.day, tally.day), ours / count, theirs / count)
        for tally, count, ours, theirs in zip(compared, *sums, strict=True)
    )
    lines = [
        f"{counted(len(days), 'day')} of picks, each stored before tip-off.",
        *_grades(days, "They will count once they are in."),
    ]
    return Card(title, lines, {}, footer, chart=DailyErrors(points, freshness.simulated) if len(points) > 1 else None)


def leaderboard_card(table: Sequence["Standing"], period: str, user_id: int, freshness: Freshness) -> Card:
    lines, scores = [], [(standing.right, standing.picked) for standing in table]
    for row, standing in enumerate(table):
        if row < LEADERBOARD_ROWS or standing.user_id in (user_id, None):
            name = plain(standing.name) + (" (the bot)" if standing.user_id is None else "")
            record = f"{standing.right}–{standing.picked - standing.right} ({standing.right / standing.picked:.0%})"
            lines.append(f"**{scores.index(scores[row]) + 1}.** {name} · {record}")
    nothing = ["No picks are graded yet. Pick winners with the Pick'em button under the daily post."]
    return Card(f"Pick'em, {period}", lines or nothing, footer=f"For fun only · {freshness_note(freshness)}")


def _projection(pick: PlayerPick, baseline: float | None) -> str:
    return f"{score_with_range(pick.mean, pick.p10, pick.p90, baseline)} {plain(pick.player)} {versus(pick.game)}"


def _top(pick: PlayerPick, baseline: float | None) -> str:
    counts = [one for one in pick.categories if one.attempts is None and one.name not in FEWER_IS_BETTER]
    best = sorted(counts, key=lambda one: -one.value)[:BEST_CATEGORIES]
    strengths = " · ".join(f"{one.amount:.1f} {one.name}" for one in best)
    return _projection(pick, baseline) + _doubt(pick) + (f"\n↳ {strengths}" if strengths else "")


def _doubt(pick: PlayerPick) -> str:
    return f" · {percent(pick.play_probability)} to play" if pick.injury or pick.play_probability < 0.8 else ""


def mover_line(pick: PlayerPick, baseline: float | None) -> str:
    reason = injury_status(pick.injury) + _doubt(pick) if pick.injury else plain(pick.reason)
    average = score_text(pick.average or 0, baseline)
    return f"{_projection(pick, baseline)}\n↳ avg {average}" + (f" · {reason}" if reason else "")


def _winner(game: GamePick) -> str:
    chance = game.home_win_probability
    call = f"**{game.home}** vs {game.away}" if chance >= 0.5 else f"**{game.away}** at {game.home}"
    return f"{call} · {percent(max(chance, 1 - chance))} · {moment(game.tip, 't')}"


def _comparable(days: Sequence["Tally"]) -> list["Tally"]:
    """Misses in points and in value do not add up, so only the days in the latest's unit count."""
    compared = [tally for tally in days if tally.compared]
    return [tally for tally in compared if tally.in_categories == compared[-1].in_categories]


def _grades(days: Sequence["Tally"], when_finished: str) -> list[str]:
    def total(name: str, over: Sequence["Tally"] = days) -> float:
        return sum(getattr(tally, name) for tally in over)

    def share(part: str, whole: str) -> str:
        return f"**{total(part)} of {total(whole)}** ({total(part) / total(whole):.0%})"

    lines = []
    if alike := _comparable(days):
        compared = total("compared", alike)
        ours, theirs = total("our_miss", alike) / compared, total("average_miss", alike) / compared
        miss = "Miss in value" if alike[0].in_categories else "Average miss"
        lines.append(f"{miss}: **{ours:.1f}** (season average: {theirs:.1f})")
    if total("players"):
        lines.append(f"Inside the 80% range: {share('inside_range', 'players')}")
    if total("games"):
        lines.append(f"Winners called: {share('winners_called', 'games')}")
    if total("void"):
        lines.append(f"Void (sat or postponed): {counted(total('void'), 'player')}")
    if total("waiting"):
        lines.append(f"Still waiting for the box scores of {counted(total('waiting'), 'game')}. {when_finished}")
    return lines or ["Every pick was void."]

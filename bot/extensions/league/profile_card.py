"""The card and chart of /player."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

from bot.cards.card import Card, Tone
from bot.cards.charts import ACCENT, BAR, HEIGHT, MUTED, WIDTH, Canvas, CanvasChart
from bot.cards.scores import category_lines, helps_and_hurts, unit, value_note
from bot.cards.words import age, day_name, freshness_note, injury_status, percent, plain, signed, versus
from bot.extensions.league.injuries_cards import likely_back
from bot.extensions.league.wording import NO_BREAK
from bot.extensions.players.projection_cards import IN_DOUBT, stat_line
from engine.advice.league.player_profile import LoggedGame, Profile
from engine.advice.player_totals import WeekGame
from engine.core.clock import season_label, slate_day
from engine.domain.game_state import QUARTERS
from engine.domain.news import Phase
from engine.domain.scoring import DOUBLE_STATS, score_text

GAMES_LISTED, TREND_GAMES = 5, 5


@dataclass(frozen=True)
class TrendChart(CanvasChart):
    unit: str
    # Each game's score and minutes. For a run of missed games, None and their number.
    games: tuple[tuple[float | None, int], ...]
    simulated: bool
    description = "Recent games' scores as bars, with minutes, missed games and a five-game average"

    def draw(self, canvas: Canvas) -> None:
        scores = [score for score, _ in self.games if score is not None]
        bottom, top, step = min(0, *scores), max(1, *scores), min(70, (WIDTH - 70) / len(self.games))
        size = min(15, step / 2.4)

        def height(score: float) -> float:
            return 46 + (score - bottom) / (top - bottom) * (HEIGHT - 130)

        canvas.text(16, HEIGHT - 36, self.unit, 16, MUTED, ha="left")
        canvas.text(WIDTH - 16, HEIGHT - 36, f"— {TREND_GAMES}-game average", 16, ACCENT, ha="right")
        canvas.text(10, 16, "min", 14, MUTED, ha="left")
        xs = [58 + step * (number + 0.5) for number in range(len(self.games))]
        played = [x for x, (score, _) in zip(xs, self.games, strict=True) if score is not None]
        means = [sum(scores[end - TREND_GAMES : end]) / TREND_GAMES for end in range(TREND_GAMES, len(scores) + 1)]
        canvas.line(played[TREND_GAMES - 1 :], list(map(height, means)), ACCENT, 3)
        for x, (score, count) in zip(xs, self.games, strict=True):
            if score is None:
                canvas.text(x, height(0) + 4, f"missed {count}", size, MUTED, rotation=90, va="bottom")
                continue
            canvas.box(x - 0.4 * step, height(0), 0.8 * step, height(score) - height(0), BAR)
            canvas.text(x, height(max(0, score)) + 7, signed(score, 0).lstrip("+"), size)
            canvas.text(x, 16, str(count), size, MUTED)


def profile_card(answer: Profile, note: str = "") -> Card:
    today, scored = slate_day(answer.freshness.now), unit(answer.scoring, answer.baseline)
    whose = f"Held by **{plain(answer.holder)}**" if answer.holder else "**Free agent**" if answer.free else ""
    rank = f"**#{answer.rank}** from here on, in {scored}" if answer.rank else "Unranked: no games expected"
    lines = [*_tonight(answer), *filter(None, [rank, whose, _injury(answer, today)])]
    sections = {
        "Next games": [_coming(one, answer.baseline, today) for one in answer.schedule] or ["None is scheduled."],
        "Game log": _log(answer, today) or ["No games on record."],
    }
    if answer.average and answer.season:
        spans = [("Season", answer.average), *((f"Last {one.games}", one) for one in reversed(answer.recent))]
        sections[f"{season_label(answer.season)}: {answer.average.games} played"] = [
            *(
                f"{name} **{score_text(one.points, answer.baseline)}** in {one.line['minutes']:.0f} min"
                for name, one in spans
            ),
            *(category_lines(answer.categories) or stat_line(answer.average.line)),
            *helps_and_hurts(answer.categories),
        ]
    bars = tuple(
        (None, len(run))
        if (game := run[0]).points is None or game.line is None
        else (game.points - (answer.baseline or 0), round(game.line["minutes"]))
        for run in _runs(answer.log)
    )
    return Card(
        " · ".join(filter(None, [plain(answer.player), answer.team, plain(answer.position)])),
        lines,
        sections,
        " · ".join(filter(None, [note, freshness_note(answer.freshness)])) + value_note(answer.baseline),
        Tone.WARNING if answer.injury else Tone.PLAIN,
        TrendChart(scored, bars, answer.freshness.simulated) if answer.average else None,
    )


def _injury(answer: Profile, today: date) -> str:
    if not answer.injury:
        return "Not on the injury list" if answer.freshness.injuries_at else "Injury status unknown"
    out = answer.schedule and answer.likely_from != slate_day(answer.schedule[0].game.tip)
    back = likely_back(answer.injury, answer.likely_from, today) if out else ""
    return " · ".join(filter(None, [f"**{injury_status(answer.injury)}**", back]))


def _tonight(answer: Profile) -> list[str]:
    if not (game := answer.tonight):
        return ["His team is playing now, but I have no live box score."] if answer.under_way else []
    minutes, seconds = divmod(int(game.seconds_left), 60)
    clock = f"{f'Q{game.period}' if game.period <= QUARTERS else 'OT'}{NO_BREAK}{minutes}:{seconds:02}"
    when = clock if game.phase == Phase.IN_PROGRESS else game.phase
    old = answer.freshness.now - game.fetched_at
    since = f"{max(0, old.total_seconds()):.0f} s" if old.total_seconds() < 120 else age(old)
    heading = f"**Tonight {'vs' if game.home else 'at'} {game.opponent}** · {when} · {since} ago"
    if game.points is None or game.line is None:
        return [heading, "He has not played.", ""]
    score = f"**{score_text(game.points, answer.baseline)}** in {game.line['minutes']:.0f} min"
    return [heading, score, *_box(game.line, answer.baseline), ""]


def _coming(one: WeekGame, baseline: float | None, today: date) -> str:
    day = slate_day(one.game.tip)
    game = f"{'Today' if day == today else f'{day:%a} {day_name(day, today)}'} {versus(one.game)}"
    if not one.play_probability:
        return f"{game} · out"
    doubt = f" · {percent(one.play_probability)}{NO_BREAK}to{NO_BREAK}play" if one.play_probability < IN_DOUBT else ""
    return f"{game} · **{score_text(one.mean, baseline)}**{doubt}"


def _runs(log: list[LoggedGame]) -> list[list[LoggedGame]]:
    """Each game that he played alone, and missed games in a row together."""
    return [list(run) for _, run in groupby(log, lambda game: game.line and game.day)]


def _log(answer: Profile, today: date) -> list[str]:
    """The latest first."""
    lines, listed = [], 0
    for run in reversed(_runs(answer.log)):
        game = run[0]
        label = f"{day_name(game.day, today)} {'vs' if game.home else 'at'} {game.opponent}"
        if game.points is not None and game.line is not None:
            score = f"**{score_text(game.points, answer.baseline)}** in {game.line['minutes']:.0f} min"
            lines += [f"{label} · {score}", *_box(game.line, answer.baseline)]
            listed += 1
        elif len(run) == 1:
            lines.append(f"{label} · did not play")
        else:
            lines.append(f"Missed {len(run)} games, {day_name(game.day, today)} to {day_name(run[-1].day, today)}")
        if listed == GAMES_LISTED:
            break
    return lines


def _box(line: dict[str, float], baseline: float | None) -> list[str]:
    """A category league also gets threes, turnovers and shooting."""
    counts = [stat for stat in DOUBLE_STATS if line[stat] or stat == "pts"]
    text = ", ".join(f"{line[stat]:.0f}{NO_BREAK}{stat}" for stat in counts)
    if baseline is None:
        return [text]
    shots = [f"{line[f'{kind}m']:.0f}/{line[f'{kind}a']:.0f}{NO_BREAK}{kind}" for kind in ("fg", "ft")]
    return [text, f"{line['fg3m']:.0f}{NO_BREAK}3pm, {line['tov']:.0f}{NO_BREAK}tov, {', '.join(shots)}"]

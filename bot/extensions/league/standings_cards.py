"""The card for /standings."""

from dataclasses import dataclass

from bot.cards.card import Card
from bot.cards.charts import ACCENT, BAR, HEIGHT, MUTED, WIDTH, Canvas, CanvasChart
from bot.cards.words import counted, percent, plain, signed
from bot.extensions.league.wording import NO_BREAK, league_footer
from engine.advice.league.period_draws import SEASONS
from engine.advice.league.standings import Standing, Standings
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league_rules import Format

CHARTED, LONGEST_NAME = 7, 16


@dataclass(frozen=True)
class TitleChart(CanvasChart):
    # Each contender's name and chance, and whether he is the one who asked.
    bars: tuple[tuple[str, float, bool], ...]
    simulated: bool

    @property
    def description(self) -> str:
        return "Title odds: " + ", ".join(f"{name} {percent(chance)}" for name, chance, _ in self.bars)

    def draw(self, canvas: Canvas) -> None:
        left, step = 280, (HEIGHT - 70) / len(self.bars)
        canvas.text(left, HEIGHT - 40, "Chance of the title", 17, MUTED, ha="left")
        for number, (name, chance, own) in enumerate(self.bars):
            y, width = HEIGHT - 58 - step * (number + 0.5), (WIDTH - left - 100) * chance / self.bars[0][1]
            canvas.text(left - 12, y, name, 17, ha="right", va="center")
            canvas.box(left, y - 16, width, 32, ACCENT if own else BAR)
            canvas.text(left + width + 10, y, percent(chance), 17, ha="left", va="center")


def standings_card(standings: Standings, league: LeagueForecast, own_key: str | None = None) -> Card:
    teams, places = standings.teams, standings.playoff_places
    contenders = sorted((one for one in teams if one.title), key=lambda one: -one.title)
    lines = []
    if own := next((one for one in teams if one.key == own_key), None):
        playoffs = f"{percent(own.playoffs)} to make the playoffs, " if _racing_for_playoffs(league, places) else ""
        lines.append(f"**You are {playoffs}{percent(own.title)} to win it all.**")
    if contenders and contenders[0] != own:
        lines.append(f"{plain(contenders[0].team)} is the favourite, at {percent(contenders[0].title)}.")
    if league.league.finished:
        lines = ["The season is over."]
    elif _racing_for_playoffs(league, places):
        weeks = sum(not period.playoff_round for period in league.periods)
        lines.append(f"The top {places} qualify, with {counted(weeks, 'matchup')} left.")
    results = any(one.wins + one.losses + one.ties or one.points != teams[0].points for one in teams)
    if league.league.period_number and not results and not league.periods[0].playoff_round:
        lines.append("I cannot see the results so far, so every team starts level.")
    if unseen := league.league.unseen_teams:
        lines.append(f"The rest of the odds go to {counted(unseen, 'team')} not pasted yet.")

    table = []
    for number, one in enumerate(teams, 1):
        gap = "\n" if number == 1 else ""
        table.append(f"{gap}**{number}. {plain(one.team)}** · {team_record(one, league)}")
        table += [] if league.league.finished else [_odds(one, league, places)]
        table += _all_play(one)
    table += _all_play_note(standings, league) if results else []
    bars = tuple((_short(one.team), one.title, one.key == own_key) for one in contenders[:CHARTED])
    chart = TitleChart(bars, league.forecast.freshness.simulated) if len(bars) > 2 else None
    footer = f"From {SEASONS:,} simulated seasons · {league_footer(league.league, league.forecast)}"
    return Card(f"{plain(league.league.name)}: standings", lines + table, footer=footer, chart=chart)


def _racing_for_playoffs(league: LeagueForecast, places: int) -> bool:
    return places > 1 and not league.periods[0].playoff_round


def team_record(one: Standing, league: LeagueForecast) -> str:
    if league.rules.format == Format.ROTO:
        return f"{one.points:g}{NO_BREAK}points"
    return f"{one.wins}–{one.losses}" + (f"–{one.ties}" if one.ties else "")


def _all_play(one: Standing) -> list[str]:
    if not (record := one.all_play):
        return []
    ties = f"–{record.ties}" if record.ties else ""
    return [f"All-play {record.wins}–{record.losses}{ties} · luck{NO_BREAK}{signed(record.luck)}"]


def _all_play_note(standings: Standings, league: LeagueForecast) -> list[str]:
    periods = league.league.periods[: league.league.period_number + league.league.finished]
    finished = sum(not period.playoff_round for period in periods)
    if league.rules.format == Format.ROTO or not finished:
        return []
    scored = max((one.all_play.periods for one in standings.teams if one.all_play), default=0)
    if not scored:
        return ["", "No all-play record or luck: I cannot see past weeks' scores for this league."]
    part = f" I have scores for {scored} of {finished} weeks." if scored < finished else ""
    return ["", f"All-play: as if you met every team every week. Luck: wins above that rate.{part}"]


def _odds(one: Standing, league: LeagueForecast, places: int) -> str:
    if league.rules.format == Format.ROTO:
        return f"Heading for {one.projected:.0f} · first {percent(one.title)}"
    if not _racing_for_playoffs(league, places):
        return f"Title {percent(one.title)}" if one.playoffs or places == 1 else "Out"
    bye = f" · bye {percent(one.bye)}" if one.bye >= 0.005 else ""
    return f"Playoffs {percent(one.playoffs)}{bye} · title {percent(one.title)}"


def _short(name: str) -> str:
    """The chart's font has letters but no emoji."""
    name = " ".join("".join(letter for letter in name if ord(letter) < 0x530 or letter == "’").split()) or "?"
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"

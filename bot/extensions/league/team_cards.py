"""The card and chart of /team."""

from dataclasses import dataclass

from bot.cards.card import Card
from bot.cards.charts import ACCENT, BAR, HEIGHT, MUTED, SECOND, WIDTH, Canvas, CanvasChart
from bot.cards.words import injury_status, listed, percent, plain
from bot.extensions.league.league_card import UNMATCHED
from bot.extensions.league.wording import NO_BREAK, footer, result_change, unseen_teams_note
from engine.advice.league.team_report import Strength, TeamReport
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league_rules import Keeping


@dataclass(frozen=True)
class CategoryChart(CanvasChart):
    strengths: tuple[Strength, ...]
    simulated: bool

    @property
    def description(self) -> str:
        chances = ", ".join(f"{one.name} {percent(one.chance or 0)}" for one in self.strengths)
        return f"The chance to take each category from an average rival: {chances}"

    def draw(self, canvas: Canvas) -> None:
        left, floor, tall = 20, 50, HEIGHT - 140
        step = (WIDTH - 2 * left) / len(self.strengths)
        size = min(15, step / 4.6)
        canvas.text(left, HEIGHT - 44, "Chance to beat an average rival", 18, ha="left")
        canvas.line([left, WIDTH - left], [floor + tall / 2] * 2, BAR, 1, linestyle=":", zorder=0)
        for place, one in enumerate(self.strengths):
            x, chance = left + step * (place + 0.5), one.chance or 0
            canvas.box(x - 0.36 * step, floor, 0.72 * step, tall * chance, SECOND if chance >= 0.5 else ACCENT)
            canvas.text(x, floor + tall * chance + 8, percent(chance), size)
            canvas.text(x, floor - 30, one.name, size, MUTED)


def team_card(report: TeamReport, values: TeamValues) -> Card:
    league, upgrade = values.league, report.upgrade
    steps: list[str] = []
    if upgrade:
        drop = f", drop {plain(upgrade.drop)}" if upgrade.drop else ""
        gain = result_change(league.rules, report.later, upgrade.later, "a week")
        if upgrade.later < report.later + 0.005:
            redraft = league.rules.keeping == Keeping.REDRAFT
            gain = "The gain is mostly this week's." if redraft else "He is worth more in later seasons."
        steps.append(f"**Add {plain(upgrade.add)}{drop}.** {gain}")
    if report.punt:
        steps.append(f"**Punt {report.punt}.** You rarely win it. Tell me with /league punt.")
    if report.target:
        player, holder = map(plain, report.target)
        steps.append(f"**Ask {holder} about {player}.** He is worth more to you than his ranking; /trade finds offers.")
    if report.expendable and not (upgrade and upgrade.drop):
        steps.append(f"You would miss {plain(report.expendable)} least.")
    first, *rest = steps or ["**Keep this roster.**"]
    by_rank = sorted(report.strengths, key=lambda one: one.rank)
    ranks = " · ".join(f"{plain(one.name)}{NO_BREAK}**#{one.rank}**" for one in by_rank)
    playoffs = f"{report.playoff_games or 0:.0f} games to start · **#{report.playoff_rank}**"
    sections = {
        f"Your roster is #{report.rank} of {report.teams}": [ranks, *unseen_teams_note(league.league)],
        "Also": rest,
        "Injuries": [f"{plain(name)} · {injury_status(injury)}" for name, injury in report.injuries.items()],
        "Playoff schedule": [playoffs] if report.playoff_rank else [],
        UNMATCHED: listed(report.unmatched),
    }
    chart = CategoryChart(tuple(report.strengths), league.forecast.snapshot.simulated)
    return Card(plain(report.team), [first], sections, footer(values), chart=chart if league.rules.categories else None)

"""Cards for /predict and /compare."""

from datetime import datetime

from bot.cards.card import Card, Tone
from bot.cards.scores import category_lines, headline, helps_and_hurts, score_span, score_with_range, unit, value_note
from bot.cards.words import day_name, freshness_note, injury_status, moment, percent, plain, signed, versus
from bot.extensions.players.charts import RecentGames
from engine.advice.player_totals import Total
from engine.advice.players import Comparison, Contender, Prediction, Projection
from engine.advice.props import Prop
from engine.advice.reasons import Reason
from engine.core.clock import slate_day
from engine.domain.scoring import score_text

# Below this, the card shows the chance to play.
IN_DOUBT = 0.9
_MODEL_NAMES = {"baseline": "Season average", "linear": "Linear", "xgboost": "XGBoost", "network": "Neural network"}


def prediction_card(answer: Prediction) -> Card:
    title, footer = player_title(answer), freshness_note(answer.freshness)
    if answer.game and answer.injury and answer.play_probability == 0:
        return Card(title, [f"**{injury_status(answer.injury)}**", _when(answer)], footer=footer, tone=Tone.BAD)

    in_doubt = answer.game is not None and answer.play_probability < IN_DOUBT
    lines = [
        *category_lines(answer.categories),
        *helps_and_hurts(answer.categories),
        headline(score_text(answer.mean, answer.baseline), answer.scoring, answer.baseline)
        + (" if he plays" if in_doubt else "")
        + (f" · rank **#{answer.rank}**" if answer.rank else ""),
        f"80% range: {score_span(answer.p10, answer.p90, answer.baseline)}",
        *([_prop(answer.prop)] if answer.prop else []),
        _when(answer) + (f" · {answer.minutes:.0f}\N{NO-BREAK SPACE}min" if answer.categories else ""),
        *_availability(answer, in_doubt),
    ]
    sections = {
        f"In {answer.minutes:.0f} minutes": [] if answer.categories else stat_line(answer.line),
        "Why": [f"• {reason_text(reason)}" for reason in answer.reasons],
        "The published models (DraftKings points)": _models(answer),
    }
    footer += unprojected_note(answer.unprojected) + value_note(answer.baseline)
    zero = answer.baseline or 0
    games = tuple((game.opponent, game.points - zero) for game in answer.recent)
    opponent = answer.game.opponent if answer.game else "NEXT"
    chart = RecentGames(
        answer.scoring,
        games,
        opponent,
        answer.mean - zero,
        answer.p10 - zero,
        answer.p90 - zero,
        answer.freshness.simulated,
        is_value=bool(answer.categories),
    )
    return Card(title, lines, sections, footer, Tone.WARNING if in_doubt else Tone.PLAIN, chart if games else None)


def comparison_card(answer: Comparison) -> Card:
    available = [one for one in answer.players if one.play_probability > 0]
    apart = len({slate_day(one.game.tip) for one in available if one.game}) > 1
    baseline = answer.players[0].baseline
    if len(available) > 1:
        best = "scores most" if baseline is None else "is best"
        lines = [f"The chance that each {best} in his next game, in {unit(answer.scoring, baseline)}."]
        lines += ["**They play on different days.**"] if apart else []
    elif available:
        lines = [f"**Only {plain(available[0].player)} can play.**"]
    else:
        lines = [f"**{'Both' if len(answer.players) == 2 else 'All of them'} are out.**"]
    sections = {}
    for one in answer.players:
        heading = f"{plain(one.player)} ({one.team})"
        if one not in available:
            sections[heading] = [injury_status(one.injury) if one.injury else "Out"]
            continue
        heading += f": {percent(one.chance_of_most)}" if len(available) > 1 else ""
        sections[heading] = _contender(one, answer.freshness.now, dated=apart)
        if one.categories and len(available) > 1:
            sections[heading].append(f"Takes **{', '.join(one.takes)}**" if one.takes else "Takes no category")
        sections[heading] += category_lines(one.categories)
    tone = Tone.PLAIN if available else Tone.BAD
    footer = freshness_note(answer.freshness) + value_note(baseline)
    if any(one.attempts is not None for one in answer.players[0].categories):
        footer += " · Percentages are weighed by attempts"
    return Card("Who scores most?" if baseline is None else "Who helps most?", lines, sections, footer, tone)


def player_title(answer: Projection | Total) -> str:
    return " · ".join(filter(None, [plain(answer.player), answer.team, plain(answer.position)]))


def stat_line(line: dict[str, float]) -> list[str]:
    return [
        f"**{line['pts']:.1f}** pts · **{line['reb']:.1f}** reb · **{line['ast']:.1f}** ast",
        f"{line['fg3m']:.1f} 3pm · {line['stl']:.1f} stl · {line['blk']:.1f} blk · {line['tov']:.1f} tov",
    ]


def unprojected_note(items: tuple[str, ...]) -> str:
    return f" · Not projected: {', '.join(items)}" if items else ""


def reason_text(reason: Reason) -> str:
    return plain(reason.text) + ("" if reason.points is None else f": {signed(reason.points)}")


def _when(answer: Prediction) -> str:
    if answer.game is None:
        return "No game is scheduled, so this is against an average opponent."
    begun = " · under way, this is the pre-game view" if answer.game.tip <= answer.freshness.now else ""
    return f"{versus(answer.game)} · {moment(answer.game.tip)}{begun}"


def _availability(answer: Prediction, in_doubt: bool) -> list[str]:
    chance = f"**{percent(answer.play_probability)} to play**"
    if answer.injury:
        return [injury_status(answer.injury) + (f" · {chance}" if answer.game else "")]
    listed = ["Not on the injury list"] if answer.freshness.injuries_at else []
    if in_doubt:
        return [f"{chance}, going by recent games", *listed]
    return listed


def _prop(prop: Prop) -> str:
    event = f"a {prop.stat}" if prop.line is None else f"more than {prop.line:g} {prop.stat}"
    return f"**{percent(prop.chance)}** chance of {event}"


def _models(answer: Prediction) -> list[str]:
    if answer.models is None:
        return []
    return [f"{_MODEL_NAMES[name]}: **{points:.1f}**" for name, points in answer.models.items()] or [
        "They need a past game."
    ]


def _contender(one: Contender, now: datetime, *, dated: bool) -> list[str]:
    line = f"{score_with_range(one.mean, one.p10, one.p90, one.baseline)} {versus(one.game)}"
    if one.game and one.game.tip <= now:
        line += " · under way"
    elif one.game and (dated or slate_day(one.game.tip) != slate_day(now)):
        day = slate_day(one.game.tip)
        line += " · tonight" if day == slate_day(now) else f" · {day:%a} {day_name(day, now.date())}"
    return [line, *_doubt(one)]


def _doubt(one: Projection) -> list[str]:
    if one.play_probability >= IN_DOUBT:
        return []
    return [
        " · ".join([*([injury_status(one.injury)] if one.injury else []), f"{percent(one.play_probability)} to play"])
    ]

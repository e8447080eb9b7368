"""Cards for /predict over a week or the rest of the season."""

from datetime import timedelta

from bot.cards.card import Card, Tone
from bot.cards.scores import category_lines, headline, helps_and_hurts, score_span, unit, value_note
from bot.cards.words import counted, day_name, freshness_note, injury_status, percent, signed, versus
from bot.extensions.players.projection_cards import IN_DOUBT, player_title, stat_line, unprojected_note
from engine.advice.player_totals import LaterSeason, SeasonTotal, Total, WeekGame, WeekTotal
from engine.core.clock import season_label, slate_day
from engine.domain.scoring import score_text

# Below this many expected games, he is taken to be out for all of them.
NO_GAMES = 0.05
# A smaller chance of playing no game in a later season is not shown.
NOTABLE_RISK = 0.1
# After this long without a box score, the games that he last missed were last season's.
OFF_SEASON = timedelta(days=45)


def total_card(answer: WeekTotal | SeasonTotal) -> Card:
    a_game = category_lines(answer.categories) or [*stat_line(answer.line), _shooting(answer.line)]
    per_game = {f"A game, in {answer.line['minutes']:.0f} minutes": a_game}
    if isinstance(answer, WeekTotal):
        lines, sections = (
            _week(answer),
            {"Games": [_game(game, answer.baseline) for game in answer.schedule], **per_game},
        )
    else:
        later = [line for season in answer.later_seasons for line in _later_season(season, answer.baseline)]
        lines, sections = _season(answer), {"Later seasons": later or ["They need more past seasons."]}
        if answer.categories and answer.expected_games >= NO_GAMES:
            lines = [*per_game, *a_game, *helps_and_hurts(answer.categories), *lines]
        else:
            sections = per_game | sections
    if answer.games and answer.expected_games < NO_GAMES:
        tone = Tone.BAD
    else:
        tone = Tone.WARNING if answer.injury else Tone.PLAIN
    footer = freshness_note(answer.freshness) + unprojected_note(answer.unprojected) + value_note(answer.baseline)
    return Card(player_title(answer), lines + _availability(answer), sections, footer, tone)


def _week(answer: WeekTotal) -> list[str]:
    today = slate_day(answer.freshness.now)
    first, last = day_name(answer.first_day, today), day_name(answer.last_day, today)
    if answer.first_day <= today:
        period, dates = "this week", f"From now through Sunday, {last}"
    else:
        period = "next week" if (answer.first_day - today).days <= 7 else f"in the week of {first}"
        dates = f"The league has no more games this week, so this is {first} to {last}."
    if not answer.games:
        return [f"**No games to come {period}**", _level(answer), dates]
    lines = _totals(answer, period)
    if answer.categories and answer.expected_games >= NO_GAMES:
        lines[0] += f" · rank **#{answer.rank}**"
        totals = category_lines(answer.categories, answer.expected_games)
        lines = [f"Totals {period}", *totals, *helps_and_hurts(answer.categories), *lines]
    return [*lines, dates]


def _season(answer: SeasonTotal) -> list[str]:
    season = season_label(answer.season)
    by_total = f"**#{answer.rank}** total, " if answer.rank and answer.expected_games >= NO_GAMES else ""
    if not answer.games:
        lines = [f"**No games are scheduled in {season}**", _level(answer)]
    else:
        lines = _totals(answer, "to come" if by_total else f"again in {season}")
    return [*lines, f"{season} rank: {by_total}**#{answer.rank_per_game}** a game"]


def _totals(answer: Total, period: str) -> list[str]:
    games = counted(answer.games, "game")
    if answer.expected_games < NO_GAMES:
        return [f"**Not expected to play {period}**", f"His team has {games} left", _level(answer)]
    digits = 0 if answer.expected_games >= 10 else 1
    zero = answer.total_baseline
    total = f"{answer.total:.0f}" if zero is None else signed(answer.total - zero, digits)
    return [
        f"{headline(total, answer.scoring, zero)} {period}",
        f"80% range: {score_span(answer.p10, answer.p90, zero)}",
        f"**{answer.expected_games:.{digits}f}** of {games} · **{score_text(answer.mean, answer.baseline)}** a game",
    ]


def _level(answer: Total) -> str:
    score, name = score_text(answer.mean, answer.baseline), unit(answer.scoring, answer.baseline)
    return f"{score} {name} a game when he plays" if answer.baseline is None else f"{name} {score} a game when he plays"


def _availability(answer: Total) -> list[str]:
    today, injury = slate_day(answer.freshness.now), answer.injury
    lines = ["His game under way is not counted."] if answer.under_way else []
    if not answer.games:
        return [*lines, injury_status(injury)] if injury else lines
    in_a_row = answer.games_missed if today - answer.freshness.box_scores_through < OFF_SEASON else 0
    missed = "missed his last game" if in_a_row == 1 else f"missed his last {in_a_row} games"
    if injury:
        lines.append(f"**{injury_status(injury)}**" + (f" · {missed}" if in_a_row else ""))
        if injury.back_on and injury.back_on.date() > today:
            lines.append(f"Listed to return {day_name(injury.back_on.date(), today)} at the earliest")
    elif in_a_row and answer.play_probability < IN_DOUBT:
        lines.append(f"Has {missed}")
    else:
        return [*lines, *_news(answer)]
    if answer.play_probability >= 0.5:
        lines.append(f"{percent(answer.play_probability)} to play the next game")
    elif answer.likely_from:
        lines.append(f"Likelier than not to play from {day_name(answer.likely_from, today)}")
    elif answer.expected_games >= NO_GAMES:
        lines.append("Under 50% to play in every game left")
    return lines if injury else [*lines, *_news(answer)]


def _news(answer: Total) -> list[str]:
    return [
        "Not on the injury list"
        if answer.freshness.injuries_at
        else "With no injury news, his games are judged from box scores alone."
    ]


def _game(one: WeekGame, baseline: float | None) -> str:
    start = f"{slate_day(one.game.tip):%a} {versus(one.game)}"
    if one.play_probability == 0:
        return f"{start} · out"
    return f"{start} · **{score_text(one.mean, baseline)}** · {percent(one.play_probability)} to play"


def _shooting(line: dict[str, float]) -> str:
    shots = {"fg": (line["fgm"], line["fga"]), "ft": (line["ftm"], line["fta"])}
    return " · ".join(f"{made / tried:.0%} {kind} on {tried:.1f}" for kind, (made, tried) in shots.items() if tried)


def _later_season(later: LaterSeason, baseline: float | None) -> list[str]:
    age = "" if later.age is None else f", age {later.age}"
    games = counted(round(later.expected_games), "game")
    line = f"{season_label(later.season)}{age}: **{score_text(later.mean, baseline)}** · {games}"
    return [line, f"↳ {percent(later.chance_out)} that he plays none"] if later.chance_out >= NOTABLE_RISK else [line]

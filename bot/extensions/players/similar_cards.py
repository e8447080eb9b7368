"""Cards for /similar."""

from bot.cards.card import Card
from bot.cards.words import counted, freshness_note, percent, plain, signed
from bot.extensions.players.charts import Profiles
from engine.advice.similar import PlayerSeason, Similar
from engine.advice.similar_in_file import FileMatch
from engine.core.clock import season_label
from engine.models.similarity.seasons import COMPARED

SEASONS_SHOWN = 4


def similar_card(answer: Similar) -> Card:
    subject = answer.subject
    scope = "all seasons, adjusted for era" if answer.all_seasons else season_label(subject.season)
    stats = subject.stats
    lines = [
        f"{stats['pts']:.1f} pts · {stats['reb']:.1f} reb · {stats['ast']:.1f} ast in {counted(subject.games, 'game')}",
        f"Nearest in {scope}" + (f", at age {subject.age}" if answer.same_age else "") + ". Lower is closer.",
    ]
    if answer.best_since:
        lines.insert(0, f"His best season in the data, which starts in {season_label(answer.best_since)}.")
    sections = {
        f"{number}. {_name(match, answer)} · {match.distance:.2f}": _match_details(subject, match)
        for number, match in enumerate(answer.matches, 1)
    }
    if suggested := answer.next_season:
        sections[f"What it suggests for {season_label(subject.season + 1)}"] = [
            f"**{suggested.points:.1f}** DraftKings points a game, from {subject.points:.1f}.",
            f"Of the {suggested.forerunners} nearest in stats and age, {percent(suggested.improved)} improved.",
            *([] if subject.next_points is None else [f"He went on to average {subject.next_points:.1f}."]),
        ]
    elif answer.retired or answer.later_seasons:
        sections[f"What followed his {subject.points:.1f} DraftKings points a game"] = _what_followed(answer)
    profiles = tuple(
        (f"{one.player}, {season_label(one.season)}", tuple(one.scores.values()))
        for one in (subject, *answer.matches[:2])
    )
    chart = Profiles(tuple(COMPARED.values()), profiles, answer.freshness.simulated)
    title = f"Players like {plain(subject.player)}, {season_label(subject.season)}"
    return Card(title, lines, sections, freshness_note(answer.freshness), chart=chart)


def file_matches_card(player: str, matches: list[FileMatch], file_name: str) -> Card:
    lines = [f"{number}. **{plain(match.player)}** · {match.distance:.4f}" for number, match in enumerate(matches, 1)]
    return Card(f"Players like {plain(player)}", lines, footer=f"Distances between z-scores of {file_name}")


def _what_followed(answer: Similar) -> list[str]:
    later = answer.later_seasons
    lines = [f"{season_label(one.season)}: **{one.points:.1f}** in {counted(one.games, 'game')}" for one in later]
    if len(later) > SEASONS_SHOWN:
        return [*lines[:SEASONS_SHOWN], f"He played {counted(len(later) - SEASONS_SHOWN, 'more season')}."]
    return [*lines, "He has not played since."] if answer.retired else lines


def _name(match: PlayerSeason, answer: Similar) -> str:
    return plain(match.player) + (f", {season_label(match.season)}" if answer.all_seasons else "")


def _match_details(subject: PlayerSeason, match: PlayerSeason) -> list[str]:
    def shown(one: PlayerSeason, stat: str) -> str:
        value = one.stats[stat] or 0
        return f"{100 * value:.0f}" if stat.endswith("_share") else f"{value:.1f}"

    alike = " · ".join(f"{COMPARED[stat]} {shown(match, stat)} v {shown(subject, stat)}" for stat in match.alike_in)
    if match.next_points is None:
        return [alike]
    return [alike, f"Next season: {match.next_points:.1f} DK points ({signed(match.next_points - match.points)})"]

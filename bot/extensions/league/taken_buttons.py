"""A button for each suggested add in a pasted league, to say that another team has him."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.app.state.leagues import Place
from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit
from bot.chat.replies import Interaction, redraw, work_for
from bot.chat.views import GuardedView
from bot.extensions.league.changes import editing
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from engine.forecast.current import Forecast

MOST_BUTTONS = 10
MARKS = RateLimit("taken", uses=20, seconds=60)

Recompute = Callable[[Membership, Forecast], Card | Reply]


def with_taken_buttons(
    card: Card, leagues: Leagues, membership: Membership, players: Sequence[tuple[int, str]], recompute: Recompute
) -> Reply:
    """`players` are (athlete id, name). A linked league gets no buttons, since its host says who is taken."""
    if membership.hosted or not players:
        return Reply(card)
    return Reply(card, partial(TakenButtons, leagues, membership.place, players, recompute))


class TakenButtons(GuardedView):
    """A click marks the player as taken for the whole league, and replaces the reply by a new one."""

    def __init__(
        self, leagues: Leagues, place: Place, players: Sequence[tuple[int, str]], recompute: Recompute
    ) -> None:
        super().__init__()
        self._leagues, self._place, self._recompute = leagues, place, recompute
        for athlete_id, name in list(dict(players).items())[:MOST_BUTTONS]:
            self.add_button(f"Taken: {name}", partial(self._mark, athlete_id))

    async def _mark(self, athlete_id: int, interaction: Interaction) -> None:
        MARKS.spend(interaction)
        bot, place = interaction.client, replace(self._place, user_id=interaction.user.id)

        def mark() -> Membership:
            forecast = bot.forecasts.forecast()
            with editing(self._leagues.database, place) as edit:
                edit.apply(edit.league.with_taken(athlete_id, forecast.now))
            return self._leagues.membership(self._place, forecast)

        membership = await work_for(interaction, mark, private=True, queue=bot.database_work, in_place=True)
        await redraw(interaction, lambda: self._recompute(membership, bot.forecasts.forecast()))

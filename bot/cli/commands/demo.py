"""demo."""

from typing import Annotated

import typer

from bot.cli.terminal.session import open_context, open_forecast

commands = typer.Typer()


@commands.command()
def demo(
    chat: Annotated[bool, typer.Option("--chat", help="Open the real bot in a Discord-like page.")] = False,
) -> None:
    """Try it on a simulated league, with no network and no token."""
    import asyncio
    import webbrowser

    from bot.app.demo import prepare_demo
    from bot.cli.terminal.output import print_card
    from bot.cli.terminal.progress import progress_bar
    from bot.extensions.live.halftime_card import halftime_card
    from bot.extensions.players.projection_cards import prediction_card
    from bot.extensions.players.similar_cards import similar_card
    from engine.advice.halftime import ask_halftime
    from engine.advice.picks import picks_tonight
    from engine.advice.players import predict
    from engine.advice.similar import similar_players
    from engine.domain.scoring import DRAFTKINGS

    typer.echo("A simulated league: the players are fictional, and only the team codes are real.")
    with progress_bar() as progress:
        context = prepare_demo(open_context(), progress)
    forecast = open_forecast(context)
    star = picks_tonight(forecast, DRAFTKINGS).players[0]
    if chat:
        from bot.cli.operations.browser_chat import chat as open_chat

        def opened(url: str) -> None:
            typer.echo(f"Open {url}\nType / there and try /predict {star.player}. Ctrl+C stops it.")
            webbrowser.open(url)

        asyncio.run(open_chat(context, opened))
        return
    tour = {
        f"/predict {star.player}": prediction_card(predict(forecast, star.player, DRAFTKINGS)),
        f"/halftime {star.team} lead:-4 blocks:3": halftime_card(
            ask_halftime(forecast, lambda teams: forecast, star.team, -4, 3)
        ),
        f"/similar {star.player}": similar_card(similar_players(forecast, star.player)),
    }
    for asked, card in tour.items():
        typer.secho(f"\n> {asked}\n", fg="cyan")
        print_card(card)
    typer.echo("\nNext: `make chat` for the bot in your browser, or `make run` with a Discord token.")

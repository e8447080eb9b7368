from bot.cards.card import Card
from bot.cards.words import percent
from bot.chat.embeds import to_embed


def test_a_line_that_begins_with_a_near_certainty_is_not_a_quotation():
    lines = [f"{percent(1)} to play", f"Jokić\n{percent(1)} to play", f"Title {percent(1)}"]
    embed = to_embed(Card("Tonight", lines, {"Players": lines}))
    assert embed.description == embed.fields[0].value == "\\>99% to play\nJokić\n\\>99% to play\nTitle >99%"

from bot.cards.card import Card
from bot.cards.words import plain
from bot.cli.terminal.output import print_card


def test_a_row_keeps_its_own_line_break_but_a_name_cannot_add_one(capsys):
    name = plain("Al\nBo")
    print_card(Card("Picks", [], {"Risers": [f"**31.2** {name}\n↳ avg 15.4"]}))
    assert capsys.readouterr().out.splitlines()[-3:] == ["Risers", "  31.2 Al Bo", "  ↳ avg 15.4"]

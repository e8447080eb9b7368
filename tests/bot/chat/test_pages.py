from bot.cards.card import Card
from bot.chat.pages import in_pages, paged
from tests.bot.conftest import said, text_of


def test_one_page_has_no_buttons_and_no_rows_are_one_page():
    assert in_pages([1, 2, 3], 2) == [[1, 2], [3]] and in_pages([], 2) == [[]]
    reply = paged([Card("Only", [], footer="Note")], owner_id=1)
    assert reply.view is None and reply.card.footer == "Note"


async def test_only_the_asker_turns_the_pages(server):
    def shown():
        return server.posts("Rankings")[-1]

    first = text_of(said(await server.ask("rankings")))
    assert "Page 1 of" in first and "**1. " in first
    assert "Only the member who asked" in text_of(await server.admin.click(shown(), label="Next"))
    assert text_of(shown()) == first
    await server.member.click(shown(), label="Next")
    assert "Page 2 of" in text_of(shown()) and "**11. " in text_of(shown())
    await server.member.click(shown(), label="Previous")
    assert text_of(shown()) == first

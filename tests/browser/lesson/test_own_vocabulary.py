"""Week 6 counts the vocabulary of whatever file the learner adds."""

from playwright.sync_api import expect

from tests.browser.learner import named_cell


def test_the_cell_finds_the_learners_file_whatever_its_name(page, url, tmp_path):
    page.goto(url + "week-6/")
    cell = named_cell(page, "week-6/your-vocabulary")
    expect(cell.output).to_contain_text("You have not added a file yet")

    book = tmp_path / "Mi libro (1).TXT"
    book.write_bytes("El señor respondió: ¿qué pasó, señor?\r\n".encode("latin-1") * 50)
    page.locator("main [data-own-files] input[type=file]").set_input_files(book)
    expect(page.get_by_text(f"Added {book.name}")).to_be_visible()

    assert cell.run().splitlines() == [
        book.name,
        "Tokens: 800",
        "Vocabulary size: 11",
        "Common long words: señor, respondió",
    ]

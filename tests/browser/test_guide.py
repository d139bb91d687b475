"""How to play, and the way to the API's reference."""

from playwright.sync_api import expect


def test_the_worked_example_adds_up_as_its_words_say_and_as_the_referee_scores_it(visitor):
    points = {tile["symbol"]: tile["points"] for tile in visitor.api("rules")["tiles"]}
    c, n, o = (points[symbol] for symbol in "CNO")
    plays = [
        ([("C", 7, 6), ("O", 7, 7)], (c + o) * 2),
        ([("O", 7, 8)], c + o + o),
        ([("N", 6, 8), ("O", 6, 9)], (n * 2 + o) + (n * 2 + o)),
    ]
    visitor.open("/guide")
    steps = visitor.page.get_by_role("list", name="Worked example").get_by_role("listitem")
    expect(steps).to_have_count(len(plays))
    board = []
    for step, (tiles, score) in zip(steps.all(), plays, strict=True):
        placements = [{"symbol": symbol, "row": row, "col": col} for symbol, row, col in tiles]
        play = visitor.api("plays", {"board": board, "placements": placements})
        assert play["score"] == score
        expect(step.locator("b").last).to_have_text(f"{score} points")
        expect(step.locator(".fresh .tile-symbol")).to_have_text([tile[0] for tile in tiles])
        board += placements


def test_the_guide_has_the_rules_that_a_new_player_would_miss(visitor):
    visitor.open("/guide")
    for rule in (
        "A single tile is enough",
        "crossings included",
        "doubles the first play",
        "only 3 swaps",
        "human body earns 5 more",
        "Ca(OH)₂ is laid as repeats",
    ):
        expect(visitor.page.get_by_role("main")).to_contain_text(rule)


def test_the_reference_opens_with_a_slash_too(visitor):
    visitor.page.goto(f"{visitor.site}/docs/")
    expect(visitor.page.get_by_text("Rule on a sequence of tiles")).to_be_visible()

"""The check against the oldest browsers: that it can fail, and that what Python draws passes it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from molscrabble import Game, Referee
from tests.needs import need

ROOT = Path(__file__).parents[2]
# Each line, and the feature for which it must fail. With none, it must pass.
PLANTED = {
    "planted.css": [
        ("a { text-wrap: balance; }", "text-wrap"),
        ("a { overflow: clip; }", "overflow.clip"),
        ("a { color: color-mix(in srgb, red, blue); }", "color-mix"),
        ("a { height: 100dvh; }", "viewport_percentage_units_dynamic"),
        ("a:has(b) { top: 0; }", "selectors.has"),
        ("a:nth-child(2 of b) { top: 0; }", "of_syntax"),
        ("a { & b { top: 0; } }", "nesting"),
        ("@layer base { a { top: 0; } }", "at-rules.layer"),
        ("@media (width < 40rem) { a { top: 0; } }", "range_syntax"),
        ("@media (scripting: none) { a { top: 0; } }", "media.scripting"),
        ("a { text-decoration: underline wavy; }", "includes_color-and-style"),
        ("a { print-color-adjust: exact; }", "print-color-adjust"),
        ("a { user-select: none; }", "user-select"),
        ("a { -webkit-user-select: none; user-select: none; }", None),
        ("a { height: 100vh; height: 100dvh; }", None),
        ("a { height: 100vh; height: calc(var(--n) * 1dvh); }", "units_dynamic"),
        ("a { --size: 1rem; --size: 2cqi; }", "container_query_length_units"),
        ("@supports (height: 1svh) { a { height: 100svh; } }", None),
        ("@supports (height: 1svh) { a { height: 1lh; } }", "length.lh"),
        ("@supports not (height: 1svh) { a { height: 100svh; } }", "units_small"),
        ("/* Old browsers: lines are uneven. */ a { text-wrap: balance; }", None),
        ("/* Old browsers: this needs no excuse. */ a { top: 0; }", "excuses nothing"),
        ("a { top 0 }", "can't read"),
    ],
    "planted.js": [
        ("export class A { static {} }", "initialization_blocks"),
        ("await 1;", "top_level"),
        ("/(?<=a)b/.test('');", "lookbehind"),
        ("new RegExp(`(?<!a)${name}`);", "lookbehind"),
        ("/[a]/v.test('');", "unicodeSets"),
        ("[1].at(-1);", "Array.at"),
        ("({ at: (place) => place }).at(-1);", None),
        ("'a b'.split(' ').toSorted();", "toSorted"),
        ("new Map().keys().map(String);", "Iterator.map"),
        ("Object.hasOwn({}, 'a');", "hasOwn"),
        ("structuredClone(1);", "structuredClone"),
        ("window.requestIdleCallback(() => {});", "requestIdleCallback"),
        ("new BroadcastChannel('a');", "BroadcastChannel"),
        ("new Intl.Segmenter();", "Segmenter"),
        ("AbortSignal.timeout(1);", "timeout_static"),
        ("crypto.randomUUID();", "randomUUID"),
        ("const box = document.querySelector('dialog'); box?.showModal();", "showModal"),
        ('if (typeof box.showModal === "function") { box.showModal(); }', None),
        ('if (typeof box.showModal === "function") {} else { box.showModal(); }', "showModal"),
        ("box.inert = true;", "inert"),
        ("const { reason } = new AbortController().signal;", "AbortSignal.reason"),
        ("box.focus({ focusVisible: true });", "focusVisible"),
        ("box.addEventListener('scrollend', () => {});", "scrollend"),
        ("box.style.translate = '1px';", "properties.translate"),
        ("box.style.setProperty('height', '1dvh');", "units_dynamic"),
        ("box.querySelector('a:has(b)');", "selectors.has"),
        ("h('search');", "elements.search"),
        ("h('div', { popover: true });", "popover"),
        ("h('div', { onscrollend() {} });", "scrollend"),
    ],
    "planted.html": [
        ('<img loading="lazy">', "img.loading"),
        ('<input type="week">', "type_week"),
        ("<p style='height: 1dvh'>", "units_dynamic"),
        ("<style>a:has(b) { top: 0; }</style>", "selectors.has"),
        ('<svg><image decoding="async"/></svg>', "image.decoding"),
    ],
}


def drawn_by_python():
    referee = Referee(mode="theory")
    game = Game(referee, players=["Ada", "Ben"], seed=1)
    game.play(referee.hints(game.board, game.rack, limit=1)[0].placements)
    pages = {"board.html": game._repr_html_(), "notebook.html": game.notebook()._repr_html_()}
    for text in ("NaNO3", "C2O2", "NO2", "alanine", "benzene", "Fe"):
        verdict = referee.check(text)
        pages[f"{text}.html"] = verdict._repr_html_() + (verdict.to_svg("lewis") or "")
    return pages


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """One run over all the files, since a start takes seconds."""
    node = need(shutil.which("node"), "Node.js")
    need((ROOT / "node_modules" / "css-tree").exists(), "css-tree (npm install)")
    folder = tmp_path_factory.mktemp("oldest")
    planted = {name: "\n".join(line for line, _ in lines) for name, lines in PLANTED.items()}
    for name, text in (planted | drawn_by_python()).items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [node, ROOT / "tests" / "compat" / "check.js", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (1, "")
    assert f"Checked {len(list(folder.iterdir()))} files" in run.stdout
    return re.findall(r"^(\S+):(\d+): (.*)$", run.stdout, re.MULTILINE)


def test_each_planted_fault_is_found_and_each_fallback_passes(checked):
    wrong = []
    for name, lines in PLANTED.items():
        for number, (line, feature) in enumerate(lines, 1):
            found = " ".join(fault for *place, fault in checked if place == [name, str(number)])
            if (feature not in found) if feature else found:
                wrong.append((line, found))
    assert wrong == []


def test_sketches_boards_and_notebooks_suit_the_oldest_browsers(checked):
    assert [fault for fault in checked if fault[0] not in PLANTED] == []

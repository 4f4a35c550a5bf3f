"""The pages of `export --to html`, in a real browser."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import CTRL, SHIFT, Chromium

BUILD, SOURCE = Path(os.environ["BUILD"]), Path(os.environ["SOURCE"])
PROGRAM = shutil.which("chromium")
# Also the label of a stage in the fixture "markup".
HOSTILE = "</script><img src=x onerror=owned=1>\"'&amp;\\<!--$"
WITH_TIMELINES = ["frame", "markup", "live", "system", "long-live", "long-system", "comparison"]
PAGES = [*WITH_TIMELINES, "trend", "failed", "empty", "many"]


def run(program, *words, status=0, locale="C.UTF-8"):
    env = {"HOME": str(work), "LC_ALL": locale, "PASSTIME_QUEUE_FOLDER": str(work)}
    env = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")} | env
    done = subprocess.run(
        [BUILD / program, *words], cwd=work, env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, (words, done.returncode, done.stderr)
    return done.stderr if status else done.stdout


def passtime(*words, status=0):
    return run("passtime", *words, status=status)


def make_pages():
    for kind in "frame", "live", "system":
        shutil.copy(SOURCE / f"tests/saved/{kind}.passtime", work)
    for kind in "live", "system":
        run("tests/bin/make-recording", kind, f"long-{kind}.passtime", HOSTILE)
    for name in "markup", "failed", "empty", "many":
        run("tests/bin/make-profile", name, f"{name}.passtime", HOSTILE, HOSTILE, "100")
    run("tests/bin/make-profile", "markup", "slow.passtime", "v2", HOSTILE, "200")
    pair = ["markup.passtime", "slow.passtime"]
    passtime("diff", *pair, "--fail-above", "5%", "-o", "comparison.passtime", status=3)
    passtime("export", *pair, "-o", "trend.html")
    for name in set(PAGES) - {"trend"}:
        passtime("export", f"{name}.passtime", "--to", "html")


def show(name, **how):
    browser.open(work / f"{name}.html", **how)


def text(selector="body"):
    return browser.value(f"document.querySelector('{selector}').innerText")


def plain(words):
    return " ".join(words.split())


def view():
    """The start and the length of what the timeline shows, as shares of the whole."""
    return browser.value(
        """['left', 'width'].map((side) =>
        Math.round(parseFloat(document.querySelector('.extent i').style[side]) * 10) / 1000)"""
    )


def canvas():
    return browser.value("document.querySelector('canvas').toDataURL()")


def mark_of(test):
    """Where the first mark that passes the test is on the screen."""
    left, top = browser.place("canvas")
    x, y = browser.value(
        f"""timeline.rows.flatMap((row) => row.marks.filter((mark) => {test}).map((mark) =>
        [timeline.xOf((mark.start + mark.end) / 2), row.top + row.height / 2]))[0]"""
    )
    return left + x, top + y


class Pages(unittest.TestCase):
    def assert_harmless(self, name):
        self.assertEqual(browser.errors(), [])
        self.assertEqual(browser.requests(), [(work / f"{name}.html").as_uri()])

    def test_each_page_fits_a_phone_and_asks_for_nothing(self):
        for name in PAGES:
            with self.subTest(name):
                show(name, width=360, dark=True)
                browser.press("w", "d", "n", "z", "?")
                self.assertTrue(browser.value("document.documentElement.matches('.has-scripts')"))
                self.assertEqual(browser.value("document.documentElement.scrollWidth"), 360)
                # Only a trend's table may scroll sideways.
                wide = """[...document.querySelectorAll('.card, .scroll')].filter((box) =>
                    box.scrollWidth > box.clientWidth && !box.querySelector('#trend')).length"""
                self.assertEqual(browser.value(wide), 0)
                if name in WITH_TIMELINES:
                    self.assertLess(view()[1], 1)
                if name not in ("frame", "live", "system", "failed", "empty", "many"):
                    self.assertIn(HOSTILE, text())
                self.assertEqual(browser.value("document.querySelectorAll('[onerror]').length"), 0)
                self.assert_harmless(name)

    def test_the_policy_stops_what_a_fault_might_let_in(self):
        page = (work / "frame.html").read_text(encoding="utf-8")
        planted = "<script>owned=1</script><img src=absent.png onerror=owned=1></main>"
        (work / "planted.html").write_text(page.replace("</main>", planted), encoding="utf-8")
        show("planted")
        self.assertEqual(browser.value("typeof owned"), "undefined")
        self.assertIn("img-src", str(browser.errors()))
        self.assertEqual(len(browser.requests()), 2)  # so that check can fail
        self.assertEqual(browser.seen("Network.loadingFailed")[0]["blockedReason"], "csp")

    def test_without_scripts_a_page_has_the_figures_of_the_report(self):
        figure = r"[-+]?[\d,.]*\d(?: [mµn]?s|%)(?: +±[\d,.]*\d)?"
        reports = {name: ["report", f"{name}.passtime"] for name in WITH_TIMELINES[:4]}
        reports["comparison"] = ["diff", "markup.passtime", "slow.passtime"]
        reports["trend"] = ["trend", "markup.passtime", "slow.passtime", "--format", "markdown"]
        for name, words in reports.items():
            with self.subTest(name):
                show(name, scripts=False)
                self.assertFalse(browser.value("!!document.querySelector('canvas')"))
                self.assertGreater(len(text("table").splitlines()), 4)
                shown = plain(text())
                figures = re.findall(figure, passtime(*words))
                self.assertGreater(len(figures), 10)
                self.assertEqual([one for one in figures if plain(one) not in shown], [])

    def test_without_scripts_a_link_shows_a_stage(self):
        show("markup", scripts=False)
        self.assertRegex(text("#details"), r"^gbuffer")
        browser.click_on("#stage-4 a")
        self.assertRegex(text("#details"), r"^lighting")
        self.assertNotIn("\ngbuffer\n", text("#details"))

    def test_keys_pan_and_zoom_as_in_the_terminal(self):
        show("markup")
        browser.press("Escape")
        whole = canvas()
        for keys, wanted in [
            (["W"], [0.375, 0.25]),
            (["d"], [0.4, 0.25]),
            (["ArrowLeft", "a"], [0.35, 0.25]),
            (["D"], [0.475, 0.25]),
            (["s"], [0.413, 0.375]),
            (["+"], [0.475, 0.25]),
        ]:
            browser.press(*keys)
            for got, share in zip(view(), wanted):
                self.assertAlmostEqual(got, share, delta=0.0015, msg=keys)
        browser.press("ArrowLeft", modifiers=SHIFT)
        browser.press("d", modifiers=CTRL)
        self.assertEqual(view(), [0.35, 0.25])
        self.assertNotEqual(canvas(), whole)
        browser.press("f")
        self.assertEqual(canvas(), whole)
        browser.press("n", "n", "n", "p", "z")
        self.assertEqual(text("output"), "gbuffer 4.00 ms ±0.04")
        self.assertAlmostEqual(view()[1], 1.25 * 4.5 / 10, delta=0.01)

    def test_the_configuration_changes_the_keys(self):
        (work / "keys.yaml").write_text('keys: {zoom_in_fast: [ctrl-e, "<"], fit: f5}')
        passtime("export", "markup.passtime", "--config", "keys.yaml", "-o", "keys.html")
        show("keys")
        browser.press("W")
        self.assertEqual(view()[1], 1)
        browser.press("e", modifiers=CTRL)
        self.assertEqual(view()[1], 0.25)
        browser.press("F5", "<")
        self.assertEqual(view()[1], 0.25)

    def test_clicks_select_a_stage_everywhere(self):
        show("markup")
        browser.click(*mark_of("mark.target === 'stage-0'"))
        for place in "output", "tr.selected", "#details", ".timeline .tip":
            browser.mouse("mouseMoved", *mark_of("mark.target === 'stage-0'"))
            self.assertIn(HOSTILE, text(place))
        browser.click_on("#stage-4 a")
        self.assertRegex(text("output"), r"^lighting 2.491 ms ±")
        self.assertRegex(text("#details"), r"^lighting")
        browser.press("j")
        self.assertIn(HOSTILE, text("output"))
        browser.click_on("#stages th button")
        ids = "[...document.querySelectorAll('#stages tr[id]')].map((row) => row.id.slice(6))"
        self.assertEqual(browser.value(ids), list("012345"))
        browser.press("V")
        self.assertEqual(
            browser.value("document.querySelector('dialog[open] img').alt"), "The frame"
        )
        self.assertEqual(browser.value("document.querySelector('.picture img').naturalWidth"), 160)
        self.assert_harmless("markup")

    def test_the_mouse_and_fingers_pan_and_zoom(self):
        show("system")
        left, top = browser.place("canvas")
        x, y = left + 600, top + 60
        browser.touch(y, [x, x + 100], [x, x + 150], [x, x + 200])
        start, length = view()
        self.assertEqual(length, 0.5)
        browser.drag(x, y, x - 100)
        self.assertGreater(view()[0], start)
        browser.touch(y, [x], [x + 100], [x + 200])
        self.assertLess(view()[0], start)
        browser.mouse("mouseWheel", x, y, deltaX=0, deltaY=-100, modifiers=CTRL)
        self.assertEqual(view()[1], 0.333)

    def test_a_long_recording_is_small_and_keeps_its_spikes(self):
        for name in "long-live", "long-system":
            self.assertLess((work / f"{name}.html").stat().st_size, 6e6)
        show("long-live")
        browser.press("n")
        self.assertRegex(text("output"), r"^50.0 ms Frame 77777, the slowest of ")
        self.assertIn("120000, at 200.0 a second", text())
        show("long-system")
        # The pointer finds each at the scale of the whole recording.
        for test, wanted in [
            ("mark.alarms", "50.0 ms Frame 77777"),
            ("mark.note === '4.00 ms'", HOSTILE + " 4.00 ms"),
            ("row.kind === 'levels' && mark.values[1] > 0.9", "at most 97.0%"),
        ]:
            browser.click(*mark_of(test))
            self.assertIn(wanted, text("output"))

    def test_a_comparison_starts_with_its_verdict(self):
        show("comparison")
        self.assertRegex(text("main"), r"^The frame is slower by about 2.5 ms")
        self.assertIn("PAST its limit of 5%", text("main .bad"))
        widths = "[...document.querySelectorAll('.pictures img')].map((one) => one.naturalWidth)"
        self.assertEqual(browser.value(widths), [160] * 3)
        browser.click(*mark_of("mark.label === 'lighting'"))
        self.assertRegex(plain(text("tr.selected")), r"^4 lighting .* \+100% .* slower$")

    def test_a_trend_marks_its_steps(self):
        show("trend")
        steps = """[...document.querySelectorAll('td.step')].map((cell) =>
            [cell.parentNode.cells[0].innerText, cell.cellIndex])"""
        self.assertEqual(browser.value(steps), [["Total", 3], ["Active", 3], ["lighting", 3]])

    def test_dark_is_dark(self):
        seen = []
        for dark in False, True:
            show("frame", dark=dark)
            colour = browser.value("getComputedStyle(document.body).backgroundColor")
            seen.append((int(re.findall(r"\d+", colour)[1]) < 128, canvas()))
        self.assertEqual([is_dark for is_dark, _ in seen], [False, True])
        self.assertNotEqual(seen[0][1], seen[1][1])
        self.assertGreater(browser.value("document.querySelector('.hero img').naturalWidth"), 0)

    def test_the_locale_changes_no_label(self):
        run("tests/bin/make-profile", "hostile", "wide.passtime")
        words = ["diff", "wide.passtime", "wide.passtime", "--format", "html"]
        self.assertIn(">1 影のパス", run("passtime", *words, locale="C"))

    def test_the_command(self):
        pair = ["markup.passtime", "slow.passtime"]
        passtime("export", *pair, "--to", "html")
        self.assertEqual(
            *[(work / f"{name}.html").read_bytes() for name in ("slow-trend", "trend")]
        )
        self.assertIn("--force", passtime("export", *pair, "--to", "html", status=1))
        self.assertIn("only --to html", passtime("export", *pair, "--to", "png", status=2))
        for name, words in [
            ("trend", ["trend", *pair]),
            ("live", ["report", "live.passtime"]),
        ]:
            page = (work / f"{name}.html").read_text(encoding="utf-8")
            self.assertEqual(passtime(*words, "--format", "html"), page)
        self.assertIn("<b>passtime</b> comparison", passtime("diff", *pair, "--format", "html"))
        self.assertIn("one profile", passtime("report", *pair, "--format", "html", status=2))


if __name__ == "__main__":
    if not PROGRAM:
        print("skipped: chromium is not installed")
        sys.exit(77)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work = Path(folder)
        make_pages()
        browser = Chromium(PROGRAM, work / "browser")
        try:
            unittest.main(verbosity=2)
        finally:
            browser.close()

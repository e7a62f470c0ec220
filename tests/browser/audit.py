"""Checks one screen on the smallest phones: in both themes, each language, and at 200% text.

With SCREENSHOTS set to a folder, each view of each screen is saved there to be looked at.
"""

import os
import re
from pathlib import Path

from mjbuild.node.process import PWA
from mjscoring.definitions import LANGUAGES

SIDEWAYS, UPRIGHT = {"width": 568, "height": 320}, {"width": 320, "height": 568}
RUN_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
CONTROLS = """() => [...document.querySelectorAll("a, button, select, input, summary")]
    .filter((control) => control.checkVisibility())
    .flatMap((control) => {
        const { width, height } = control.getBoundingClientRect();
        if (Math.min(width, height) < 43.9) return `too small: ${control.outerHTML}`;
        return control.tabIndex < 0 ? `out of the keyboard's reach: ${control.outerHTML}` : [];
    })"""
# Text may not leave the screen, its control, or a box that clips it, nor break within a word.
# A player's name may be shortened, and what can be scrolled to is not cut off.
CUT_OFF = """(width) => {
    const faults = document.documentElement.scrollWidth > width ? ["too wide"] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text; (text = texts.nextNode()); ) {
        const parent = text.parentElement;
        if (!text.data.trim() || !parent.checkVisibility()) continue;
        if (parent.closest(".short-name, .unseen, option, svg")) continue;
        for (const { index, 0: word } of text.data.matchAll(/\\b[A-Za-z]{2,10}\\b/g)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length === 1 || parent.closest(".licences")) continue;
            faults.push(`a word is broken: ${word}`);
        }
        range.selectNode(text);
        const ink = range.getBoundingClientRect();
        // A line's box is taller than its letters.
        const slack = 0.3 * parseFloat(getComputedStyle(parent).fontSize);
        for (let box = parent; box; box = box.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(box);
            if (/auto|scroll/.test(overflowX + overflowY)) break;
            if (overflowX === "visible" && !box.matches("a, button, td, th, body")) continue;
            const { left, right, top, bottom } = box.getBoundingClientRect();
            const across = Math.max(left - ink.left, ink.right - right);
            if (across > 1 || Math.max(top - ink.top, ink.bottom - bottom) > slack) {
                faults.push(`cut off: ${text.data}`);
                break;
            }
        }
    }
    const pen = document.createElement("canvas").getContext("2d");
    pen.lang = document.documentElement.lang;
    // A choice cannot wrap. In large text a long one is whole only in its list.
    for (const select of document.querySelectorAll(":root:not(.large-text) select")) {
        const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } =
            getComputedStyle(select);
        const label = select.selectedOptions[0]?.label ?? "";
        pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const needed = pen.measureText(label).width + parseFloat(paddingLeft) +
            parseFloat(paddingRight);
        if (select.checkVisibility() && needed > select.clientWidth + 2) {
            faults.push(`cut off: ${label}`);
        }
    }
    return faults;
}"""
SPEAK = """(tag) => {
    Object.defineProperty(navigator, "languages", { value: [tag], configurable: true });
    dispatchEvent(new Event("languagechange"));
}"""


def faults_of(phone, screen):
    """Yields each view's name with each of its faults. The phone is left upright, in English."""
    page = phone.page

    def look(view, *checks):
        page.evaluate("scrollTo(0, 0)")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        found = page.evaluate(CUT_OFF, page.viewport_size["width"])
        found += [fault for check in checks for fault in page.evaluate(check)]
        if folder := os.environ.get("SCREENSHOTS"):
            name = re.sub(r"\W+", "-", screen)
            page.screenshot(path=Path(folder, view, f"{name}.png"), full_page=True)
        return [(view, fault) for fault in found]

    if not page.evaluate("'axe' in window"):
        page.evaluate((PWA / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    for theme, size in ("dark", SIDEWAYS), ("light", UPRIGHT):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        phone.until(f"document.documentElement.dataset.theme === '{theme}'")
        yield from look(theme, RUN_AXE, CONTROLS)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    yield from look("large-text")
    page.evaluate("document.documentElement.style.fontSize = ''")
    for language in reversed(LANGUAGES):
        page.evaluate(SPEAK, language)
        phone.until(f"document.documentElement.lang === '{language}'")
        yield from look(language)

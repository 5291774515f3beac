"""The size of the step-through page, and how long it takes to record and to scrub."""

import random
import shutil
from itertools import product
from statistics import median
from time import process_time

from playwright.sync_api import Page, sync_playwright

from regine import explore

SCRUB = """async (fraction) => {
  const scrubber = document.getElementById("scrubber");
  scrubber.value = Math.round(fraction * scrubber.max);
  scrubber.dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""


def scrubbing_times(page: Page) -> list[float]:
    """The page's CPU time, in milliseconds, for each of 100 jumps to a random step."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu_time() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    rng, times = random.Random(1), []
    for _ in range(100):
        start = cpu_time()
        page.evaluate(SCRUB, rng.random())
        times.append(cpu_time() - start)
    return times


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for n, program in product((8, 10), explore.PROGRAMS):
            start = process_time()
            html = explore.page(n, program)
            recording = process_time() - start
            page = browser.new_page()
            page.set_content(html)
            times = scrubbing_times(page)
            print(
                f"n = {n}, {program}: {len(html.encode()) / 1000:,.0f} KB in {recording:.1f} s; "
                f"a jump takes {median(times):.0f} ms, and {max(times):.0f} ms at worst"
            )
            page.close()

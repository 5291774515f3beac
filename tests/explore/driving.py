"""Pressing keys on the page, and reading what it shows."""

READ = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent.trim());
  const numbers = (selector, ...names) => all(selector).map(
    (element) => names.map((name) => Math.floor(element.getAttribute(name))));
  return {
    given: numbers("#board .queen.white", "y", "x"),
    blocked: numbers("#board .blocked", "y", "x"),
    hint: numbers("#board .hint", "y", "x"),
    position: all("#scrubber")[0].valueAsNumber,
    queens: numbers("#board .queen", "y", "x"),
    tried: numbers("#board .tried", "y", "x"),
    attacked: numbers("#board .attacked", "cy", "cx"),
    attacker: numbers("#board .attacker", "y", "x"),
    cause: numbers("#board .cause", "y1", "x1", "y2", "x2"),
    sentence: texts("#sentence")[0].replace(/\\s/g, " "),
    counters: texts(`.counters.${document.body.dataset.mode} dd`),
    line: texts("#procedure [aria-current=true]"),
    stack: texts("#stack li"),
    path: texts("#tree g.path").slice(1).map(Number),
    deadEnds: all("#tree .dead-end").length,
    nodes: all("#tree g").length,
    solutions: all("#solutions button:not([hidden])").map((button) => button.title),
  };
}"""


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate(READ)


def at(page, position):
    page.fill("#scrubber", str(position))
    return page.evaluate(READ)


def columns(state):
    return tuple(column for _, column in state["queens"])


def button(page, name):
    return page.get_by_role("button", name=name)


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.ariaLabel")

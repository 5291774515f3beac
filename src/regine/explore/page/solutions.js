// The strip of the solutions that the search has found so far.
"use strict";

function setUpSolutions(timeline, jumpTo) {
  timeline.solutions.forEach((queens, index) => {
    const button = solutionButton(index + 1, queens);
    button.addEventListener("click", () => {
      jumpTo(timeline.positionsOf.solution[index]);
      bringBoardIntoView();
    });
    byId("solutions").append(button);
  });
  byId("solutions").addEventListener("focusin", keepClearOfControls);
}

// A browser takes a button behind the controls to be in view. Under a pointer, nothing may move.
function keepClearOfControls({ target }) {
  if (target.matches(":focus-visible")) byId("solutions").scrollIntoView({ block: "end" });
}

function solutionButton(number, queens) {
  const name = `Solution ${number}: ${columnsOf(queens)}`;
  const squares = queens.map(({ row, column }) => `M${column} ${row}h1v1h-1z`).join("");
  const viewBox = `0 0 ${record.n} ${record.n}`;
  const thumbnail = svg("svg", { viewBox }, svg("path", { d: squares }));
  return html("button", { title: name, "aria-label": name }, thumbnail, number);
}

function showSolutions({ isSolved, found }) {
  const strip = byId("solutions");
  const buttons = [...strip.children];
  const shownBefore = buttons.filter((button) => !button.hidden).length;
  const losesFocus = buttons.indexOf(document.activeElement) >= found;
  // Blank room at the end keeps a scrolled strip still when its later solutions go.
  strip.classList.toggle("scrolled", strip.scrollLeft > 0);
  buttons.forEach((button, index) => {
    button.setAttribute("aria-current", isSolved && index === found - 1);
    button.hidden = index >= found;
  });
  if (found !== shownBefore) bringIntoStrip(buttons[found - 1] ?? buttons[0]);
  if (losesFocus) (buttons[found - 1] ?? byId("play")).focus();
}

// Whether this is a solution's button that has left the strip, or the window.
function hasScrolledAway(control) {
  if (control.parentElement !== byId("solutions")) return false;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const strip = byId("solutions").getBoundingClientRect();
  return right <= strip.left || left >= strip.right || bottom <= 0 || top >= innerHeight;
}

// A button that shows even in part may be under the pointer, and so it stays there.
function bringIntoStrip(button) {
  const strip = byId("solutions");
  const right = button.offsetLeft + button.offsetWidth;
  const isBeyond = right > strip.scrollLeft + strip.clientWidth;
  if (isBeyond || right <= strip.scrollLeft) strip.scrollLeft = right - strip.clientWidth;
}

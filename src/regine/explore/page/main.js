// Starts the page, switches between its two modes, and hands each key to the one that is on.
"use strict";

const MODES = {
  watching: {
    show: showStep,
    takeFocus: () => byId("play").focus(),
    keys: PLAYER_KEYS,
    boardRole: "img",
    other: "trying",
  },
  trying: {
    show: showPractice,
    takeFocus: () => focusSquare(cursor),
    keys: PRACTICE_KEYS,
    boardRole: "group",
    other: "watching",
  },
};

// A control that has the focus keeps the keys that it normally answers to.
const OWN_KEYS = { button: /^( |enter)$/, input: /^(arrow.*|home|end)$/ };
const TOGGLING_KEYS = [" ", "enter", "t"]; // Held down, each still acts only once.

const mode = () => MODES[document.body.dataset.mode];
const show = () => mode().show();

function enterMode(name) {
  pause();
  showControls();
  document.body.dataset.mode = name;
  byId("board").setAttribute("role", mode().boardRole);
  show();
}

// The focus moves to where Space does what the new mode promises.
function switchMode() {
  enterMode(mode().other);
  remember("mode", document.body.dataset.mode);
  scrollTo(0, 0);
  mode().takeFocus();
}

function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const held = ctrlKey || metaKey ? `control+${shiftKey ? "shift+" : ""}` : "";
  return held + key.toLowerCase();
}

function onKey(event) {
  const key = keyName(event);
  const action = key === "t" ? switchMode : mode().keys[key];
  if (event.repeat && TOGGLING_KEYS.includes(key)) return event.preventDefault();
  if (OWN_KEYS[event.target.localName]?.test(key)) {
    if (!hasScrolledAway(event.target)) return;
    event.target.blur();
  }
  if (!action || event.altKey) return;
  event.preventDefault();
  action();
}

// A control that was clicked, not tabbed to, gives the focus up, and so keeps no keys to itself.
function releaseFocus(event) {
  if (event.detail > 0) event.target.closest("button, input")?.blur();
}

const BUTTONS = { ...PLAYER_BUTTONS, ...PRACTICE_BUTTONS, mode: switchMode };
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
addEventListener("keydown", onKey);
addEventListener("click", releaseFocus);
addEventListener("resize", show);
matchMedia("(orientation: portrait)").addEventListener("change", bringBoardIntoView);
matchMedia("print").addEventListener("change", show);

byId("heading").textContent = counted(record.n, "queen");
document.title = `${counted(record.n, "queen")}: backtracking, step by step`;
document.body.style.setProperty("--n", record.n);
setUpBoard(record);
setUpPlayer();
setUpPractice();
enterMode(recall("mode", (name) => Object.keys(MODES).includes(name)) ?? "watching");

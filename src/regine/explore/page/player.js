// Watching the search. The controls only ever change the position in the record.
"use strict";

const STEPS_PER_SECOND = [1, 2, 5, 10, 30, 100, 1000, 10000];
const LONGEST_FRAME = 0.25; // In seconds. A tab that was hidden goes on from where it was.

const timeline = new Timeline(record);
const STORED_STEP = `step of ${timeline.last}`; // Another program's steps are numbered otherwise.
let position = 0;
let nextFrame = null; // Set while playing.

const isPlaying = () => nextFrame !== null;
const pace = () => STEPS_PER_SECOND[byId("speed").value];

function showStep() {
  const state = timeline.stateAt(position);
  const { tried, placed, backtracks, found } = state;
  showSolutions(state);
  showStepOnBoard(state);
  showRemark(remarkOnStep(state));
  showCounters({ tried, placed, backtracks, found });
  showProcedure(state);
  showStack(state);
  showControls();
  showTree(timeline.root, state); // Last, since it takes the room that the others leave.
}

function showControls() {
  byId("scrubber").value = position;
  byId("position").textContent = `Step ${grouped(position)} of ${grouped(timeline.last)}`;
  byId("pace").textContent = `${counted(pace(), "step")} a second`;
  byId("play-label").textContent = isPlaying() ? "Pause" : "Play";
  // A screen reader could not keep up with the sentences while they play.
  byId("sentence").setAttribute("aria-live", isPlaying() ? "off" : "polite");
}

function moveTo(target) {
  position = Math.max(0, Math.min(target, timeline.last));
  if (position === timeline.last) pause();
  remember(STORED_STEP, position);
  showStep();
}

function jumpTo(target) {
  pause();
  moveTo(target);
}

function pause() {
  cancelAnimationFrame(nextFrame);
  nextFrame = null;
}

function play() {
  let previous = performance.now();
  let stepsDue = 0;
  function advance(now) {
    nextFrame = requestAnimationFrame(advance);
    stepsDue += Math.min((now - previous) / 1000, LONGEST_FRAME) * pace();
    previous = now;
    if (stepsDue < 1) return;
    moveTo(position + Math.floor(stepsDue));
    stepsDue %= 1;
  }
  nextFrame = requestAnimationFrame(advance);
  if (position === timeline.last) moveTo(0);
}

function playOrPause() {
  if (isPlaying()) pause();
  else play();
  showControls();
}

function changeSpeed(notches) {
  byId("speed").valueAsNumber += notches;
  showControls();
}

const stepBack = () => jumpTo(position - 1);
const stepForward = () => jumpTo(position + 1);
const nextSolution = () => jumpTo(timeline.solutionAfter(position));

const PLAYER_BUTTONS = {
  back: stepBack,
  play: playOrPause,
  forward: stepForward,
  "next-solution": nextSolution,
};

const PLAYER_KEYS = {
  " ": playOrPause,
  arrowleft: stepBack,
  arrowright: stepForward,
  pageup: stepBack, // A presenter's remote sends these two.
  pagedown: stepForward,
  n: nextSolution,
  home: () => jumpTo(0),
  end: () => jumpTo(timeline.last),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1), // The + key, without Shift.
};

function setUpPlayer() {
  position = recall(STORED_STEP, (step) => Number.isInteger(step) && step in timeline.steps) ?? 0;
  byId("scrubber").max = timeline.last;
  byId("scrubber").addEventListener("input", (event) => jumpTo(event.target.valueAsNumber));
  byId("speed").max = STEPS_PER_SECOND.length - 1;
  byId("speed").addEventListener("input", showControls);
  setUpProcedure(record);
  setUpSolutions(timeline, jumpTo);
}

// Trying it yourself: the reader places and lifts queens.
"use strict";

const boardsSoFar = [record.given]; // The queens after each move, which is all that undo needs.
let remark = plain("Your turn. Choose a square to place a queen.");
let cursor = allSquares[0]; // Where the keyboard is.

const ownQueens = () => boardsSoFar.at(-1);
const targetAt = ({ row, column }) => byId("targets").children[row].children[column];

function showPractice() {
  const queens = ownQueens();
  const pairs = attackingPairs(queens);
  showBoard({
    queens,
    current: remark.square ?? {},
    under: [
      ...(isSolution(queens) ? markSolved(queens) : attackedSquares(queens).map(attackDot)),
      ...[...new Set(pairs.flat())].map((queen) => markQueen(queen, "attacker")),
      ...(remark.square ? [tile(remark.square, "hint", 0.08)] : []),
    ],
    over: pairs.flatMap((pair) => attackArrow(...pair)),
  });
  for (const square of allSquares) {
    const label = `${squareName(square)}: ${contents(square, queens)}`;
    targetAt(square).setAttribute("aria-label", label);
  }
  showRemark(remark);
  showCounters({ standing: queens.length, pairs: pairs.length, open: openSquares(queens).length });
}

function contents(square, queens) {
  if (isBlocked(square)) return "blocked";
  if (isGiven(square)) return "given queen";
  if (isAmong(square, queens)) return isAttacked(square, queens) ? "queen under attack" : "queen";
  return isAttacked(square, queens) ? "under attack" : "open";
}

function say(newRemark) {
  remark = newRemark;
  showPractice();
}

function placeOrLift(square) {
  const queens = ownQueens();
  if (isBlocked(square)) {
    say(bad(`No queen may stand in ${squareName(square)}: it is blocked.`));
  } else if (isGiven(square)) {
    say(bad(`The queen in ${squareName(square)} is given, and must stay.`));
  } else if (isAmong(square, queens)) {
    boardsSoFar.push(queens.filter((queen) => !isSame(queen, square)));
    sayUnlessSolved(`Lifted the queen from ${squareName(square)}.`);
  } else {
    boardsSoFar.push([...queens, square]);
    say(remarkOnPlacing(square, ownQueens()));
  }
}

const sayUnlessSolved = (sentence) => say(isSolution(ownQueens()) ? SOLVED : plain(sentence));

function undo() {
  const canUndo = boardsSoFar.length > 1;
  if (canUndo) boardsSoFar.pop();
  sayUnlessSolved(canUndo ? "Took back the last move." : "There is no move to take back.");
}

function clearBoard() {
  if (ownQueens().length > record.given.length) boardsSoFar.push(record.given);
  sayUnlessSolved("Back to the start.");
}

// The whole board is one stop for Tab, at the cursor.
function putCursor(square) {
  targetAt(cursor).setAttribute("tabindex", -1);
  cursor = square;
  targetAt(cursor).setAttribute("tabindex", 0);
}

// The first press of an arrow key only shows where the cursor is.
function moveCursor(down, across) {
  const next = { row: cursor.row + down, column: cursor.column + across };
  if (document.activeElement === targetAt(cursor) && isAmong(next, allSquares)) putCursor(next);
  targetAt(cursor).focus({ focusVisible: true });
}

function actAtCursor() {
  targetAt(cursor).focus({ focusVisible: true });
  placeOrLift(cursor);
}

const PRACTICE_BUTTONS = {
  undo,
  clear: clearBoard,
  check: () => say(outlook(ownQueens(), timeline.solutions)),
  hint: () => say(hint(ownQueens(), timeline.solutions)),
};

const PRACTICE_KEYS = {
  " ": actAtCursor,
  enter: actAtCursor,
  arrowup: () => moveCursor(-1, 0),
  arrowdown: () => moveCursor(1, 0),
  arrowleft: () => moveCursor(0, -1),
  arrowright: () => moveCursor(0, 1),
  u: undo,
  "control+z": undo,
  delete: clearBoard,
  backspace: clearBoard,
  c: PRACTICE_BUTTONS.check,
  h: PRACTICE_BUTTONS.hint,
};

function target(square) {
  const element = filled(tile(square, "target"), { role: "gridcell", tabindex: -1 }, []);
  element.addEventListener("click", () => {
    putCursor(square);
    placeOrLift(square);
  });
  return element;
}

function setUpPractice() {
  const targetRow = (row) => svg("g", { role: "row" }, ...squaresOfRow(row).map(target));
  byId("targets").append(...range(record.n).map(targetRow));
  putCursor(cursor);
}

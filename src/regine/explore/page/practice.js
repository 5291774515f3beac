// Trying it yourself: the reader places and lifts queens.
"use strict";

let remark = plain("Your turn. Choose a square to place a queen.");
let cursor = allSquares[0]; // Where the keyboard is.

const targetAt = ({ row, column }) => byId("targets").children[row].children[column];

function showPractice() {
  const queens = standingQueens();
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
  bringBoardIntoView();
  if (remark.square) focusSquare(remark.square); // Space then does what the hint says.
}

function placeOrLift(square) {
  const queens = ownQueens();
  focusSquare(square);
  if (isBlocked(square)) {
    say(bad(`No queen may stand in ${squareName(square)}: it is blocked.`));
  } else if (isGiven(square)) {
    say(bad(`The queen in ${squareName(square)} is given, and must stay.`));
  } else if (isAmong(square, queens)) {
    makeMove(queens.filter((queen) => !isSame(queen, square)));
    sayUnlessSolved(`Lifted the queen from ${squareName(square)}.`);
  } else {
    makeMove([...queens, square]);
    say(remarkOnPlacing(square, standingQueens()));
  }
}

const sayUnlessSolved = (sentence) => say(isSolution(standingQueens()) ? SOLVED : plain(sentence));

function undo() {
  const canUndo = moves.length > 0;
  if (canUndo) takeBackMove();
  sayUnlessSolved(canUndo ? "Took back the last move." : "There is no move to take back.");
}

function clearBoard() {
  if (ownQueens().length) makeMove([]);
  sayUnlessSolved("Back to the start.");
}

// The whole board is one stop for Tab, at the cursor.
function putCursor(square) {
  targetAt(cursor).setAttribute("tabindex", -1);
  cursor = square;
  targetAt(cursor).setAttribute("tabindex", 0);
}

function focusSquare(square) {
  putCursor(square);
  bringBoardIntoView();
  targetAt(square).focus();
}

function moveCursor(down, across) {
  const next = { row: cursor.row + down, column: cursor.column + across };
  focusSquare(isAmong(next, allSquares) ? next : cursor);
}

const actAtCursor = () => placeOrLift(cursor);

const PRACTICE_BUTTONS = {
  undo,
  clear: clearBoard,
  check: () => say(outlook(standingQueens(), timeline.solutions)),
  hint: () => say(hint(standingQueens(), timeline.solutions)),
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
  element.addEventListener("click", () => placeOrLift(square));
  return element;
}

function setUpPractice() {
  const targetRow = (row) => svg("g", { role: "row" }, ...squaresOfRow(row).map(target));
  byId("targets").append(...range(record.n).map(targetRow));
  putCursor(cursor);
  if (standingQueens().length >= record.n) remark = outlook(standingQueens(), timeline.solutions);
}

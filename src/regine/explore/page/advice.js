// What the page says of the reader's own queens. The record holds every solution of the puzzle,
// so nothing is searched here.
"use strict";

const SOLVED = good("Solved! Every row has a queen, and none attacks another.");
const HOPELESS = bad("This board has no solution, wherever the queens go.");

const isSolution = (queens) => queens.length === record.n && !attackingPairs(queens).length;
const strays = (queens, solution) => queens.filter((queen) => !isSame(queen, solution[queen.row]));
const least = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

function remarkOnPlacing(queen, queens) {
  const place = `The queen in ${squareName(queen)}`;
  if (isSolution(queens)) return SOLVED;
  if (!isAttacked(queen, queens)) return plain(`${place} is safe.`);
  return bad(`${place} is ${causeOfRejection(queen, queens)}.`);
}

function outlook(queens, solutions) {
  if (!solutions.length) return HOPELESS;
  if (isSolution(queens)) return SOLVED;
  const ways = solutions.filter((solution) => !strays(queens, solution).length).length;
  if (ways) return good(`Yes: it can be completed, in ${counted(ways, "way")}.`);
  const reason = attackingPairs(queens).length
    ? "some of the queens attack each other"
    : "no solution has all of these queens";
  return bad(`No: ${reason}. Lift one, or undo.`);
}

// Hints lead to the solution that keeps the most queens: first lift the others, then fill the rows.
function hint(queens, solutions) {
  if (!solutions.length) return HOPELESS;
  if (isSolution(queens)) return SOLVED;
  const nearest = least(solutions, (solution) => strays(queens, solution).length);
  const toLift = strays(queens, nearest);
  const stray = toLift.findLast((queen) => isAttacked(queen, queens)) ?? toLift.at(-1);
  if (stray) return plain(`Hint: lift the queen in ${squareName(stray)}.`, stray);

  const open = openSquares(queens);
  const choicesInRow = ({ row }) => open.filter((square) => square.row === row).length;
  const square = least(nearest.filter((queen) => !isAmong(queen, queens)), choicesInRow);
  const reason = choicesInRow(square) === 1 ? " It is the only open square of its row." : "";
  return plain(`Hint: place a queen in ${squareName(square)}.${reason}`, square);
}

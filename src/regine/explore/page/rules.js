// The puzzle and the rules. A square is a { row, column }, counted from 0 at the top left.
"use strict";

const squaresOfRow = (row) => range(record.n).map((column) => ({ row, column }));
const allSquares = range(record.n).flatMap(squaresOfRow);

const isSame = (first, second) => first.row === second.row && first.column === second.column;
const isAmong = (square, squares) => squares.some((other) => isSame(square, other));
const isGiven = (square) => isAmong(square, record.given);
const isBlocked = (square) => isAmong(square, record.blocked);

function attacks(queen, square) {
  const down = Math.abs(square.row - queen.row);
  const across = Math.abs(square.column - queen.column);
  return !isSame(queen, square) && (down === 0 || across === 0 || down === across);
}

const isAttacked = (square, queens) => queens.some((queen) => attacks(queen, square));
const vacantSquares = (queens) => allSquares.filter((s) => !isBlocked(s) && !isAmong(s, queens));
const attackedSquares = (queens) => vacantSquares(queens).filter((s) => isAttacked(s, queens));
const openSquares = (queens) => vacantSquares(queens).filter((s) => !isAttacked(s, queens));

function attackingPairs(queens) {
  return queens.flatMap((later, index) =>
    queens.slice(0, index).filter((queen) => attacks(queen, later)).map((queen) => [queen, later]),
  );
}

// The queen to blame for a rejected square. A blocked square needs none.
function topmostAttacker(square, queens) {
  const attackers = isBlocked(square) ? [] : queens.filter((queen) => attacks(queen, square));
  return attackers.sort((first, second) => first.row - second.row)[0];
}

// The reader's moves. Each is kept as the queens that it left, which is all that undo needs.
"use strict";

const isPlayable = (square) => isAmong(square, allSquares) && !isGiven(square) && !isBlocked(square);
const isMove = (squares) =>
  Array.isArray(squares) &&
  squares.every((square, index) => isPlayable(square) && !isAmong(square, squares.slice(0, index)));

const moves = recall("moves", (value) => Array.isArray(value) && value.every(isMove)) ?? [];

const ownQueens = () => moves.at(-1) ?? [];
const standingQueens = () => [...record.given, ...ownQueens()];

function makeMove(squares) {
  moves.push(squares.map(({ row, column }) => ({ row, column }))); // A hint is a whole tree node.
  remember("moves", moves);
}

function takeBackMove() {
  moves.pop();
  remember("moves", moves);
}

// Squares and steps in words. Only here do rows and columns take the program's own numbers.
"use strict";

const numbered = (index) => index + record.firstNumber;
const squareName = ({ row, column }) => `row ${numbered(row)}, column ${numbered(column)}`;
const columnsOf = (queens) => queens.map((queen) => numbered(queen.column)).join(" ");
const filledIn = (template, words) => template.replace(/{(\w+)}/g, (_, name) => words[name]);

// A remark is a sentence and its tone. A hint also has a square to point at.
const plain = (sentence, square) => ({ tone: "plain", sentence, square });
const good = (sentence) => ({ tone: "good", sentence });
const bad = (sentence) => ({ tone: "bad", sentence });

function lineFrom(queen, square) {
  const vertically = square.row > queen.row ? "down" : "up";
  const sideways = square.column > queen.column ? "right" : "left";
  if (square.row === queen.row) return "along her row";
  if (square.column === queen.column) return `${vertically} her column`;
  return `along her diagonal, ${vertically} and to the ${sideways}`;
}

function causeOfRejection(square, queens) {
  const queen = topmostAttacker(square, queens);
  if (!queen) return "blocked";
  const who = isGiven(queen) ? "the given queen" : "the queen";
  return `attacked by ${who} in ${squareName(queen)}, ${lineFrom(queen, square)}`;
}

function remarkOnStep({ step, queens, isSolved, isBacktrack, found, tried }) {
  const sentence = filledIn(step.sentence, {
    row: numbered(step.row),
    column: numbered(step.column),
    row_below: numbered(step.row + 1),
    to_row_above: step.row ? ` to row ${numbered(step.row - 1)}` : "",
    cause: causeOfRejection(step, queens),
    columns: columnsOf(queens),
    found,
    squares: counted(tried, "square"),
    solutions: found ? counted(found, "solution") : "no solution",
  });
  if (isSolved) return good(sentence);
  if (step.action === "reject") return bad(sentence);
  const goesUnsaid = isBacktrack && step.action !== "lift";
  return plain(goesUnsaid ? `Backtrack: the queen gives up her square. ${sentence}` : sentence);
}

function showRemark({ sentence, tone }) {
  // A no-break space keeps each number on the line of its word.
  byId("sentence").textContent = sentence.replace(/ (?=\d)/g, "\u00a0");
  byId("sentence").dataset.tone = tone;
}

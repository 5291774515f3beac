// The board. A square is one unit wide, with x as its column and y as its row.
"use strict";

const LABEL_SIZE = Math.max(record.n, 3) * 0.05;
const ARROW_GAP = 0.27; // From a queen's centre, so that an arrow hides neither of its queens.

function tile({ row, column }, kind, inset = 0) {
  const side = 1 - 2 * inset;
  return svg("rect", { class: kind, x: column + inset, y: row + inset, width: side, height: side });
}

const outline = (square, kind) => tile(square, kind, 0.04);

function piece(name, { row, column }, kind) {
  return svg("use", { class: kind, href: `#${name}`, x: column, y: row });
}

function attackDot({ row, column }) {
  return svg("circle", { class: "attacked", cx: column + 0.5, cy: row + 0.5, r: 0.11 });
}

function attackArrow(from, to) {
  const across = ARROW_GAP * Math.sign(to.column - from.column);
  const down = ARROW_GAP * Math.sign(to.row - from.row);
  const [x1, y1] = [from.column + 0.5 + across, from.row + 0.5 + down];
  const [x2, y2] = [to.column + 0.5 - across, to.row + 0.5 - down];
  return ["casing", "cause"].map((kind) => svg("line", { class: kind, x1, y1, x2, y2 }));
}

function setUpBoard({ n, outlines, given, blocked }) {
  const margin = 1.7 * LABEL_SIZE;
  const side = n + margin + 0.03;
  const shade = ({ row, column }) => ((n - row + column) % 2 ? "dark" : "light");
  byId("board").setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  for (const [name, path] of Object.entries(outlines)) byId(name).setAttribute("d", path);
  byId("squares").append(
    ...allSquares.map((square) => tile(square, shade(square))),
    ...given.map((square) => tile(square, "given")),
    ...blocked.flatMap((square) => [tile(square, "blocked"), piece("cross", square, "cross")]),
    svg("rect", { class: "frame", width: n, height: n }),
  );
  byId("given-key").hidden = !given.length;
  byId("blocked-key").hidden = !blocked.length;
}

// Marks go `under` the queens or `over` them. The `current` row and column get bold labels.
function showBoard({ queens, current, under, over }) {
  const description = queens.length ? `Queens: ${queens.map(squareName).join("; ")}` : "No queens";
  byId("board").setAttribute("aria-label", description);
  byId("marks").replaceChildren(
    ...boardLabels(current),
    ...under,
    ...queens.map((queen) => piece("queen", queen, isGiven(queen) ? "queen white" : "queen")),
    ...over,
  );
}

const bringBoardIntoView = () => byId("board").scrollIntoView({ block: "nearest" });

function boardLabels(current) {
  const outside = -0.85 * LABEL_SIZE;
  const label = (i, x, y, isBold) =>
    svg("text", { class: isBold ? "current" : "", x, y, "font-size": LABEL_SIZE }, numbered(i));
  return range(record.n).flatMap((i) => [
    label(i, outside, i + 0.5, i === current.row),
    label(i, i + 0.5, outside, i === current.column),
  ]);
}

// A given queen keeps her blue square, and gets only the rim of a mark.
const markQueen = (queen, kind) => outline(queen, isGiven(queen) ? `${kind} rim` : kind);
const markSolved = (queens) =>
  queens.filter((queen) => !isGiven(queen)).map((queen) => tile(queen, "solved"));

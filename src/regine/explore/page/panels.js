// What the board, the procedure and the stack show of one step of the search.
"use strict";

const KEYWORDS = "def if else for in is not or return continue True False None".split(" ");

function showStepOnBoard({ step, queens, isSolved }) {
  // Only the rows that still lack a queen get dots: the search looks nowhere else.
  const lacksQueen = ({ row }) => !queens.some((queen) => queen.row === row);
  const attacker = step.action === "reject" && topmostAttacker(step, queens);
  const current = currentPlace(step);
  showBoard({
    queens,
    current,
    under: [
      ...attackedSquares(queens).filter(lacksQueen).map(attackDot),
      ...(attacker ? [markQueen(attacker, "attacker")] : []),
      ...(isSolved ? markSolved(queens) : currentMarks(current, step.action)),
    ],
    over: attacker ? attackArrow(attacker, step) : [],
  });
}

function currentPlace({ action, row, column }) {
  if (action === "finish") return { row: null, column: null };
  return { row, column: action === "return" ? null : column };
}

function currentMarks(current, action) {
  const { row, column } = current;
  if (action === "start" || row === null || row === record.n) return [];
  if (column === null) return [svg("rect", { class: "row", y: row, width: record.n, height: 1 })];
  if (isGiven(current) || isBlocked(current)) return [outline(current, "tried rim")];
  const isHeld = ["consider", "reject", "lift"].includes(action);
  return [outline(current, "tried"), ...(isHeld ? [piece("queen", current, "ghost")] : [])];
}

const indent = (line) => line.search(/\S/) / 2; // Shown half as deep, to save room.
const frameWords = (row, column) => ({ row: numbered(row), column: numbered(column) });

function setUpProcedure({ n, source, call, variable }) {
  const width = (line) => indent(line) + line.trim().length;
  const widestFrame = filledIn(`${call} ${variable}`, frameWords(n, n - 1));
  document.body.style.setProperty("--code-share", `${Math.max(36, ...source.map(width))}fr`);
  document.body.style.setProperty("--frame-length", widestFrame.length);
  byId("procedure").append(...source.map(codeLine));
}

function codeLine(line) {
  const styled = (token) => {
    if (token === ".") return [html("wbr", {}), token]; // Where a long line may wrap.
    return KEYWORDS.includes(token) ? html("b", {}, token) : token;
  };
  const tokens = line.trim().split(/\b/);
  return html("code", { style: `--indent: ${indent(line)}ch` }, ...tokens.flatMap(styled));
}

function showProcedure({ step }) {
  for (const line of byId("procedure").children) {
    line.setAttribute("aria-current", line.textContent === step.line);
  }
}

function showStack({ step, path }) {
  const frame = (row) => {
    const column = row < step.row ? path[row].column : step.column;
    const words = frameWords(row, column);
    const isSet = column !== null && !isGiven({ row, column });
    const variable = html("span", {}, isSet ? filledIn(record.variable, words) : "");
    const call = filledIn(record.call, words);
    return html("li", { "aria-current": row === step.row }, call, " ", variable);
  };
  byId("stack").replaceChildren(...range(step.action === "finish" ? 0 : step.row + 1).map(frame));
}

// The search tree so far. When it outgrows its panel, the oldest branches leave on the left.
"use strict";

function showTree(root, state) {
  const view = treeView(state);
  const nodes = visibleNodes(root, view, state);
  const isOnPath = (node) => node === root || state.path.includes(node);
  byId("tree").setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
  byId("tree").replaceChildren(
    ...range(record.n).map((row) => svg("text", view.rowLabel(row), `row ${numbered(row)}`)),
    ...earlierBranches(view),
    ...nodes.slice(1).map((node) => treeEdge(node, view, isOnPath(node))),
    ...nodes.map((node) => treeMark(node, view, nodeKind(node, state, isOnPath(node)))),
  );
}

// Which leaves fit, and where things go. A node is centred over its leaves that are in view.
function treeView({ leavesReached }) {
  const { width, height } = byId("tree").getBoundingClientRect();
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const rowHeight = height / (record.n + 1);
  const radius = Math.min(0.43 * rowHeight, 0.85 * rem);
  const margin = 3.2 * rem;
  const leaves = Math.min(leavesReached, Math.max(1, Math.floor((width - margin) / (2.6 * radius))));
  const leafWidth = Math.min((width - margin) / leaves, 5 * rem);
  const left = (margin + width - leaves * leafWidth) / 2;
  const firstLeaf = leavesReached - leaves;
  const y = (row) => (row + 1.5) * rowHeight;
  const x = (node) => {
    const from = Math.max(node.firstLeaf, firstLeaf);
    const to = Math.min(node.lastLeaf + 1, leavesReached);
    return left + ((from + to) / 2 - firstLeaf) * leafWidth;
  };
  const rowLabel = (row) => ({ class: "note", x: 0, y: y(row) });
  return { width, height, firstLeaf, radius, x, y, rowLabel };
}

function visibleNodes(node, view, state) {
  if (node.placedAt > state.position || node.lastLeaf < view.firstLeaf) return [];
  return [node, ...node.children.flatMap((child) => visibleNodes(child, view, state))];
}

function earlierBranches(view) {
  const text = `← ${counted(view.firstLeaf, "earlier branch", "earlier branches")}`;
  return view.firstLeaf ? [svg("text", view.rowLabel(-1), text)] : [];
}

function nodeKind(node, { isSolved }, isOnPath) {
  if (node.row === record.n - 1 && (!isOnPath || isSolved)) return "solution";
  if (isOnPath) return "path";
  return node.children.length ? "explored" : "dead-end";
}

function treeEdge(node, { x, y }, isOnPath) {
  const { parent } = node;
  const ends = { x1: x(parent), y1: y(parent.row), x2: x(node), y2: y(node.row) };
  return svg("line", { class: isOnPath ? "path" : "explored", ...ends });
}

// Shapes differ as well as colours, for readers who cannot tell the colours apart.
function treeMark(node, { x, y, radius }, kind) {
  const shape =
    kind === "solution"
      ? svg("rect", { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius })
      : svg("circle", { r: node.parent ? radius : radius / 2 });
  const label = svg("text", { "font-size": 1.45 * radius }, node.parent ? numbered(node.column) : "");
  return svg("g", { class: kind, transform: `translate(${x(node)} ${y(node.row)})` }, shape, label);
}

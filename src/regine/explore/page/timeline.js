// Indexes the record in one pass, so that the state after any step can be looked up at once.
"use strict";

// A node of the search tree: a queen, or the empty board at the root.
// Leaves are numbered from the left, and a node spans those from firstLeaf to lastLeaf.
function treeNode(parent, column, placedAt, firstLeaf) {
  const row = parent ? parent.row + 1 : -1;
  return { parent, children: [], row, column, placedAt, firstLeaf, lastLeaf: firstLeaf };
}

// The queens of the rows that the search has passed to reach this node, from the top row down.
function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [];
}

// How many of these ascending positions are at or before `position`.
function countUpTo(positions, position) {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (positions[middle] <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The record lists each event, step and run of steps once, and refers to it by its number.
function unpackedSteps({ events, steps, runs, order }) {
  const wholeSteps = steps.map(([event, row, column]) => ({ ...events[event], row, column }));
  const wholeRuns = runs.map((run) => run.map((step) => wholeSteps[step]));
  return order.flatMap((run) => wholeRuns[run]);
}

// Not every program lifts its queens: in cercaPosizione, a queen just moves on along her row.
const givesUp = (step, node) =>
  step.row === node.row && ["lift", "next", "return"].includes(step.action);
const takes = (step) => ["place", "keep"].includes(step.action);

class Timeline {
  constructor(record) {
    this.steps = unpackedSteps(record);
    this.last = this.steps.length - 1;
    this.root = treeNode(null, null, 0, 0);
    this.nodeAt = [];
    this.positionsOf = { reject: [], place: [], solution: [], descent: [], backtrack: [] };

    let node = this.root;
    this.steps.forEach((step, position) => {
      if (takes(step)) node = this.#descend(node, step.column, position);
      else if (givesUp(step, node)) node = this.#ascend(node, position);
      this.nodeAt.push(node);
      this.positionsOf[step.action]?.push(position);
    });
    this.solutions = this.positionsOf.solution.map((position) => pathTo(this.nodeAt[position]));
  }

  #descend(parent, column, position) {
    const firstLeaf = parent.children.length ? parent.lastLeaf + 1 : parent.firstLeaf;
    const child = treeNode(parent, column, position, firstLeaf);
    parent.children.push(child);
    this.positionsOf.descent.push(position);
    return child;
  }

  #ascend(child, position) {
    child.parent.lastLeaf = child.lastLeaf;
    if (!isGiven(child)) this.positionsOf.backtrack.push(position);
    return child.parent;
  }

  // Everything that the page shows follows from this, so going back needs no undoing.
  stateAt(position) {
    const count = (kind) => countUpTo(this.positionsOf[kind], position);
    const latest = (kind) => this.positionsOf[kind][count(kind) - 1];
    const path = pathTo(this.nodeAt[position]);
    const newestNode = this.nodeAt[latest("descent")] ?? this.root;
    return {
      position,
      step: this.steps[position],
      path,
      queens: [...path, ...record.given.filter((queen) => queen.row >= path.length)],
      isSolved: path.length === record.n && latest("solution") >= path.at(-1).placedAt,
      isBacktrack: latest("backtrack") === position,
      leavesReached: newestNode.firstLeaf + 1,
      tried: count("reject") + count("place"),
      placed: count("place"),
      backtracks: count("backtrack"),
      found: count("solution"),
    };
  }

  // The position of the next solution, or the end if none is left.
  solutionAfter(position) {
    const { solution } = this.positionsOf;
    return solution[countUpTo(solution, position)] ?? this.last;
  }
}

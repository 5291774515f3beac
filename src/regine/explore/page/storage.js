// Keeps the reader's work over a reload. It ends with the tab, so the next student starts afresh.
"use strict";

// Pages from file:// may share one store, and a file may be written again for another puzzle.
const storageKey = (name) =>
  JSON.stringify(["regine", name, location.pathname, record.n, record.given, record.blocked]);

function remember(name, value) {
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // Storage is refused or full. The page works without it.
  }
}

// Null unless storage can be read, and holds a value that passes the test.
function recall(name, isValid) {
  try {
    const value = JSON.parse(sessionStorage.getItem(storageKey(name)));
    return isValid(value) ? value : null;
  } catch {
    return null;
  }
}

// Small helpers for building the page.
"use strict";

const byId = (id) => document.getElementById(id);
const range = (length) => Array.from({ length }, (_, index) => index);
const grouped = new Intl.NumberFormat("en").format;
const counted = (count, noun, plural = `${noun}s`) =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);
}

function showCounters(values) {
  for (const [id, count] of Object.entries(values)) byId(id).textContent = grouped(count);
}

// The data, and what every part of the page uses. Names and source are only ever set as text.

const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const files = index.files.map(([path, language, group, documented, total, items], number) => (
  { number, name: path, language, group, documented, total, items }
));

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const figure = (number) => number.toLocaleString("en");
const shareOf = (entry) => (entry.total ? entry.documented / entry.total : 1);
const missingOf = (entry) => entry.total - entry.documented;

function percent(entry) {
  const rounded = Math.min(Math.round((1000 * entry.documented) / entry.total) / 10, missingOf(entry) ? 99.9 : 100);
  return entry.total ? `${rounded.toFixed(1)}%` : "n/a";
}

function grade(entry) {
  const share = shareOf(entry);
  return share >= 0.8 ? "good" : share >= 0.5 ? "fair" : "poor";
}

// What the reader has chosen. It lives in the address, so that a view can be linked to.
const DEFAULTS = {
  folder: "", by: "file", filter: "", language: "", gaps: "", group: "", sort: "-missing", open: "",
};
const state = { ...DEFAULTS };

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key in DEFAULTS) state[key] = given.get(key) ?? DEFAULTS[key];
}

function remember(changes, asStep = false) {
  Object.assign(state, changes);
  const chosen = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]);
  try {
    history[asStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(chosen)}`);
  } catch {
    // A sandboxed frame, as some CI servers use, keeps no history.
  }
}

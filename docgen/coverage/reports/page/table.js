// The table of files or packages. It draws a page of rows at a time, however many there are.

const PAGE = 100;
const FEW_GAPS = 20; // so few, as in most pull requests, are shown without a click
const collator = new Intl.Collator("en", { numeric: true });
const ORDERS = {
  name: (a, b) => collator.compare(a.name, b.name),
  share: (a, b) => shareOf(a) - shareOf(b),
  documented: (a, b) => a.documented - b.documented,
  missing: (a, b) => missingOf(a) - missingOf(b),
};
let entries = [];
let drawn = 0;

// A file's gaps that the filter asks for; null if it asks for neither the file nor any of them.
function matches(file) {
  const place = `${file.name} ${file.group}`.toLowerCase();
  const words = state.filter.toLowerCase().split(/\s+/).filter((word) => !place.includes(word));
  if (!words.length) return file.items;
  const items = file.items.filter(([, name]) => words.every((word) => name.toLowerCase().includes(word)));
  return items.length ? items : null;
}

function chosenFiles() {
  return files.filter((file) => file.name.startsWith(state.folder)
    && (!state.language || file.language === state.language)
    && (!state.group || file.group === state.group)
    && (!state.filter || matches(file)));
}

function packagesOf(chosen) {
  const packages = new Map();
  for (const { group, documented, total, items } of chosen) {
    if (!packages.has(group)) packages.set(group, { name: group, documented: 0, total: 0, gaps: 0 });
    const sum = packages.get(group);
    sum.documented += documented;
    sum.total += total;
    sum.gaps += items.length;
  }
  return [...packages.values()];
}

function toggle(row, file) {
  const button = row.querySelector("button");
  const opening = button.getAttribute("aria-expanded") !== "true";
  button.setAttribute("aria-expanded", opening);
  if (!opening) return row.nextElementSibling.remove();
  const columns = [...row.cells].filter((cell) => getComputedStyle(cell).display !== "none");
  const cell = element("td", { colSpan: columns.length });
  row.after(element("tr", { className: "detail" }, cell));
  showGaps(file, matches(file), cell);
}

function rowOf(entry) {
  const cut = entry.items ? entry.name.lastIndexOf("/") + 1 : 0;
  const folder = entry.name.slice(0, cut).replaceAll("/", "/\0").split("\0");
  const name = element("button", {},
    element("span", { className: "quiet" }, ...folder.flatMap((part) => [part, element("wbr")])),
    entry.name.slice(cut));
  const fill = element("i");
  fill.style.width = `${100 * shareOf(entry)}%`;
  const share = element("div", { className: `share ${grade(entry)}` },
    element("div", { className: "bar" }, fill), percent(entry));
  const cells = [name, share, figure(entry.documented), figure(missingOf(entry))];
  const row = element("tr", { className: "row" }, ...cells.map((cell) => element("td", {}, cell)));
  if (entry.items) name.setAttribute("aria-expanded", false);
  row.onclick = () => {
    if (!entry.items) return choose({ by: "file", group: entry.name }, true);
    toggle(row, entry);
    remember({ open: name.getAttribute("aria-expanded") === "true" ? entry.name : "" });
  };
  return row;
}

function drawRows(count = PAGE) {
  const added = entries.slice(drawn, drawn + count);
  const rows = added.map(rowOf);
  byId("rows").append(...rows);
  drawn += rows.length;
  const noun = `${state.by === "package" ? "package" : "file"}${entries.length === 1 ? "" : "s"}`;
  const all = `${figure(entries.length)} ${noun}${state.group ? ` in ${state.group}` : ""}`;
  byId("shown").textContent = drawn < entries.length ? `${figure(drawn)} of ${all}` : all;
  byId("more").hidden = drawn === entries.length;
  const few = entries.reduce((sum, entry) => sum + (entry.items?.length ?? 0), 0) <= FEW_GAPS;
  added.forEach((entry, number) => {
    const isOpen = entry.name === state.open || (few && !state.open && entry.items?.length);
    if (entry.items && isOpen) toggle(rows[number], entry);
  });
}

function drawTable() {
  const chosen = chosenFiles();
  const [key, sign] = state.sort.startsWith("-") ? [state.sort.slice(1), -1] : [state.sort, 1];
  const order = Object.hasOwn(ORDERS, key) ? ORDERS[key] : ORDERS.missing;
  entries = (state.by === "package" ? packagesOf(chosen) : chosen)
    .filter((entry) => !state.gaps || (entry.gaps ?? entry.items.length))
    .sort((a, b) => sign * order(a, b));
  for (const header of document.querySelectorAll("th")) {
    if (header.dataset.sort !== key) header.removeAttribute("aria-sort");
    else header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }
  // A linked file that lies beyond the first page moves to the top.
  const open = entries.findIndex((entry) => entry.name === state.open);
  if (open >= PAGE) entries.unshift(...entries.splice(open, 1));
  byId("rows").replaceChildren();
  drawn = 0;
  drawRows();
}

// The controls, and the first drawing.

function drawControls() {
  for (const tab of document.querySelectorAll("[data-by]")) {
    tab.setAttribute("aria-pressed", tab.dataset.by === state.by);
  }
  document.querySelector("th button").textContent = state.by === "package" ? "Package" : "File";
  if (byId("filter").value !== state.filter) byId("filter").value = state.filter;
  byId("language").value = state.language;
  byId("gaps").checked = Boolean(state.gaps);
}

function choose(changes, asStep = false) {
  remember({ open: "", ...changes }, asStep);
  if ("folder" in changes) drawMap();
  drawControls();
  drawTable();
}

// Go to a folder of the map, or open a file's gaps.
function visit(path) {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  if (folder === path) return choose({ folder, group: "" }, true);
  choose({ ...DEFAULTS, folder: state.folder, sort: state.sort, open: path }, true);
  showOpenFile();
}

async function showOpenFile() {
  const file = files.find((file) => file.name === state.open);
  if (!file) return;
  await excerptsOf(file);
  document.querySelector('[aria-expanded="true"]')?.closest("tr").scrollIntoView();
}

function drawAll() {
  readAddress();
  drawMap();
  drawControls();
  drawTable();
  showOpenFile();
}

for (const tab of document.querySelectorAll("[data-by]")) {
  tab.onclick = () => choose({ by: tab.dataset.by, group: "" });
}
for (const header of document.querySelectorAll("th")) {
  const key = header.dataset.sort;
  const [usual, other] = key === "name" || key === "share" ? [key, `-${key}`] : [`-${key}`, key];
  header.onclick = () => choose({ sort: state.sort === usual ? other : usual });
}
byId("filter").oninput = (event) => choose({ filter: event.target.value });
byId("language").onchange = (event) => choose({ language: event.target.value });
byId("gaps").onchange = (event) => choose({ gaps: event.target.checked ? "1" : "" });
byId("more").onclick = () => drawRows(5 * PAGE);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("filter")) return;
  event.preventDefault();
  byId("filter").focus();
});
addEventListener("popstate", drawAll);
addEventListener("resize", drawMap);

const scale = [0, 0.25, 0.5, 0.75, 1].map(colour);
document.querySelector(".legend i").style.background = `linear-gradient(90deg, ${scale})`;
byId("language").hidden = new Set(files.map((file) => file.language)).size < 2;
byId("map").style.setProperty("--files", files.length);
byId("explorer").hidden = !files.length;
drawAll();

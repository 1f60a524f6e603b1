// The treemap: a tile's area is its number of definitions, and its colour is its coverage.

const LABEL_HEIGHT = 22;
const MOST_TILES = 150; // in one folder; the smallest of the rest share a tile

function buildTree() {
  const folder = (name, path) => ({ name, path, documented: 0, total: 0, children: new Map() });
  const root = folder(index.project, "");
  for (const file of files.filter((file) => file.total)) {
    const parts = file.name.split("/");
    const name = parts.pop();
    let node = root;
    for (const part of [...parts, null]) {
      node.documented += file.documented;
      node.total += file.total;
      if (part === null) break;
      const key = `${part}/`;
      if (!node.children.has(key)) node.children.set(key, folder(key, node.path + key));
      node = node.children.get(key);
    }
    node.children.set(name, { name, path: file.name, documented: file.documented, total: file.total });
  }
  return { ...joined(root), name: index.project };
}

// A folder that holds just one folder, as in src/main/java/, becomes one tile.
function joined(node) {
  if (!node.children) return node;
  const children = [...node.children.values()].map(joined).sort((a, b) => b.total - a.total);
  const [only] = children;
  if (children.length === 1 && only.children) return { ...only, name: node.name + only.name };
  return { ...node, children };
}

const tree = buildTree();

// From coral through sand to teal, which stay apart without red-green vision.
function colour(share) {
  const end = share < 0.5 ? "--none" : "--all";
  return `color-mix(in oklab, var(${end}) ${Math.abs(200 * share - 100).toFixed()}%, var(--half))`;
}

// Squarified layout (Bruls, Huizing and van Wijk): add to a row while its tiles get squarer.
function squarify(nodes, { x, y, width, height }) {
  const scale = (width * height) / nodes.reduce((sum, node) => sum + node.total, 0);
  const areas = nodes.map((node) => node.total * scale);
  const boxes = [];
  for (let first = 0; first < nodes.length; ) {
    const side = Math.min(width, height);
    let [end, sum, best] = [first, 0, Infinity];
    for (; end < nodes.length; end++) {
      const depth = ((sum + areas[end]) / side) ** 2;
      const worst = Math.max(areas[first] / depth, depth / areas[end]);
      if (worst > best) break;
      [sum, best] = [sum + areas[end], worst];
    }
    const [depth, upright] = [sum / side, width >= height];
    for (let along = 0; first < end; along += areas[first++] / depth) {
      const length = areas[first] / depth;
      boxes.push(upright
        ? { x, y: y + along, width: depth, height: length }
        : { x: x + along, y, width: length, height: depth });
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}

function tilesOf(folder, box) {
  const nodes = folder.children.slice(0, MOST_TILES);
  const rest = folder.children.slice(MOST_TILES);
  if (rest.length) {
    const sum = (key) => rest.reduce((total, node) => total + node[key], 0);
    const name = `${figure(rest.length)} more`;
    nodes.push({ name, path: folder.path, documented: sum("documented"), total: sum("total") });
    nodes.sort((a, b) => b.total - a.total);
  }
  return squarify(nodes, box).flatMap((place, number) => {
    const node = nodes[number];
    if (!node.children || place.width < 130 || place.height < 100) return tile(node, place);
    const { x, y, width, height } = place;
    const inner = { x: x + 3, y: y + LABEL_HEIGHT, width: width - 6, height: height - LABEL_HEIGHT - 3 };
    return [tile(node, place, true), ...tilesOf(node, inner)];
  });
}

function tile(node, { x, y, width, height }, isFrame = false) {
  const title = `${node.path}\n${percent(node)} documented, ${figure(missingOf(node))} missing`;
  const button = element("button", { className: isFrame ? "tile frame" : "tile", title });
  Object.assign(button.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  button.setAttribute("aria-label", title);
  button.onclick = () => visit(node.path);
  if (isFrame) {
    button.append(element("b", {}, node.name, element("small", {}, percent(node))));
    return button;
  }
  button.style.background = colour(shareOf(node));
  if (width > 46 && height > 22) button.append(element("b", {}, node.name.replace(/\.(py|java)$/, "")));
  else button.tabIndex = -1;
  if (width > 56 && height > 40) button.append(element("span", {}, percent(node)));
  return button;
}

// The folders from the top down to the chosen one.
function trail() {
  const folders = [tree];
  for (const folder of folders) {
    const next = folder.children.find((node) => node.children && state.folder.startsWith(node.path));
    if (next) folders.push(next);
  }
  return folders;
}

function drawMap() {
  const [folders, map] = [trail(), byId("map")];
  const folder = folders.at(-1);
  const crumbs = folders.flatMap((node) => [
    " / ",
    element("button", { onclick: () => visit(node === tree ? "" : node.path) }, node.name.replace(/\/$/, "")),
  ]);
  const note = `${percent(folder)}, ${figure(missingOf(folder))} missing`;
  byId("crumbs").replaceChildren(...crumbs.slice(1), element("small", {}, note));
  const box = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
  map.replaceChildren(...(box.width ? tilesOf(folder, box) : []));
}

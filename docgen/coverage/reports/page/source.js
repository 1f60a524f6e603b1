// A file's gaps, each in its source.

const GAPS_AT_ONCE = 50;
const KEYWORDS = {
  python: "and as assert async await break class continue def del elif else except False finally for "
    + "from global if import in is lambda None nonlocal not or pass raise return True try while with yield",
  java: "abstract assert boolean break byte case catch char class continue default do double else enum "
    + "extends false final finally float for if implements instanceof int interface long native new "
    + "null private protected public record return short static super switch synchronized this throw "
    + "throws true try void while",
};
const STRING = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const COMMENT = { python: "#.*", java: String.raw`//.*|/\*[^]*?(?:\*/|$)` };
const batches = new Map();

function excerptsOf(file) {
  const number = Math.floor(file.number / index.batch);
  if (!batches.has(number)) {
    const packed = atob(document.querySelectorAll(".excerpts")[number].textContent);
    const bytes = new Response(Uint8Array.from(packed, (character) => character.charCodeAt(0)));
    batches.set(number, new Response(bytes.body.pipeThrough(new DecompressionStream("deflate"))).json());
  }
  return batches.get(number).then((batch) => batch[file.number % index.batch]);
}

function highlighted([first, text], language, marked) {
  const words = KEYWORDS[language].replaceAll(" ", "|");
  const pattern = new RegExp(`(${STRING})|(${COMMENT[language]})|\\b(${words})\\b`);
  const lines = [element("div")];
  // With three groups, split gives plain text, string, comment and keyword in turn.
  text.split(pattern).forEach((piece, position) => {
    const className = ["", "string", "comment", "keyword"][position % 4];
    (piece ?? "").split("\n").forEach((part, number) => {
      if (number) lines.push(element("div"));
      if (part) lines.at(-1).append(className ? element("span", { className }, part) : part);
    });
  });
  lines.forEach((line, number) => {
    line.dataset.line = first + number;
    line.classList.toggle("at", first + number === marked);
  });
  return element("pre", {}, element("div", {}, ...lines));
}

function copyButton(target) {
  const place = target.startsWith("-") ? `./${target}` : target;
  const quoted = /^[\w./:-]+$/.test(place) ? place : `'${place.replaceAll("'", "'\\''")}'`;
  const button = element("button", { title: `docgen annotate ${quoted}` }, "Copy command");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(button.title);
      button.textContent = "Copied";
    } catch {
      button.replaceWith(element("code", {}, button.title));
    }
  };
  return button;
}

function gapOf(file, [line, name, kind, message], excerpt) {
  const lacks = `has no ${file.language === "java" ? "Javadoc" : "docstring"}`;
  const words = kind === "wrong" ? `has a wrong comment: ${message}` : message ?? lacks;
  const header = element("header", {},
    element("code", {}, kind === "class" ? `class ${name}` : name),
    element("small", {}, `${words} · line ${line}`));
  if (kind === "method") header.append(copyButton(`${file.name}:${line}`));
  const source = excerpt ? [highlighted(excerpt, file.language, line)] : [];
  return element("article", { className: "gap" }, header, ...source);
}

async function showGaps(file, items, cell) {
  if (!items.length) return cell.append(element("p", {}, "Nothing is missing here."));
  const excerpts = await excerptsOf(file);
  const rest = items.slice(GAPS_AT_ONCE);
  cell.append(...items.slice(0, GAPS_AT_ONCE).map((item) => gapOf(file, item, excerpts[item[0]])));
  if (!rest.length) return;
  const more = element("button", {}, `Show more (${figure(rest.length)} left)`);
  more.onclick = () => {
    more.remove();
    showGaps(file, rest, cell);
  };
  cell.append(more);
}

"""What the grammar says of a method's result, and what it must not say."""

import re

import pytest
from helpers import subject

from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.grammar import Grammar


def proved(code):
    if "self" in code:
        code = "class Basket:\n " + code.replace("\n", "\n ")
    return [candidate.text for candidate in Grammar().propose([subject(code)])[0][1:]]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (
            "def idle(self):\n for worker in self.workers:\n  if worker.is_idle():\n"
            "   return worker\n return None",
            "Return the first worker that is idle, or None.",
        ),
        (
            "def pick(self, name):\n return next((r for r in self.rules if r.name == name), None)",
            "Return the first rule whose name is `name`, or None.",
        ),
        (
            "Rule pick(String n) { "
            "return rules.stream().filter(r -> "
            "r.getName().equals(n)).findFirst().orElse(null); }",
            "Return the first rule whose name equals `n`, or `null`.",
        ),
        (
            "int where(Rule wanted) { for (int i = 0; i < rules.size(); i++) { "
            "if (rules.get(i) == wanted) return i; } return -1; }",
            "Return the index of the first rule that is `wanted`, or -1.",
        ),
        (
            "def live(self):\n found = []\n for job in self.jobs:\n  if job.is_closed():\n"
            "   continue\n  found.append(job)\n return found",
            "Return a list of the jobs that are not closed.",
        ),
        (
            "def labels(self):\n return sorted(job.name for job in self.jobs)",
            "Return the labels as a sorted list with the name of each job.",
        ),
        (
            "def table(self):\n return {job.name: job for job in self.jobs}",
            "Return the table as a dictionary of the jobs, keyed by name.",
        ),
        (
            "List<String> labels() { "
            "return jobs.stream().map(Job::getName).collect(Collectors.toList()); }",
            "Return the labels as a list with the name of each job.",
        ),
        (
            "List<String> labels() { List<String> out = new ArrayList<>(); "
            "Iterator<Job> it = jobs.iterator(); while (it.hasNext()) { "
            "out.add(it.next().getName()); } Collections.sort(out); return out; }",
            "Return the labels as a sorted list with the name of each job.",
        ),
        (
            "int load() { int n = 0; for (Job j : jobs) { n += j.getWeight(); } return n; }",
            "Return the total weight of the jobs.",
        ),
        (
            "long busy() { return jobs.stream().filter(j -> j.isRunning()).count(); }",
            "Return the number of jobs that are running.",
        ),
        (
            "def line(self):\n return ', '.join(job.name for job in self.jobs)",
            "Return the name of each job, joined by commas.",
        ),
        (
            "boolean stuck() { for (Job j : jobs) { if (j.isRunning()) return true; "
            "} return false; }",
            "Return whether any job is running.",
        ),
        (
            "def over(self):\n for job in self.jobs:\n  if not job.is_done():\n"
            "   return False\n return True",
            "Return whether every job is done.",
        ),
        (
            "boolean fits(Item item) { if (item == null) return false; "
            "return item.getWeight() <= limit; }",
            "Return whether the weight of `item` is at most the limit.",
        ),
        (
            "boolean isValid(String name) { if (name == null) return false; "
            "return lookUp(name, 3) > rank(name, 2); }",
            "Return whether the given name is valid; always `false` if `name` is `null`.",
        ),
        (
            "def due(self):\n for job in self.jobs:\n  if job.is_ready():\n   yield job",
            "Yield the jobs that are ready.",
        ),
        (
            "def address(self):\n host = self._host\n return f'{host}:{self.port}'",
            "Return the address, in the form `{host}:{port}`.",
        ),
        (
            "def tail(self):\n _, _, rest = self.path.partition('/')\n return rest",
            "Return the tail, which is the part of the path after the first `'/'`.",
        ),
        (
            "def bounds(self):\n upper_limit = scan(self.b)\n start_time = f()\n"
            " return start_time, upper_limit",
            "Return the bounds as a tuple of the start time and upper limit.",
        ),
        (
            "def summary(self):\n return {'name': self.a, 'size': f(self.b)}",
            "Return the summary as a dictionary with the keys `name` and `size`.",
        ),
        (
            "def price(self, sku):\n try:\n  return self._prices[sku]\n except KeyError:\n"
            "  return 0",
            "Return the entry for the given sku in the prices, or 0 if there is none.",
        ),
        (
            "int parsePort(String s) { try { return Port.of(s).number(); "
            "} catch (NumberFormatException e) { return -1; } }",
            "Parse the port, returning -1 if a `NumberFormatException` occurs.",
        ),
        (
            "def parse_date(text):\n if text is None:\n  return None\n parts = cut(text)\n"
            " return make(parts, 1)",
            "Parse the date, returning None if `text` is None.",
        ),
        (
            "def parse_date(text):\n if isinstance(text, Date):\n  return text\n"
            " parts = cut(text)\n return make(parts, 1)",
            "Parse the date, returning `text` unchanged if it is a `Date`.",
        ),
        (
            "Shelf getShelf(String n) { Shelf s = shelves.get(n); if (s == null) { "
            "s = new Shelf(n); shelves.put(n, s); } return s; }",
            "Return the shelf for the given string, creating and storing it if there is none.",
        ),
        (
            "def get_total(self):\n if self._total is not None:\n  return self._total\n"
            " self._total = a(self) + b(self)\n return self._total",
            "Return the total, computing it on first use.",
        ),
        (
            "def ticket(self):\n number = self._counter\n self._counter += 1\n return number",
            "Return the counter, then increment it.",
        ),
        (
            "Mode setMode(Mode m) { Mode old = mode; mode = m; return old; }",
            "Set the mode and return the previous one.",
        ),
        (
            "def with_name(self, name):\n other = copy.copy(self)\n other.name = name\n"
            " return other",
            "Return a copy of this basket with the given name.",
        ),
        (
            "def get_context(self):\n context = super().get_context()\n"
            " context['user'] = f()\n return context",
            "Return the inherited context, adding `user`.",
        ),
        (
            "int quit() { return sendCommand(Verb.QUIT); }",
            "Send the `QUIT` command.",
        ),
        (
            "def fetch_page(self, url, timeout=None):\n if timeout is None:\n"
            "  timeout = self.default_timeout\n return go(url, timeout)",
            "Fetch the page, using the default timeout if `timeout` is None.",
        ),
        (
            "Store createStore() { Config c = config; return new DiskStore(c, c.root(), 3); }",
            "Create a new `DiskStore`.",
        ),
        (
            "def open_store(kind):\n if kind == 'disk':\n  return Disk(f())\n return Memory(g())",
            "Return a new `Disk` if `kind` is `'disk'`, otherwise a new `Memory`.",
        ),
        (
            'String getLabel(int code) { switch (code) { case 1: return "low"; '
            'case 2: return "high"; default: return "none"; } }',
            'Return `"low"`, `"high"` or `"none"`, depending on the given code.',
        ),
        (
            "def normalize(record):\n record['name'] = clean(record['name'])\n return record",
            "Normalize the given record in place and return it.",
        ),
        (
            "def take(self, item):\n self._items.append(item)\n return len(self._items)",
            "Append the given item to the items and return the number of items.",
        ),
        (
            "public int hashCode() { return Objects.hash(name, price); }",
            "Return a hash of the name and price.",
        ),
        (
            "public int hashCode() { int h = name.hashCode(); h = 31 * h + size; "
            "h = 31 * h + price; return h; }",
            "Return a hash of the name, size and price.",
        ),
        (
            "public boolean equals(Object o) { if (this == o) return true; "
            "if (!(o instanceof Basket)) return false; Basket b = (Basket) o; "
            "return size == b.size && name.equals(b.name); }",
            "Return whether the other object has the same size and name.",
        ),
        (
            "public int compareTo(Basket o) { return Integer.compare(size, o.size); }",
            "Compare by size.",
        ),
        (
            'public String toString() { return "Basket(" + name + ")"; }',
            "Return a string that shows the name.",
        ),
        (
            "def __eq__(self, other):\n"
            " return isinstance(other, A) and self.name == other.name and self.size "
            "== other.size",
            "Return whether the other object has the same name and size.",
        ),
        (
            "def __hash__(self):\n return hash((self.name, self.size))",
            "Return a hash of the name and size.",
        ),
        (
            "def __repr__(self):\n return f'A({self.name!r})'",
            "Return a string that shows the name.",
        ),
        (
            "def flat(self):\n out = []\n for job in self.jobs:\n  out += job.steps\n return out",
            "Return a list of the steps of every job.",
        ),
        (
            "def pick(self, n):\n for job in self.jobs:\n  if job.name == n:\n"
            "   return job\n else:\n  raise KeyError(n)",
            "Return the first job whose name is `n`.",
        ),
        (
            "def take(self, key):\n return self._jobs.pop(key, None)",
            "Remove and return the entry for the given key in the jobs, or None if there is none.",
        ),
        (
            "def row(self):\n d = {'id': f()}\n d['name'] = g()\n return d",
            "Return the row as a dictionary with keys such as `id` and `name`.",
        ),
        (
            "def get_home():\n return os.getenv('SHOP_HOME') or guess(1, 2)",
            "Return the home, preferring the `'SHOP_HOME'` environment variable.",
        ),
        (
            "def is_link(self):\n return False",
            "Return whether this basket is a link; always False.",
        ),
        ("def get_mode(self):\n return 'rb'", "Return the mode, which is always `'rb'`."),
        ("int getWeight() { return getMass(); }", "Return the weight; the same as `getMass`."),
        (
            "Date addDays(Date d, int n) { return add(d, Unit.DAY_OF_MONTH, n); }",
            "Add days; the same as `add(d, Unit.DAY_OF_MONTH, n)`.",
        ),
        (
            "def get_span(self):\n return self.maximum - self.minimum",
            "Return the span, which is the maximum minus the minimum.",
        ),
        (
            "def get_charset(self):\n return parse(self.headers.get('Content-Type'), 1)",
            "Return the charset, from the `Content-Type` header.",
        ),
        (
            "def get_checksum(data):\n return sha1(f(data, 1)).hexdigest()",
            "Return the checksum for the given data as a hexadecimal digest.",
        ),
        (
            "Rule getRule(String name) { return rules.get(name); }",
            "Return the rule for the given name, or `null` if there is none.",
        ),
        (
            "def find_thing(self, a):\n if probe(a, 1, 2):\n  return None\n return g(a)",
            "Find the thing, returning None if there is none.",
        ),
        (
            "def get_model(self):\n if len(self.models) == 1:\n  return self.models[0]\n raise E()",
            "Return the only model.",
        ),
        (
            "def is_yaml_available():\n return find_spec('yaml') is not None",
            "Return whether the `yaml` module is installed.",
        ),
        (
            "boolean below(Price limit) { return price.compareTo(limit) < 0; }",
            "Return whether the price is less than `limit`.",
        ),
        (
            "boolean vacant(String s) { return s == null || s.trim().isEmpty(); }",
            "Return whether `s` is `null` or blank.",
        ),
        ("def get_jobs(self):\n return list(self._jobs)", "Return a new list of the jobs."),
        ("List<Item> getItems() { return new ArrayList<>(items); }", "Return a copy of the items."),
        (
            "Token signClaim(Claim c) { return keyring.signClaim(c); }",
            "Sign the claim by delegating to the keyring.",
        ),
        (
            "def timed(fn):\n @wraps(fn)\n def inner():\n  return fn()\n return inner",
            "Return a wrapper around the given function.",
        ),
    ],
)
def test_what_a_result_is(code, sentence):
    assert sentence in proved(code)


@pytest.mark.parametrize(
    ("code", "claim"),
    [
        (
            "def last(self):\n for job in reversed(self.jobs):\n  if job.is_ready():\n"
            "   return job\n return None",
            "first",
        ),
        (
            "def nth(self, n):\n seen = 0\n for job in self.jobs:\n  seen += 1\n"
            "  if seen == n and job.is_ready():\n   return job\n return None",
            "first",
        ),
        (
            "def unique(self):\n out = []\n for job in self.jobs:\n  if job not in out:\n"
            "   out.append(job)\n return out",
            r"not in|\[\]",
        ),
        (
            "def some(self):\n out = []\n for job in self.jobs:\n  if job.is_ready():\n"
            "   out.append(job)\n   break\n return out",
            "that (is|are) ready",
        ),
        (
            "def get_names(self, deep):\n out = []\n def visit(n):\n  out.append(n)\n"
            " if not deep:\n  return None\n walk(visit)\n return out",
            "empty",
        ),
        (
            "def names(self, deep):\n out = []\n add = out.append\n if deep is None:\n"
            "  return None\n x = add(1)\n return out",
            "empty",
        ),
        (
            "List<Job> all(boolean b) { List<Job> out = new ArrayList<>(); "
            "if (jobs == null) return null; int n = walk(j -> out.add(j)); "
            "return out; }",
            "empty",
        ),
        (
            "def more(self):\n out = []\n for job in self.jobs:\n  out.append(job.name)\n"
            " out.append('x')\n return out",
            "name of each",
        ),
        ("def rest(self):\n return [Row(line) for line in self.read()[1:]]", "each line"),
        ("def size(path):\n path = path.strip()\n return len(path)", "length of the given"),
        ("def old(self):\n before = self._size\n self._size = f()\n return before * 2", "the size"),
        (
            "def get_rate(self, a, b):\n if check(a, b, 3):\n  return 1\n if b is None:\n"
            "  return 0\n return f(a, b)",
            "0 if",
        ),
        (
            "def get_rate(self, a):\n try:\n  return f(a)\n except OSError:\n  try:\n"
            "   return g(a)\n  except ValueError:\n   return 0",
            "0 if",
        ),
        (
            "def wipe(self):\n destroy(self.disk, 3, 4)\n return len(self._items)",
            "^Return the number",
        ),
        (
            "def get_total(self):\n if self._stale:\n  self._total = f()\n return self._total",
            "first use",
        ),
        ("def shade(self):\n return f'#{self.red:02x}'", "form"),
        (
            "def find_thing(a):\n if probe(a, 1, 2):\n  log.error('x')\n  return\n return g(a)",
            "if there is none",
        ),
        ("def get_reporter(self):\n complain(self, 'x')", "there is no"),
        (
            "def get_model(self):\n if len(self.models) != 1:\n  raise E()\n return self.models[0]",
            "first",
        ),
        ("def has_errors(self):\n if self._errors:\n  return True\n return False", "no errors"),
        ("int getLastCount() { return lastCalls; }", "calls"),
        (
            "def unpacked(keys):\n if isinstance(keys, list) and len(keys) == 1:\n"
            "  keys = keys[0]\n return keys",
            r"first.*unchanged if it is not a `list`\.",
        ),
        ("def head(url):\n return request('HEAD', url)", "an `HEAD`"),
        ("Rule getRule(int at) { return rules.get(at); }", "if there is none"),
        ("int getWeight() { return getMass(); }", "^Return the mass"),
        ("int getWeight() { return weightImpl(); }", "same as"),
        ("int getWeight(int a, int b) { return mass(b, a); }", "same as"),
        ("Text getTitleProperty() { return getProperty(TITLE); }", "same as"),
        ("Reader reader(Path path) { return new Reader(path); }", "new"),
        ("def get_total(self):\n return sum(job.price.net for job in self.jobs)", "generator"),
        (
            "Object[] all() { return names.stream().map(n -> new Entry(n)).toArray(); }",
            "entry for each entry",
        ),
        (
            "Token sign(Claim c) { if (odd(c, 1)) return other(c); return keyring.sign(c); }",
            "keyring",
        ),
        ("def get_query(self):\n return Query(a, b, c, self.config['depth'])", "setting"),
        (
            "def kept(self):\n checked = []\n for job in self.jobs:\n"
            "  checked.append(job)\n checked.pop()\n return checked",
            "of the jobs",
        ),
        (
            "def get_size(self, a):\n if a is None or odd(a, 1):\n  return Small()\n"
            " return Large()",
            "otherwise",
        ),
        (
            "def every(self):\n for job in self.jobs:\n  yield job\n  if job.is_last():\n   break",
            "^Yield the jobs",
        ),
        (
            "def total(self):\n n = 1\n for job in self.jobs:\n  n += job.weight\n return n",
            "total weight",
        ),
        (
            "public boolean equals(Object o) { return size != ((Basket) o).size && name == null; }",
            "same",
        ),
        (
            "public boolean equals(Object o) { Basket b = (Basket) o; "
            "return size == b.size || name == b.name; }",
            "same",
        ),
        ("public int hashCode() { return size + super.hashCode(); }", "hash of"),
        (
            "boolean fits(int n) { if (n > limit) return false; return hasRoom(n, 2); }",
            r"^Return whether `n` is at most the limit\.$",
        ),
        ("int max(int n) { return max(n, limit); }", "larger"),
        (
            "def get_kind(a):\n try:\n  k = f(a)\n except OSError:\n  k = ''\n return k or None",
            "empty string if",
        ),
        (
            "def go(self):\n here = Path()\n util.checked_call(self.a)\n return [here.name]",
            "^Return a",
        ),
        (
            "def read_rows(a, size=None):\n if a.x:\n  if size is None:\n   size = 9\n"
            " return f(size)",
            "using 9",
        ),
        (
            "def find_job(self, n):\n if odd(n, 1):\n  return None\n for job in self.jobs:\n"
            "  if job.fits(n):\n   return job\n raise KeyError(n)",
            "or None\\.|matches",
        ),
        (
            "def read_row(a):\n row = e = None\n try:\n  row = f(a)\n except OSError as x:\n"
            "  e = x\n if e:\n  raise e\n return row",
            "None if",
        ),
        (
            "def get_body(self):\n if odd(self, 1):\n  return f()\n if self._body is None:\n"
            "  self._body = g()\n return self._body",
            "first use",
        ),
        ("int readTotal() { left--; if (left == 0) return -1; return f(); }", "-1 if"),
    ],
)
def test_what_the_code_does_not_bear_out(code, claim):
    assert not [sentence for sentence in proved(code) if re.search(claim, sentence)]


def test_later_verbs_take_the_third_person():
    (sentence,) = proved("def ticket(self):\n n = self._counter\n self._counter += 1\n return n")
    assert in_mood(sentence, "third") == "Returns the counter, then increments it."


@pytest.mark.parametrize(
    "body",
    [
        " a = a + a\n" * 70 + " return a",
        " if a:\n  a = f(a, a)\n" * 35 + " return a",
        "".join(f"{' ' * n}for a in f(a, a):\n" for n in range(1, 60)) + " " * 60 + "return a",
        " return " + " or ".join(f"a.x{n}" for n in range(30)),
    ],
    ids=["sums", "choices", "loops", "alternatives"],
)
def test_a_value_that_doubles_at_every_line_is_given_up(body):
    assert not [s for s in proved(f"def compute_total(a):\n{body}") if len(s.split()) > 20]

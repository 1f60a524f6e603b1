"""What the grammar says of methods that return nothing."""

import pytest
from helpers import subject

from docgen.ensemble.english.commands.sentences import command_readings
from docgen.ensemble.english.mood import gerund, in_mood
from docgen.ensemble.english.names.sentences import from_name
from docgen.ensemble.english.wording import singular
from docgen.ensemble.grammar import Grammar


def said(code):
    """A Python snippet whose first parameter is `self` is a method."""
    method = subject(f"class Basket:\n {code}" if "(self" in code else code)
    return [sentence for _, sentence in command_readings(method, from_name(method))]


STEPS = [
    ("void hit() { hitCount++; }", "increment the hit count"),
    (
        "void fatal(String message) { logger.error(message); }",
        "log the given message at error level",
    ),
    ("void hold() { flags |= LOCKED; }", "set `LOCKED` in the flags"),
    (
        "void auth(String user, String password) { this.user = user; this.password = password; }",
        "set the user and password",
    ),
    ("def purge(path):\n os.remove(path)", "delete the file at the given path"),
    (
        "void setPath(String path) { properties.put(KEY, path); }",
        "set the path by storing it in the properties under `KEY`",
    ),
    ("void close() { stream.close(); buffer.clear(); }", "close the stream and clear the buffer"),
    ("void close() { stream.close(); stream = null; }", "close the stream"),
    ("void finish() { if (debug) System.out.println(1); stream.flush(); }", "flush the stream"),
    (
        "void reset() { count = 0; total = 0; items.clear(); }",
        "reset this basket by setting the count and total to 0 and clearing the items",
    ),
    (
        "void touch() { count++; updateTime = System.currentTimeMillis(); }",
        "increment the count and set the update time to the current time",
    ),
    (
        "void copyFrom(Basket basket) { size = basket.size; owner = basket.getOwner(); }",
        "copy the size and owner from the given basket",
    ),
    (
        "void addItem(Item item) { if (frozen) queue.add(item); else items.add(item); }",
        "add the given item to the queue if this basket is frozen, or else to the items",
    ),
    ("void reset() { super.reset(); items.clear(); }", "reset this basket, then clear the items"),
    (
        "def register(name, handler):\n _handlers[name] = handler",
        "store the given handler under the given name",
    ),
    ("def reset():\n global _cache\n _cache = None", "clear the cache"),
]
SETTERS = [
    (
        "void setLabel(String text) { if (text == null) label = BLANK; else label = text; }",
        "set the label, using `BLANK` in place of `null`",
    ),
    (
        "def set_limit(self, limit):\n  if limit is None:\n   limit = 9\n  self._limit = limit",
        "set the limit, using 9 in place of None",
    ),
    (
        "void setTitle(String title) { this.title = title; dirty = true; }",
        "set the title and mark this basket as dirty",
    ),
    (
        "void setTitle(String title) { this.title = title; cache = null; }",
        "set the title and clear the cache",
    ),
    (
        "void setItems(List<Item> items) { this.items = new ArrayList<>(items); }",
        "store a copy of the given items",
    ),
    (
        "void setLimit(int limit) { this.limit = Math.min(limit, MOST); }",
        "set the limit, capping it at `MOST`",
    ),
    (
        "void setLabel(String label) { this.label = label == null ? BLANK : label; }",
        "set the label, using `BLANK` in place of `null`",
    ),
    (
        "def set_timeout(self, timeout):\n  self._timeout = timeout or 30",
        "set the timeout, falling back on 30",
    ),
    (
        "void setLevel(int n) { level = n; for (Basket c : children) c.setLevel(n); }",
        "set the level, then do the same for each child",
    ),
]
GUARDS = [
    (
        "def start_timer(self):\n  if not self.timer:\n   self.timer = f()\n   g()",
        "start the timer, unless that has already been done",
    ),
    (
        "def send_report(self):\n  if not self.mail_client:\n   return\n  f()\n  g()",
        "send the report if there is a mail client",
    ),
    (
        "void setSize(int size) { if (this.size != size) { this.size = size; f(); } }",
        "set the size, doing nothing if the value is unchanged",
    ),
    (
        "void close() { if (closed) return; closed = true; stream.close(); }",
        "close the stream, unless this basket is already closed",
    ),
    (
        "void close() { if (socket != null) { socket.close(); socket = null; } }",
        "close the socket, if there is one",
    ),
    (
        "void addTag(Tag tag) { if (!tags.contains(tag)) tags.add(tag); }",
        "add the given tag to the tags, unless it is already there",
    ),
    (
        "void removeTag(Tag tag) { if (tags.contains(tag)) tags.remove(tag); }",
        "remove the given tag from the tags, if it is there",
    ),
    (
        "void loadItems() { if (itemsLoaded) return; f(); g(); itemsLoaded = true; }",
        "load the items, unless that has already been done",
    ),
    (
        "void sendReport() { if (client == null) return; f(); g(); }",
        "send the report, doing nothing if there is no client",
    ),
]
LOOPS = [
    (
        "void stop() { for (I i = jobs.iterator(); i.hasNext();) { J j = i.next(); j.stop(); } }",
        "stop each job",
    ),
    (
        "void fire(Event event) { for (L l : listeners) l.onStart(event); }",
        "notify each listener through `onStart`",
    ),
    (
        "void stop() { for (Worker w : workers) if (w.isAlive()) w.interrupt(); }",
        "stop this basket by interrupting each worker that is alive",
    ),
    (
        "void stop() { for (Worker w : workers) { if (!w.isAlive()) continue; w.interrupt(); } }",
        "stop this basket by interrupting each worker that is alive",
    ),
    (
        "void stop() { for (int i = 0; i < workers.length; i++) workers[i].interrupt(); }",
        "stop this basket by interrupting each worker",
    ),
    (
        "void stop() { workers.forEach(Worker::interrupt); }",
        "stop this basket by interrupting each worker",
    ),
    (
        "void stop() { workers.forEach(w -> w.interrupt()); }",
        "stop this basket by interrupting each worker",
    ),
    (
        "def run_hooks(self, event):\n  for hook in self._hooks:\n   hook(event)",
        "call each hook with the given event",
    ),
    (
        "void printTree(Node node) { f(node); for (Node c : node.getChildren()) printTree(c); }",
        "print the tree, recursing into each of the node's children",
    ),
]
FAILURES = [
    ("def positive(size):\n assert size > 0", "assert that `size` is positive"),
    (
        "void checkName(String name) { if (f(g(name), h())) context.addError(name); }",
        "check the name, reporting errors to the context",
    ),
    (
        "void close() { try { stream.close(); } catch (IOException e) { } }",
        "close the stream, ignoring I/O errors",
    ),
    (
        "void close() { try { stream.close(); } catch (Exception e) { log.warn(e); } }",
        "close the stream, logging any error",
    ),
    (
        "void loadItems() { try { f(); } catch (IOException e) { throw new Failure(e); } }",
        "load the items, turning I/O errors into `Failure`",
    ),
    (
        "void saveItem(Item item) { try { f(item); } finally { stream.close(); } }",
        "save the item, closing the stream even on failure",
    ),
    (
        "def forget(self, key):\n  with suppress(KeyError):\n   del self._entries[key]",
        "remove the given key from the entries, ignoring `KeyError`",
    ),
    (
        "void checkSize(int size) { if (size < 0) throw new Failure(); }",
        "throw `Failure` if `size` is negative",
    ),
    (
        "void checkItems() { for (Item i : items) if (i == null) throw new Failure(); }",
        "throw `Failure` if any item is `null`",
    ),
    (
        "void checkSize(int size) { if (f(g(size), h())) throw new Failure(); }",
        "check the size, throwing `Failure` on failure",
    ),
]
MANNERS = [
    (
        "def send_report(self, limit=None):\n  limit = limit or MOST\n  f(limit)",
        "send the report, defaulting `limit` to `MOST`",
    ),
    (
        "def read_index(self):\n  self.rows = f(g())",
        "read the index and store the result in `rows`",
    ),
    (
        "void mergeItems(Basket target) { target.setItems(f(g(), h())); }",
        "merge the items into the given target",
    ),
    (
        "void saveItem(Item item, boolean log) { f(item); g(); if (log) history.add(item); }",
        "save the item, adding it to the history if `log` is true",
    ),
    (
        "void addItem(Item item) { f(item); if (g(h(), i())) stream.flush(); }",
        "add an item, flushing the stream if necessary",
    ),
    (
        "def draw(shape):\n if isinstance(shape, A):\n  f()\n elif isinstance(shape, B):\n  g()",
        "draw the given shape, depending on its type",
    ),
    (
        "void printReport() { for (Item i : items) System.out.println(f(i)); g(); }",
        "print the report to standard output",
    ),
    (
        "def save_report(path):\n with open(path, 'w') as f:\n  f.write(render())",
        "save the report to the file at the given path",
    ),
    ("def sort_rows(rows):\n for i in range(9):\n  rows[i] = f(i)", "sort the rows in place"),
]


@pytest.mark.parametrize(
    ("code", "sentence"), STEPS + SETTERS + GUARDS + LOOPS + FAILURES + MANNERS
)
def test_what_is_said(code, sentence):
    assert sentence in said(code)


@pytest.mark.parametrize(
    "code",
    [
        "void setTitle(String title) { this.title = title; }",
        "void setTitle(String title) { log.debug(title); check(title); this.title = title; }",
        "void setTitle(String title) { if (title == null) throw new E(); this.title = title; }",
        "void setCapacity(int size) { items = new ArrayList<>(size); }",
        "def send_report(self):\n  if self._exporting:\n   f()\n   g()",
        "def send_report(rows, n):\n if rows[n] is not None:\n  f()\n  g()",
        "def read_index(self):\n  self.rows = f()\n  self.size = g()",
        "def send_report(self, limit=None):\n  limit = limit or MOST\n  limit = f(limit)\n  g()",
        "void loadItems() { f(); position = 0; }",
        "void testClose() { stream.close(); }",
        "void pump() { if (f(g(), h())) stream.flush(); }",
        "void pump() { stream.flush(); f(); }",
        "void loadItems() { busy = true; f(); busy = false; }",
        "void loadItems() { f(); if (g()) return; cache.clear(); }",
        "void loadItems() { f(); if (closed) return; g(); }",
        "void loadItems() { g(); try { f(); } catch (IOException e) { } }",
        "void loadItems() { try { f(); } catch (IOException e) { retry(); } }",
        "void loadItems() { try { f(); } catch (Failure e) { throw new Failure(e); } }",
        "void swap() { Stream old = stream; stream = open(); old.close(); }",
        "void stop() { for (Worker w : workers) { w.interrupt(); break; } }",
        "void stop() { for (int i = 1; i < workers.length; i++) workers[i].interrupt(); }",
        "void drainQueue() { while (!queue.isEmpty()) if (f(queue.poll())) break; }",
        "void addItem(List<Item> items) { f(); for (Item c : items) addItem(c); }",
        "void skipSpace(char c) { if (peek() != c) throw new E(); f(); }",
        "def reset():\n _cache = None",
        "def load_items(self):\n  self.rows = []\n  for x in f():\n   self.rows.append(g(x))",
        "def load_items(self):\n  rows = self.rows = []\n  f(rows)",
        "def close(self):\n  try:\n   f()\n  except OSError:\n   return\n  self._queue.clear()",
    ],
)
def test_nothing_is_said(code):
    assert said(code) == []


@pytest.mark.parametrize(
    ("code", "untrue"),
    [
        ("void stop() { for (Worker w : workers) if (f(w, g())) w.interrupt(); }", "each"),
        ("void addItem(Item item) { count++; if (count > 3) cache.clear(); }", "greater"),
        ("void addItem(Item item) { item = item.parent(); queue.add(item); }", "given"),
        (
            "void addItem(Item i) { List<Item> l = new ArrayList<>(); l.add(i); groups.add(l); }",
            "empty",
        ),
        ("void setLabel(String label) { this.label = label != null ? BLANK : label; }", "in place"),
        ("void wipe() { Arrays.fill(cells, 0, size, 7); }", "with 0"),
        ("def returns(self, rows):\n  for row in rows:\n   self.return_row(row)", "return each"),
        ("void setPeak(int size) { peak = Math.max(peak, size); }", "below"),
        ("void close() { try { stream.close(); } catch (IOException e) { f(); } }", "ignoring"),
        ("void close() { try { f(); } catch (A e) { } catch (B e) { throw e; } }", "ignoring"),
        ("def delete_page(self, url):\n  self._cache.delete(key=url)", "delete the cache"),
        ("def log(self, text):\n  warnings.warn('old')\n  self.logger.log(1, text)", " by "),
        ("void sign(Request request) { store.addHeader(request); }", "to the store"),
        ("def run_job(**options):\n options['a'] = 1\n f(options)", "modifying"),
        ("void checkName(String name) { if (name.isEmpty()) context.addError(1); }", " if "),
        ("void checkName() { if (f(1) != null) context.addError(1); }", " by "),
        ("void readNode(Node node) { stack.push(node); f(); stack.pop(); }", "pushing"),
        ("void readNode(Node node) { depth++; f(); depth--; }", "depth"),
        ("void saveItem(Item item) { f(item); stream.close(); }", "even on failure"),
        ("void saveReport() { document.write(path); }", "to the document"),
        ("void stop() { if (closed) { log.warn(1); throw new E(); } stream.close(); }", "unless"),
        ("void stop() { if (closed) { queue.clear(); return; } stream.close(); }", "unless"),
        ("void stop() { if (closed || f(g(), h())) return; i(); }", "unless"),
        ("void printReport() { f(); if (g()) System.out.println(h()); }", "standard output"),
        ("void expect(byte b) { if (f(b, g())) throw new E(); position++; }", "increment the"),
        ("void setLevel(int level) { f(); for (B c : children) c.setLevel(level + 1); }", "same"),
        (
            "def stop(self):\n  for t in self.tasks:\n   t.end()\n  else:\n   self.queue.clear()",
            "queue",
        ),
    ],
)
def test_what_is_not_said(code, untrue):
    assert [sentence for sentence in said(code) if untrue in sentence] == []


def proved(code):
    method = subject(f"class Basket:\n {code}" if "(self" in code else code)
    name, *others = Grammar().propose([method])[0]
    assert not name.signals
    assert all(candidate.signals == {"proved": 1.0} for candidate in others)
    return [candidate.text for candidate in others]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (
            "def sign_request(self):\n  raise NotImplementedError('This needs to be implemented')",
            "Sign the request; subclasses must implement this.",
        ),
        (
            "void addTag(Tag tag) { if (tag != null) tags.add(tag); }",
            "Add the given tag to the tags, unless it is `null`.",
        ),
        ("static void loadItems() { }", "Do nothing."),
        (
            "def pre_exec(self):\n  pass",
            "Act as a hook for subclasses; this implementation does nothing.",
        ),
        ("void loadItems() { throw new Failure(); }", "Always throw `Failure`."),
        (
            "def sign_request(self):\n  raise NotImplementedError('sign_request')",
            "Sign the request; subclasses must implement this.",
        ),
        (
            "void moveFile(File file) { moveFile(file, ATOMIC); }",
            "Move the file, using `ATOMIC`.",
        ),
        (
            "def resize_font(self, size):\n  for view in self.views:\n   view.resize_font(size)",
            "Resize the font by delegating to each view.",
        ),
    ],
)
def test_what_the_shape_of_a_body_proves(code, sentence):
    assert proved(code) == [sentence]


@pytest.mark.parametrize(
    "code",
    [
        "void addItem(Item item) { addItem(item, true); }",
        "void setOwner(Owner owner) { setParam(OWNER, owner); }",
        "def drop_table(self):\n  raise _Blank()",
    ],
)
def test_plumbing_is_not_told(code):
    assert proved(code) == []


def test_every_step_takes_the_mood():
    (sentence,) = said("void setTitle(String t) { title = t; cache = null; stream.flush(); }")
    assert (
        in_mood(sentence, "third") == "Sets the title and clears the cache, then flushes the stream"
    )


def test_the_grammar_offers_the_name_first():
    method = subject("void close() { stream.close(); buffer.clear(); }")
    assert [candidate.text for candidate in Grammar().propose([method])[0]] == [
        "Close this basket.",
        "Close the stream and clear the buffer.",
    ]


def test_a_very_long_body_is_passed_over():
    assert said("void reset() { " + "items.clear(); " * 500 + "}") == []


def test_inflections():
    verbs = "stop close set reset free open emit clear format".split()
    assert " ".join(map(gerund, verbs)) == (
        "stopping closing setting resetting freeing opening emitting clearing formatting"
    )
    nouns = "entries classes caches children boxes services cookies aliases".split()
    assert " ".join(map(singular, nouns)) == "entry class cache child box service cookie alias"

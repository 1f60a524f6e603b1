import pickle
import re

import pytest
from helpers import EVERYTHING, subject

from docgen.annotate.subjects import documented, example_of, subjects_of
from docgen.ensemble.english.context.descriptions import description
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.memory import Memory
from docgen.ensemble.recall import Recall
from docgen.ensemble.records import Subject
from docgen.source.languages import parse


def said(code, member=Grammar):
    """Map each variant to its sentence, for the last method of a snippet."""
    return {c.variant: c.text for c in member().propose([subject(code)])[0]}


def init(body, parameters="", name="Basket", before=""):
    lines = "".join(f"        {line}\n" for line in body.split("\n"))
    return f"class {name}:\n{before}    def __init__(self, {parameters}):\n{lines}"


def of_class(summary, name="Basket"):
    found = said(init("pass", name=name, before=f'    """{summary}"""\n'))
    return found.get("class noun") or found.get("class role")


@pytest.mark.parametrize(
    ("code", "variant", "ending"),
    [
        (init("self.items = []\nself.coupons = {}"), "defaults", " with no items or coupons."),
        (
            init("self.owner = owner\nself.items = []", "owner"),
            "defaults",
            ", starting with no items.",
        ),
        (
            init("self.fill()\nself._deadline = time.time()"),
            "defaults",
            " the deadline set to the current time.",
        ),
        ("List<Item> items = new ArrayList<>();\nBasket() {}", "defaults", " with no items."),
        (
            "Basket(Shop shop) { this.shop = shop == null ? MAIN : shop; }\n"
            "Basket() { this(null); }",
            "fixed arguments",
            " with the default shop.",
        ),
        ("Basket() { setLimit(12); }", "defaults", " with a limit of 12."),
        (
            init("self.clock = clock or Clock()", "clock=None"),
            "fallback",
            ", using a new `Clock` if no clock is given.",
        ),
        (
            init("if limit is None:\n    limit = 5\nself.limit = limit", "limit=None"),
            "fallback",
            " the given limit, which defaults to 5.",
        ),
        (
            "Basket(Path root) { this.root = root == null ? HOME : root; }",
            "fallback",
            ", using `HOME` if `root` is `null`.",
        ),
        (
            init("options.setdefault('size', 3)\nsuper().__init__(**options)", "**options"),
            "fallback",
            " `size` defaulting to 3.",
        ),
        (
            init("self.items = list(items)", "items"),
            "copies",
            ", keeping a copy of the given items.",
        ),
        (
            "Basket(List<Item> items) { this.items = unmodifiableList(new ArrayList<>(items)); }",
            "copies",
            " an unmodifiable copy of the given items.",
        ),
        (
            "Basket(Basket other) { size = other.size; owner = other.getOwner(); }",
            "takes",
            ", copying state from the given one.",
        ),
        (
            init("self.owner = order.customer\nself.price = order.total", "order"),
            "takes",
            ", taking the owner and price from the given order.",
        ),
        (init("self._items = []", name="Queue"), "defaults", "Create an empty queue."),
        (
            init("super().__init__(**options)", "owner, **options"),
            "forwards",
            ", passing other keyword arguments to the base class.",
        ),
        (
            init("self.token = token or secrets.token_hex(8)", "token=None"),
            "fallback",
            ", using a default token if none is given.",
        ),
        (
            init("self.port = port or DEFAULT_PORT", "port=None"),
            "fallback",
            ", using the default port if none is given.",
        ),
        (init("self.tx = tx or Text()", "tx=None"), "fallback", "; `tx` defaults to a new `Text`."),
        (
            init("self.worker = make()\nself.worker.start()"),
            "own steps",
            ", then start the worker.",
        ),
        (init("self._load_prices()"), "own steps", ", then load the prices."),
        (
            "Basket(Shop shop) { this.shop = requireNonNull(shop); }",
            "demands",
            " the given shop, which must not be `null`.",
        ),
        (
            "Basket(Shop shop, int limit) {}\nBasket(Shop shop) { this(shop, 10); }",
            "fixed arguments",
            " and a limit of 10.",
        ),
        (
            "Basket(Shop shop, int limit) {}\nBasket() { this(null, DEFAULT_LIMIT); }",
            "fixed arguments",
            " with no shop and the default limit.",
        ),
        (init("super().__init__(strict=True)"), "fixed arguments", " with `strict` set to True."),
        (
            init("super().__init__(f'no such item: {name}')", "name", "StockError"),
            "message",
            " a message that names the given name.",
        ),
        (
            init("raise TypeError('use open')"),
            "no instances",
            "Prevent instantiation by raising `TypeError`.",
        ),
    ],
)
def test_a_constructor_says_what_its_body_proves(code, variant, ending):
    assert said(code)[variant].endswith(ending)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (init("self.items = []\nself.items.append(1)"), "no items"),
        (init("self.items = []\nself.fill()"), "no items"),
        (init("self.items = []\nfill(self)"), "no items"),
        (init("self.items = []\nsuper().__init__()"), "no items"),
        (init("self.items = []\nself += more", "more"), "no items"),
        (init("self.items = items = []\nitems.append(1)"), "no items"),
        (init("if small:\n    self.items = []", "small"), "no items"),
        (init("if lazy:\n    return\nself.items = []", "lazy"), "no items"),
        ("Basket() { items = new ArrayList<>(); fill(); }", "no items"),
        ("static List items = new ArrayList();\nBasket() {}", "no items"),
        ("List items = new ArrayList();\nBasket() { items.add(1); }", "no items"),
        ("List items = new ArrayList();\nBasket() { this(1); }", "no items"),
        ("List items = new ArrayList();\n{ items.add(1); }\nBasket() {}", "no items"),
        (init("self.limit = limit or 5", "limit=3"), "using 5"),
        (init("self.limit = 5 if limit is None else limit", "limit=3"), "no limit"),
        (init("self.size = shop.size if shop else 0", "shop=None"), "using 0"),
        ("Basket(int capacity) { items = new ArrayList<>(capacity); }", "copy"),
        ("Basket(Comparator<Item> order) { items = new TreeSet<>(order); }", "copy"),
        ("Basket(int[] prices) { this.prices = Arrays.copyOf(prices, 2); }", "copy"),
        (init("items = pick(items)\nself.items = list(items)", "items"), "copy"),
        (init("self._colors = self.build()\nself._cache = {}", name="Table"), "empty table"),
        (init("self._items = [1]\nself._cache = {}", name="Queue"), "empty queue"),
        (init("self.items = items or []", "items=None"), "empty"),
        (init("self.token = token or environ.get(KEY, None)", "token=None"), "default"),
        (init("self.rng = rng or np.random._rand", "rng=None"), "_rand"),
        (init("self.shop = shop\nself.till = shop.till\nself.door = shop.door", "shop"), "taking"),
        (init("self.end = end if end is None else end.encode()", "end=None"), "using"),
        (init("self.GM = GM", "GM"), "set to"),
        (init("self.lowpt = {}\nself.encoder = Encoder()"), " with "),
        (init("super().__init__()", "owner, **options"), "passing"),
        (init("super().__init__(**options)", "**options"), "passing"),
        (init("super().__init__(f'no {len(items)} left')", "items", "StockError"), "names"),
        ("Basket() { super(Kind.WICKER); }", "WICKER"),
        (init("if eager:\n    self.worker.start()", "eager"), "start"),
        ("Basket(int limit) {}\nBasket() { this(10); limit = 3; }", "10"),
        ("Basket(int limit) {}\nBasket(long weight) {}\nBasket() { this(10); }", "10"),
    ],
)
def test_a_constructor_claims_nothing_that_may_not_hold(code, words):
    assert not any(words in text for text in said(code).values())


def test_a_later_verb_follows_the_mood():
    sentence = said(init("self._load_prices()"))["own steps"]
    assert in_mood(sentence, "third") == "Initializes the basket, then loads the prices."


@pytest.mark.parametrize(
    ("summary", "name", "sentence"),
    [
        (
            "A cache that evicts the oldest entry.",
            "Cache",
            "Create a cache that evicts the oldest entry.",
        ),
        ("Client for the price service.", "PriceClient", "Create a client for the price service."),
        (
            "Splits an order into parcels.",
            "Packer",
            "Create a packer that splits an order into parcels.",
        ),
        ("Convert a price to cents.", "Cents", "Create a `Cents` that converts a price to cents."),
        ("This class acts as a till.", "Checkout", "Create a `Checkout` that acts as a till."),
        ("Represents a shelf in a shop.", "Shelf", "Create a shelf in a shop."),
        (
            "Raised when stock runs out.",
            "StockError",
            "Create the exception raised when stock runs out.",
        ),
        ("Base class for a discount rule.", "Offer", "Initialize a discount rule."),
        (
            "Sent when a till opens.",
            "Opened",
            "Create an `Opened`, which is sent when a till opens.",
        ),
        ("This filter accepts sale items.", "Filter", "Create a filter that accepts sale items."),
        ("Stores prices by day.", "Ledger", "Create a ledger that stores prices by day."),
        ("Describes a shelf in a shop.", "Bay", "Create a shelf in a shop."),
        (
            "Indicates that stock ran out.",
            "TillError",
            "Create an exception indicating that stock ran out.",
        ),
        ("Wraps an order that was sent, but never paid.", "Lost", None),
        ("A rule of the form: price < limit.", "Offer", None),
        ("Implements the Mapping interface.", "Prices", None),
        ("Records kept by the till.", "Journal", None),
        ("Error opening a till.", "TillError", None),
        ("A reusable, thread-safe till.", "Till", None),
        ("Font options for use in labels.", "Font", None),
        ("A basket.", "Basket", None),
        ("A basket must be emptied before use.", "Basket", None),
        ("The till just adds up prices.", "Till", None),
        ("Base class for all offers.", "Offer", None),
        ("A mixin for priced things.", "Priced", None),
        ("Price formatting.", "Prices", None),
        ("The packer dropped a parcel.", "PackerFailed", None),
        ("Create a basket from an order.", "Basket", None),
        ("A payment failed at the till.", "TillError", None),
        ("TODO: a cache of prices.", "Basket", None),
    ],
)
def test_a_constructor_takes_the_class_summary_that_describes_an_instance(summary, name, sentence):
    assert of_class(summary, name) == sentence


@pytest.mark.parametrize(
    ("comment", "phrase"),
    [
        ("Maximum number of items.", "the maximum number of items"),
        ("Holds the time of the last sale, in seconds.", "the time of the last sale, in seconds"),
        (
            "A list of the coupons that were used (never null).",
            "the list of the coupons that were used",
        ),
        ("URL of the shop; see the manual.", "the URL of the shop"),
        ("Flag indicating whether or not gifts are wrapped.", "whether gifts are wrapped"),
        ("`true` if the till is open, `false` otherwise.", "whether the till is open"),
        ("Discount associated with the coupon.", "the discount associated with the coupon"),
        ("The limit is five.", ""),
        ("The till contains the cash.", ""),
        ("Used to find prices.", ""),
        ("This wrapper contains the price.", ""),
        ("Reset on every sale.", ""),
        ("Instance Variables", ""),
        ("The name, price and weight.", ""),
        ("If true, gifts are wrapped.", ""),
        ("size = 5", ""),
        ("The thing we need below.", ""),
    ],
)
def test_only_a_description_of_a_value_becomes_a_phrase(comment, phrase):
    assert description(comment) == phrase


GET = "\nint getLimit() { return limit; }"
SET = "\nvoid setLimit(int limit) { this.limit = limit; }"
PROPERTY = "\n    @property\n    def limit(self):\n        return self._limit\n"


@pytest.mark.parametrize(
    "code",
    [
        "/** The most items that fit. */\nfinal int limit;" + GET,
        "final int limit; // the most items that fit" + GET,
        "// The most items\n// that fit.\nfinal int mostItems;\n"
        "int getLimit() { return mostItems; }",
        init("#: The most items that fit.\nself._limit = limit", "limit") + PROPERTY,
        init('self._limit = limit\n"""The most items that fit."""', "limit") + PROPERTY,
        init("self._limit = limit  # the most items that fit", "limit") + PROPERTY,
        init(
            "self._limit = limit",
            "limit",
            before='    """Holder.\n\n    :param limit: The most items that fit.\n    """\n',
        )
        + PROPERTY,
        init(
            "self._limit = 1 + 1",
            before='    """Holder.\n\n    Attributes:\n'
            '        _limit: The most items that fit.\n    """\n',
        )
        + PROPERTY,
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_getter_takes_the_comment_on_its_field(code, newline):
    found = said(code.replace("\n", newline) + "\n" * code.endswith("}"))
    assert found["field comment"] == "Return the most items that fit."


@pytest.mark.parametrize(
    "code",
    [
        "// The settings of the shop\nint limit;\nint size;" + GET,
        "/** The most items that fit. */\nint size, limit;" + GET,
        "int size; // the limit of one bag\nint limit;" + GET,
        "int limit; /** The most items that fit. */ void fill() {}" + GET,
        "/** The limit. */\nint limit;" + GET,
        "/** Whether it is full. */\nint limit;" + GET,
        "/** The most items that fit. */\nint limit;\nint getLimit() { return limit + 1; }",
        init("self._limit = limit  # type: the most", "limit") + PROPERTY,
        init("self._limit = limit  # the most items\n                     # of one kind", "limit")
        + PROPERTY,
    ],
)
def test_a_comment_that_is_not_about_the_value_is_left(code):
    assert "field comment" not in said(code)


def test_an_accessor_tells_the_first_value():
    assert said("int limit = 30;" + SET + GET)["field default"].endswith("; the default is 30.")
    assert said("int limit = 30;" + SET)["field default"] == "Set the limit; the default is 30."
    setter = "    @limit.setter\n    def limit(self, value):\n        self._limit = value\n"
    assert "is 30" in said(init("self._limit = 30") + setter + PROPERTY)["field default"]
    code = "Shop shop;\nvoid setShop(Shop s) { shop = s; }\nShop getShop() { return shop; }"
    assert said(code)["unset field"] == "Return the shop, or `null` if none has been set."


@pytest.mark.parametrize(
    "declared",
    [
        "int limit = 30;\nBasket() { limit = 5; }",
        "int limit = 30;\nBasket() { setLimit(5); }",
        "int limit = 30;\nvoid grow() { limit++; }",
        "int limit = 30;\n{ limit = 5; }",
        "@Inject int limit = 30;",
        "int limit = compute();",
    ],
)
def test_a_value_that_the_class_may_change_is_no_default(declared):
    assert "field default" not in said(declared + SET + GET)


def test_an_overload_names_what_it_fixes():
    code = "void add(Item item, int count) {}\nvoid add(Item item) { add(item, 1); }"
    assert said(code)["named overload"].endswith(", with a count of 1.")
    assert "named overload" not in said(code.replace("Item item, int", "Gift item, int"))


HELPER = "def _close(stream):\n    raise ClosedError(stream)\n\n"


def test_a_private_helper_speaks_for_its_caller():
    found = said(HELPER + "def write(file):\n    _close(file)")
    assert "`ClosedError`" in found["helper"]
    code = (
        "def _count(things):\n    return len(things)\n\ndef size(items):\n    return _count(items)"
    )
    assert re.search(r"items", said(code)["helper"])
    assert "things" not in said(code)["helper"]


@pytest.mark.parametrize(
    "code",
    [
        HELPER + "def write(file):\n    _close(flush(file))",
        HELPER + "def write(file):\n    flush(file)\n    _close(file)",
        HELPER + "def write():\n    _close('till')",
        HELPER + "def write(_close):\n    _close(1)",
        "@retry\n" + HELPER + "def write(file):\n    _close(file)",
        HELPER + HELPER + "def write(file):\n    _close(file)",
        "def _size(items):\n    return len(items)\n\ndef check(items):\n    _size(items)",
        "def _get(x, y):\n    if y:\n        return None\n    return x\n\ndef get(x):\n"
        "    return _get(x, 0)",
    ],
)
def test_a_helper_that_is_not_the_whole_job_is_silent(code):
    assert "helper" not in said(code)


WEIGH = 'def weigh(item):\n    """Add up the mass of every part."""\n    return scale(item)\n\n'


@pytest.mark.parametrize(
    ("code", "variant", "sentence"),
    [
        (
            "/** Sets the most items that fit. */" + SET + GET,
            "partner",
            "Return the most items that fit.",
        ),
        (
            "/** @return the most items that fit */" + GET + SET,
            "partner's tag",
            "Set the most items that fit.",
        ),
        (
            "/** @param limit the most items that fit */\nBasket(int limit) { this.limit = limit; }"
            + GET,
            "constructor's tag",
            "Return the most items that fit.",
        ),
        (
            WEIGH + "def mass(item):\n    return weigh(item)",
            "callee",
            "Add up the mass of every part.",
        ),
        (
            WEIGH + "async def mass(item):\n    return await asyncio.to_thread(weigh, item)",
            "callee",
            "Add up the mass of every part.",
        ),
        (
            "/** Rings up a sale. */\nvoid add(Item item, int count) {}\n"
            "void add(Item item) { add(item, 1); }",
            "callee and arguments",
            "Ring up a sale, with a count of 1.",
        ),
    ],
)
def test_another_methods_comment_is_only_ever_borrowed(code, variant, sentence):
    target = subject(code)
    [candidate] = [c for c in Recall().propose([target])[0] if c.variant == variant]
    assert candidate.text == sentence
    assert candidate.is_borrowed
    assert Grammar().propose([target]) == Grammar().propose([target.without_comments()])


@pytest.mark.parametrize(
    "code",
    [
        "/** Sets the limit and empties the basket. */" + SET + GET,
        "/** Sets the most items that fit. */\nvoid setLimit(int n) { size = n; }" + GET,
        "/** @param limit the initial number of items */\nBasket(int limit) { this.limit = limit; }"
        + GET,
        WEIGH + "def mass(item):\n    return weigh(item.box)",
        WEIGH + "def mass(item):\n    weigh(item)",
        WEIGH + "def mass(item):\n    return other.weigh(item)",
        "/** Rings up a count of items. */\nvoid add(Item item, int count) {}\n"
        "void add(Item item) { add(item, 1); }",
        "/** Opens or closes the till. */\nvoid toggle(boolean on) {}\n"
        "void open() { toggle(true); }",
    ],
)
def test_a_comment_that_may_not_fit_is_not_borrowed(code):
    assert said(code, Recall).keys() <= {"adapted", "copied"}


def test_only_the_same_code_makes_a_twin():
    first = "/** Returns the read delay in ticks. */\nint getReadDelay() { return readDelay; }\n"
    second = "int getWriteDelay() { return writeDelay; }"
    assert said(first + second, Recall) == {"twin": "Returns the write delay in ticks."}
    assert "twin" not in said(first + second.replace("y; }", "y * 2; }"), Recall)
    assert "twin" not in said(first + second.replace("rite", "orst"), Recall)


def test_notes_show_the_context_and_lose_every_comment_when_cold():
    getter = subject("/** Most items. */\nint limit = 30;\n/** Sets a cap. */" + SET + GET)
    assert getter.notes == (
        "Field limit: Most items.",
        "Field limit, until a caller sets it: 30",
        "Matching accessor Basket.setLimit(int limit): Sets a cap.",
    )
    assert getter.without_comments().notes == ("Field limit, until a caller sets it: 30",)
    caller = subject('def _go(x):\n    """Secret."""\n    x.go()  # secret\ndef go(x):\n    _go(x)')
    assert caller.without_comments().notes == (
        "Callee _go(x)",
        "Callee's code: def _go(x):",
        "Callee's code:     x.go()",
    )


def test_a_subject_without_context_still_works():
    old = Subject(*subject(init("self.items = []"))[:9])
    assert pickle.loads(pickle.dumps(old)).notes == ()
    assert len(Grammar().propose([old])[0]) == 2


SHOP = """\
/** A basket that tracks its total. */
public class Basket {
    /** The most items that fit. */
    private int limit = 30;
    private String label;
    public Basket(int size, String label) { this.size = size; this.label = label; }
    public Basket(int size) { this(size, null); }
    public void setLimit(int limit) { this.limit = limit; }
    public int getLimit() { return limit; }
    public String getLabel() { return label; }
    public int frob(int x) { return frob(x, true); }
    public int frob(int x, boolean strict) { return pick(x); }
    private int pick(int x) { return x * limit; }
}
"""


def test_what_a_run_wrote_changes_no_sentence_that_can_decide(repo, docgen):
    def proposals():
        source = parse("Basket.java", (repo.path / "Basket.java").read_bytes())
        memory = Memory(example_of(source, *pair) for pair in documented(source))
        return Grammar().propose(list(subjects_of(source, source.outline.methods, memory)))

    (repo.path / "Basket.java").write_text(SHOP)
    before = proposals()
    docgen(*EVERYTHING)
    assert (repo.path / "Basket.java").read_text().count("/**") == 9
    assert proposals() == before

"""The nouns that the grammar knows, and the words that are run together with them."""

import re
from functools import lru_cache

from docgen.ensemble.english.lexicon import ABBREVIATIONS, ADJECTIVES, VERBS, VERBS_OR_NOUNS

# Those that their ending does not give away, in the singular.
_COUNTED = frozenset(
    """
    account accuracy action activity actor address age agent aggregate alarm algorithm alias
    alphabet alternative amount analysis ancestor anchor angle answer application arc archive area
    argument array arrow article artifact aspect asset atom attempt attribute author axis backend
    background backlog backoff backup bag balance band banner bar barrier base baseline basket batch
    bean behavior behaviour benchmark bias bin binding bit bitmap blob block board body book
    bookmark bool boolean border bound boundary box bracket branch breakpoint bridge bucket budget
    buffer bug building bullet bundle bus button byte bytecode cache calendar call callable callback
    callee candidate canvas caption card cart case catalog category cause cell certificate chain
    challenge change channel chapter character charset chart check checkbox checkpoint checksum
    child choice chunk cipher circle city claim class classpath clause cleanup client clipboard
    clock closure cluster code codec color colour column comma command comment commit component
    config conflict console constant constraint content context contract control cookie coordinate
    copy core corpus cost count country credential cursor curve cutoff cycle daemon dashboard
    database dataframe dataset date datetime day deadline decimal default degree delay delegate
    delta depth detail device diagnostic diagram dialect dialog dictionary diff digest digit
    directive directory discount disk display docstring document domain dot download draft drawing
    dtype duplicate edge editor effect element email embedding encoding end ending endpoint engine
    entity entry enum envelope epoch error event example executable exit expiry export facet fact
    factory fallback family fault feature field figure file filter fingerprint fixture flag float
    floor flow font footnote form format formula frame framework future game gap gateway glob goal
    gradient grammar graph grid group guard handle handshake hash head heading heap heartbeat height
    hierarchy hint histogram history hit hook host hostname hour hub icon identity image import
    increment indent index input instance instant int integer interface interrupt interval invariant
    inventory invoice issue item iterable jar job join journal key keyboard keystore keyword kind
    label lambda language layout leaf lease lemma length level lexicon library license lifecycle
    limit line link list listing literal locale lock log logo lookup loop machine macro mailbox
    manifest map mapping margin mark mask match matrix maximum meaning median member menu message
    metaclass method metric millisecond minimum minute mirror mixin mode model module month mount
    mutex name namespace neighbor neighbour network newline node nonce note noun number object
    offset operand order ordering origin outcome outline output overlap overlay overload override
    package packet page pair palette pane panel paragraph parent part passphrase password patch path
    pattern payload peer percent percentage percentile period person phase phrase picture piece pipe
    pipeline pixel place plan platform plot plugin point policy pool port portal post preamble
    predecessor predicate prefix preview price principal priority privilege problem process product
    profile program project promise prompt property protocol proxy purpose qualifier quantile query
    queue quota quote rack radius radix range rank ranking rate rating ratio reading realm reason
    receipt recipe recipient record rectangle redirect regex region registry release remainder
    replica reply report repository request resource response result retry review revision role root
    roster route row rule run runtime sale salt sample scalar scale scenario schedule schema scheme
    scope score screen script search seat second secret section seed segment semaphore sentence
    sentinel separator series service servlet set setting setup shadow shape shard sheet shell
    shortcut shutdown sibling side sign signal singleton sink site size slice slide slot slug
    snapshot snippet socket song source space span spec speech speed square stack stage stamp star
    start state statistic status stem step stock store strategy stream street strength string struct
    stub student style stylesheet subclass subcommand subdomain subgraph subject submodule
    subprocess subquery subset substring subtree subtype successor suffix suite sum summary
    superclass supertype symbol symlink synopsis syntax system tab table tag tail target task
    template tenant term terminal test theme thing thread threshold ticket tile time timedelta
    timeline timeout timestamp title today token tool toolbar tooltip topic topology total trace
    traceback track trade trailer trait transform transport tree trigger trip triplet truck tunnel
    tuple type union unit update upload user username value variable variant vector vehicle vendor
    verb version vertex view viewport visit vocabulary volume vote wall wallet warning watch wave
    week weekday weight wheel widget width wildcard window word workbook workflow worksheet
    workspace year zone
    """.split()
)
# These take no "a".
MASS_NOUNS = frozenset(
    """
    ASCII CSS CSV HTML I/O JSON SQL UTF8 XML YAML access advice authentication authorization
    autocommit bandwidth base64 buffering compatibility compression concurrency coverage data
    debugging documentation encryption evidence feedback formatting garbage grouping health help
    indentation information input latency locking logging markdown markup material media memory
    metadata middleware money output overhead padding parsing persistence precision privacy progress
    punctuation quoting scaling security smoothing software spacing stderr stdin stdout storage
    support text throughput timing tracing traffic training usage validation verbosity visibility
    whitespace work
    """.split()
)
IRREGULAR_PLURALS = frozenset(
    "children criteria people indices vertices matrices axes leaves corpora URIs millis".split()
)
_ENDING = re.compile(
    r"[a-z]{2,}(?:[st]ion|ment|ity|ness|[ae]nc[ey]|ure|ship|ism|ogy|[^aeiou]age|[^e]er|[ts]or)"
)
_NOT_BY_ENDING = frozenset(
    """after another better bigger either ensure further greater higher inner insecure larger later
    longer lower never newer older other outer proper secure shorter smaller super together under
    upper whether prefer refer differ suffer cover""".split()
)
# No English word starts like "pcount" or "rtype", or has a run like "ssqdm".
_UNSPEAKABLE = re.compile(
    r"(?![bcfgp][lr]|[cgprstw]h|[dtw]r|[dst]w|s[cklmnpqt]|[gk]n|ps)[^aeiouyA-Z]{2}.*"
    r"|.*(?:[^aeiouyA-Z]{5}|\d).*"
)
_ONE_WORD = ("assigns", "itertools", "settable")
_GLUED_VERB = re.compile(
    r"(get|set|add|del|is|has|to|from|as|make|read|write|load|parse|print|find|apply|compute|show"
    r"|iter|max|min|num(?=.*s$))([a-z]{3,})"
)
_GLUED_NOUN = re.compile(
    r"([a-z]{3,}?)((?:name|path|size|type|len|dir|file|count|list|info|code|level|index|func|arg"
    r"|key|value|version|line|item|map)s?)"
)


@lru_cache(maxsize=1 << 14)
def is_noun(word: str) -> bool:
    """Tell a word that is known to be a noun, in the singular or the plural."""
    if word in MASS_NOUNS or word in IRREGULAR_PLURALS or re.fullmatch(r"[A-Z]{2,}s?", word):
        return True
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    return not _COUNTED.isdisjoint(forms) or any(
        _ENDING.fullmatch(form) and form not in _NOT_BY_ENDING and form not in VERBS
        for form in forms
    )


@lru_cache(maxsize=1 << 14)
def unglued(word: str) -> tuple[str, ...]:
    """Part two words that a name ran together: "getbuffer", "sheetname"."""
    if word in ABBREVIATIONS or word in VERBS or word in VERBS_OR_NOUNS or word in MASS_NOUNS:
        return (word,)
    if word in _COUNTED or word.removesuffix("s") in _COUNTED or word in _ONE_WORD:
        return (word,)
    found = _GLUED_VERB.fullmatch(word)
    is_plain = found and found[1] in ("get", "apply", "compute", "parse", "make", "find", "show")
    if found and (_stands_alone(found[2]) or (is_plain and found[2][5:] and is_noun(found[2]))):
        return found[1], found[2]
    if re.fullmatch(r"is[a-z]{3,}(?:[ai]ble|ed)", word) and not word.startswith(("isol", "issu")):
        return "is", word[2:]
    if (found := _GLUED_NOUN.fullmatch(word)) and _stands_alone(found[1]):
        return found[1], found[2]
    return (word,)


def is_jargon(word: str) -> bool:
    """Tell a word that is surely no English, but letters that a programmer put together."""
    return not is_noun(word) and bool(_UNSPEAKABLE.fullmatch(word))


def _stands_alone(word: str) -> bool:
    listed = word in _COUNTED or word.removesuffix("s") in _COUNTED or word in MASS_NOUNS
    return listed or word in ABBREVIATIONS or word in ADJECTIVES

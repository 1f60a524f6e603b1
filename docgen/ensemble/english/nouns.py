"""The nouns that the grammar knows, and the words that are run together with them."""

import re
from functools import lru_cache

from docgen.ensemble.english.lexicon import ABBREVIATIONS, ADJECTIVES, VERBS, VERBS_OR_NOUNS

# Those that their ending does not give away, in the singular.
_COUNTED = frozenset(
    """
    account accuracy action activity actor addon address admin age agenda agent aggregate alarm
    album algorithm alias alphabet alternative amount analysis ancestor anchor angle animal answer
    application arc archive area arena argument array arrow article artifact aspect asset assistant
    atom attempt attendee attribute audience author avatar award axis backend background backlog
    backoff backup badge bag balance band bank banner bar barrier base baseline basket batch bean
    behavior behaviour benchmark bias bid bill bin binding birthday bit bitmap blob block blog
    blueprint board body bonus book bookmark bool boolean border bound boundary box bracket branch
    brand breakpoint bridge bucket budget buffer bug building bullet bundle bus button byte bytecode
    cabinet cache calendar call callable callback callee camera campaign candidate canvas caption
    car card carrier cart cartridge case catalog category cause cell cent certificate chain chair
    challenge change channel chapter character charset chart chat check checkbox checkpoint checksum
    child choice chunk cipher circle circuit citizen city claim class classpath clause cleanup
    client clipboard clock closure club cluster code codec coefficient cohort coin college color
    colour column comma command comment commit company comparison component composite config
    conflict console constant constituent constraint contact contest context contract control cookie
    coordinate copy core coroutine corpus cost count country coupon course court credential credit
    currency cursor curve cutoff cycle daemon dashboard database dataclass dataframe datagram
    dataset date datetime day deadline deal debt decimal deck default degree delay delegate delivery
    delta demo deposit depth descendant desk detail device diagnostic diagram dialect dialog
    dictionary diff digest digit directive directory discount discovery disease dish disk display
    docstring doctor document domain door dose dot download draft drawing drive driver dtype
    duplicate edge editor effect element email embedding employee encoding end ending endpoint enemy
    engine entity entry enum envelope episode epoch error estate ETag event exam example executable
    exercise exit expense expert expiry export extent face facet fact factory fallback family fare
    farm fault feature fee field figure file film filter fingerprint fixture flag fleet float floor
    flow font food footnote forecast form format formula forum frame framework friend frontend fruit
    fund future gallery game gap gate gateway gene genre gift glob glyph goal grade gradient grammar
    grant graph grid group guard guest guide guild habit handle handshake hash head heading heap
    heartbeat height hierarchy hint histogram history hit holiday home hook hop hospital host
    hostname hotel hour house hub hunk hyperlink hyphen icon idea identity image import incident
    income increment indent index ingredient input instance instant int integer intent interface
    interrupt interval invariant inventory invoice island issue item iterable jar job join journal
    key keyboard keyring keyspace keystore keyword kind lab label lambda lane language lap layout
    leaf league lease lecture leg lemma length lesson letter level lexeme lexicon library license
    lifecycle lifetime light likelihood limit line link list listing literal loan locale lock log
    login logo logout lookup loop lot machine macro magazine mailbox manifest map mapping margin
    mark market mask match matrix maximum meal mean meaning median meeting member menu merchant
    message metaclass method metric microsecond millisecond minimum minute mirror mixin mode model
    module month mount mouse movie multimap multiset mutex name namespace nanosecond nation neighbor
    neighbour network newline newsgroup night node nonce note notice noun novel number object octet
    office offset operand order ordering organism origin outcome outlet outline output overflow
    overlap overlay overload override package packet page pair palette pane panel paragraph parcel
    parent park part party passphrase password patch path patient pattern payee payload peer penalty
    percent percentage percentile period person pet phase phone photo phrase picture piece pipe
    pipeline pixel place plan planet plant platform playlist plot plugin point policy pool port
    portal portfolio post preamble predecessor predicate prefix preview price principal priority
    privilege prize problem process product profile profit program project promise prompt proof
    property proposal protein protocol proxy purpose qualifier quantile query queue quiz quorum
    quota quote race rack radius radix range rank ranking rate rating ratio ray reading realm reason
    receipt recipe recipient record recording recovery rectangle redirect referent refund regex
    region registry release remainder removal renewal replica reply report repository request
    resource response restaurant result retry review revision reward risk road robot role room root
    roster route row rubric rule run runtime salary sale salt sample savepoint scalar scale scenario
    schedule schema scheme school scope score screen script scrollbar search season seat second
    secret section seed segment seller semaphore sentence sentinel separator series service servlet
    set setting setup shadow shape shard sheet shelf shell ship shop shortcut shutdown sibling side
    sign signal singleton sink site size skeleton skill slice slide slot slug snapshot snippet
    socket song sound source space span spec speech speed spreadsheet sprite square stack stadium
    staff stage stamp star start startup state statistic status stem step stock stopwatch store
    story strategy stream street strength string struct stub student study style stylesheet subclass
    subcommand subdomain subgraph subject submodule subnet subprocess subquery subset substring
    subsystem subtree subtype success successor suffix suite sum summary superclass supertype supply
    surface survey syllable symbol symlink synopsis syntax system tab table tag tail target tariff
    task tax team temperature template tenant term terminal test texture theme thing thread
    threshold thumbnail ticket tier tile time timedelta timeline timeout timestamp title today token
    tool toolbar toolchain toolkit tooltip topic topology total tour town trace traceback track
    trade trailer trait transform transport traversal tree trial triangle trigger trip triplet truck
    tunnel tuple tutorial type underscore union unit update upload user username value variable
    variant vector vehicle vendor venue verb version vertex video view viewport visit vocabulary
    volume vote wage wall wallet warehouse warning watch watchdog wave weapon webhook website week
    weekday weight wheel widget width wildcard window wish word workbook workflow worksheet
    workspace year zone
    """.split()
)
# These take no "a".
MASS_NOUNS = frozenset(
    """
    access advice ASCII authentication authorization autocommit bandwidth base64 buffering
    compatibility compression concurrency content coverage CSS CSV data debugging documentation
    encryption evidence feedback formatting garbage grouping health help HTML I/O indentation
    information input JSON latency locking logging logic mail markdown markup material math media
    memory metadata middleware money output overhead padding parsing persistence precision privacy
    progress punctuation quoting scaling security smoothing software spacing SQL stderr stdin stdout
    storage support text throughput timing tracing traffic training trust uptime usage UTF8
    validation verbosity visibility whitespace work XML YAML
    """.split()
)
IRREGULAR_PLURALS = frozenset(
    "children criteria people indices vertices matrices axes leaves corpora URIs".split()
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
    if _is_listed(word) or word in VERBS or word in VERBS_OR_NOUNS or word in _ONE_WORD:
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
    return _is_listed(word) or word in ADJECTIVES


def _is_listed(word: str) -> bool:
    is_counted = word in _COUNTED or word.removesuffix("s") in _COUNTED
    return is_counted or word in MASS_NOUNS or word in ABBREVIATIONS

"""The word lists behind the grammar."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# At the start of a name these are verbs, whatever the method does.
VERBS = _words("""
    abbreviate abort accept accumulate acknowledge acquire activate adapt add adjoin adjust adopt
    advance allocate allow alter analyse analyze animate annotate announce anonymize append apply
    approve arm arrange ask assemble assert assign associate assume attach augment authenticate
    authorize autodetect await bake begin bind boil bring broadcast bump calculate calibrate cancel
    canonicalize capitalize choose chop clamp classify cleanse clear clone coalesce coarsen coerce
    collapse collect colorize combine compare compile compose compress compute concatenate configure
    confirm conjugate connect consider consolidate construct consume convert convolve copy correlate
    create crop customize deactivate deallocate debounce decide declare decode decompose decompress
    decorate decrease decrement decrypt dedent deduce deduplicate defer define deflate delete
    deliver denormalize deny deploy deprecate dequeue dereference deregister derive describe
    deselect deserialize destroy detach detect determine detokenize differentiate dilate disable
    disallow disambiguate discard disconnect discover dismiss dispatch dispose distribute divide
    downcast download drain draw drop dump edit elect eliminate embed emit enable encapsulate encode
    encrypt enforce enlarge enqueue enrich ensure enter enumerate equalize erase establish evaluate
    evict examine execute exit expand expect expire explain expose extend extract factorize fetch
    fill finalise finalize find finish fix flatten flip flush forget freeze gather generate get give
    grab greet grow guess halt halve handle hide humanize hydrate hyphenate identify ignore imitate
    improve impute incorporate increase increment infer inflate inform inherit initialise initialize
    initiate inject insert inspect install instanciate instantiate integrate intercept interleave
    interpolate interpret interrupt intersect introspect invalidate invert invite invoke iterate
    join keep kill launch learn leave lemmatize linearize listen load localize locate look make
    manage mangle marshal marshall materialize maximize measure memoize merge migrate minimize
    modify move multiply mute navigate negate negotiate normalise normalize notify obfuscate obtain
    omit optimize organize overwrite paginate paint parametrize parse perform permute persist pick
    pluralize pop populate postprocess precompute predict prefetch preload prepare prepend
    preprocess preserve prettify prevent print prioritize proceed produce promote propagate protect
    provide prune publish pull purge push put qualify quantize raise randomize rasterize read
    reauthenticate rebalance rebind rebuild recalculate receive recognize recompute reconcile
    reconfigure reconnect reconstruct recover recreate recycle redact redo redraw reduce refine
    reformat refresh regenerate register rehash reindex reinitialize reject relabel reload relocate
    remap remember remove rename render renew reopen reorder repaint repair reparse repartition
    repeat replace replicate require reraise resample rescale reschedule resend reserve reset
    reshape reshuffle resize resolve respond restart restore restrict resume retain rethrow retrieve
    return reuse revalidate reveal revert revoke rewind rewrite rotate sanitize satisfy save say
    scan seek select send serialise serialize serve set settle shorten show shrink shuffle shut
    simplify simulate skip sleep solve spawn speak specialize specify squeeze standardize stringify
    stylize submit subscribe substitute subtract suggest summarise summarize supervise suppress
    suspend swap synchronize take tear tell terminate thaw throw tidy toggle tokenize train
    transcode transform translate transmit transpose traverse trim truncate turn unbind unblock
    unbox uncompress undo unescape unfold unfreeze unify uninstall unlink unload unlock unmarshal
    unmarshall unmount unpack unpause unpickle unpin unquote unregister unroll unschedule
    unserialize unset unstack unsubscribe untrack unwatch unwrap unzip update upgrade upload use
    validate vectorize verify visit visualize wait wake walk warn widen wipe withdraw wrap write
    yield
""")

# These are also nouns or adjectives, so the facts decide: `count(items)`, but `count()`.
VERBS_OR_NOUNS = _words("""
    access aggregate align archive attempt audit backup balance block break build cache call capture
    cast change charge check clean click clip close commit compact complete count cut debug decay
    deposit diff digest display double drag duplicate empty end escape estimate exchange exclude
    export fail feed filter fire fit flag focus fold follow force fork format forward free group
    hash highlight hold import include indent index issue label lift limit link lint list lock log
    map mark mask match mock monitor mount observe offer open order output override pack pad
    partition pass paste patch pause pay peek pin ping play plot poll post press probe process
    profile prompt query queue quit quote rank record redirect release reply report request retry
    reverse review ring roll round route run sample scale schedule score scroll search shift sign
    slice sort split spread stage start step stop store stream strip sum switch sync tag test tick
    touch trace track transfer trigger upsert view vote watch zip zoom
""")

# Those of the verbs that may also end a noun phrase: "the last update".
NOUNS_TOO = _words("""
    abort add broadcast clone copy delete download drop dump edit exit fetch fill finish fix flush
    handle increment insert install interrupt invite join launch load look merge move paint pull
    push read refresh reload rename repair repeat reset restart restore resume return rewrite save
    scan seek select send set shuffle skip sleep swap toggle transform turn undo update upgrade
    upload use visit wait walk wrap write yield
""")
# Words that turn a name into something other than a noun phrase.
NO_NOUNS = _words("""
    already both cannot do does dont equals exists how if implies like many maybe multiple needs no
    non not nothing nowait once only since soon that then too try twice unless void what when where
    while why wont
""")

# "<name> to <verb>" is safe for the sole or namesake parameter of a method named by these.
TRANSITIVE = _words("""
    abbreviate add analyse analyze append apply cancel canonicalize capitalize check clean close
    compare compile compress concatenate consume convert copy decode decompress decrypt delete
    deliver describe deserialize destroy discard dispatch download emit encode encrypt enqueue
    escape evaluate execute expand explain flatten format handle hash indent insert inspect install
    interpolate invalidate invoke log marshal merge normalize parse persist postprocess prepare
    preprocess print process publish push quote redact register reject remove render resolve rewrite
    run sanitize save schedule send serialize sign simplify sort split store strip submit summarize
    tokenize transform translate trim truncate unescape uninstall unmarshal unpack unquote
    unregister unwrap validate verify visit wrap
""")

# "<verb> this <class>" is what a method named by one of these alone does.
REFLEXIVE = _words("""
    cancel clear clone close copy destroy disable dispose enable flush initialize lock open pause
    refresh reset restart resume run shut start stop unlock validate
""")

# What a method works with or through, as opposed to what it works on: `save(path)`.
CHANNELS = _words("""
    application arguments buffer builder configuration connection context destination directory
    environment file format ID index input key length mode name options out output parameters path
    reader request session size source state stream target timeout visitor writer
    console count limit offset position width
""")

# What the result of a method that starts with one of these verbs is: "the parsed manifest".
PARTICIPLES = {
    verb: re.sub("e?$", "ed", verb, count=1)
    for verb in _words("""
        compile compress convert decode decompress decrypt deserialize encode encrypt escape expand
        extract fetch filter flatten generate load merge normalize parse quote render resolve
        retrieve sanitize serialize sort transform translate truncate unescape
    """)
} | {"format": "formatted", "copy": "copied", "simplify": "simplified", "wrap": "wrapped"}

AUXILIARIES = _words("is are was has have can should must may will")
PREPOSITIONS = _words("""
    about across after against as at before between by for from in inside into of on onto over per
    through to under until using via with within without
""")
PARTICLES = _words("up down out off back away")
DETERMINERS = _words("a an the all any each every no some this its it them their whether that one")
ADJECTIVES = _words("""
    absolute abstract active alive ambiguous anonymous async atomic automatic bare basic binary
    blank broken busy canonical clean complete concurrent consistent current custom cyclic deep
    default deterministic different direct dirty distinct done due dynamic eager eligible empty
    equal even exact exclusive explicit external false fatal final finite free fresh frozen full
    fuzzy generic global graceful healthy hidden horizontal idempotent idle implicit important
    inactive inclusive incomplete infinite inline integer interactive internal invalid known lazy
    legal lenient local mandatory monotonic native natural necessary negative new nil nonempty
    normal null numeric obsolete odd opaque open optional parallel partial permanent persistent
    plain positive present primary primitive private public quiet ready real recursive regular
    relative remote safe same secure sensitive sequential shallow shown silent simple sparse special
    stale static sticky strict successful symmetric synchronous synthetic transient transparent
    trivial true unary undone unique unknown unsafe valid verbose vertical virtual volatile weak
    written zero
""")
# These stand before a noun, and are in none of the other lists.
MODIFIERS = _words("""
    adaptive additional auto auxiliary backward base best bottom circular classic common complex
    compound conditional cross cumulative daily dead double dummy ephemeral exponential extra fake
    fast first flat foreign forward friendly general generic greedy hierarchical high hybrid inbound
    incremental individual initial inner inverse IPv4 IPv6 Java JUnit large last latest left legacy
    linear live logical long longest low lower main major manual max middle minimal minor multi
    multipart nearest next NumPy OAuth old original outbound outer own passive periodic plain
    positional pretty previous pure Python QName quick random raw recent right self semantic serial
    short shortest single small smart soft standard strong sub super temporary top transitive
    universal upper upstream visual web whole wide XPath
""")
# Names that tell a reader nothing.
VAGUE = _words("ans arg data obj out output res result results ret retval temp tmp val value")

ABBREVIATIONS = dict(
    pair.replace("+", " ").split("=")
    for pair in """
    addr=address alloc=allocate app=application arg=argument args=arguments arr=array
    attr=attribute attrs=attributes attrib=attribute avg=average buf=buffer calc=calculate
    cb=callback cfg=configuration char=character chars=characters clazz=class cleanup=clean+up
    cls=class cmd=command cnt=count col=column cols=columns conf=configuration
    confs=configurations config=configuration
    conn=connection ctx=context cur=current curr=current db=database del=delete desc=description
    dest=destination dict=dictionary dir=directory dirs=directories doc=document dst=destination
    elem=element env=environment err=error eval=evaluate evt=event exc=exception exec=execute
    expr=expression filename=file+name fmt=format fn=function func=function idx=index img=image
    impl=implementation info=information init=initialize klass=class kw=keyword
    kwargs=keyword+arguments len=length lookup=look+up max=maximum mgr=manager min=minimum
    msg=message msgs=messages num=number obj=object objs=objects opt=option opts=options
    param=parameter params=parameters pkg=package pos=position prev=previous prop=property
    props=properties ref=reference repo=repository req=request resp=response rollback=roll+back
    sep=separator seq=sequence setup=set+up shutdown=shut+down sock=socket src=source
    stmt=statement str=string teardown=tear+down tmp=temporary txt=text val=value vals=values
    fd=file+descriptor fileobj=file+object filepath=file+path fp=file fs=file+system inst=instance
    agg=aggregate algo=algorithm asc=ascending cert=certificate certs=certificates cmds=commands
    concat=concatenate coords=coordinates decl=declaration decr=decrement
    delim=delimiter dep=dependency deps=dependencies dicts=dictionaries dim=dimension
    dims=dimensions elems=elements environ=environment eq=equal exprs=expressions fname=file+name
    filenames=file+names freq=frequency funcs=functions incr=increment kwds=keyword+arguments
    lang=language lineno=line+number loc=location lst=list orig=original
    recv=receive refs=references reinit=reinitialize stats=statistics stmts=statements
    tb=traceback txn=transaction typ=type dirname=directory+name timezone=time+zone
    defs=definitions defn=definition ptr=pointer regexp=regex secs=seconds seqs=sequences
    toks=tokens tok=token filesystem=file+system mimetype=MIME+type entrypoint=entry+point
    returncode=return+code cond=condition bbox=bounding+box coro=coroutine cnxn=connection
    junit=JUnit xpath=XPath qname=QName acls=ACLs etag=ETag eol=EOL mro=MRO jdk=JDK jndi=JNDI
    millis=milliseconds nanos=nanoseconds micros=microseconds modname=module+name prog=program
    coord=coordinate annot=annotation ops=operations smtps=SMTPS imap=IMAP ldap=LDAP nio=NIO
    ipv4=IPv4 ipv6=IPv6 oauth=OAuth
    java=Java python=Python numpy=NumPy
    acl=ACL ansi=ANSI arn=ARN aws=AWS cli=CLI crc=CRC dom=DOM eof=EOF ftp=FTP gpu=GPU jvm=JVM
    jwt=JWT md5=MD5 rgb=RGB rpc=RPC saml=SAML sasl=SASL smtp=SMTP ssh=SSH svg=SVG toml=TOML ttl=TTL
    udp=UDP utf8=UTF8 wsgi=WSGI asgi=ASGI
    tz=time+zone var=variable vars=variables
    api=API ascii=ASCII ast=AST cpu=CPU css=CSS csv=CSV dns=DNS html=HTML http=HTTP https=HTTPS
    id=ID ids=IDs io=I/O ip=IP jdbc=JDBC jms=JMS json=JSON pdf=PDF pid=PID sql=SQL ssl=SSL tcp=TCP
    tls=TLS ui=UI uri=URI uris=URIs url=URL urls=URLs utc=UTC uuid=UUID xml=XML yaml=YAML
    """.split()
)
# What an abbreviation stands for where it is no verb: `on_shutdown`, `max_alloc`.
AS_NOUNS = {
    "agg": "aggregation", "alloc": "allocation", "calc": "calculation", "cleanup": "cleanup",
    "eval": "evaluation", "exec": "execution", "init": "initialization", "lookup": "lookup",
    "rollback": "rollback", "setup": "setup", "shutdown": "shutdown", "teardown": "teardown",
}  # fmt: skip

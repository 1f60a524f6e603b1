"""The word lists behind the grammar."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# At the start of a name these are verbs, whatever the method does.
VERBS = _words("""
    abort accept accumulate acknowledge acquire activate adapt add adjust advance allocate allow
    alter analyse analyze animate annotate announce append apply approve arrange ask assemble assert
    assign associate attach augment authenticate authorize await bake begin bind boil bring
    broadcast bump calculate calibrate cancel canonicalize capitalize choose clamp classify cleanse
    clear clone coalesce coerce collapse collect combine compare compile compose compress compute
    concatenate configure confirm connect consolidate construct consume convert copy create crop
    deactivate deallocate decide declare decode decompose decompress decorate decrease decrement
    decrypt dedent deduplicate defer define deflate delete deliver denormalize deny deploy dequeue
    deregister derive describe deserialize destroy detach detect determine differentiate disable
    disallow discard disconnect discover dismiss dispatch dispose distribute divide download drain
    draw drop dump edit eliminate embed emit enable encode encrypt enforce enlarge enqueue ensure
    enter enumerate erase establish evaluate evict examine execute exit expand expire explain expose
    extend extract fetch fill finalize find finish fix flatten flip flush forget freeze gather
    generate get give grab greet grow guess halt halve handle hide identify ignore improve increase
    increment infer inflate inform inherit initialise initialize initiate inject insert inspect
    install instantiate integrate intercept interpolate interpret interrupt intersect introspect
    invalidate invert invite invoke iterate join keep kill launch learn leave listen load locate
    look make manage marshal materialize maximize measure merge migrate minimize modify move
    multiply mute navigate negate negotiate normalise normalize notify obfuscate obtain omit
    optimize organize overwrite paint parse perform permute persist pick pop populate postprocess
    precompute predict prefetch preload prepare prepend preprocess preserve prevent print proceed
    produce promote propagate protect provide prune publish pull purge push put raise randomize read
    rebuild recalculate receive recognize recompute reconcile reconfigure reconnect recover recreate
    recycle redo redraw reduce refine refresh regenerate register reindex reject reload remember
    remove rename render renew reopen reorder repaint repair repeat replace replicate require
    reschedule reserve reset reshape resize resolve respond restart restore restrict resume retain
    retrieve return reveal revert revoke rewind rewrite rotate sanitize satisfy save say scan seek
    select send serialize serve set settle show shrink shuffle shut simplify simulate skip sleep
    solve spawn speak specify squeeze stringify submit subscribe substitute subtract suggest
    summarize suppress suspend swap synchronize take tear tell terminate throw tidy toggle tokenize
    train transform translate transmit transpose traverse trim truncate turn unbind unblock undo
    unescape unfold uninstall unlink unload unlock unmarshal unmount unpack unquote unregister
    unserialize unset unsubscribe untrack unwrap unzip update upgrade upload use validate verify
    visit visualize wait wake walk warn wipe withdraw wrap write yield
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
    already equals exists if implies many maybe multiple needs no not nothing only since that then
    try unless void when while
""")

# "<name> to <verb>" is safe for the sole or namesake parameter of a method named by these.
TRANSITIVE = _words("""
    add analyze append apply cancel check clean close compare compile compress convert copy decode
    decompress decrypt delete deserialize discard dispatch emit encode encrypt enqueue escape
    evaluate execute flatten format handle insert install merge normalize parse print process
    publish push quote register remove render resolve run sanitize save send serialize sort split
    store submit tokenize transform translate unescape unregister unwrap validate verify visit wrap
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
    absolute abstract active alive anonymous async atomic binary blank busy clean complete
    concurrent consistent current default different fatal graceful interactive parallel persistent
    recursive sensitive synthetic virtual volatile dirty done due dynamic empty equal even external
    false final finite free frozen full hidden idle integer internal invalid known lazy legal local
    native negative new null numeric obsolete odd open optional positive present primary primitive
    private public ready real relative remote safe same secure shown silent simple stale static
    strict transient true unique unknown valid verbose zero fuzzy nonempty nil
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
    tz=time+zone var=variable vars=variables
    api=API ascii=ASCII ast=AST cpu=CPU css=CSS csv=CSV dns=DNS html=HTML http=HTTP https=HTTPS
    id=ID ids=IDs io=I/O ip=IP jdbc=JDBC jms=JMS json=JSON pdf=PDF pid=PID sql=SQL ssl=SSL tcp=TCP
    tls=TLS ui=UI uri=URI uris=URIs url=URL urls=URLs utc=UTC uuid=UUID xml=XML yaml=YAML
    """.split()
)

"""Words that stand where a value could, and are prose, code or a form's wording instead."""

from ._patterns import word_set

# These may follow a finished value: "the password is marmalade if you need it".
CONNECTIVES = word_set("""
    and but or so if then for on at until unless when please btw now again though because since
    thanks thx ok okay lol all with without from as in yesterday today tomorrow tonight
    und aber oder für bitte et mais ou pour y pero para e mas per ma en maar voor och og и но для а
""")

GLUE = CONNECTIVES | word_set("""
    a an the this that these those it its it's i i'm i'll i've me my we our us you your you'll
    you're he his him she her they their them to of by into onto over under about after before
    between through via than not no nor any each every some both either neither such what which who
    whom whose where why how there here is are was were be been being am has have had do does did
    can cannot could may might must shall should will would isn't aren't wasn't don't doesn't didn't
    can't won't shouldn't hasn't only also too very just still never always often already ever yet
    more most less least much many other another own up down out off while once e.g i.e etc
    als esta este cette ce der die das den dem des ein eine einen einem einer ist sind war wird
    wurde werden nicht kein keine zu zum zur mit von auf im bei muss darf kann soll sie ihr ihre
    dein mein noch nur sehr wie
    aus nach vor über unter durch ohne beim vom ins hier dort wenn dass weil sich du ich wir diese
    dieser dieses eines einer deine deinen ihren ihrer ihres haben können müssen selbst auch dann
    ce ces cet qui où sa ses leur nous vous elle être sera peut par sous sans chez entre comme si
    ese esa esto sus tus ser será puede sin sobre desde hasta como donde cuando cada ya quand quand
    le la les un une du de est sont pas ne doit votre vos ton mon au aux dans sur avec trop très que
    el los las una del es son está debe tu su mi con por muy se al demasiado lo
    o os um uma da é não deve sua seu com muito na il di è non deve troppo che della
    het een van niet moet te je uw zijn är inte ett för er ikke ei ole nie jest się musi není je
    nem az nu este bir için değil tidak yang untuk harus không là của
    не на в с из от по к это ваш мой должен был была быть слишком уже как что или
""")

# What is said about a secret, what a form shows beside one, and what code puts in its place.
PLAIN = word_set("""
    required optional mandatory needed necessary important essential critical crucial vital key good
    bad better best worse worst great fine nice poor strong stronger strongest weak weaker weakest
    medium moderate fair high low long longer short shorter simple easy easier hard harder complex
    difficult tough common unique random secure insecure safe unsafe private public personal
    sensitive confidential valid invalid correct incorrect wrong right true false yes none null nil
    undefined empty blank missing unknown unset set reset hidden visible shown known given sent kept
    lost stolen forgotten forgot written taken chosen broken found made held built read gone dead
    old new same different similar identical equal current previous default temporary permanent
    available unavailable present absent active inactive ready pending working failing expiring
    changing coming loading annoying confusing everything nothing something anything enough
    sufficient insufficient obvious obsolete irrelevant relevant incomplete complete partial plain
    plaintext cleartext clear text numeric alphanumeric lowercase uppercase case secret above below
    inside outside behind elsewhere somewhere attached enclosed separate yours mine ours expired
    expires changed changes updated saved stored encrypted hashed protected disabled enabled removed
    redacted masked omitted withheld censored deleted revoked rotated provided supplied generated
    specified configured accepted rejected denied failed failure success successful error mismatch
    mismatched match matches verified confirmed compromised leaked locked unchanged used unused
    skipped passed done tbd tba tbc todo fixme n/a na nope unsure sorry warning note notes tip see
    ask use using enter type choose pick select create click tap press check contact call try leave
    keep make add provide specify contains contain include includes minimum maximum min max sign log
    login logon logout signin signup register continue submit cancel next back save show hide
    confirm confirmation change edit copy paste reveal generate update delete remove close help
    remember retype repeat verify send skip apply finish connect join unlock retry search settings
    username user email e-mail name phone address account profile security privacy policy
    description details status strength requirements rules hint field input label value values
    length characters chars character digits letters numbers symbols words format options option
    overview introduction summary usage example examples sample demo test testing dummy fake
    placeholder changeme changeit foo bar baz foobar xyz abc authentication authorization management
    manager protection recovery storage hashing encryption permission access home menu server host
    port database domain url website title comment comments role id date time number question string
    str bytes bytearray bool boolean int integer float char varchar object dict list array tuple map
    void function func callable unicode buffer data self this cls args kwargs arg param params var
    val const let return returns raise yield await async lambda def class else elif break pass end
    import print echo require nullable readonly auto automatic manual prompt stdin env file files
    compat systemd requisite include keyring keychain vault bitwarden lastpass keepass dashlane
    bcrypt scrypt argon sha md ldap oauth basic bearer digest result response request config one two
    three four five six eight ten twelve first last later soon instead
    anyway too twice likely unlikely possible impossible fixed static dynamic standard nonsense
    rubbish garbage junk gibberish awful silly dumb lame neat tricky risky clumsy ugly handy lengthy
    robust solid decent okay alright tiny huge large small big full blah whatever added ditto
    likewise builtin setting thing stuff history cheap free king paramount overkill trivial weird
    strange fun cool stupid ctrl cmd alt shift strg cwd nopasswd
    falsch korrekt abgelaufen sicher unsicher leer geheim stark schwach kurz lang vergessen ändern
    geändert eingeben bestätigen weiter anmelden abbrechen wiederholen zurücksetzen benutzername
    mindestens pflichtfeld pflicht siehe gespeichert verschlüsselt requis obligatoire invalide
    valide oublié fort court vide facultatif nécessaire confirmer continuer connexion annuler
    modifier voir aucun inconnu identifiant obligatoria obligatorio requerida requerido incorrecta
    incorrecto correcta inválida válida segura débil fuerte importante necesaria opcional olvidada
    continuar cancelar entrar usuario mínimo ninguna caducada obrigatória obrigatório incorreta
    fraca forte necessária expirada errada obbligatoria richiesta errata sbagliata scaduta sicura
    debole accedi
    verplicht vereist onjuist ongeldig verlopen vergeten belangrijk fout krävs felaktigt fel påkrevd
    feil forkert pakollinen väärä väärin vaaditaan wymagane nieprawidłowe błędne ważne povinné
    nesprávné kötelező hibás gerekli yanlış hatalı zorunlu salah wajib diperlukan
    обязателен обязательно обязательное требуется неверный неверен неправильный недействителен
    введите забыли истёк истек изменён изменен пустой слабый надёжный надежный важен минимум войти
    далее нет отсутствует скрыт необязательно
""")

# The model of remarks takes these for names, as their endings say nothing.
DESCRIPTIONS = word_set("""
    perfect terrific superb brilliant smart insane absurd bizarre odd funny boring embarrassing
    misleading lacking matching downstairs upstairs nearby away around hers theirs online offline
    stale fresh recent modern legacy original initial final local global remote central special
    general universal adequate appropriate duplicate compulsory voluntary sturdy tight loose soft
    thin wide narrow deep quick late heavy light rare exact precise vague opaque obscure cryptic
    binary ascii english latin alphabetic uniform constant transient volatile corrupt intact live
    stuck cut hit sold spoken toast trash crap moot bogus genuine legit plenty varies vary depends
    differs applies works fails exists follows manage view learn rotate regenerate revoke passkeys
    contents appearance billing notifications weg neu alt schlecht gleich bon mauvais perdu larga
    corta mala secreta longa curta boa ruim lunga mediocre crappy shoddy flimsy sloppy messy nasty
    pricey wordy shaky dodgy flaky buggy subpar feeble bland dull naive sane sound tame crude rough
    tiresome brittle fragile foolish childish strict lax concise brief verbose defunct worn overlong
    ideal superior inferior
""")
# And it takes these favourite passwords for remarks.
NOUNS = word_set("""
    croissant crescent darling viking lightning herring evening wedding animal family belly molly
    polly dolly sally emily italy sicily vegetable couscous enchanted wicked united haunted twisted
    blessed beloved sacred hundred mohammed mohamed ahmed alfred mildred
""")

UNITS = word_set("""
    characters character chars char digits digit letters words bits bit bytes byte days day hours
    minutes seconds months years times attempts tries tokens users lines percent ms px mm
    zeichen stellen caractères chiffres caracteres dígitos caratteri tekens tecken znaków символов
    символа цифр
""")

# A line with one of these before its label asks for a password, or talks about one.
ACTIONS = word_set("""
    forgot forgotten forget reset resetting change changing enter confirm retype repeat show hide
    create choose set update remember invalid incorrect wrong bad weak strong missing no without
    if elif while unless not and or def class function return import case when a an how why what
    last your
""")
INDEFINITE = word_set(
    "a an any every each no which what whose if whether when unless whenever best"
)

# Chinese, Japanese and Korean prose, where a passphrase in those scripts could stand.
UNSPACED_PROSE = frozenset(
    "不请請必须須的是为為已未无無没沒错錯误誤至少长長输輸入忘记記设設置修改重确確认認可选選空"
    "见見同密保强弱のをがはにでてすしまないん任意更変再력필없않다요세을를이가"
)

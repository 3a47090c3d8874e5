"""Everyday English words. A small library lacks most, which makes none a typo or a rarity."""

from __future__ import annotations

_WORDS = frozenset(
    """
    ability able abroad absolute accept access accident account accurate achieve across act action
    active activity actor actual ad adapt add address adjust admit adult advance advantage advertise
    advice advise affect afford afraid afternoon age agency agenda agent agree ahead aid aim air
    airline airport alarm album alert alive allow almost alone along already alternative although
    always amazing among amount analysis ancient anger angle angry animal ankle announce annual
    another answer anxiety anybody anyone anywhere apart apartment apology app appeal appear apple
    apply appointment approach appropriate approve area argue arm army around arrange arrest arrive
    arrow art article artist aside ask asleep aspect assign assist assume attach attack attempt
    attend attention attitude attract audience audio aunt author auto automatic autumn available
    average avoid awake award aware away awful baby back background bad bag bake balance ball ban
    banana band bank bar bare bargain barn base basic basis basket bat bath bathroom battery battle
    bay beach bean bear beard beast beat beautiful beauty become bed bedroom bee beef beer beg begin
    behave behavior behaviour behind belief believe bell belong belt bench bend benefit berry beside
    best bet better beyond bicycle bid big bike bill bin bind bird birth birthday bit bite bitter
    black blade blame blank blanket blend bless blind block blog blood bloom blow blue board boat
    body boil bold bolt bomb bond bone bonus book boost boot border bore born borrow boss bother
    bottle bottom bound bow bowl box boy brain brake branch brand brave bread break breakfast breath
    breathe breed brick bride bridge brief bright bring broad brother brown brush bucket budget bug
    build bulb bull bunch burn burst bury bus bush business busy butter button buy cab cabin cable
    cafe cage cake calculate calendar call calm calorie camera camp campaign cancel cancer candidate
    candle candy cap capable capital captain car card care career careful carpet carrot carry cart
    case cash cast castle casual cat catch category cause cave ceiling celebrate cell cent center
    central centre century certain chain chair challenge champion chance change channel chapter
    character charge charity charm chart chase chat cheap cheat check cheek cheer cheese chef
    chemical cherry chess chest chicken chief child chin chip chocolate choice choose chop church
    circle citizen city civil claim clap class classic classify clay clean clear clerk clever click
    client cliff climate climb clinic clip clock close cloth clothes cloud club clue coach coal
    coast coat code coffee coin cold collapse colleague collect college color colour column comb
    combine come comedy comfort command comment commercial commit committee common communicate
    community company compare compete complain complete complex compose computer concept concern
    concert conclude condition conduct conference confident confirm conflict confuse connect
    consider consist constant construct consume contact contain content contest context continue
    contract contrast contribute control convenient conversation convert convince cook cookie cool
    cope copy cord core corn corner correct cost cotton couch cough council count counter country
    county couple courage course court cousin cover cow crack craft crash crazy cream create
    creative creature credit crew crime crisis critic critical crop cross crowd crown cruel cruise
    crush cry culture cup cure curious curl currency current curtain curve custom customer cut cute
    cycle dad daily dam damage damp dance danger dare dark dash data date daughter dawn day dead
    deadline deaf deal dear death debate debt decade decide decision deck declare decline decorate
    deep deer default defeat defend define definite degree delay delete deliver demand dentist deny
    depart department depend deposit depth describe description desert deserve design desire desk
    despite dessert destroy detail detect determine develop device dial diary die diet differ
    different difficult dig digit digital dine dinner dip direct direction director dirt dirty
    disagree disappear disaster discount discover discuss disease dish disk display distance
    distinct district dive divide doctor document dog doll dollar door dose dot double doubt down
    download dozen draft drag drain drama draw drawer dream dress drift drill drink drive driver
    drop drug drum dry duck due dull dump dust duty eager ear early earn earth ease east easy eat
    economic economy edge edit editor educate effect efficient effort egg eight elbow elder elect
    electric element eleven email embrace emerge emergency emotion employ employee empty enable
    encourage end enemy energy engage engine engineer english enjoy enormous enough ensure enter
    entertain entire entrance entry envelope environment episode equal equipment error escape
    especially essay essential establish estate estimate even evening event eventually every
    everybody everyone everything evidence evil exact exam examine example excellent except exchange
    excite excuse exercise exist exit expand expect expense expensive experience experiment expert
    expire explain explanation explore export expose express extend extent extra extract extreme eye
    face facility fact factor factory fade fail faint fair faith fake fall false fame familiar
    family famous fan fancy far fare farm farmer fashion fast fat fate father fault favor favorite
    favour favourite fear feast feather feature fee feed feedback feel fellow female fence festival
    fetch fever few fiction field fifteen fifth fifty fight figure file fill film filter final
    finance financial fine finger finish fire firm first fish fist fit five fix flag flame flash
    flat flavor flavour flee fleet flesh flight flip float flood floor flour flow flower flu fluid
    fly focus fog fold folder folk follow fond food fool foot football force forecast foreign forest
    forever forget forgive fork form formal format former formula fort forth fortune forty forward
    found four fourth fox frame fraud free freedom freeze frequent fresh friday fridge friend frog
    front frost fruit fry fuel full fun function fund funny fur furniture further future gain
    gallery game gang gap garage garden garlic gas gate gather gear gender general generate generous
    gentle get ghost giant gift girl give glad glance glass global glove glow glue go goal goat god
    gold golf good goodbye govern government grab grace grade gradual graduate grain gram grammar
    grand grandfather grandmother grant grape graph grass grateful grave gray great green greet grey
    grid grill grip grocery ground group grow growth guarantee guard guess guest guide guilt guitar
    gun guy gym habit hair half hall ham hammer hand handle hang happen happy harbor harbour hard
    hardly harm harsh hat hate head headline heal health healthy heap hear heart heat heaven heavy
    heel height hell help helpful hen herb hero hide high highlight hike hill hint hip hire history
    hit hobby hold hole holiday hollow holy home homework honest honey honor honour hook hope horn
    horror horse hospital host hot hotel hour house household however hug huge human humor hundred
    hunger hungry hunt hurry hurt husband ice icon idea ideal identify identity ignore ill illegal
    illness image imagine immediate impact imply import important impose impossible impress improve
    inch incident include income increase indeed independent index indicate individual indoor
    industry influence inform information ingredient initial injure injury ink inner innocent input
    insect insert inside insist inspect inspire install instance instant instead instruction
    instrument insurance intend intense interest internal international internet interview introduce
    invent invest investigate invite invoice involve iron island issue item jacket jail jam jar jaw
    jazz jet job join joint joke journal journey joy judge juice jump junior jury justice keen keep
    kettle key keyboard kick kid kill kind king kiss kit kitchen knee knife knit knock knot know
    knowledge lab label labor labour lack ladder lady lake lamb lamp land lane language lap laptop
    large larger largest last late later latest laugh launch laundry law lawn lawyer lay layer lazy
    lead leader leaf league leak lean leap learn lease least leather leave lecture left leg legal
    lemon lend length lens less lesson let letter level library licence license lid lie life lift
    light like likely limit line link lion lip liquid list listen literature little live load loan
    local locate location lock log logic login lonely long longer longest loop loose lord lose loss
    lot loud love lovely low lower loyal luck lucky luggage lunch lung machine mad magazine magic
    mail main maintain major majority make male mall man manage manager manner manual many map march
    margin mark market marriage marry mask mass master mat match mate material math matter mature
    maximum mayor meal mean measure meat media medical medicine medium meet melt member memory
    mental mention menu mercy mere merge mess message metal meter method metre middle midnight mild
    mile military milk mill million mind minimum minister minor mint minus minute mirror miss
    mission mist mistake mix mobile mode model modern modest mom moment monday money monitor monkey
    month mood moon moral morning mortgage mother motion motor mount mountain mouse mouth move movie
    mud mug multiple murder muscle museum music mystery nail naked name nap narrow nation national
    native natural nature navy near nearby nearest neat necessary neck need needle negative neighbor
    neighbour neither nephew nerve nervous nest net network neutral never new news newspaper next
    nice niece night nine noble nobody nod noise none noon norm normal north nose nothing notice
    noun novel now nowhere number nurse nut oak obey object observe obtain obvious occasion occur
    ocean odd offer office officer official often oil old older oldest olive one onion online open
    operate opinion opponent opportunity oppose opposite option orange order ordinary organ organise
    organize origin original otherwise ought outcome outdoor outer outline output outside oven
    overall owe owl owner pace pack package pad page pain paint pair palace pale palm pan panel
    panic pants paper paragraph parcel parent park part participate particular partner party pass
    passage passenger passion passport password past pasta paste pat patch path patient pattern
    pause pay payment pea peace peach peak pear peel peer pen penalty pencil penny pension people
    pepper per percent perfect perform period permanent permit person personal persuade pet phase
    phone photo photograph phrase physical piano pick picture pie piece pig pile pill pillow pilot
    pin pine pink pint pipe pit pitch pity pizza place plain plan plane planet plant plastic plate
    platform play player playlist plead pleasant pleasure plenty plot plug plum plus pocket poem
    poet poetry point poison pole police policy polish polite political poll pond pool poor pop
    popular population pork port portion pose position positive possess possible post poster pot
    potato potential pound pour poverty powder power practical practice practise praise pray precise
    predict prefer pregnant prepare presence present preserve president press pressure pretend
    pretty prevent previous price pride priest primary prime prince principle print printer prior
    priority prison private prize probably problem procedure proceed process produce product
    profession professor profile profit program programme progress project promise promote prompt
    proof proper property proposal propose protect protein protest proud prove provide pub public
    publish pull pulse pump punch punish pupil purchase pure purple purpose purse pursue push put
    puzzle qualify quality quantity quarter queen query quest question queue quick quiet quit quite
    quiz quote rabbit race rack radio rage raid rail rain raise random range rank rapid rare rat
    rate rather ratio raw ray reach react read reader ready real realise reality realize rear reason
    receipt receive recent recipe recognise recognize recommend record recover red reduce refer
    reflect reform refund refuse regard region register regret regular reject relate relation
    relationship relative relax release relevant reliable relief religion rely remain remark
    reminder remote remove rent repair repeat replace reply report represent request require rescue
    research reservation reserve reset resident resist resolve resort resource respect respond
    response responsible rest restaurant restore result resume retail retain retire return reveal
    revenue reverse review revise reward rewrite rhythm rib rice rich rid ride rifle right ring rip
    ripe rise risk rival river road roast rob robot rock rocket rod role roll romantic roof room
    root rope rose rough round route routine row royal rub rubber rude rug ruin rule run rural rush
    rust sack sad safe safety sail saint sake salad salary sale salt same sample sand sandwich
    satisfy saturday sauce say scale scan scare scarf scene schedule scheme school science scientist
    scope score scratch scream screen screw script sea seal season seat second secret secretary
    section sector secure security see seed seek seem select self sell send senior sense sensitive
    sentence separate sequence series serious servant serve server service session set settle seven
    several severe sew sex shade shadow shake shallow shame shape share shark sharp shave shed sheep
    sheet shelf shell shelter shift shine ship shirt shock shoe shoot shop shore short shoulder
    shout shower shut shy sick side sight sign signal significant silence silent silk silly silver
    similar simple sin since sing singer single sink sir sister sit site situation six size skate
    sketch ski skill skin skip skirt sky slave sleep sleeve slice slide slight slim slip slope slot
    slow small smaller smallest smart smell smile smoke smooth snack snake snap snow soap soccer
    social society sock sofa soft software soil solar soldier sole solid solution solve somebody
    someone sometimes son song soon sore sort soul sound soup sour source south space spare spark
    speak speaker special specific speech speed spell spend spice spider spill spin spirit spite
    split spoil spoon sport spot spray spread spring spy square squeeze stable stack staff stage
    stain stair stake stall stamp stand standard star stare start state statement station statue
    status stay steady steak steal steam steel steep steer stem step stick stiff still sting stir
    stock stomach stone stop storage store storm story stove straight strain strange stranger strap
    strategy straw stream street strength stress stretch strict strike string strip stroke strong
    structure struggle student studio study stuff stupid style subject submit substance substitute
    succeed success sudden sue suffer sugar suggest suit suitable sum summarise summarize summary
    summer sun sunday super supper supply support suppose sure surface surgery surname surprise
    surround survey survive suspect swallow swap swear sweat sweep sweet swell swim swing switch
    sword symbol symptom system table tablet tackle tag tail take tale talent talk tall tank tap
    tape target task taste tax taxi tea teach teacher team tear technical technique technology teen
    telephone television temperature temple temporary ten tend tender tennis tense tent term
    terrible test text theater theatre theme theory therefore thick thief thin thing think third
    thirsty thirty thorough though thousand thread threat three throat throw thumb thursday thus
    ticket tide tidy tie tiger tight tile till time timer tin tiny tip tire tissue title toast today
    toe together toilet toll tomato tomorrow ton tone tongue tonight tool tooth top topic torch toss
    total touch tough tour tourist toward towel tower town toy trace track trade tradition traffic
    trail train trait transaction transfer transform translate transport trap trash travel tray
    treasure treat tree trend trial tribe trick trigger trim trip troop trouble truck true trunk
    trust truth try tube tuesday tune tunnel turn tweet twelve twenty twice twin twist two type
    typical tyre ugly ultimate unable uncle understand undo unfair uniform union unique unit unite
    universe university unknown unless unlike unusual update upload upper upset urban urge urgent
    use useful user usual vacation vague valid valley value van variable variety various vary vase
    vast vegetable vehicle venue verb verify version vessel veteran via victim victory video view
    village vine violence virtual virus visa visible vision visit visitor visual vital voice volume
    volunteer vote wage waist wait waiter wake walk wall wallet wander want war ward warm warn wash
    waste watch water wave wax way weak wealth weapon wear weather weave web website wedding
    wednesday weed week weekend weigh weight weird welcome well west wet whale wheat wheel whenever
    whereas wherever whip whisper white whole wide widow width wife wild willing win wind window
    wine wing winner winter wipe wire wise wish withdraw within without witness wolf woman wonder
    wonderful wood wool word work worker workout world worm worry worse worst worth wound wrap wrist
    write writer wrong yard yeah year yell yellow yes yesterday yet yield young youth zero zip zone
    zoo
    """.split()
)


def is_common(word: str) -> bool:
    """Whether a folded word is an everyday English word, or a correctly spelt form of one."""
    return word in _WORDS or any(base in _WORDS for base in base_forms(word))


def base_forms(word: str) -> list[str]:
    """The words of which this is a correctly spelt plural, tense or adverb, if they exist."""
    if word.endswith(("ies", "ied")):
        return [f"{word[:-3]}y", word[:-1]]
    if word.endswith(("ses", "xes", "ches", "shes")):
        return [word[:-2], word[:-1]]
    if word.endswith("s"):
        return [] if word.endswith("ss") else [word[:-1]]
    if word.endswith("ly"):
        return [] if word.endswith(("icly", "yly", "uely")) else [word[:-2]]
    if not word.endswith(("ed", "ing")):
        return []
    base = word[:-2] if word.endswith("ed") else word[:-3]
    if len(base) < 3:
        return [f"{base}e"]
    if base[-1] == base[-2] and len(base) <= 5:
        return [base, base[:-1]]
    # One that ends like stop or begin may double its last letter, so its plain form proves nothing.
    may_double = base[-1] not in "aeiouwxy" and base[-2] in "aeiou" and base[-3] not in "aeiou"
    if base[-1] == "e":
        return [base] if base.endswith("ee") else [f"{base}e"] * word.endswith("ed")
    return [f"{base}e"] if may_double else [base, f"{base}e"]

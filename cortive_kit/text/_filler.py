"""Filler words, which say how one asks and not what one asks for. All are in folded form."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from ._words import is_unspaced, words

_LISTS = {
    "en": """a about above after again ago all also am an and any anything anyway are arent as at be
    because been before being below between both but by can cannot cant could couldnt did didnt do
    does doesnt doing dont during each either else ever for from had hadnt has hasnt have havent
    having he hello her here hers herself hey hi him himself his how i if im in into is isnt it its
    itself ive just kindly may maybe me might mine more most much must my myself no nor not of off
    ok okay on once only onto or other our ours ourselves out over own perhaps please pls really
    regarding shall she should shouldnt so some something somewhere sorry such than thank thanks
    that the their theirs them themselves then there these they this those through to too under
    until up upon us very was wasnt we were werent what whatever whats when where whether which
    while who whom whose why will with wont would wouldnt you your yours yourself
    remember remind recall saved save captured bookmarked clipped noted note notes find show tell
    search look looking wondering cortive""",
    "de": """aber alle als also am an auch auf aus bei bin bis bitte da damit dann das dass dein dem
    den denn der des dich die diese diesem diesen dieser dieses dir doch du durch ein eine einem
    einen einer eines er es etwas fur gab gibt hab habe haben hast hat hatte hatten ich ihr ihre
    ihrer im in ins ist kann kannst konnen mal man mein meine meinem meinen meiner mich mir mit nach
    nicht noch nur ob oder sein seine seiner sich sie sind so uber um und uns unser unter viel viele
    vom von vor wann war waren warum was welche welchem welchen welcher welches wem wen wenn wer
    werden wessen wie wieso wir wird womit worauf worin worum wodurch wofur wo wurde wurden zu zum
    zur
    erinnerst erinnere finde gespeichert notiert notiz notizen suche zeig zeige""",
    "fr": """a ai as au aux avais avait avec avez avoir c ce ces cet cette combien comment d dans de
    des du elle en est et etait ete etre il ils j je l la le les leur lui m ma mais me mes moi mon n
    ne nos notre nous on ont ou par pas peux plait pour pourquoi qu quand que quel quelle quelles
    quels qui quoi s sa se ses son sont suis sur t te tu un une vos votre vous y propos sujet
    cherche enregistre enregistree enregistres montre note notes rappelle sauvegarde souviens
    trouve""",
    "es": """a acerca al algo como con cual cuales cuando cuanto cuantos de del donde el ella en era
    es esa ese eso esta estan este esto favor fue fueron ha han hay he la las le lo los me mi mis no
    nos o para pero por puedes que quien se si sobre son su sus te tengo tiene tu un una unas unos y
    yo busca encuentra guardado guarde muestra muestrame nota notas recuerdas recuerdame""",
    "it": """a ai al alla alle che chi ci come con cosa da dal dalla degli dei del della delle di
    dove e era gli ha hai ho i il in io l la le lo ma mi mia mie miei mio ne nei nel nella non o per
    perche puoi qual quale quali quando quanto questa questo se si sono su sui sul sulla sulle ti tu
    un una uno appunti cerca mostra mostrami note ricordi salvato trova""",
    "pt": """a ao aos as com como da das de do dos e ela ele em era essa esse esta este eu favor foi
    ha isso me meu meus minha minhas na nao nas no nos o onde os ou para pela pelo pode por qual
    quais quando quanto que quem sao se seu sobre sua tem tenho um uma voce
    anotacoes encontre guardei lembra mostra mostre notas procure salvei""",
    "nl": """aan al als bij dan dat de deze die dit door een en er had heb hebben heeft het hij hoe
    ik in is je kan kun maar me met mij mijn naar niet nog of om ook op over te tot uit van voor
    waar waarom wanneer was wat we welke werd wie ze zijn bewaard notities opgeslagen toon vind
    zoek""",
    "sv": """att av de dem den det du efter en ett for fran hade han har hon hur i inte jag kan med
    mig min mina mitt nar och om pa sig som till vad var varfor vem vi vilka vilken ar er hvad hva
    hvor hvordan hvem jeg mine og til af anteckningar gemt hitta lagret noter sparade sparat
    visa""",
    "pl": """a ale co czy dla dlaczego do gdzie i ile jak jaka jaki jakie ja jest kiedy kto ktora
    ktore ktory mam mi mnie moj moja moje moich na nie o od po przez sa sie temat to w we z za ze
    notatki pokaz zapisalam zapisalem znajdz""",
    "ru": """а был была были было в во вы где для до его ее если есть же за и из или их к как какая
    какие какое какои когда которыи кто ли мне меня мои моя мое моих мы на не но о об он она они от
    по почему при про с сколько со так то ты у чем что это этот я пожалуиста
    заметки наиди напомни покажи сохранил сохранила сохранял""",
    "tr": """bana ben benim bir bu da de hakkinda hangi icin ile kac kim mi mu nasil ne
    neden nedir nerede ve veya kaydettim notlarim""",
    "el": """ο η το οι τα του τησ των τον την και σε στο στη στην στα με για απο ποιο ποια ποιοσ τι
    που πωσ ποτε ειναι ηταν να μου ενα μια εχω εχει ειχα αποθηκευσει αποθηκευσα σημειωσεισ""",
    "hi": "का की के को में से पर है हैं था थी थे और क्या कौन कब कहाँ कैसे किस यह वह ने मेरा मेरी मेरे एक लिए",
    "ar": "في من علي الي عن ما ماذا هو هي هل كيف متي اين كم ان كان كانت ذي تي هذا هذه مع او",
}
# Foreign filler that is also an English word or name says nothing about a query's language.
_ALSO_ENGLISH = """ai al ale ar att bin bis cerca come comment con cosa da dal dan das de del
    dem den des die dir dit door dos du el elle em en era est et ha han hat hay il ins ja je kan
    kim la las le les lo los ma mal man med met mi min mir mit mon mu na ne non nos ont op os pa par
    pas per plait pour sa sao se si sig som son su sur sus ta te ti til till tot toon tu um un una
    uno van var vi vos visa war wen ze uber fur mia mina"""
_UNSPACED = frozenset("的了吗呢吧啊我你他她它们是在和与么什哪这那请把被谁怎嗎們這麼誰請")
_UNSPACED_PAIRS = frozenset("多少 如何 为何 时候 何时 一个 可以 能否 关于 笔记 保存 记得".split())


@cache
def _filler(code: str) -> frozenset[str]:
    return frozenset(_LISTS.get(code, "").split())


@cache
def _telling(code: str) -> frozenset[str]:
    foreign = _filler(code) - _filler("en") - set(_ALSO_ENGLISH.split())
    return frozenset(word for word in foreign if len(word) > 1 or not word.isascii())


def language(folded: Iterable[str]) -> str:
    """The language that the filler among these words points to: a code such as `de`, else `en`."""
    present = set(folded)
    english = len(present & _filler("en"))
    best, most = "en", 0
    for code in _LISTS:
        shared = len(present & _filler(code))
        sure = bool(present & _telling(code)) or (shared > 1 and not english)
        if sure and shared > max(most, english - 1):
            best, most = code, shared
    return best


def language_of(text: str) -> str:
    """A code such as `de`, or "" for an unknown language. In doubt, plain letters are English."""
    if (code := language(word for word in words(text) if not word.isdigit())) != "en":
        return code
    letters = ["".join(filter(str.isalpha, chunk)) for chunk in text.split()]
    return "" if 3 * sum(not word.isascii() for word in letters) > len(letters) else "en"


def is_filler(word: str, language: str = "en") -> bool:
    """Whether a folded word is filler. A run of Chinese or Japanese is if it holds a particle."""
    if is_unspaced(word):
        return word in _UNSPACED_PAIRS or any(c in _UNSPACED or "ぁ" <= c <= "ゖ" for c in word)
    return word in _filler(language)


def keywords(text: str) -> list[str]:
    """The distinct words of a query that are not filler, in order."""
    found = words(text)
    code = language(found)
    return list(dict.fromkeys(word for word in found if not is_filler(word, code)))

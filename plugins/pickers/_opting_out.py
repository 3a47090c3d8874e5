"""Recognises a user's wish that a message be kept out of the memory.

The rules are generous, since a needless match costs only a "remember that".
"""

from __future__ import annotations

import re

_KEEP = (
    r"(?:sav(?:e|ing)|stor(?:e|ing)|memori[sz](?:e|ing)|(?:remember|record|retain|keep|log|note|track"
    r"|persist|share|repeat|mention|hold on ?to)(?:g?ing)?"
    r"|(?:make|take|keep) (?:an? |any )?(?:note|record|memory|copy) of)"
)
_KEPT = r"(?:saved|stored|remembered|recorded|retained|kept|logged|noted|memori[sz]ed|written down)"
_NOT = (
    r"(?:don'?t|do not|never|not to|no need (?:for you )?to|needn't|(?:must|should)(?:n't| not)"
    r"|rather you (?:didn't|not)|prefer (?:that )?you (?:didn't|not)|without|avoid|skip"
    r"|refrain from|you (?:please )?not|mind not|stop)"
)
_THIS = (
    r"(?:(?:any|all) of )?(?:this|that|it|these|those|anything|what (?:i|follows)"
    r"|the (?:above|following)|(?:my|any|personal) (?:\w+ ){0,2}(?:details|info(?:rmation)?))"
)
_RECORDS = r"(?:(?:your|the|my|any) )?(?:[\w-]+ )?(?:memory|memories|notes|records?|profile)"

_WISHES = (
    rf"(?<!\bi )\b{_NOT} (?:(?:ever|please|you|need to|have to|bother|go) )*"
    rf"(?:{_KEEP}(?: {_THIS}\b|\s*(?:[.,;:!)]|$))|write {_THIS} down)",
    rf"\b(?:don'?t|do not) want (?:you (?:to )?{_KEEP}"
    rf"|{_THIS} (?:\w+ ){{0,3}}(?:{_KEPT}|{_RECORDS}))",
    r"(?:\bnot|n't|\bdont|\bnever|\bout of)\b[^.!?]{0,40}"
    r"\b(?:your [\w -]{0,12}|a |in |to )memory\b",
    r"(?:^|[.,;!] |please |then )(?:delete|erase|discard|wipe|scrub) (?:all )?(?:this|that)"
    r"(?:\W*$| after| later| from| once| when)",
    rf"\b{_THIS} (?:\w+ )?(?:\w+n't|\w+ not|not|\w+ never)(?: need)?(?: to)?(?: be| get)? {_KEPT}",
    rf"\bnot (?:to be {_KEPT}|(?:something |one )?(?:for you )?to {_KEEP}\b"
    rf"|for (?:{_RECORDS}|saving))",
    rf"\b(?:(?:keep|leave) {_THIS} (?:\w+ )?(?:out of|off)|{_NOT} (?:add|put|commit|write) {_THIS}"
    rf" (?:to|in|into|on)) {_RECORDS}\b",
    r"\bun(?:saved|recorded)\b|\bno (?:saving|storing|recording|notes|records?)\b"
    r"|(?:\bnot|n't)\b[^.!?]{0,40}\bon (?:file|(?:the )?record)\b",
    r"(?:^|[.,;!] |your |turn |switch )memory off\b",
    r"\b(?:(?:turn|switch) off|pause) (?:your )?memory(?:\W*$|[.,;:!]| for\b)",
    r"\b(?:outlive|outlast|(?:stays?|dies?) (?:in|with)|(?:not|never|n't) leave) (?:this|our) "
    r"(?:chat|conversation|session)\b",
    r"\boff[ -]the[ -]record\b|\bin (?:strict )?confidence\b|\bconfidentially\b|\bincognito\b",
    r"\bbetween (?:us|ourselves|you and (?:me|i))\b|\bno memory\b|\b(?:don'?t|do not) tell any",
    rf"\bkeep {_THIS} (?:to yourself|private|secret|confidential|quiet)\b",
    r"\b(?:this|that|it)(?:'s| is| stays) (?:\w+ )?(?:private|confidential|a secret|sensitive)\b",
    r"(?<!n't )(?<!dont )(?<!not )(?<!never )(?<!\bi )(?<!always )"
    r"\bforget (?:(?:that |what )?i (?:\w+ )?(?:said|told|mentioned)"
    r"|(?:about |all )?(?:this|that|it)\b)",
)
IN_ENGLISH = re.compile("|".join(_WISHES), re.IGNORECASE)
#: These are matched folded, so they are written without accents.
IN_OTHER_LANGUAGES = (
    r"nicht (?:ab)?(?:speichern|merken)|(?:speichere?|merke? dir) (?:\w+ ){1,3}nicht\b|unter uns"
    r"|\bne (?:\w+ |l')?(?:retiens|retenez|memorise|enregistre|sauvegarde|garde)z? pas|entre nous"
    r"|\b(?:no|nao) (?:l[oa] |o )?(?:guarde|recuerde|memori[cz]e|salve|almacene)s?\b"
    r"|\bnon (?:salvar|memorizzar|ricordar)|niet (?:opslaan|onthouden)|\bsla \w+ niet op"
    r"|\b(?:spara|gem|lagre) (?:inte|ikke)|\bikke lagre|\bnie (?:zapisuj|zapamietuj)"
    r"|не (?:сохраня|запомина|записыва)|\bkaydetme(?:yin)?\b|μην (?:το )?αποθηκευ"
    r"|(?:याद|सेव) (?:मत|न) |لا تحفظ|(?:不要|[别別]|不用|勿)(?:保存|[记記][住录錄下]|[储儲]?存)"
    r"|(?:保存し|記録し|記憶し|覚え)ないで"
)

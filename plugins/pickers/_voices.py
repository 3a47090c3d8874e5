"""Tells when the "I" of a message is someone else, is invented, or speaks only for a while."""

from __future__ import annotations

from ._grammar import SPAN, THIS_CHAT, rule

_SPEAKS = (
    r"(?:sa(?:id|ys|ying)|wr(?:ote|ites(?=[,:]))|reads(?=[,:])|sent|told|tells|replied|rang"
    r"|argued|claims|messaged|stated|shared|quoted|confided|goes(?=[,:]| like)"
    r"|(?:text|e-?mail|post|tweet"
    r"|comment|respond|claim|complain|insist|answer|ask|explain|mention|admit+|dm'?|whatsapp+|slack"
    r"|ping|announc|confess|describ|introduc)e?d)"
)
_NOT_THE_USER = r"(?<!\bi )(?<!\bwe )(?<!'ve )(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\byou )"
_MATERIAL = (
    r"(?:message|text|e-?mail|note|letter|quote|review|comment|reply|feedback|excerpt|post|thread"
    r"|bio\w*|profile|cv|words|intro\w*|transcript|testimonial|voicemail|tweet|speech|lyrics)s?"
)
_INVENTED = (
    r"(?:novel|story|stories|screenplay|campaign|scenario|scene|poem|fanfic|sketch|chapter|diary"
    r"|improv|fiction|dialogue|song|rpg|d&d|skit|tale|essay|riddle|puzzle|character|avatar|dream"
    r"|joke|quiz|memoir|legend|fantasy)"
)
# What follows such a sentence is not the user's own.
_HANDS_OVER = rule(
    rf"^(?!(?:as|like) )(?:[\w'-]+,? ){{1,7}}?{_NOT_THE_USER}{_SPEAKS}\b",
    rf"\b{_MATERIAL} (?:from|by)\b|^(?:(?:this|that|here)(?:'s| is) |(?:i )?got this )?from "
    r"(?:an?|the|my|our|one) (?!(?:\w+ )?(?:experience|point|side|end|start)\b)",
    rf"\b(?:his|her|their|(?!let|it|that|here|there)\w+'s) (?:\w+ )?{_MATERIAL}\b",
    # It points at what comes next.
    r"\b(?:below|as follows|the following|like (?:this|so)|verbatim|word for word|pasting)\W*$",
    r"^(?:here(?:'s| is| are)|pasting|copying|forwarding)\b(?!.*\b(?:me|my|our|thing|deal)\b)",
    r"\b(?:overheard|according to|on behalf of|(?:voice|perspective|shoes|role|words) of)\b",
    r"^(?:dear \w+|subject:|from:|fwd?:|\W*(?:begin )?(?:forwarded|original) message)",
    rf"^(?!(?:i|we|my|our|always|never)\b)(?:[\w'&-]+,? ){{0,8}}{_INVENTED}\b",
    rf"^(?:i'm|i am|we're|we are) (?:\w+ing )(?:\w+ ){{0,3}}{_INVENTED}\b",
)
# Before a colon, anything but these names a speaker or a source.
_OWN_LEAD_IN = rule(
    r"^(?:i|we)\b(?! (?:got|found|saw|received|read|heard|copied)\b)",
    r"\b(?:me|myself|us|context|background|remember|mind|forget|reminder|fyi|btw|ps|p\.s\.?|also"
    r"|things?|preferences?|rules?|setup|conventions?|update|correction|facts?|record|reference|tip"
    r"|clarify|clear|aside|info|important|heads up|way|know|actually|again|please|yes|no|ok|okay"
    r"|edit|now|forward|future|repo|project|general|default|constraints?|requirements?|news)\W*$",
    r"^(?:(?:a |one )?(?:quick|side|small|last) )?note\W*$",
)
_FIRST_PERSON = rule(r"[\"“'‘]?(?:i|my|we|our|always|never)\b|$")
# Wherever such a sentence stands, it casts the whole message as invented, reported or passing.
_FRAME = rule(
    r"^(?:(?:now|ok|okay|so|please|let's|let us),? )*(?:pretend|imagine|suppose|assume (?:that )?i"
    r"|(?:act|speak|talk|write|answer|reply|respond) (?:as|like) (?!(?:\w+ as|usual|before)\b)"
    r"|be (?:an?|my) |(?:do|run|try) an? (?:mock|pretend|practice|fake) "
    r"|play (?:a|an|the)|say (?:that )?i|what if|you(?: are|'re) (?:now )?an? )",
    r"\b(?:hypothetical(?:ly)?|role-?play(?:ing)?(?! games)|in[ -]character|back ?story|monologue"
    r"|(?:fictional|fictitious|imaginary|made-up|fake|dummy|sample|example) (?:\w+ )?(?:character"
    r"|person|user|bio\w*|profile|patient|customer|data|sentence))\b",
    r"\b(?:my|the|this|our|his|her|a new) (?:[\w&]+ )?(?:character|protagonist|narrator|villain"
    r"|hero(?:ine)?|npc|oc|persona)\b(?! (?:set|encoding|limit|count|development))",
    r"\bcharacter (?:bio\w*|sheet|profile|sketch|description)",
    rf"\b(?:for|in|of|from) (?:my|this|our) (?:[\w&]+ )?{_INVENTED}\b",
    rf"\bthat(?:'s| is| was) (?:what|how) (?!i |we )(?:\w+ ){{1,3}}(?:{_SPEAKS}|put)\b|\bquoting\b",
    r"\b(?:his|her|their) words\b|, (?:he|she|they) (?:sa(?:ys?|id)|wrote|writes)\W*$",
    r"^(?:(?:that|this|it)(?:'s| is) )?(?:but )?(?:(?:just|only) )?(?:for (?:now|today|tonight"
    rf"|{SPAN})|temporar\w+|(?:{THIS_CHAT})[\w ]*)(?: only)?\W*$",
    r"^(?:i'm|i am|we're|we are) (?:\w+ing|away|in|on)\b.*\bthis (?:week|weekend|month|summer)\W*$",
    r"^(?:just kidding|only joking|jk|not really|none of (?:that|this) is true)\b",
)
_LONGEST = 500


def hands_over(sentence: str) -> bool:
    """Whether the rest of the sentence, and what comes after it, may be another's words."""
    text = sentence[:_LONGEST].replace("’", "'")
    lead_in, colon, rest = f"{text} ".partition(": ")
    if colon and _FIRST_PERSON.match(rest) and not _OWN_LEAD_IN.search(lead_in):
        return True
    return bool(_HANDS_OVER.search(text))


def frames_the_message(sentence: str) -> bool:
    return bool(_FRAME.search(sentence[:_LONGEST].replace("’", "'")))

"""Recognises a durable English sentence by a cue, such as "remember", "always" or "I prefer"."""

from __future__ import annotations

import re

from ._grammar import PAST, SPAN, THIS_CHAT, rule
from ._plain import IN_HAND, STATES, is_plain_statement
from ._subjects import HERE

_FILLERS = rule(
    r"(?:(?:ok(?:ay)?|so|also|and|but|btw|by the way|fyi|please|pls|hey|hi|actually|oh|just so you"
    r" know|just|well|yeah|thanks|honestly|personally|generally|in general|for context|heads up"
    r"|one more thing|p\.?s\.?|sorry|at work|at home|these days|nowadays|(?:no|yes|nope"
    r"|correction|update|note|important|reminder)(?=[,:]))(?:[,:;!]| [-–—])? )+"
)
_VERB = (
    r"(?:please |just |only |always |never |don't |do not )*(?:use|answer|reply|respond|write|keep"
    r"|give|show|ask|run|put|add|include|avoid|prefer|make|call|send|format|skip|sort|assume|treat"
    r"|create|open|check|tell|let|be|stick|leave|start|explain|name|save|book|round|cite|address"
    r"|refer|set|pin|sign|squash|commit|target|deploy|convert|list|stop|speak|default|go|try)\b"
)
_STANDING = r"(?:from now on|going forward|from here on(?: out)?|moving forward|henceforth)"
_WE = (
    r"(?:i|we)(?:'ve| have)?(?: (?:really|strongly|much|generally|mostly|mainly|only|now|all|do"
    r"|also|still|absolutely|just|finally|recently))*"
)
# What follows points at something in the conversation, and means nothing outside it.
_THING = (
    r"(?!(?:it|this|that|these|those|you|yours?|mine|him|her|them|how|what|where|when|option|both"
    r"|either|number|one|up|out|into|down|a (?:lot|bit)|an?other|the (?:way|idea|first|second"
    r"|third|last|next|other|former|latter|wrong|new|old|same|previous|original|look|sound"
    r"|\w+ (?:one|version|draft|option|approach|wording|answer|idea)))\b)\S"
)

_REQUEST = rule(
    r"(?:(?:i (?:want|need) you to |you should )?remember|(?:keep|bear) in mind|(?:don't|do not"
    r"|never) forget|(?:make|take) a note|(?:save|remember|note) (?:this|that)(?= to| for|:)"
    r"(?: to (?:your )?memory| for \w+(?: time)?)?)(?P<mark>[,:]| [-–—]| that)? (?P<rest>.+)"
)
_CLAUSE = rule(
    r"(?:i|we|he|she|they)\b.",
    r"to (?:always|never) .",
    r"(?!(?:to|when|how|what|where|why|who|if|me|about|of|the (?:time|day|last))\b)\S+ "
    r"(?:(?!(?:i|we|you|that|when|to)\b)\S+ ){0,5}?(?:is|are|has|have|must|should|can't|cannot"
    r"|don't|doesn't|need|use|go|live|run|(?!this|his)\w+[^s\W]s)\b \S",
)
_REMINISCENCE = rule(r"(?:time|day|one|thing)\b", r"(?!(?:if|when\w*|\w+ly)\b)\w+ (?:we|i|you) ")
_EXPLICIT = rule(
    rf"(?:for future reference|for the record|{_STANDING})[,:]? (?!(?:i|we) (?:{PAST}|didn't))"
    r"(?!(?:it|that|this|with|is|was)\b)\S+ \S",
    rf".{{8,}}\b{_STANDING}\W*$",
    r".{12,}[,;] (?:so |please )*(?:remember (?:that|this)|keep (?:that|this) in mind)\W*$",
)
_RULE = rule(
    rf"(?:you (?:should|must) |(?:make sure|be sure) (?:to|you) )?(?:always|never)(?:,? ever)? "
    rf"(?!{PAST}|(?:mind|again|before|ever|in|have|has|a|an|the|so|too|good|great|nice|happy|glad"
    r"|fun|on|at|with|going|gonna|wanna|say never|give up|enough|\w+[^s\W]s|\w{3,}ing)\b)\w",
    rf"(?:in (?:the )?future|by default|as a (?:general )?rule|next time)[,:]? "
    rf"(?:{_VERB}|you should|please |don't |do not |always |never |no more "
    rf"|(?:i|we)(?:'d| would)? (?!will|might|may|hope|plan|want to|like to|{PAST}))",
    rf"(?:don't|do not) ever {_VERB}",
    rf"{_VERB}.+ (?:by default|in (?:all )?future(?: \w+)?|unless i (?:say|ask|tell).*)\W*$",
    rf"(?:whenever|every time|any time|when(?= i (?:ask|say))) (?:i|you|we) [^,]+, "
    rf"(?:{_VERB}|i mean)",
    r"(?:you can )?(?:call me|address me as|refer to me as|i go by) (?-i:[A-Z][a-z])(?!\w*day\b)",
)
_HABIT = rule(
    # "I love the intro" is praise for the work in hand.
    rf"{_WE} (?:(?:don't|do not|no longer) (?:really )?)?(?:prefer|(?:like|love|hate|dislike|enjoy"
    r"|can't stand|avoid)(?! the (?-i:[a-z]))) "
    r"(?!to (?:ask|say|bother|admit|break|tell|know|think|interrupt|be (?:a|that))\b)"
    rf"(?:{_THING}|(?:it )?when you |that you (?:always|never) )",
    rf"i(?:'m| am) (?:not )?a (?:big |huge )?fan of {_THING}",
    rf"i(?:'d| would) (?:always|usually|generally) (?:rather|prefer) {_THING}",
    rf"{_WE} (?:(?:don't|do not|no longer) )?(?:use|rely on|deploy|eat|drink|speak) {_THING}",
    rf"{_WE} (?:always|never|usually|normally|typically|tend to) (?!{PAST}|(?:forget|get|know"
    rf"|wonder|seem|feel|end up|struggle|mess|remember|understand|really|have trouble)\b)"
    rf"\w+ {_THING}",
    rf"{_WE} (?:(?:chose|chosen|picked|adopted|went with|(?:settled|standardi[sz]ed) on) "
    r"(?!(?:up|out|a|some|my|our)\b|.* up\b|the (?-i:[a-z])(?!.* (?:over|as|for) ))"
    rf"|(?:switched|moved|migrated) (?:(?:my|our|all) .+ |over )?(?:to|from|off) "
    r"(?!(?:the|an?|my) (?-i:[a-z]))"
    rf"|decided (?:on|against|that|(?:not )?to (?:use|go with|keep|drop|stay|stick|switch|move"
    rf"|adopt|stop|deprecate|store|host|ship|support|\w+ (?:all|every)))\b ?){_THING}",
    r"we (?:decided|agreed) (?:not )?(?:to (?!(?:order|eat|go"
    r"|take|leave|wait|meet|have|get|walk|head|grab|try|call|ask|see|watch|visit)\b)\w+|that) "
    + _THING,
    r"we(?:'re| are) (?:going|sticking) with " + _THING,
    r"(?:i|we)(?:'m|'re| am| are) (?:now using|using .+ (?:as (?:my|our)|these days|nowadays)) ?",
    rf"we (?:only |don't )?(?:run|host|ship|release|keep|store|track|follow|write|target|support"
    rf"|squash|tag|indent|name|bill|meet) (?!(?:on )?\w+(?<!th)ing\b|late|low|again){_THING}",
)
_SELF = rule(
    rf"i (?:live in|work (?:at|for|as|remotely|from home|in)) ?(?!a world|fear){_THING}?",
    r"i(?:'m| am) (?:(?:severely |very )?allergic to|(?:a )?(?:vegetarian|vegan|pescatarian)\b"
    r"|based in|left-handed|colou?r-?blind|dyslexic|diabetic|co?eliac|\w+[ -]intolerant"
    r"|a native \w+ speaker|an? (?:\S+ ){0,2}(?:developer|engineer|designer|scientist|teacher"
    r"|nurse|doctor|lawyer|researcher|manager|analyst|writer|accountant)"
    r"(?: (?:at|for|in) .+)?\W*$)",
    r"(?:i|we) have (?:an? \w+ (?:allergy|intolerance)|\w+ (?:kids?|child|children|sons?|daughters?"
    r"|cats?|dogs?)(?:,? (?:aged|named|called) .+)?\W*$)",
    r"(?:my|our) [\w' -]{2,30} (?:is|are) (?:called|named) \w",
    r"(?:my|our) (?:\w+'s (?:name|birthday) is|name's) \w",
    r"(?:my|our) (?:wife|husband|partner|son|daughter|sister|brother|mother|father|mum|mom|dad)"
    r" (?:is (?:allergic|vegan|vegetarian|(?-i:[A-Z])\w+\W*$)|lives in|works (?:at|as))",
    r"(?:our|my (?:team|company)) (?:[\w-]+ ){0,3}?(?:uses|prefers|runs on|deploys|lives in"
    r"|is hosted|is written in|follows) \S",
)
_HERE = rule(rf"(?:in|for|on|across|throughout) (?:{HERE})[,:]? ")
_HOUSE_RULE = rule(
    r"(?:please |only |don't |do not )*(?:use|prefer|avoid|keep|stick to|follow|indent|no) \S",
    r"(?:[\w/.-]+ ){1,3}?(?:lives?|go|goes|must|belongs?|uses?) \S",
)
_REPLIES = r"(?:all (?:of )?)?(?:your |the )?(?:answers|replies|responses|explanations)\b"
_STYLE = rule(
    rf"(?:keep|make|start|end|write|format|give me) (?:\w+ )?{_REPLIES}",
    rf"(?:{_VERB}|no |stop |don't |do not ).* in {_REPLIES}",
    r"(?:no|don't|do not) [^,]+, ever\b",
    r"(?:when|whenever|if|in|for|before) [^,]{4,60}, (?:please )?(?:always|never) \w",
    r"i (?:want|like|need) .+ (?:(?:for|in|with) (?:every|each) (?:answer|reply|claim)|every time)",
    r"(?:answer|reply|respond|talk|speak)(?: to)?(?: me)? in (?:\w+ )?(?-i:[A-Z])\w+\W*$",
    r"(?:stop|quit) (?:using|adding|saying|apologi[sz]ing|suggesting) (?!(?:the|it|an?|my)\b)",
    rf"{_VERB}.+, (?:always|every time|i (?:never|always) (?:want|prefer) .+)\W*$",
    rf"(?:whenever|every time|any time) you(?:'re| are) [^,]+, (?:{_VERB}|say)",
)
_CHANGE = rule(
    r"(?:i|we)(?:'ve| have)? (?:(?:gave|given) up|quit|stopped) (?:smoking|drinking|eating|using"
    r"|driving|alcohol|coffee|caffeine|meat|sugar|my job)",
    r"(?:i|we)(?:'ve| have)? (?:just )?(?:relocated to|moved to|started (?:working )?at) "
    r"(?-i:[A-Z])",
)
_ATTRIBUTE = rule(
    r"(?P<owner>my|our) (?P<noun>[\w'/-]+(?: [\w'/-]+){0,3}?)(?: of choice)?"
    r"(?: is| are|(?<=name)'s) (?:now |actually )?(?P<value>.+)"
)
# "My editor is Helix" gives a value, and "my editor is slow" gives none.
_NAME_OR_FIGURE = rule(
    r"(?:(?:an?|the|on|at|in|called|named) )*[\"'`“]?(?:(?-i:[a-z]?[A-Z](?![A-Z]{4}))|[$€£+]?\d"
    r"|\S+[@/]\w)"
)
_MEASURED = rule(r"\S+ (?:years?|months?|weeks?|days?|minutes?|hours?|lines?|percent)\b|\d+ ?%")
_SETTING = rule(
    r"\b(?:favou?rite|preferred|default|main|primary|usual|go-to|native)\b",
    r"\b(?:(?:nick|user|sur|host)?name|handle|editor|ide|shell|terminal|browser|os|system|distro"
    r"|stack|framework|database|theme|font|layout|branch|region|currency|locale|team|role|job|title"
    r"|occupation|provider|host|domain|registry|formatter|linter|runner|compiler|manager|employer"
    r"|company|bank|city|country|hometown|time ?zone|licen[cs]e)$",
)
_LABEL = rule(
    r"(?:green|red|open[ -]\w+)\W*$",
    rf"(?:an? (?=(?:\w+ )*\w+(?:er|or|ist|yst|ect)\b))?(?!(?:{STATES}|an?|the|not|very|on|in|at"
    r"|\w{3,}(?:ed|ing|ly|ful|less|ous|ive|able|ible|ggy))\b)"
    r"[\w.+-]+(?: [\w.+-]+){0,2}(?:, .*)?\W*",
)
_PASSING_NOUN = rule(
    r"\b(?:order|ticket|tracking|confirmation|flight|booking|account|card|deadline|budget"
    r"|question|problem|concern|issue|goal|point|worry|guess|error|next)\b|^code$"
)
_PASSING = rule(
    r"\b(?:today|tonight|tomorrow|yesterday|right now|for now|at the moment|just (?:now|once)"
    r"|this (?:time|once|morning|afternoon|evening|week|weekend)|last night|by (?:mistake|accident)"
    r"|kidding|temporar\w+|for the (?:time being|moment)|at present|this (?:month|sprint|trip)"
    r"|(?:until|till|til) (?!\d|(?:late|noon|midnight)\b)|while (?:i'm|i am|we're|we are|we|the)"
    rf"|for {SPAN}(?! (?:a|an|every|each|per|now|daily)\b))\b"
)
_FOR_THIS_CHAT = rule(THIS_CHAT)
_ENDS = rule(r"\b(?:until|till|for (?:now|today|tonight|the time being)|temporarily)\b")
_LEADS_TO_A_TASK = rule(
    r"(?:[,;]|\b(?:and|but|so)) (?:(?:how|what|why|which|where) (?:do|does|can|should|is|are|would)"
    r"|(?:can|could|would) you|any (?:idea|tips|suggestion))",
    r"\b(?:and|but) (?:now )?(?:(?:it|this|that|the \w+|i|i'm|we|nothing)(?:'s)? (?:\w+ )?)?"
    r"(?:(?:fail|crash|hang|throw|happen)(?:s|es|ed|ing)?|keeps|getting|get an?|got|won't|doesn't"
    r"|isn't|can't|broke|lost|need|still|stopped)\b",
)


def is_durable(sentence: str) -> bool:
    if not 2 <= len(sentence.split()) <= 60:
        return False
    text = re.sub(r"(?i)\b(i(?=m\b)|don(?=t\b))", r"\1'", sentence.replace("’", "'"))
    text = text[fillers.end() :] if (fillers := _FILLERS.match(text)) else text
    if _FOR_THIS_CHAT.search(text):
        return False
    if (request := _REQUEST.match(text)) and _is_worth_keeping(request["mark"], request["rest"]):
        return True
    if _EXPLICIT.match(text):
        return not _ENDS.search(text)
    if request or any(sign.search(text) for sign in (_PASSING, _LEADS_TO_A_TASK)):
        return False
    if here := _HERE.match(text):
        text = text[here.end() :]
    if _RULE.match(text) and len(text.split()) + bool(here) > 2:
        return True
    if IN_HAND.search(text):
        return False
    is_cued = any(cue.match(text) for cue in (_HABIT, _SELF, _STYLE, _CHANGE))
    is_house_rule = bool(here and _HOUSE_RULE.match(text))
    return is_cued or is_house_rule or _is_attribute(text) or is_plain_statement(text)


def _is_worth_keeping(mark: str | None, rest: str) -> bool:
    """Tells "remember that I cycle" from "remember to call" and "remember that bug we fixed"."""
    if not mark:
        return bool(_CLAUSE.match(rest))
    return " " in rest and not (mark.lower() == " that" and _REMINISCENCE.match(rest))


def _is_attribute(text: str) -> bool:
    found = _ATTRIBUTE.match(text)
    if not found or _PASSING_NOUN.search(found["noun"]):
        return False
    if _NAME_OR_FIGURE.match(found["value"]):
        return found["owner"].lower() == "our" or not _MEASURED.match(found["value"])
    return bool(_SETTING.search(found["noun"]) and _LABEL.fullmatch(found["value"]))

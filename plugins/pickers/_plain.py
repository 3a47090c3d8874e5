"""Recognises a plain statement about oneself or one's project by its grammar.

What lasts is said in the simple present: "I keep kosher", "our views are Slim templates". The ways
of saying that are endless, so the lists here hold the exceptions: talk about the work in hand.
"""

from __future__ import annotations

import re

from ._grammar import PAST, rule
from ._subjects import HERE, HOUSEHOLD, RELATIVES, SOFTWARE

_ADVERBS = (
    r"(?:(?:\w+ly|always|never|often|also|still|all|both|do|much|quite|rather|very|no longer"
    r"|don't|do not|can't|cannot|can only|won't|will not|will never) )*"
)
# Verbs of the conversation itself, and of trouble.
_TALK = (
    "think|guess|suppose|believe|feel|see|mean|know|understand|agree|disagree|wonder|hope|wish|want"
    "|need|doubt|bet|assume|suspect|expect|remember|recall|forget|notice|reali[sz]e|appreciate|try"
    "|thank|apologi[sz]e|care|mind|seem|end|figure|reproduce|tell|say|ask|give|mess|mix|struggle"
    "|find|get|keep|have|got|am|are|will|shall|should|can|could|may|might|must|would|just|did"
    "|didn't"
    "|wanna|gotta|like|love|hate|prefer|enjoy|dislike|set|put|hit|read|let|cut|call|pass|return"
    "|open"
    "|click|check|look|wait|decide|plan|intend|promise|swear|admit|hear|miss|regret|receive|access"
    "|connect|log|load|start|stop|finish|fix|make|help|come|change|add|remove|delete|loop|parse"
    "|type"
    "|follow(?! )|stand|chose"
    "|lost|broke|forgot|spent|built|won|fell|ate|drank|slept|woke|haven't|wasn't|wouldn't|couldn't"
)
STATES = (
    "sure|unsure|certain|sorry|afraid(?! of)|glad|happy|sad|angry|tired|exhausted|bored|hungry|sick"
    "|ill|busy|free|late|early|ready|done|finished|back|here|there|home|out|off|away|up|down|stuck"
    "|lost|confused|curious|worried|excited|fine|ok|okay|good|great|bad|wrong|right|close|about"
    "|almost|nearly|unable|able|supposed|gonna|aware|convinced|impressed|frustrated|annoyed|serious"
    "|surprised|disappointed|grateful|thankful|nervous|stressed|cold|hot|behind|set|low|short|open"
    "|slow|fast|broken|dead|empty|full|gone|green|red|flaky|weird|odd|different|closed|due|over"
    "|halfway|easy|ears|game|torn|keen(?! on)|tempted|swamped|knackered|shattered|stumped|puzzled"
    "|baffled|overwhelmed|unclear|positive|confident|relieved|embarrassed|furious|thirsty|sleepy"
    "|unwell|alone|through|past|inside|nowhere|half|rusty|pressed|logged|signed|connected|satisfied"
    "|pleased|thrilled|sold|told|interested|concerned|terrible|awful|loud|noisy|dirty|in a meeting"
    "|asleep|awake|outside|upstairs|offline|online|blocked|locked|delayed|frozen|stale|ugly|a mess"
    "|a (?:bit|little|lot)|kind of|sort of|too|so|just|still|all set|all good|no(?:t)? longer"
)
_TROUBLES = (
    r"question|problem|issue|error|bug|idea|clue|feeling|doubt|trouble|meeting|call|interview|exam"
    r"|deadline|headache|cold|hangover|minute|hour|second|time|moment|request|task|file|list|log"
    r"|draft|guess|thought|point|concern|reservation|appointment|flight|order|dataframe|array"
    r"|string"
    r"|function|script|table|column|branch|test|conflict|typo|spreadsheet|csv|document|presentation"
)
_DEGREE = r"(?:(?:not|a|an|\w+ly|very|quite|pretty|all|both|now|also|always) )*"
_FEELINGS = (
    r"aversion|dislike|distaste|preference|fear|phobia|objection|passion|interest|allerg\w+"
    r"|intolerance|sensitivity"
)

#: Points at the conversation or at the moment, so that it would mean nothing later.
IN_HAND = rule(
    r"\b(?:(?:above|below)(?! (?:an?|the|my|our|\d+)\b)|the given|attached|following|lol|haha"
    r"|thanks|oops|currently|so far|yet|earlier"
    r"|(?:in|for) (?:a|an|five|ten|\d+) (?:sec\w*|min\w*|hour|bit)s?|at (?:line|step))\b",
    rf"\b(?!{HERE})(?:this|these(?! days)|those(?! (?:that|who|with))|that(?= one\b|\W*$))\b"
    r"(?! is (?:because|due))",
    r"^i\b.*\bhere\b",
    r"\w\(\)|\b(?:line|step|page) \d|\band then\b|\d ?(?:%|percent)\W*$",
    r"\b(?:an?|the) (?:\w+ )?(?:array|loop|dict|variable|row|snippet|argument|lookup|regex|method"
    r"|counter|index|result|output|string|cell|callback)\b",
)
_TROUBLE = rule(
    r"\b(?:fail(?:s|ed|ing)|crash(?:es|ed|ing)|hangs|broke|(?:won't|doesn't|isn't|not) (?:work|load"
    r"|start|open|run|compile|build)\w*|again|right away|wrong|twice|keeps? \w+ing|stopped)\b",
    r"[,;] (?:so |please )*(?:help|give|write|tell|suggest|what|how|can|any)\b|\bplease\b",
)
_TASTE = rule(
    rf"i {_ADVERBS}(?:dislike|despise|detest|loathe|adore|abhor|avoid|refuse to|prefer(?: not)? to"
    r"|try to avoid|steer clear of|stay away from|only (?:want|like|enjoy)|never want|(?:learn"
    r"|work|study) best"
    r"|stand|tolerate|abide) (?!(?:it|you|your|the (?:first|second|last|other))\b)\S",
    rf"i have {_DEGREE}(?:no |[\w-]+ ){{0,2}}(?:{_FEELINGS})\b",
    rf"i(?:'m| am) {_DEGREE}(?:(?:interested|keen|big) (?:in|on)|(?:terrified|scared|afraid|fond"
    r"|frightened|wary) of|(?:sensitive|averse|opposed|prone|new) to|into|passionate about"
    r"|uncomfortable (?:with|in|around)) (?!(?:it|you|your|\w+ing (?:more|about|how|a))\b)\S",
    r"i find (?!it (?:odd|strange|weird|funny)|that|my|the|your?\b).+ (?:and|but|so) (?:i )?"
    r"(?:prefer|avoid|would)|i find (?:it (?:hard|difficult) to|(?!it|the|your?\b)\w+ .*\w+"
    r"(?:ing|ful)\b)",
    rf"i {_ADVERBS}get (?:\w+ly |very )?(?:\w+sick|motion|migraines|vertigo|anxious|nauseous|dizzy"
    r"|hay ?fever|panic|overwhelmed|sunburn|claustro)",
    r"i(?:'d| would) (?:much )?(?:rather|prefer) (?:not|to avoid) (?:\w+ ){2}",
    r"i (?:firmly|strongly) believe (?:in|that) ",
    r"i (?:only|exclusively|mostly|never) (?:read|make|open|get) (?!(?:it|the|your?)\b)\w+\W+\w",
    r"(?:\w+ ){1,3}(?:gives? me (?:an? )?(?:rash|migraine|hives|heartburn|nightmare|asthma)"
    r"|makes? me (?:sneeze|itch|sick|ill|nauseous|wheeze))",
    r"the only \w+ (?:i|we) (?:own|have|use|speak|eat|drink|play) (?:is|are) ",
)
_DOING = rule(
    rf"(?:i|we) {_ADVERBS}(?!(?:{_TALK}|\w+ly|always|never|often|also|still|all|both|do|don't|can't"
    rf"|cannot|won't)\b(?!')|{PAST}|\w+'|\w{{3,}}ing\b)[a-z]+"
    r"(?:\W*$|, | (?!(?:it|them|you|your|him|her|what|how|why|that|into|out)\b"
    # "We skip the header" is a step in hand, unlike "I take the bus to work".
    r"|the (?!(?-i:[A-Z])|.*\b(?:every|each|to work|daily|always|never|\w+days|piano"
    r"|guitar)\b))\S)",
    rf"(?:i|we) {_ADVERBS}(?:do (?:the|all|my|our|a lot of|\w+-\w+) |keep (?!\w+ing\b|it\b)"
    r"|have to (?:support|avoid|comply|follow|keep|stay)|must (?:always|never|support|avoid)"
    r"|need to (?:support|avoid)|log (?:with|to|in json)|never learn\w+ (?:how )?to)",
    rf"(?:i|we)(?: {_ADVERBS}(?:have got|have)|'ve (?:only )?got| haven't got) (?!(?:to|it|the"
    rf"|been|never|already"
    rf"|just|not|some|nothing|everything|something|enough|your?)\b|{PAST}"
    rf"|(?:\S+ ){{0,4}}?(?:{_TROUBLES})s?\b)\S",
)
_BEING = rule(
    rf"(?:i'm|i am|we're|we are) (?!{_DEGREE}(?:{STATES}|\w+ing|on|in|at|with|not sure|the)"
    rf"(?![\w-]))\w",
    r"(?:i'm|i am|we're|we are) (?:on (?:an? )?(?:[\w-]+ ){0,2}(?:budget|diet|pension|visa|plan"
    r"|medication|thinners|pill|spectrum)|(?:on|in) (?-i:[A-Z]\w+ ?\d*)(?: with \w+)?\W*$"
    r"|in (?:my (?:\w+ )?\w+ties|a wheelchair|recovery|the \w+ time ?zone)|training for"
    r"|on \w+ (?:long[ -]term|for life|permanently|for my \w+)|renting|studying|breastfeeding"
    r"|learning (?-i:[A-Z])|saving (?:up )?for)",
)
_PRESENT = (
    rf"{_ADVERBS}(?:(?:is|are) (?!{_DEGREE}(?:{STATES}|\w+ing|on (?:leave|holiday|fire|the)|at the"
    r"|in (?:the (?!(?-i:[A-Z]))\w+|town|hospital))\b)|(?:has|have) (?!(?:just|been|gone|no idea"
    r"|a (?:cold|fever)"
    rf"|(?:\S+ ){{0,2}}(?:{_TROUBLES})s?)\b|{PAST})|(?:can't|cannot|doesn't|don't|won't) (?:eat"
    rf"|have"
    r"|drink|drive|walk|swim|like|speak|stand|be|do|manage|read|allow|use|get)|must |(?:go|live|run"
    r"|use|follow|talk|share|depend|rely|support|expect|prefer|pay|need|get|ship|deploy|love"
    r"|hate|speak|eat|work|come|stay|require|sit)\b"
    r"|(?!(?:is|was|has|says|seems|looks|wants|needs|keeps|thinks|starts|ends|returns|throws|shows"
    r"|gives|prints|arrives|leaves|feels|hurts|tests|\w+ss)\b)[a-z]+s )"
)
_OWNED = rule(
    rf"(?:my|our) (?:[\w-]+ )?(?:step-?|\w+-)?(?:{RELATIVES}|{HOUSEHOLD}|company|team|employer"
    rf"|clients|office|laptop"
    rf"|machine|phone|commute|eyesight|skin|hair|landlord)s?(?: (?-i:[A-Z]\w+))? {_PRESENT}",
    rf"(?:(?:all|most|each) (?:of )?)?our (?:[\w/.-]+ ){{1,3}}?{_PRESENT}",
    rf"(?:every|all|each) (?:[\w/.-]+ ){{1,3}}?{_PRESENT}.",
    rf"(?:{HERE}|the (?:whole )?(?:team|company)) {_PRESENT}",
    r"(?:none|each) of our \w+ (?:may|can|should|must|is|are|has|have|uses?) ",
)
# With no owner named, it takes the form of a convention: "secrets live in Vault".
_CONVENTION = rule(
    rf"(?:the |all )?(?:[\w/.-]+ ){{0,2}}?(?:{SOFTWARE}|job|mail|style|money|id|date|search|data"
    r"|text(?! must)|name|email|payment|image|upload|translation|string|route|model|view"
    r"|everything)s? (?:all )?"
    r"(?:(?:is|are|gets?) (?:all |always |never |only )*(?:(?:written|built|done|stored|kept|hosted"
    r"|managed|handled|deployed|generated|versioned|named|reported|tracked|sent|run|served|reviewed"
    r"|formatted|published|powered|cached|logged|encrypted|signed) (?:in|with|on|by|through|via"
    r"|under|to|from|after|as) |(?-i:[A-Z][a-z]))"
    r"|(?:lives?|go(?:es)?(?: out)?|runs?) (?:in|through|on|via|under) |(?:must|has to|have to) "
    r"(?:always|never|work|stay|support|pass|be|start|end|match|follow|include|go|use|have)|"
    r"(?:uses?|follows?) (?-i:[A-Z]))",
    rf"(?!(?:i|we|you|it|there|what|how|why|where|which|who|when|is|are|do|does|can)\b)"
    rf"(?:[\w/.-]+ ){{1,3}}?(?:is|are|gets?|go|goes|lives?|runs?|needs?) (?!{_DEGREE}(?:{STATES}"
    r"|\w+ing)\b).+ (?:here|(?:in|at|on|for) (?:our|my) (?:app|team|company|shop|org|stack|repo"
    r"|project|codebase))\W*$",
)
_LEAD_IN = rule(r"(?:due to|because of|as an?|being|since i|for \w+ reasons)[^,]{0,80}, ")


def is_plain_statement(text: str) -> bool:
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    if _TASTE.match(text):
        return True
    if _TROUBLE.search(text) or re.search(r"(?i)\byour?\b", text):
        return False
    return any(form.match(text) for form in (_DOING, _BEING, _OWNED, _CONVENTION))

"""Picks an explicit "remember that" in the kit's languages other than English."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.memory import Picker
from cortive_kit.text import fold

# For each language: the request, and the word for "that". They are matched folded, so they are
# written without accents. With neither that word nor a colon, it is a task: "remember to call".
_SPACED = (
    ("merke? (?:es )?dir|merken sie sich|denke? d(?:a)?ran|vergiss nicht|beachte", "dass|das:"),
    ("souviens[ -]toi|souvenez[ -]vous|rappelle[ -]toi|rappelez[ -]vous|retiens|retenez|memorise"
     "|n'oubliez? pas", "que|qu'"),
    ("recuerd[ae]|acuerdate|recorda|no olvides|ten en cuenta", "(?:de )?que"),
    ("ricorda(?:ti)?|non dimenticare|tieni (?:a mente|presente)", "che"),
    ("lembr[ae](?:-[st]e)?|nao (?:[st]e )?esquecas?|memoriz[ae]", "(?:de )?que"),
    ("onthoud?|vergeet niet", "dat"),
    ("kom ihag|glom inte|husk|glem ikke|ikke glem", "(?:pa )?att?(?= (?:j[ae]g|vi|mi(?:n|tt?|n[ae])"
     r"|var[ta]?|vores)\b| \w+ (?:ar|er|har|heter|hedder|bor)\b)"),
    ("(?:za)?pamietaj|nie zapomnij", "ze"),
    ("запомни(?:те)?|помни(?:те)?|не забудь(?:те)?|учти(?:те)?|имеи(?:те)? в виду", "что"),
    ("(?:sunu |bunu )?(?:unutma(?:yin)?|hatirla|aklinda (?:tut|bulunsun|olsun))", "ki"),
    ("(?:να )?(?:θυμασαι|θυμησου|θυμαστε)|μην ξεχ(?:νασ|ασεισ)", "οτι|πωσ"),
    ("(?:यह )?याद (?:रखो|रखना|रखें|रखिए|रखिये)", "कि"),
    ("تذكري?|لا تنسي?|احفظ", r"(?:ب)?ان\w{0,3}"),
)  # fmt: skip
_PLEASE = (
    "bitte|s'il (?:te|vous) plait|bien|por favor|per favore|alsjeblieft|goed|snalla|venligst|prosze"
    "|sobie|пожалуиста|lutfen|παρακαλω|कृपया|من فضلك|رجاء"
)
_REQUESTS = "|".join(request for request, _ in _SPACED)
_THAT = "|".join(rf"(?:{request})(?:,? (?:{_PLEASE}))? (?:{that})" for request, that in _SPACED)
_WITH_A_MARK = rf"(?:{_REQUESTS})(?:,? (?:{_PLEASE}))? ?[:,،] \S+ "
_SPACED_REQUEST = rf"(?:(?:{_PLEASE}),? )?(?:{_WITH_A_MARK}|(?:{_THAT})(?: |(?<=')))\S"
_OTHER_REQUESTS = (
    r"(?:[请請]你?|麻[烦煩]你?|你要)?(?:[帮幫]我)?(?:[记記]住|[记記]一?下|牢[记記])"
    r"(?![了的不])[:,]? ?.{3}",
    r"(?:[请請])?(?:[记記]得|[别別]忘[了记記])[:,] ?.{3}",
    r".{4,}[,。](?:[请請])?[记記]住(?:[这這]一?[点點])?[。!.]?$",
    r"(?:これを)?(?:覚え|おぼえ|記憶し)て(?:おいて|いて)?(?:ください|下さい|ね)?[:、,。] ?.{3}",
    r".{4,}(?:覚え|おぼえ|記憶し)て(?:おいて|いて)?(?:ください|下さい|ね)?[。!.]?$",
    r".{8,}(?:[gd][iu]n[iu]|,) (?:lutfen )?(?:unutma(?:yin)?|hatirla|aklinda tut)[.!]?$",
    r".{8,} याद (?:रखो|रखना|रखें|रखिए|रखिये)[।.!]?$",
)
# After a comma these begin a task or a memory of the past, not a fact.
_NO_FACT = r"\S+(?: \S+){0,2}[,،] (?:\S+ )*?(?:zu \w+|als wir|zeby|aby|чтобы|когда|как мы)\b"
_PROJECT = (
    r"\b(?:repo|proje[ck]?t|proyecto|progetto|proje\b|depot|проект|репозитор|εργο)"
    r"|项目|項目|專案|仓库|倉庫|プロジェクト|リポジトリ|प्रोजेक्ट|مشروع"
)


def pick(message: str) -> Iterator[str]:
    from ._model import is_disowned
    from ._sentences import is_statement, passages

    for sentences in passages(message):
        requests = [text for text in sentences if is_statement(text) and _is_request(text)]
        if requests and not is_disowned([text for text in sentences if not _is_request(text)]):
            yield from requests


def _is_request(sentence: str) -> bool:
    text = fold(sentence).replace("’", "'").lstrip("¡")
    if text.rstrip("。.").endswith(("吗", "嗎", "؟", ";")) or re.match(_NO_FACT, text):
        return False
    return any(re.match(pattern, text) for pattern in (_SPACED_REQUEST, *_OTHER_REQUESTS))


def is_about_project(statement: str) -> bool:
    return _is_request(statement) and bool(re.search(_PROJECT, fold(statement)))


def opts_out(message: str) -> bool:
    from ._opting_out import IN_OTHER_LANGUAGES

    return bool(re.search(IN_OTHER_LANGUAGES, fold(message).replace("’", "'")))


@hookimpl
def cortive_pickers() -> Iterator[Picker]:
    yield Picker("requests", pick, is_about_project=is_about_project, opts_out=opts_out)

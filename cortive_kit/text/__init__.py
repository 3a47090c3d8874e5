"""Word handling that the index, the memory store and plugins share."""

from ._clean import HIDDEN, PRIVATE, clean, inert, quote
from ._coined import is_coined, is_concrete
from ._common import base_forms, is_common
from ._filler import is_filler, keywords, language, language_of
from ._gist import gist
from ._matches import highlighter
from ._stems import irregular_forms, stem
from ._typos import a_few_slips_away, did_you_mean
from ._words import fold, is_unspaced, words
from ._wrap import wrap

__all__ = [
    "HIDDEN",
    "PRIVATE",
    "a_few_slips_away",
    "base_forms",
    "clean",
    "did_you_mean",
    "fold",
    "gist",
    "highlighter",
    "inert",
    "irregular_forms",
    "is_coined",
    "is_common",
    "is_concrete",
    "is_filler",
    "is_unspaced",
    "keywords",
    "language",
    "language_of",
    "quote",
    "stem",
    "words",
    "wrap",
]

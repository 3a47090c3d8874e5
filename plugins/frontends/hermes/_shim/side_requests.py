"""Masks what is attached to a conversation in the requests that pass no middleware.

Hermes has no hook for them, so its functions are wrapped. `doctor` names any that it lacks.
"""

from __future__ import annotations

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Any

from . import attached

_MARK = "_is_masked_by_cortive"


def _strictly(messages: list[Any]) -> list[Any]:
    """A whole conversation may be one text here, so a failed check fails the request."""
    return attached.in_messages([*map(_copy, messages)], is_strict=True)


def _copy(message: Any) -> Any:
    return dict(message) if isinstance(message, dict) else message


# Each function, its parameter, and what masks that.
_WRAPPED: dict[str, tuple[str, Callable[[Any], Any]]] = {
    # Every request to an auxiliary model is built here.
    "agent.auxiliary_client:_build_call_kwargs": ("messages", _strictly),
    # These two first cut a message short, and half of a secret could not be known.
    "agent.title_generator:maybe_auto_title": ("user_message", attached.in_content),
    "agent.context_compressor:ContextCompressor.compress": ("messages", attached.in_messages),
    # This asks the main model itself, when a turn has run out of steps.
    "agent.chat_completion_helpers:handle_max_iterations": ("messages", attached.in_messages),
}


def cover() -> list[str]:
    """Wrap what is not wrapped yet, and give the names of the functions that could not be."""
    missing = []
    for name, (parameter, mask) in _WRAPPED.items():
        module, _, path = name.partition(":")
        *classes, function = path.split(".")
        try:
            owner = functools.reduce(getattr, classes, importlib.import_module(module))
            if not hasattr(original := getattr(owner, function), _MARK):
                setattr(owner, function, _wrapped(original, parameter, mask))
        except Exception:
            missing.append(name)
    return missing


def _wrapped(original: Callable[..., Any], parameter: str, mask: Callable[[Any], Any]) -> Any:
    at = [*inspect.signature(original).parameters].index(parameter)

    @functools.wraps(original)
    def masking(*arguments: Any, **keywords: Any) -> Any:
        if at < len(arguments):
            arguments = (*arguments[:at], mask(arguments[at]), *arguments[at + 1 :])
        elif parameter in keywords:
            keywords[parameter] = mask(keywords[parameter])
        return original(*arguments, **keywords)

    setattr(masking, _MARK, True)
    return masking

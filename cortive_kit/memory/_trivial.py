"""Messages that are worth neither a recall nor a save."""

_ACKNOWLEDGEMENTS = frozenset(
    "yes|no|ok|okay|sure|thanks|thank you|y|n|yep|nope|yeah|nah|hi|hey|hello|yo|sup|continue|"
    "go ahead|do it|proceed|got it|cool|nice|great|done|next|lgtm|k|".split("|")
)


def is_trivial(message: object) -> bool:
    """Whether it is blank, a slash command, or a bare greeting or acknowledgement."""
    text = message.strip() if isinstance(message, str) else ""
    end = len(text[:60])
    while end and not text[end - 1].isalnum():
        end -= 1
    bare = len(text) <= 60 and " ".join(text[:end].lower().split()) in _ACKNOWLEDGEMENTS
    return bare or text.startswith("/")

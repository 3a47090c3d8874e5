"""What the hook and Hermes attach to a message."""

from __future__ import annotations

from cortive_kit import Recall


def block(recall: Recall) -> str:
    """The block with its warnings, such as of unread files. Alone they would be clutter."""
    if not (recall.text and recall.warnings):
        return recall.text
    return f"{recall.text}\n\nCortive warns: {' '.join(recall.warnings)}"

"""The user's controls over what agents see. `Kit.privacy` gives them."""

from ._service.privacy.controls import Privacy

__all__ = ["Privacy"]

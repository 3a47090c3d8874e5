from support.notes import notes  # noqa: F401

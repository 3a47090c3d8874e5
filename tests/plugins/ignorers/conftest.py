from support.own_library import own  # noqa: F401

from support.own_library import shelf  # noqa: F401

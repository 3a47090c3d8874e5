"""Keeps the stores of several machines alike, through a folder that another program syncs.

Each machine publishes all that it knows, in files that only it writes, and takes in whatever is
newer in any other file. Taking in a record twice, late or out of order changes nothing, so no file
depends on another, and any file may be lost, stale or copied.

`records` is the format, `folder` the files, `ledger` the versions that the database keeps, `merge`
the rules for what arrives, and `exchange` the round that joins them.
"""

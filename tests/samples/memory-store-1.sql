-- The local memory store, format 1. The triggers fill the word indexes.
CREATE TABLE memories (
    n INTEGER PRIMARY KEY, text TEXT NOT NULL, id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL, scope TEXT NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL, state TEXT NOT NULL, ended TEXT NOT NULL,
    ended_by TEXT NOT NULL, replaced_by TEXT NOT NULL, origin TEXT NOT NULL,
    untrusted INTEGER NOT NULL, digest BLOB NOT NULL, terms TEXT NOT NULL);
CREATE INDEX memories_by_digest ON memories (digest);
CREATE INDEX memories_by_time ON memories (time);
CREATE INDEX memories_by_origin ON memories (origin) WHERE origin != '';
CREATE TABLE topics (topic TEXT, n INTEGER, PRIMARY KEY (topic, n)) WITHOUT ROWID;
CREATE VIRTUAL TABLE current_words USING fts5(terms, content='', tokenize="ascii tokenchars '+#.'");
CREATE VIRTUAL TABLE past_words USING fts5(terms, content='', tokenize="ascii tokenchars '+#.'");
CREATE TRIGGER added AFTER INSERT ON memories BEGIN
    INSERT INTO current_words (rowid, terms) SELECT new.n, new.terms WHERE new.state = 'current';
    INSERT INTO past_words (rowid, terms) SELECT new.n, new.terms WHERE new.state != 'current';
END;
CREATE TRIGGER changed AFTER UPDATE OF state, terms ON memories BEGIN
    INSERT INTO current_words (current_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state = 'current';
    INSERT INTO past_words (past_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state != 'current';
    INSERT INTO current_words (rowid, terms) SELECT new.n, new.terms WHERE new.state = 'current';
    INSERT INTO past_words (rowid, terms) SELECT new.n, new.terms WHERE new.state != 'current';
END;
CREATE TRIGGER erased AFTER DELETE ON memories BEGIN
    INSERT INTO current_words (current_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state = 'current';
    INSERT INTO past_words (past_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state != 'current';
    DELETE FROM topics WHERE n = old.n;
END;
INSERT INTO memories VALUES (1, 'my editor is Vim', '8cf16f526290', '', '', '', 'global', 'hermes', '2026-03-01T09:30:00.000000Z', 'superseded', '2026-03-02T10:00:00.000000Z', 'codex', 'ff60990481c3', '', 0, X'E34DA3AEA26A93F19B52567B790A210E', 'my editor is vim');
INSERT INTO memories VALUES (2, 'my editor is Helix', 'ff60990481c3', '', '', '', 'global', 'codex', '2026-03-02T10:00:00.000000Z', 'current', '', '', '', '', 0, X'DE6F3C9C84B0C9380CCBCD16AF85CBF7', 'my editor is helix');
INSERT INTO memories VALUES (3, 'Staging runs Debian 12', 'd829cc8799e4', 'staging', 'os', 'Debian 12', 'project:kestrel', 'user', '2026-03-03T08:15:00.250000Z', 'current', '', '', '', '', 0, X'7BB4AD9BF22FB95BB1F30653435E73D0', 'stage run debian 12 stage os debian 12');
INSERT INTO memories VALUES (4, 'Café “Zoë” opens at nine,
and shuts at five', 'b9e06775ef9c', '', '', '', 'profile:work', 'hermes', '2026-03-04T12:00:00.000000Z', 'retired', '2026-03-05T12:00:00.000000Z', 'hermes', '', 'hermes:work:memory', 1, X'7026F5BF040B064FC05F9098B2D9752C', 'cafe zoe open at nine and shut at five');
INSERT INTO topics VALUES ('my editor', 1);
INSERT INTO topics VALUES ('my editor', 2);
INSERT INTO topics VALUES ('staging os', 3);
PRAGMA user_version = 1;

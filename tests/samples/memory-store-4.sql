-- The local memory store, format 4. The triggers fill the word indexes, and make rows for vectors.
CREATE TABLE memories (
    n INTEGER PRIMARY KEY, text TEXT NOT NULL, id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL, scope TEXT NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL, state TEXT NOT NULL, ended TEXT NOT NULL,
    ended_by TEXT NOT NULL, replaced_by TEXT NOT NULL, origin TEXT NOT NULL,
    untrusted INTEGER NOT NULL, digest BLOB NOT NULL, terms TEXT NOT NULL, pinned INTEGER NOT NULL DEFAULT 0);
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
CREATE INDEX memories_pinned ON memories (pinned) WHERE pinned;
CREATE INDEX memories_standing ON memories (scope) WHERE state = 'current' AND NOT untrusted AND text NOT LIKE 'Conversation on 2%';
CREATE VIRTUAL TABLE current_words_list USING fts5vocab(current_words, row);
CREATE VIRTUAL TABLE past_words_list USING fts5vocab(past_words, row);
CREATE TABLE conflicts (newer TEXT, older TEXT, PRIMARY KEY (newer, older)) WITHOUT ROWID;
CREATE INDEX conflicts_by_older ON conflicts (older);
CREATE TABLE model (identity TEXT NOT NULL, stamp INTEGER NOT NULL, areas BLOB);
CREATE TABLE vectors (n INTEGER PRIMARY KEY, scope TEXT NOT NULL, signs BLOB, vector BLOB);
CREATE INDEX vectors_signs ON vectors (scope, signs) WHERE signs IS NOT NULL;
CREATE INDEX vectors_waiting ON vectors (n) WHERE signs IS NULL;
CREATE TRIGGER vector_wanted AFTER INSERT ON memories BEGIN
    INSERT INTO vectors (n, scope) SELECT new.n, new.scope WHERE new.state = 'current';
END;
CREATE TRIGGER vector_outdated AFTER UPDATE OF state, terms, scope ON memories BEGIN
    DELETE FROM vectors WHERE n = old.n;
    INSERT INTO vectors (n, scope) SELECT new.n, new.scope WHERE new.state = 'current';
END;
CREATE TRIGGER traces_erased AFTER DELETE ON memories BEGIN
    DELETE FROM vectors WHERE n = old.n;
    DELETE FROM conflicts WHERE newer = old.id OR older = old.id;
END;
CREATE TRIGGER vector_gone AFTER DELETE ON vectors WHEN old.signs IS NOT NULL BEGIN
    UPDATE model SET stamp = random();
END;
INSERT INTO memories VALUES (1, 'my editor is Vim', '8cf16f526290', '', '', '', 'global', 'hermes', '2026-03-01T09:30:00.000000Z', 'superseded', '2026-03-02T10:00:00.000000Z', 'codex', 'ff60990481c3', '', 0, X'E34DA3AEA26A93F19B52567B790A210E', 'my editor is vim #editor', 0);
INSERT INTO memories VALUES (2, 'my editor is Helix', 'ff60990481c3', '', '', '', 'global', 'codex', '2026-03-02T10:00:00.000000Z', 'current', '', '', '', '', 0, X'DE6F3C9C84B0C9380CCBCD16AF85CBF7', 'my editor is helix #editor', 1);
INSERT INTO memories VALUES (3, 'Staging runs Debian 12', 'd829cc8799e4', 'staging', 'os', 'Debian 12', 'project:kestrel', 'user', '2026-03-03T08:15:00.250000Z', 'current', '', '', '', '', 0, X'7BB4AD9BF22FB95BB1F30653435E73D0', 'staging runs debian 12 staging os debian 12 #computer #hosting +gnigats', 0);
INSERT INTO memories VALUES (4, 'Café “Zoë” opens at nine,
and shuts at five', 'b9e06775ef9c', '', '', '', 'profile:work', 'hermes', '2026-03-04T12:00:00.000000Z', 'retired', '2026-03-05T12:00:00.000000Z', 'hermes', '', 'hermes:work:memory', 1, X'7026F5BF040B064FC05F9098B2D9752C', 'cafe zoe opens at nine and shuts at five #food', 0);
INSERT INTO topics VALUES ('my editor', 1);
INSERT INTO topics VALUES ('wording: my editor is vim', 1);
INSERT INTO topics VALUES ('my editor', 2);
INSERT INTO topics VALUES ('wording: my editor is helix', 2);
INSERT INTO topics VALUES ('staging os', 3);
INSERT INTO topics VALUES ('wording: café “zoë” open at nine, and shut at five', 4);
INSERT INTO model VALUES ('', -979234221616995841, NULL);
CREATE TABLE machine (
    name TEXT NOT NULL, clock TEXT NOT NULL DEFAULT '0', owes_scrub INTEGER NOT NULL DEFAULT 0);
CREATE TABLE versions (
    key TEXT PRIMARY KEY, id TEXT UNIQUE, version TEXT NOT NULL,
    pin INTEGER NOT NULL, pin_version TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX versions_pinned ON versions (pin) WHERE pin;
CREATE TABLE edits (id TEXT, what TEXT, PRIMARY KEY (id, what)) WITHOUT ROWID;
CREATE TABLE owed_parts (part TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE shared_files (
    name TEXT PRIMARY KEY, part TEXT NOT NULL, signature TEXT NOT NULL, fault TEXT NOT NULL,
    holds_forgotten INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER edit_added AFTER INSERT ON memories BEGIN
    INSERT INTO edits SELECT new.id, 'memory' FROM machine WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER edit_changed AFTER UPDATE OF state ON memories BEGIN
    INSERT INTO edits SELECT new.id, 'memory' FROM machine WHERE true ON CONFLICT DO NOTHING;
    INSERT INTO edits SELECT new.replaced_by, 'memory' FROM machine WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER edit_pinned AFTER UPDATE OF pinned ON memories BEGIN
    INSERT INTO edits SELECT new.id, 'pin' FROM machine WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER edit_erased AFTER DELETE ON memories BEGIN
    INSERT INTO edits SELECT old.id, 'memory' FROM machine WHERE true ON CONFLICT DO NOTHING;
END;
PRAGMA user_version = 4;

-- The kit's own library in format 3. Later versions must open it, so it never changes.
BEGIN TRANSACTION;
CREATE TABLE capture_collections (capture_id TEXT PRIMARY KEY, collection_id TEXT, score REAL);
INSERT INTO "capture_collections" VALUES('f69782425f18d','d7da4444600ce',1.0);
INSERT INTO "capture_collections" VALUES('fb8861c9c49e635_052cb0edfb80','d7da4444600ce',1.0);
CREATE TABLE captures (
    id TEXT PRIMARY KEY, title TEXT, content TEXT, nonce BLOB, url TEXT, domain TEXT, source TEXT,
    tags TEXT, timestamp TEXT, content_hash TEXT, screenshot_blob BLOB, title_encrypted BLOB,
    content_encrypted BLOB, is_encrypted INTEGER, screenshot_blob_encrypted BLOB, browser TEXT,
    source_context TEXT, truncated_from INTEGER, note TEXT, title_custom TEXT, kit_layout TEXT
);
INSERT INTO "captures" VALUES('f69782425f18d','Ferry','# Ferry
The ferry leaves at nine. #travel',NULL,'file:///example/Notes/ferry.md','','markdown_import','["travel"]','2024-03-05T12:00:00+00:00','e27d817de20341c37c28112590b4d8d8642e39893f53e080170b71361a10f528',NULL,NULL,NULL,NULL,NULL,NULL,'file:///example/Notes/ferry.md',NULL,NULL,NULL,'{"headings":[[0,1]],"lines":[[0,1]],"folders":1}');
INSERT INTO "captures" VALUES('n7c4b2e3e2fdb','Tea','Oolong, three minutes.',NULL,'','','clipboard_capture','[]','2026-12-25T04:57:18+00:00','a62bab3d7cf553d03dbdb248d37e70344ed3ce3a63ee817a2006c9e4da819ef9',NULL,NULL,NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,NULL);
INSERT INTO "captures" VALUES('fb8861c9c49e635_052cb0edfb80','Café plan','From: Zoë <z@example.com>
To: bo@example.com

Zoë’s café in München opens at ten.',NULL,'file:///example/Notes/a.mbox','','eml_import','[]','2024-03-05T09:00:00+00:00','3f3caa3386246f586fd52954a74a293130269aac504367b9bb393807286fbdd3',NULL,NULL,NULL,NULL,NULL,NULL,'file:///example/Notes/a.mbox',NULL,NULL,NULL,'{"headings":[],"folders":1}');
CREATE TABLE collections (
    id TEXT PRIMARY KEY, name TEXT, name_locked INTEGER, pinned INTEGER, vector_sum BLOB,
    member_count INTEGER, created_at TEXT, updated_at TEXT
);
INSERT INTO "collections" VALUES('d7da4444600ce','Notes',0,0,NULL,2,'2026-12-25T04:57:18+00:00','2026-12-25T04:57:18+00:00');
CREATE TABLE deleted_captures (
    id TEXT PRIMARY KEY, title TEXT, url TEXT, source TEXT, deleted_at TEXT, snapshot TEXT
);
CREATE TABLE kit_files (
    path BLOB PRIMARY KEY, root INTEGER NOT NULL, capture_id TEXT NOT NULL UNIQUE,
    signature INTEGER, inode TEXT, digest BLOB, recipe TEXT, version INTEGER, problem TEXT
, size INTEGER, tail BLOB, identity TEXT, added_at REAL) WITHOUT ROWID;
INSERT INTO "kit_files" VALUES(X'2F6578616D706C652F4E6F7465732F612E6D626F78',1,'fb8861c9c49e635',-4082672461597263392,'1:2',X'5D10E3C0151A5B8AF870A4A92BD0C97E','mbox
',1,NULL,43,X'5D10E3C0151A5B8AF870A4A92BD0C97E','2@1709640000000000000',1709640000.0);
INSERT INTO "kit_files" VALUES(X'2F6578616D706C652F4E6F7465732F66657272792E6D64',1,'f69782425f18d',-6916326937012014349,'1:1',X'9428A953301245951C1261876F76E554','markdown
',1,NULL,43,X'9428A953301245951C1261876F76E554','1@1709640000000000000',1709640000.0);
CREATE TABLE kit_folders (collection_id TEXT PRIMARY KEY, path BLOB NOT NULL, name TEXT NOT NULL);
INSERT INTO "kit_folders" VALUES('d7da4444600ce',X'2F6578616D706C652F4E6F746573','notes');
CREATE TABLE kit_moves (path BLOB, capture_id TEXT, moved_at REAL, PRIMARY KEY (path, capture_id)) WITHOUT ROWID;
INSERT INTO "kit_moves" VALUES(X'2F6578616D706C652F44696172792F66657272792E6D64','f69782425f18d',1741165300.0);
CREATE TABLE kit_parts (capture_id TEXT PRIMARY KEY, fingerprint INTEGER, problem TEXT, member TEXT NOT NULL DEFAULT '') WITHOUT ROWID;
INSERT INTO "kit_parts" VALUES('fb8861c9c49e635_052cb0edfb80',-2104365599175034787,NULL,'');
CREATE TABLE kit_places (identity TEXT PRIMARY KEY, path BLOB NOT NULL) WITHOUT ROWID;
INSERT INTO "kit_places" VALUES('9@1709640000000000000',X'2F6578616D706C652F4E6F746573');
CREATE TABLE kit_removed (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE kit_renames (old BLOB, new BLOB, moved_at REAL, PRIMARY KEY (old, new, moved_at))
    WITHOUT ROWID;
INSERT INTO "kit_renames" VALUES(X'2F6578616D706C652F4469617279',X'2F6578616D706C652F4E6F746573',1741165300.0);
CREATE TABLE kit_roots (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB NOT NULL UNIQUE, options TEXT NOT NULL
);
INSERT INTO "kit_roots" VALUES(1,X'2F6578616D706C652F4E6F746573','{"is_folder":true,"exclude":["drafts"],"follow_links":false,"tags":[],"title":"","identity":"1:9","mounts":[],"outer_folders":0}');
CREATE TABLE kit_state (format INTEGER NOT NULL, needs_purge INTEGER NOT NULL, last_rowid INTEGER);
INSERT INTO "kit_state" VALUES(3,0,3);
CREATE TABLE kit_versions (
    capture_id TEXT, path BLOB, digest BLOB, identity TEXT, added_at REAL, left_at REAL,
    is_lost INTEGER
);
INSERT INTO "kit_versions" VALUES('x0123456789abcdef',X'2F6578616D706C652F4E6F7465732F01613162326333643465356636',X'ABABABABABABABABABABABABABABABAB','3@1709640000000000000',1709640000.0,1741165400.0,1);
CREATE TABLE kit_withheld (
    root INTEGER, inode TEXT, digest BLOB, PRIMARY KEY (root, inode, digest)
) WITHOUT ROWID;
CREATE INDEX kit_folders_by_name ON kit_folders (name);
CREATE INDEX kit_moves_by_file ON kit_moves (capture_id);
CREATE INDEX kit_tagged ON captures (tags, id) WHERE tags != '[]';
CREATE INDEX kit_private ON captures (id) WHERE instr(kit_layout, '"private":true');
CREATE INDEX kit_places_by_path ON kit_places (path);
CREATE INDEX kit_versions_by_file ON kit_versions (capture_id);
CREATE INDEX kit_versions_by_path ON kit_versions (path);
CREATE INDEX kit_versions_by_digest ON kit_versions (digest);
CREATE INDEX kit_versions_by_identity ON kit_versions (identity);
CREATE INDEX kit_files_by_digest ON kit_files (digest);
CREATE INDEX kit_files_by_identity ON kit_files (identity)
;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('kit_roots',1);
COMMIT;
PRAGMA user_version = 11;
PRAGMA application_id = 1129015668;

"""The search engines that ours is timed beside. Neither masks, filters nor cuts passages."""

import sqlite3
from contextlib import closing

import tantivy

TEXTS = "SELECT title, content FROM captures"
BEST_TEN = "SELECT id FROM captures_fts WHERE captures_fts MATCH ? ORDER BY rank LIMIT 10"


def build_fts5(library, file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("CREATE VIRTUAL TABLE bare USING fts5(title, content)")
        db.executemany("INSERT INTO bare VALUES (?, ?)", library.execute(TEXTS))
    file.unlink()


def search_fts5(library, query):
    expression = " OR ".join(f'"{word}"*' for word in query.split())
    return library.execute(BEST_TEN, [expression]).fetchall()


class Tantivy:
    def __init__(self, folder):
        folder.mkdir()
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("text", stored=True, tokenizer_name="en_stem")
        self._index = tantivy.Index(builder.build(), path=str(folder))

    def fill(self, library):
        writer = self._index.writer()
        for title, content in library.execute(TEXTS):
            writer.add_document(tantivy.Document(text=f"{title} {content}"))
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()

    def search(self, words):
        """A snippet of each of the best ten."""
        searcher, query = self._index.searcher(), self._index.parse_query(words, ["text"])
        snippets = tantivy.SnippetGenerator.create(searcher, query, self._index.schema, "text")
        found = (searcher.doc(address) for _, address in searcher.search(query, 10).hits)
        return [snippets.snippet_from_doc(document).fragment() for document in found]

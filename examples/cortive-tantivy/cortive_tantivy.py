"""A retriever that keeps a tantivy index of the kit's masked text."""

import shutil

from cortive_kit import Hit, Retriever, UsageError, hookimpl

# The kit applies its filters afterwards, and then keeps the first few.
MOST_HITS = 200
FIELDS = ("title", "text")


class TantivyIndex:
    """One tantivy document for each capture. It holds words, and stores no text but the id."""

    def __init__(self, language):
        self._language, self._index, self._analyzer = language, None, None

    def warm(self):
        from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

        builder = TextAnalyzerBuilder(Tokenizer.simple())
        for step in (Filter.remove_long(40), Filter.lowercase(), Filter.stemmer(self._language)):
            builder = builder.filter(step)
        self._analyzer = builder.build()

    def follow(self, feed):
        import tantivy

        index, writer = self._open(feed.folder), None
        searcher = index.searcher()
        # Kept in the index itself, a stamp is saved in the same commit as its capture.
        live = searcher.terms_with_prefix("stamp", "", filter_query=tantivy.Query.all_query())
        known = dict(term.rsplit(" ", 1) for term, count in live if count)
        changes = feed.changes(known)
        while change := next(changes, None):
            writer = writer or index.writer(heap_size=30_000_000, num_threads=1)
            if change.id in known and change.capture and change.capture.secrets_hidden:
                # A deleted document's words stay in tantivy's files, and one may now be a secret.
                writer.delete_all_documents()
                known, changes = {}, feed.changes({})
                continue
            writer.delete_documents_by_term("id", change.id)
            if change.capture:
                writer.add_document(_document(change))
        if writer:
            writer.commit()
            writer.wait_merging_threads()
        index.reload()
        self._index = index

    def _open(self, folder):
        import tantivy

        schema = tantivy.SchemaBuilder()
        schema.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
        schema.add_text_field("stamp", tokenizer_name="raw", index_option="basic")
        for field in FIELDS:
            schema.add_text_field(field, tokenizer_name="stems", index_option="freq")
        for other in folder.iterdir():  # Another language's index would keep what is deleted.
            if other.name != self._language:
                shutil.rmtree(other)
        (folder / self._language).mkdir(exist_ok=True)
        index = tantivy.Index(schema.build(), str(folder / self._language))
        index.register_tokenizer("stems", self._analyzer)
        index.config_reader("manual")
        return index

    def retrieve(self, retrieval):
        from tantivy import Occur, Query

        index, terms = self._index, retrieval.query.terms
        corrected = retrieval.query.corrections
        typed = " ".join(corrected.get(t.text, t.text) for t in terms if not t.supporting)
        clauses = [
            (Occur.Should, Query.term_query(index.schema, field, stem, index_option="freq"))
            for stem in dict.fromkeys(self._analyzer.analyze(typed))
            for field in FIELDS
        ]
        searcher = index.searcher()
        found = searcher.search(Query.boolean_query(clauses), MOST_HITS, count=False).hits
        return [Hit(searcher.doc(address)["id"][0], score) for score, address in found]

    def close(self):
        self._index = None


def _document(change):
    from tantivy import Document

    return Document(
        id=change.id,
        stamp=f"{change.id} {change.stamp}",
        title=[passage.title for passage in change.passages[:1]],
        text=[passage.text for passage in change.passages],
    )


@hookimpl
def cortive_retrievers(settings):
    options = settings.options("retrievers.tantivy", language="english", leads=False)
    if not options["language"].isalpha():
        raise UsageError("The setting retrievers.tantivy.language must be a name, such as german.")
    index = TantivyIndex(options["language"])
    yield Retriever(
        "tantivy",
        index.retrieve,
        leads=options["leads"],
        follow=index.follow,
        warm=index.warm,
        close=index.close,
    )

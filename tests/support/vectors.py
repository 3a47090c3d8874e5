"""A tiny model of meaning, and a retriever that keeps an index with it."""

import math

from cortive_kit import Encoder, PassageHit, Retriever
from cortive_kit.text import words

TOPICS = (
    {"ferry", "boat", "harbour", "sail"},
    {"beagle", "dog", "pet", "vet", "rabies", "vaccination"},
    {"flour", "bread", "bake", "loaf"},
    {"piano", "tuner"},
    {"orchid", "flowers"},
)


class Topics(Encoder):
    def passage(self, text):
        return [len(topic.intersection(words(text))) for topic in TOPICS]


class Nearest:
    def __init__(self):
        self.held, self.changes, self.folder = {}, [], None

    def follow(self, feed):
        self.folder = feed.folder
        for change in feed.changes({id: each.stamp for id, each in self.held.items()}):
            self.changes.append(change)
            self.held.pop(change.id, None)
            if change.capture:
                self.held[change.id] = change

    def retrieve(self, retrieval):
        asked, hits = Topics().query(retrieval.query.text), []
        for passage in (each for change in [*self.held.values()] for each in change.passages):
            vector = Topics().passage(passage.text)
            if product := sum(a * b for a, b in zip(asked, vector, strict=True)):
                cosine = product / math.hypot(*asked) / math.hypot(*vector)
                hits.append(PassageHit(passage.id, passage.offset, cosine, cosine))
        return sorted(hits, key=lambda hit: -hit.score)

    def record(self, **more):
        return Retriever("nearest", self.retrieve, **{"follow": self.follow, **more})

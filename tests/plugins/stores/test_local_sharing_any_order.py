"""Three machines save, correct, forget and sync in any order, through a careless sync tool."""

import os
import random
from datetime import UTC, datetime, timedelta

import pytest

from cortive_kit.memory import _screened
from cortive_plugins.stores.local import _rows
from support.machines import Machine, settle

STEPS = 70
CLOCK_ERRORS = [timedelta(days=days) for days in (0, 0, 0.01, -400, 400, -20_000)]
CITIES = ["Porto", "Berlin", "Oslo", "Lima"]


class World:
    """`saved` is what was acknowledged, and `forgotten` the ids that each machine saw go."""

    def __init__(self, root, seed, monkeypatch):
        self.chance = random.Random(seed)
        self.machines = [Machine(root / name) for name in "abc"]
        self.errors = {machine: self.chance.choice(CLOCK_ERRORS) for machine in self.machines}
        self.saved, self.ended, self.pinned, self.old_files = {}, set(), set(), []
        self.forgotten, self.erased_texts = {machine: set() for machine in self.machines}, set()
        self.time, self.at, self.count = datetime(2026, 3, 1, tzinfo=UTC), self.machines[0], 0
        monkeypatch.setattr(os, "urandom", random.Random(-seed - 1).randbytes)
        for module in (_rows, _screened):
            monkeypatch.setattr(module, "now", self.now)

    def now(self):
        self.time += timedelta(seconds=1)
        return f"{self.time + self.errors[self.at]:%Y-%m-%dT%H:%M:%S.%fZ}"

    def step(self):
        self.at = self.chance.choice(self.machines)
        entries = self.at.everything()
        assert self.forgotten[self.at].isdisjoint(entry.id for entry in entries)
        on_one = (self.correct, self.forget, self.retire, self.restore, self.pin)
        if entries and self.chance.random() < 0.35:
            self.chance.choice(on_one)(self.chance.choice(entries))
        else:
            self.chance.choice((self.save, self.move, self.copy, self.copy, self.copy))()

    def save(self, **options):
        self.count += 1
        self.remember(f"Parcel zq{self.count}x went out", **options)

    def move(self):
        """Machines often give the same value, or rival ones, while they are apart."""
        self.remember(f"I live in {self.chance.choice(CITIES)}")

    def remember(self, text, **options):
        self.saved[self.at.memory.remember(text, **options).id] = text

    def correct(self, entry):
        if entry.text.startswith("Parcel"):
            self.save(replaces=entry.id)
            self.ended.add(entry.id)

    def forget(self, entry):
        self.at.memory.forget(entry.id)
        self.forgotten[self.at].add(entry.id)
        self.erased_texts.add(entry.text)

    def retire(self, entry):
        self.at.memory.retire(entry.id)
        self.ended.add(entry.id)

    def restore(self, entry):
        self.at.memory.restore(entry.id)

    def pin(self, entry):
        if entry.state == "current":
            self.at.memory.pin(entry.id)
            self.pinned.add((self.at, entry.id))

    def copy(self):
        """Some files arrive: whole, cut short, out of date, or as a conflict copy."""
        source = self.chance.choice([other for other in self.machines if other is not self.at])
        for file in source.own_files():
            data, fate = file.read_bytes(), self.chance.random()
            self.old_files.append((source, file, data))
            if fate < 0.6:
                self.at.receive(file)
            elif fate < 0.7:
                self.at.receive(file, data[: self.chance.randrange(len(data))])
        if self.old_files:
            owner, file, data = self.chance.choice(self.old_files)
            if owner is self.at:
                file.with_name(f"{file.stem} (conflicted copy).jsonl").write_bytes(data)
            else:
                self.at.receive(file, data)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(6, 30))]
)
def test_they_end_alike_and_nothing_is_lost_or_comes_back(tmp_path, monkeypatch, seed):
    world = World(tmp_path, seed, monkeypatch)
    for _ in range(STEPS):
        world.step()
    settle(*world.machines)

    first, *others = (machine.everything() for machine in world.machines)
    assert others == [first, first]
    kept = {entry.id: entry for entry in first}
    forgotten = set().union(*world.forgotten.values())
    assert forgotten.isdisjoint(kept)
    for id, text in world.saved.items():
        # Forgetting also takes the same words out of the history.
        assert text in world.erased_texts or kept[id].text == text
        if text.startswith("Parcel") and id not in world.ended | forgotten:
            assert kept[id].state == "current"
    pinned = {id for _, id in world.pinned}
    homes = [e for e in first if e.state == "current" and "live" in e.text and e.id not in pinned]
    assert len(homes) <= 1
    for entry in first:
        # No memories have ended each other, which would leave the user with no value at all.
        passed = set()
        while entry and entry.replaced_by:
            assert entry.id not in passed
            passed.add(entry.id)
            entry = kept.get(entry.replaced_by)
    for machine in world.machines:
        assert {(machine, entry.id) for entry in machine.memory.pinned()} <= world.pinned
        for text in world.erased_texts:
            assert not text.startswith("Parcel") or machine.holders(text.split()[1]) == []
        machine.kit.close()

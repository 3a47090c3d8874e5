"""Durable memory: is the right memory recalled, a statement picked, and a change noticed?

    python benchmarks/memory_quality.py [--data FOLDER] [--half even|odd] [--model FOLDER] [--show]
    python benchmarks/memory_quality.py --messages FILE [--show]

Without --data it scores memory_cases.json and memory_picking/held_out.tsv, which a model wrote and
labelled. FOLDER holds memory-cases.json in the same form, preferences.jsonl (PrefEval),
everyday-prompts.jsonl and work-prompts.jsonl. Tuning saw the even half of each: people, changes,
remarks and prompts are counted from 0. --model names a folder with the embedding model; without
it, memories are found by words alone.

--messages scores only the picking, on a TSV file with the columns `durable` (1 or 0) and `message`,
in which \\n is a line break.
"""

import argparse
import csv
import json
import os
import tempfile
from itertools import count, groupby
from pathlib import Path

from cortive_kit import Kit
from cortive_kit.memory._picking import durable_statements

HERE = Path(__file__).parent
_profiles = count()


def lines(file):
    return [json.loads(line) for line in file.read_bytes().splitlines() if line]


def share(name, outcomes, args, wanted=True):
    """`outcomes` are pairs of a case and whether it came about."""
    hits = sum(bool(outcome) for _, outcome in outcomes)
    print(f"{name}: {hits / len(outcomes):.1%} ({hits} of {len(outcomes)})")
    for case, outcome in outcomes if args.show else ():
        if bool(outcome) != wanted:
            print(f"    {str(case)[:200]}")


def empty_memory(kit):
    memory = kit.memory.using(variables={}, profile=f"p{next(_profiles)}")
    recall, remember, _ = (tool.handler for tool in memory.tools("benchmark"))
    return memory, recall, remember


def recalling(kit, name, people, prompts, args):
    top, anywhere, counted, idle, doubts = [], [], [], [], []
    for place, (statements, tasks) in enumerate(people):
        memory, recall, remember = empty_memory(kit)
        for text in statements:
            doubts.append((text, remember({"statement": text})["receipt"].get("conflicts")))
        session = memory.session("benchmark")
        for said, task in zip(statements, tasks, strict=False):
            reply, said = recall({"query": task}), " ".join(said.split())
            standing = [item["text"] for item in reply.get("standing", ())]
            top.append(((said, task), said in reply["memories"][:3]))
            anywhere.append(((said, task), said in reply["memories"] + standing))
            counted.append((None, session.recall(task).matches))
        idle += [(text, session.recall(text).matches) for text in prompts[place :: len(people)]]
    share(f"{name}, in the top three", top, args)
    share(f"{name}, in the reply", anywhere, args)
    share(f"{name}, saved with a needless conflict", doubts, args, wanted=False)
    quiet = argparse.Namespace(show=False)
    share(f"{name}, tasks announced before the turn", counted, quiet)
    if idle:
        share(f"{name}, everyday prompts announced", idle, quiet)


def changing(kit, changes, others, args):
    """Each change is made among `others`, as it would be in use."""
    replaced, named = {True: [], False: []}, {True: [], False: []}
    for change in changes:
        memory, _, remember = empty_memory(kit)
        for text in others:
            remember({"statement": text})
        old = remember({"statement": change["earlier"]})["receipt"]["id"]
        receipt = remember({"statement": change["later"]})["receipt"]
        is_gone = old in receipt.get("replaced", ())
        is_named = any(item["id"] == old for item in receipt.get("conflicts", ()))
        replaced[change["replaces"]].append((change, is_gone))
        named[change["replaces"]].append((change, is_gone or is_named))
        memory.close()
    share("changes, replaced or named", named[True], args)
    share("changes, replaced", replaced[True], argparse.Namespace(show=False))
    share("additions, wrongly replaced", replaced[False], args, wanted=False)
    share("additions, named", named[False], args, wanted=False)


def picking(kit, name, messages, args, wanted):
    picked = [(text, durable_statements(kit._registry, text)) for text in messages]
    share(f"picked, of {name}", picked, args, wanted)


def labelled(kit, file, args):
    with open(file, encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    if {row.get("durable") for row in rows} != {"0", "1"} or not all(
        r.get("message") for r in rows
    ):
        raise SystemExit(f"{file} needs the columns durable, with both 1 and 0, and message.")
    for label, name in (("1", "durable messages"), ("0", "other messages")):
        own = [row["message"].replace("\\n", "\n") for row in rows if row["durable"] == label]
        picking(kit, name, own, args, label == "1")


def score(kit, args):
    def half(items):
        return items[slice(*{"even": (0, None, 2), "odd": (1, None, 2)}.get(args.half, (None,)))]

    file = args.data / "memory-cases.json" if args.data else HERE / "memory_cases.json"
    cases = {key: half(value) for key, value in json.loads(file.read_bytes()).items()}
    facts = [[fact["said"] for fact in person["facts"]] for person in cases["people"]]
    people = [
        (said + person["rules"], [fact["task"] for fact in person["facts"]])
        for said, person in zip(facts, cases["people"], strict=True)
    ]
    rules = [rule for person in cases["people"] for rule in person["rules"]]
    picking(kit, "facts", [text for said in facts for text in said], args, True)
    picking(kit, "rules", rules, args, True)
    picking(kit, "passing remarks", cases["passing"], args, False)
    everyday, tastes = [], []
    if args.data:
        rows = groupby(lines(args.data / "preferences.jsonl"), lambda row: row["person"])
        pairs = half([[(row["preference"], row["question"]) for row in own] for _, own in rows])
        tastes = [tuple(zip(*own, strict=True)) for own in pairs]
        picking(kit, "preferences", [text for said, _ in tastes for text in said], args, True)
        for name in ("work", "everyday"):
            everyday = half([row["text"] for row in lines(args.data / f"{name}-prompts.jsonl")])
            picking(kit, f"{name} prompts", everyday, args, False)
    else:
        labelled(kit, HERE / "memory_picking" / "held_out.tsv", args)
    if not args.picking:
        recalling(kit, "facts", people, everyday, args)
        if tastes:
            recalling(kit, "preferences", tastes, everyday, args)
        changing(kit, cases["changes"], facts[-1], args)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--half", choices=("even", "odd"))
    parser.add_argument("--model", type=Path, metavar="FOLDER")
    parser.add_argument("--messages", type=Path, metavar="FILE")
    parser.add_argument("--picking", action="store_true", help="score only the picking")
    parser.add_argument("--show", action="store_true", help="print the cases that go wrong")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CORTIVE_KIT_HOME"] = home
        meaning = {"model": str(args.model.resolve())} if args.model else {}
        with Kit.open(meaning=meaning, library=os.path.join(home, "none.db")) as kit:
            if args.messages:
                labelled(kit, args.messages, args)
            else:
                score(kit, args)


if __name__ == "__main__":
    main()

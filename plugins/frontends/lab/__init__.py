"""The lab: `eval` scores search and recall on labelled questions, through the real pipeline."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cortive_kit import Command, Frontend, Kit, hookimpl

from .._terminal import guarded


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "data",
        nargs="+",
        metavar="DATA",
        help="a folder of questions and their documents, or a file of questions about your library",
    )
    add(
        "--ranker",
        action="append",
        default=[],
        metavar="NAME[:OPTION=VALUE,...]",
        help="a ranker to score; the others are compared with the first (default: all)",
    )
    for kind, name, help in (
        ("retriever", "NAME[+NAME]", "search with these retrievers alone; repeat to compare"),
        ("reranker", "NAME[+NAME]", "rerank with these alone, or with none; repeat to compare"),
        ("embedder", "NAME", "embed with this embedder; repeat to compare"),
    ):
        add(f"--{kind}", action="append", default=[], metavar=f"{name}[:...]", help=help)
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set an option, named as OPTION, PLUGIN.OPTION or gates.GATE.OPTION",
    )
    add("--meaning", action="store_true", help="use the models, which may be downloaded")

    add = parser.add_argument_group("recall").add_argument
    add(
        "--everyday",
        action="append",
        default=[],
        metavar="FILE",
        help="score recall on these prompts, which need nothing saved; repeatable",
    )
    add("--gate", metavar="NAME", help="score recall with this gate")
    add("--curve", action="store_true", help="score the gate from quiet to keen")

    add = parser.add_argument_group("data sets").add_argument
    add("--questions", metavar="FILE", help="ask these questions in place of the folder's own")
    add("--join", action="store_true", help="join the documents that share a title into one")
    add("--mix", action="store_true", help="merge the folders into one library")
    add(
        "--distractors",
        action="append",
        default=[],
        metavar="DIR",
        help="add this folder's documents, without its questions",
    )
    add("--half", type=int, choices=(1, 2), help="use one half of the questions and prompts")
    add("--split", default="test", metavar="NAME", help="read qrels/NAME.tsv (default: test)")
    add("--keep", metavar="DIR", help="keep the scratch libraries and indexes here, and reuse them")

    add = parser.add_argument_group("output").add_argument
    add("--runs", metavar="DIR", help="write TREC run and qrels files to this folder")
    add("--report", metavar="FILE", help="write one self-contained HTML page")


def _run(kit: Kit, args: Namespace) -> None:
    from ._command import run

    run(kit, args)


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    command = Command(
        "eval",
        "Score search and recall on labelled questions",
        guarded(_run),
        group="plugins",
        configure=_configure,
        examples=(
            "eval scifact --ranker documented --ranker bm25",
            "eval scifact --retriever fts5 --retriever tantivy",
            "eval questions.csv --everyday prompts.txt --report out.html",
        ),
    )
    yield Frontend("lab", commands=(command,))

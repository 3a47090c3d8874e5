import json

from support.documents import headings, lines, read

PICTURE = "iVBORw0KGgo" * 400


def test_a_notebook_gives_text_code_and_results_but_no_pictures(own):
    outputs = [
        {"output_type": "stream", "text": ["10%\r100%\n", "done\n"]},
        {"data": {"image/png": PICTURE, "text/plain": ["<Figure size 640x480 with 1 Axes>"]}},
        {"data": {"text/plain": "a b", "text/html": ["<table><tr><td>a<td>b</table>"]}},
        {"output_type": "error", "ename": "KeyError", "evalue": "'tide'", "traceback": ["..."]},
    ]
    cells = [
        {
            "cell_type": "markdown",
            "source": ["# Tides\n", f"![Map](data:image/png;base64,{PICTURE})"],
        },
        {"cell_type": "code", "source": ["# no heading\n", "if a:\n", "    b"], "outputs": outputs},
    ]
    notebook = {"cells": cells, "metadata": {"language_info": {"name": "python"}}, "nbformat": 4}
    document = read(own.write("a.ipynb", json.dumps(notebook)))
    assert (document.title, headings(document)) == ("Tides", [("# Tides", 1)])
    assert lines(document) == [
        *(
            "# Tides",
            "![Map](data:image/png;base64,)",
            "```python",
            "# no heading",
            "if a:",
            "    b",
            "```",
        ),
        *("```", "100%", "done", "```", "a | b", "```", "KeyError: 'tide'", "```"),
    ]


def test_a_notebook_in_format_3(own):
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Tides"]},
        {"cell_type": "code", "input": ["6 * 7"], "outputs": [{"text": ["42"]}]},
    ]
    capture = own.imported("a.ipynb", json.dumps({"worksheets": [{"cells": cells}]}))
    assert (capture["title"], capture["source"]) == ("Tides", "ipynb_import")
    assert capture["content"] == "Tides\n\n```\n6 * 7\n```\n\n```\n42\n```"


def test_a_canvas_gives_its_cards_under_their_groups(own):
    nodes = [
        {"id": "a", "type": "text", "text": "# Van\nBook it by Friday.", "x": 10, "y": 10},
        {"id": "b", "type": "group", "label": "Day one", "x": 0, "y": 0, "width": 99, "height": 99},
        {"id": "c", "type": "file", "file": "Notes/Boxes.md", "x": 200, "y": 300},
        {"id": "d", "type": "link", "url": "https://example.com/vans", "x": 200, "y": 200},
    ]
    edges = [{"fromNode": "c", "toNode": "a", "label": "go into"}, {"fromNode": "a", "toNode": "d"}]
    file = own.write("Move.canvas", json.dumps({"nodes": nodes, "edges": edges}))
    assert lines(read(file)) == [
        *("https://example.com/vans", "Notes/Boxes.md", "Notes/Boxes.md → go into → Van"),
        *("Day one", "# Van", "Book it by Friday."),
    ]
    assert headings(read(file)) == [("Day one", 1), ("# Van", 2)]
    own.add()
    assert [(c["title"], c["source"]) for c in own.captures()] == [("Move", "canvas_import")]

"""Secrets that the library has never seen, and the calls that masking cannot make safe."""

import base64
import json
import random
import shutil

import docx
import pytest

from cortive_kit import Kit
from cortive_kit.text import HIDDEN
from support.documents import drawn, pdf

VALUE = "-".join(["Vq7", "marlin", "Zx42"])
KEY = "gh" + "p_" + "".join(random.Random(1).choices("abcdefghXYZ0123456789", k=36))
BODY = [base64.b64encode(random.Random(n).randbytes(48)).decode() for n in range(6)]
FENCE = "-----{} OPENSSH PRIVATE " + "KEY-----"
FILES = {
    "bank.md": ("# Bank\nBank PIN: 4821\n", "4821"),
    "cards.csv": ("Card,Owner,PIN\nVisa,Ann,4821\nAmex,Bob,9273\n", "9273"),
    ".env": (f"DEBUG=1\nDB_PASSWORD={VALUE}\n", VALUE),
    "id_rsa": ("\n".join([FENCE.format("BEGIN"), *BODY, FENCE.format("END"), ""]), BODY[3]),
    "credentials.csv": (f"name,url,username,password\nShop,shop.example,ann,{VALUE}\n", VALUE),
    "vault.json": (json.dumps({"items": [{"login": {"password": VALUE}}]}, indent=1), VALUE),
}
CODE = """\
import os
from auth import login

def test_login():
    password = "sekrit"
    assert login("fred", password=password)
"""


def numbered(text):
    return "".join(f"{n:6}\t{line}\n" for n, line in enumerate(text.splitlines(), 1))


def shown(kit, folder, command, output):
    return kit.mask(output, tool="Bash", arguments={"command": command}, cwd=folder)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project" / ".git").mkdir(parents=True)
    return tmp_path / "project"


@pytest.mark.parametrize("layout", [str, numbered, lambda text: json.dumps({"stdout": text})])
@pytest.mark.parametrize("name", FILES)
def test_a_secret_that_was_never_saved(agent, name, layout):
    text, secret = FILES[name]
    masked = agent.mask(layout(text))
    assert secret not in masked and HIDDEN in masked


@pytest.mark.parametrize("name", FILES)
def test_a_named_files_secret_is_hidden_without_its_label(agent, notes, project, name):
    text, secret = FILES[name]
    (notes / name).write_text(text)
    assert shown(agent, project, f"cut -d, -f3 {notes / name}", f"{secret}\n") == f"{HIDDEN}\n"


@pytest.mark.parametrize(
    ("name", "text", "remark"),
    [
        (
            "logins.csv",
            f"name,url,username,password,note\nShop,shop.example,ann,{VALUE},%s\n",
            "pet Rex",
        ),
        (
            "logins.csv",
            f'name,url,username,password,note\nShop,a.example,ann,{VALUE},"%s"\n',
            "Pet\nRex",
        ),
        ("vault.json", '{"items": [{\n"reprompt": 0,\n"notes": "%s"\n}]}', "born in Leeds"),
        ("server.md", "# Server\nDatabase password: %s\n", "postgres"),
    ],
)
def test_a_named_file_shows_no_more_than_its_capture_would(agent, notes, name, text, remark):
    (notes / name).write_text(text % remark)
    assert shown(agent, notes, f"cat {name}", text % remark) == agent.redact(text % remark)
    assert remark not in agent.redact(text % remark)
    assert shown(agent, notes, f"wc {name}", f"Said: {remark}") == f"Said: {remark}"


def test_a_vaults_remark_is_hidden_in_its_row_near_the_notes(agent, user, notes, project):
    row = f"Shop,shop.example,ann,{VALUE},pet Rex\n"
    (notes / "logins.csv").write_text(f"name,url,username,password,note\n{row}")
    user.files.sync()
    masked = row.replace(VALUE, HIDDEN)
    assert shown(agent, notes, "git grep -h Shop", row) == masked.replace("pet Rex", HIDDEN)
    assert shown(agent, project, "git grep -h Shop", row) == masked


def test_a_pin_is_hidden_in_a_row_that_a_search_prints_alone(agent, notes):
    (notes / "cards.csv").write_text(FILES["cards.csv"][0])
    found = json.dumps({"stdout": "./cards.csv:3:Amex,Bob,9273"})
    assert shown(agent, notes, "grep -rn Amex .", found) == found.replace("9273", HIDDEN)


def test_a_saved_pin_is_hidden_in_its_row_where_no_file_is_named(agent, user, notes):
    (notes / "cards.csv").write_text(FILES["cards.csv"][0])
    user.files.sync()
    assert agent.mask("+Amex;Bob;9273\nBob's room: 9273") == f"+Amex;Bob;{HIDDEN}\nBob's room: 9273"


def test_a_new_private_note_is_closed_before_any_sync(agent, notes):
    (notes / "new.md").write_text("---\nprivate: true\n---\nI resign on Friday.")
    (notes / "open.md").write_text("---\nprivate: false\n---\nLunch on Friday.")
    reasons = [agent.guard("Bash", {"command": f"cat {n}.md"}, cwd=notes) for n in ("new", "open")]
    assert "keeps private" in reasons[0] and reasons[1] is None


def test_in_a_project_only_keys_of_a_known_shape_are_hidden(agent, project):
    compose = f"environment:\n  POSTGRES_PASSWORD: {VALUE}\n  GITHUB: {KEY}\n"
    assert shown(agent, project, "cat compose.yml", compose) == compose.replace(KEY, HIDDEN)


def test_an_id_that_only_looks_like_a_password_stays(agent, notes):
    id = BODY[0][:14]
    assert (agent.redact(id), shown(agent, notes, "./new-id", id)) == (HIDDEN, id)


def test_mask_in_a_project_reads_no_added_folder(user, notes, project):
    (notes / "new.md").write_text("A new note.")
    with Kit.open(auto_sync=True) as kit:
        shown(kit, project, "make", "done")
    assert user.files.sync().added == 1


def test_a_search_from_a_project_into_the_notes_is_not_the_projects(agent, notes, project):
    found = "Notes/bank.md:Bank PIN: 4821"
    assert "4821" not in shown(agent, project, "grep -r PIN ..", found)


def test_code_keeps_its_samples_and_loses_a_real_password(agent, notes):
    assert agent.mask(CODE) == shown(agent, notes, "git show", CODE) == CODE
    assert agent.mask(CODE.replace("sekrit", VALUE)) == CODE.replace("sekrit", HIDDEN)


def test_a_garbled_library_closes_files_and_still_masks(user, notes):
    library = user.settings.own_library
    user.close()
    data = library.read_bytes()
    library.write_bytes(data[:4096] + b"\xa5" * (len(data) - 4096))
    with Kit.open() as kit:
        assert "damaged" in kit.guard("Bash", {"command": "cat Work/plan.md"}, cwd=notes)
        assert kit.guard("Bash", {"command": "date"}, cwd=notes) is None
        assert (
            shown(kit, notes, "./run", f"hello\npassword: {VALUE}") == f"hello\npassword: {HIDDEN}"
        )


@pytest.fixture
def router(user, notes):
    (notes / "router.md").write_text(f"In the hall.\nPassword: {VALUE}\n")
    user.files.sync()
    return notes / "router.md"


def test_the_marker_is_never_written_in_the_place_of_a_secret(agent, notes, router):
    back = f"In the attic.\nPassword: {HIDDEN}\n"
    (notes.parent / "draft.md").write_text(back)
    patch = f"*** Begin Patch\n*** Add File: router.md\n+Password: {HIDDEN}\n*** End Patch"
    for tool, arguments in [
        ("Write", {"file_path": str(router), "content": back}),
        ("apply_patch", {"command": patch}),
        ("Bash", {"command": f"cat > router.md <<'EOF'\n{back}EOF"}),
        ("Bash", {"command": f"printf '{back}' | tee router.md"}),
        ("Bash", {"command": f"sed -i 's/Password.*/Password: {HIDDEN}/' rout*"}),
        ("Bash", {"command": f"python -c \"open('router.md', 'w').write('{HIDDEN}')\""}),
        ("Bash", {"command": "mv ../draft.md router.md"}),
    ]:
        assert "would be lost" in agent.guard(tool, arguments, cwd=notes), arguments
    for tool, arguments in [
        ("Edit", {"file_path": str(router), "old_string": "hall", "new_string": "attic"}),
        ("Write", {"file_path": "Work/plan.md", "content": back}),
        ("Write", {"file_path": "new.md", "content": back}),
        ("Bash", {"command": f"grep -cF '{HIDDEN}' router.md"}),
    ]:
        assert agent.guard(tool, arguments, cwd=notes) is None, arguments


def test_a_read_that_will_not_be_masked_is_refused_if_it_holds_a_secret(agent, notes, router):
    lines = [
        "cat router.md",
        "head *.md",
        "grep -r Pass .",
        "cat Work/plan.md",
        "rg x Work",
        "ls .",
    ]
    reasons = [agent.guard("Shell", {"command": line}, cwd=notes, masked=False) for line in lines]
    assert ["cortive_get" in (reason or "") for reason in reasons] == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    "line",
    [
        "xxd {}",
        "od -c {} | head",
        "sudo hexdump -C < {}",
        "head -n 2 {} | tail -c 40 | /usr/bin/xxd",
        "sh -c 'cat {}' | od -a",
        "base64 {}",
        "LC_ALL=C od -c {}",
        "timeout 5 xxd {}",
        "base64 < {} 2>/dev/null",
        "base64 {} | tr -d '=' | head -n 3",
    ],
)
def test_a_file_that_holds_a_secret_is_not_dumped(agent, notes, router, line):
    (notes / "bank.md").write_text(FILES["bank.md"][0])
    names = ["router.md", "bank.md", "Work/plan.md"]
    reasons = [agent.guard("Bash", {"command": line.format(name)}, cwd=notes) for name in names]
    assert ["cannot be masked" in (reason or "") for reason in reasons] == [True, True, False]


@pytest.mark.parametrize(
    "line",
    [
        "cat router.md; echo hello | xxd",
        "base64 router.md > encoded",
        "base64 router.md | wc -c",
        "base64 router.md | tr -d '=' | gh secret set KEY",
        "KEY=$(base64 router.md) make",
        "cat router.md | base64 -d",
    ],
)
def test_a_secret_may_be_encoded_for_another_program(agent, notes, router, line):
    assert agent.guard("Bash", {"command": line}, cwd=notes) is None


def test_a_repository_that_holds_a_secret_is_not_dumped(agent, notes, router):
    (notes / ".git").mkdir()
    reasons = [
        agent.guard("Bash", {"command": f"git diff | {p}"}, cwd=notes) for p in ("xxd", "head")
    ]
    assert "cannot be masked" in reasons[0] and reasons[1] is None


def test_a_search_that_will_not_be_masked_knows_the_files_that_were_never_read(agent, notes):
    (notes / ".git").mkdir()
    (notes / "Work/.env").write_text(FILES[".env"][0])
    lines = ["grep -r DB Work", "git log -p", "grep -r DB Home", "git status"]
    reasons = [agent.guard("Shell", {"command": line}, cwd=notes, masked=False) for line in lines]
    assert [*map(bool, reasons)] == [True, True, False, False]


def test_a_document_that_will_not_be_masked_is_known_by_its_text(agent, user, notes, project):
    for folder in (notes, project):
        document = docx.Document()
        document.add_paragraph(f"The token is {KEY}")
        document.save(folder / "keys.docx")
        user.files.sync()
        assert agent.guard("Shell", {"command": "pandoc keys.docx"}, cwd=folder, masked=False)


def test_a_pdf_with_a_secret_is_not_shown_whole(agent, user, notes, router, project):
    (notes / "wifi.pdf").write_bytes(pdf(drawn((70, 700, f"Type {VALUE} at the door."))))
    (notes / "menu.pdf").write_bytes(pdf(drawn((70, 700, "Soup of the day, and bread."))))
    user.files.sync()
    shutil.copy(notes / "wifi.pdf", project)
    paths = [notes / "wifi.pdf", project / "wifi.pdf", notes / "menu.pdf"]
    assert [bool(agent.guard("Read", {"file_path": str(p)})) for p in paths] == [True, True, False]
    assert agent.guard("Bash", {"command": "pdftotext wifi.pdf -"}, cwd=notes) is None

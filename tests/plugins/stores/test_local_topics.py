import pytest

from cortive_kit.memory import Entry
from cortive_plugins.stores.local._topics import topics


def supersedes(new, old):
    return bool(topics(Entry(new)).claimed & topics(Entry(old)).held)


REPLACED = """
my editor is Vim | my editor is Helix
My editor is Vim. | Actually, my editor is now helix.
my editor is vim | Remember that my preferred editor is Zed
my editor is Vim | The user's editor is Helix
my editor is Vim | I switched my editor to Helix
my editor is Vim | Helix is my editor now
my editor is Vim | I use Helix as my editor
my editor is Vim | my editor is Helix, not Vim
my editor is Vim | My editor is Helix and my shell is fish
my editor is Vim | my editor is VS Code
my terminal is kitty | my terminal is alacritty
my shell is bash | my shell is fish
my time zone is CET | my timezone is America/Sao_Paulo
my favorite color is blue | My favourite colour is green
my favourite food is pizza | my favourite food is curry
my birthday is on 3 May | my birthday is 4 May
my role is a designer | my role is staff engineer
my laptop is a ThinkPad | my laptop is now a MacBook Air
my email is a@example.org | my new email address is b@example.org
my dentist is Dr. Lee | my dentist is Dr. Kim
my employer is acme | My employer is Globex
my package manager is Yarn | my package manager is pnpm
my keyboard is a Planck | I switched my keyboard to a Corne
my theme is dark | my theme is light
my favourite drink is green tea | my favourite drink is black coffee
my gym is FitHub | my gym is now Ironworks
I'm vegetarian | im a vegetarian btw
we use pnpm | We use pnpm here.
the rent is due on the first | rent's due on the first
I don't drive | i dont drive
our default branch is master | our default branch is main
the staging port is 8080 | the staging port is 9090
Ana's editor is Vim | Ana’s editor is Zed
my wife's birthday is 3 May | my wife's birthday is 4 May
I live in Porto | I moved to Berlin
I live in Portugal | We've just moved to New York
I moved to Berlin last month | I live in Oslo
I adore olives | I detest olives
Marta works at Northwind | Marta now works at Contoso
my pronouns are she/her | my pronouns are they/them
I live in Porto | I live in New York
I work at Northwind | my employer is Contoso
we deploy from main | We deploy from release
From now on, answer in Portuguese | Always reply in English
I prefer tabs over spaces | I prefer spaces to tabs
I prefer short answers | I prefer detailed answers
I prefer dark mode | I prefer light mode
I like coffee | I don't like coffee anymore
I use Docker | I no longer use Docker
Always squash merge | Never squash merge
my address is 12 Alma Road | my address is 3 Elm Street
my main bank is Monzo | my main bank is Starling
my bank is Monzo | Monzo is my bank
The user prefers short answers | Short answers are what the user prefers
I prefer answers that are short | Keep your replies brief
I'm a vegetarian | The user is vegetarian
I have a peanut allergy | The user is allergic to peanuts
I prefer metric units | Metric units are preferred by the user
I'm allergic to nuts | Nuts are what the user is allergic to
I don't drive | The user does not drive
"""
KEPT = """
my medication is Ramipril | my medication is Metformin
my supplier is Acme | my supplier is Globex
my gym is FitHub | my gym is Ironworks
my dog's name is Rex | my dog's name is Max
my son's birthday is May 3 | my son's birthday is June 9
I live in Porto | I live in Portugal
I live in Porto | I moved to Lisbon in 2009
I live in Porto | my brother moved to Berlin
Marta works at Northwind | Jon works at Contoso
my sister is called Ana | my sister is a nurse
my sister is called Ana | my sister is called Bea
my sister is Ana | my sister is 34
my wife is Ana | my wife is Brazilian
my wife is Ana | my wife is 34
my editor is Vim | my editor is slow
my editor is Vim | my editor is crashing
my editor is Vim | my editor is a mess
my editor is Vim | my editor is not Emacs
my editor is Vim | my editor is configured with Lua
my editor is Vim | my photo editor is GIMP
my editor is Vim | Ana's editor is Zed
my editor is Vim | Is my editor Helix?
my editor is Vim and my shell is zsh | my editor is Helix
My editor is Vim. It has relative numbers. | my editor is Helix
my car is a Volvo | my car is red
my car is a Volvo | my car is 10 years old
my car is a Volvo | my car is diesel
my boss is Kim | my boss is vegetarian
my editor is Vim | my editor is terminal-based
my wife is Ana | my wife is Catholic
my team is Payments | my team is 5 people
my manager is Olu | my manager is on leave
my manager is Olu | my manager is Nigerian
my name is Samuel | my preferred name is Sam
my project is Kestrel | my project is Osprey
my allergy is Penicillin | my allergy is Latex
my work email is a@example.org | my email is b@example.org
my favourite film is Alien | my favourite book is Dune
the meeting is on Monday | the meeting is in Room 4
I live in Porto | I live in a flat
I live in Porto | We moved to GitLab
I live in Porto | I moved to Linux
I work at Northwind | I work at night
I prefer tea | I prefer short answers
I prefer short answers | I prefer short meetings
I prefer short answers | I prefer polite answers
I like tea | I like coffee
I use Docker | I use Postgres
I use Docker | We don't use Docker
Always squash merge | Always sign commits
note 1 | note 2
my address is 12 Alma Road | my address is jo@example.com
my address is jo@example.com | my address is now 12 Alma Road
my address is jo@example.com | my address is jo@example.org
my address is 12 Alma Road | my address is https://example.org/jo
my email is a@example.org | my email address is b@example.org
my phone is 020 7946 0018 | my phone is +44 7700 900123
my phone is a Pixel 8 | my phone is now 020 7946 0018
my number is 020 7946 0018 | my number is 07700 900123
my bank is Monzo | my bank is Starling
my phone number is 555-0101 | my phone number is 555-0199
my address is 12 Alma Road | my address is 0xAb5801a7D398351b
my car is a Volvo | my car is a Fiat
I like milk chocolate | I like chocolate milk
Ana manages Bob | Bob manages Ana
I live in Porto | I lived in Porto
Invoices must be > 5 | Invoices must be < 5
The user prefers short answers | The user prefers answers in Dutch
"""


def pairs(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("old", "new"), pairs(REPLACED))
def test_a_new_value_supersedes(old, new):
    assert supersedes(new, old)


@pytest.mark.parametrize(("old", "new"), pairs(KEPT))
def test_anything_else_stands_beside_it(old, new):
    assert not supersedes(new, old)


@pytest.mark.parametrize(
    ("subject", "predicate", "replaces"),
    [
        *(("Kim", name, False) for name in ("allergic to", "allergy", "speaks", "has_child")),
        *(
            ("user", name, False)
            for name in ("language", "likes", "son's name", "hobbies", "bank", "email")
        ),
        ("user's daughter", "name", False),
        *(("user", name, True) for name in ("editor", "lives in", "works_at", "reply language")),
        *(("staging", name, True) for name in ("os", "runs", "address", "status", "has port")),
    ],
)
def test_a_fact_replaces_another_only_if_there_is_one_at_a_time(subject, predicate, replaces):
    old, new = (topics(Entry("", "", subject, predicate, value)) for value in ("one", "two"))
    assert bool(new.claimed & old.held) == replaces

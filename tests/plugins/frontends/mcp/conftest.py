import pytest


@pytest.fixture
def secret():
    return "Tr0ub4dor" + "-and-3x9"


@pytest.fixture
def picture():
    return b"\x89PNG\r\n\x1a\n" + bytes(range(256))


@pytest.fixture
def saved(library, secret, picture):
    library.add(
        f"The Lisbon ferry leaves at nine. Đà Nẵng → Huế.\npassword: {secret}",
        id="ferry",
        title="Lisbon ferry",
        collection="Travel",
        screenshot_blob=picture,
    )
    library.add(
        "Sourdough needs time. " * 1000, id="bread", title="Sourdough", screenshot_blob=picture
    )
    return library

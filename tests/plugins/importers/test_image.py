"""screen.png is a screenshot that Chromium took."""

import io
import random
import shutil

import pytest
from PIL import ExifTags, Image, ImageOps

from cortive_kit import KitError
from cortive_kit.files import SourceFile
from cortive_plugins.importers._ocr import Ocr
from cortive_plugins.importers.image import _picture
from support.own_library import SAMPLES, OwnLibrary, reasons

SCREEN = (SAMPLES / "screen.png").read_bytes()
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


@pytest.fixture
def screen():
    return Image.open(io.BytesIO(SCREEN)).convert("RGB")


@pytest.fixture
def blind(tmp_path):
    return OwnLibrary(tmp_path / "Notes", importers={"ocr": {"enabled": False}})


@pytest.mark.slow
@needs_tesseract
def test_text_is_read_however_the_picture_was_saved(own, screen):
    turned = Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    clear = Image.new("RGBA", screen.size, "black")
    clear.putalpha(ImageOps.invert(screen.convert("L")))
    blank = Image.new("RGB", (99, 99), "white")
    pictures = {
        "plain.PNG": SCREEN,
        "dark.png": saved(ImageOps.invert(screen), "PNG"),
        "clear.png": saved(clear, "PNG"),
        "phone.jpg": saved(screen.rotate(90, expand=True), "JPEG", exif=turned, quality=90),
        "upside down.webp": saved(screen.rotate(180), "WEBP", lossless=True),
        "pages.tif": saved(blank, "TIFF", save_all=True, append_images=[screen]),
    }
    for name, data in pictures.items():
        own.write(name, data)
    assert not own.add().skips
    assert own.found("northern pier at nine") == sorted(n.partition(".")[0] for n in pictures)


@pytest.mark.slow
@needs_tesseract
def test_a_language_that_tesseract_lacks_is_named(tmp_path):
    own = OwnLibrary(tmp_path / "Notes", importers={"ocr": {"languages": ["eng", "xyz"]}})
    assert "lacks the language xyz" in own.refusal("a.png", SCREEN)


def test_without_text_a_picture_is_kept_and_found_by_name(blind, screen):
    taken = Image.Exif()
    taken[ExifTags.IFD.Exif] = {
        ExifTags.Base.DateTimeOriginal: "2024:03:05 10:00:00",
        0x9011: "+01:00",
    }
    blind.write("Screenshot 2024-05-06 at 10.00.00.png", SCREEN)
    blind.write("beach.jpeg", saved(screen, "JPEG", exif=taken))
    blind.write("list.png", "/a/list/of/paths.png")
    changes = blind.add()
    assert changes.warnings == ("OCR is off, so pictures are found by their names alone.",)
    assert reasons(changes) == {"list.png": "it is damaged, or not a picture"}
    shot, photo = sorted(blind.captures(), key=lambda capture: capture["title"])
    assert (shot["source"], shot["screenshot_blob"]) == ("screenshot_capture", SCREEN)
    assert (photo["source"], photo["content"]) == ("jpeg_import", "Picture: beach.jpeg")
    assert photo["timestamp"] == "2024-03-05T09:00:00+00:00"


def test_pictures_with_the_same_text_are_no_duplicates(blind):
    for colour in ("red", "blue"):
        blind.write(f"{colour}/a.png", saved(Image.new("RGB", (9, 9), colour), "PNG"))
    blind.add()
    assert len({capture["content_hash"] for capture in blind.captures()}) == 2


def test_a_large_or_unusual_picture_is_stored_as_a_smaller_jpeg(blind):
    noise = Image.frombytes("L", (3000, 2000), random.Random(1).randbytes(6_000_000))
    document = _picture.read(
        SourceFile(blind.write("a.bmp", saved(noise, "BMP"))), Ocr(blind.settings)
    )
    copy = Image.open(io.BytesIO(document.image))
    assert (copy.format, copy.size, document.source) == ("JPEG", (2449, 1633), "bmp_import")


def test_too_many_pixels_are_refused(blind):
    header = bytearray(saved(Image.new("RGB", (1, 1)), "BMP"))
    header[18:26] = (20_000).to_bytes(4, "little") * 2
    with pytest.raises(KitError, match="250 megapixels"):
        _picture.read(SourceFile(blind.write("a.bmp", bytes(header))), Ocr(blind.settings))

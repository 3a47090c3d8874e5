"""Reads a picture's text and date, and makes a copy of it that any agent can show."""

from __future__ import annotations

import contextlib
import io
import re
import unicodedata
from datetime import datetime

from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._blocks import compose_pages, paragraph
from .._hyphens import mend_hyphens
from .._ocr import Ocr

MAX_MEGAPIXELS = 250
MAX_PAGES = 2000
_MAX_KEPT_BYTES = 2_000_000
_COPY_PIXELS = 4_000_000
_OCR_PIXELS = 25_000_000
_OCR_SIDE = 32_000
_SHOWABLE = ("PNG", "JPEG", "GIF", "WEBP")
_SOURCES = {".tif": "tiff_import", ".heif": "heic_import"}
_SCREENSHOT = re.compile(
    r"screen[ _-]?(?:shot|cap)|cleanshot|bildschirmfoto|capture d.écran|captura de "
    r"|schermafbeelding|schermata|skärm(?:avbild|bild)|zrzut ekranu|снимок экрана"
    r"|スクリーンショット|截屏|截图|截圖|스크린샷",
    re.IGNORECASE,
)
Image.MAX_IMAGE_PIXELS = None  # `_upright` has a limit of its own, with a message.


def read(file: SourceFile, ocr: Ocr) -> Document:
    suffix = file.path.suffix.lower()
    with _open(file) as image:
        first = _upright(image)
        exif = image.getexif().get_ifd(ExifTags.IFD.Exif)
        keep = image.format in _SHOWABLE and len(file.data) <= _MAX_KEPT_BYTES
        marked = f"{file.path.parent.name}/{file.path.name} {exif.get(ExifTags.Base.UserComment)}"
        screenshot = _SCREENSHOT.search(unicodedata.normalize("NFC", marked))
        pages = [] if ocr.obstacle else _pages(image, first, file, ocr)
    seen = compose_pages(map(paragraph, pages))
    return Document(
        seen.text or f"{'Screenshot' if screenshot else 'Picture'}: {file.path.name}",
        pages=seen.pages if seen.text and len(pages) > 1 else (),
        date=_taken(exif),
        image=file.data if keep else _smaller_copy(first),
        source="screenshot_capture" if screenshot else _SOURCES.get(suffix, f"{suffix[1:]}_import"),
        warning=ocr.obstacle and f"{ocr.obstacle}, so pictures are found by their names alone.",
    )


def _open(file: SourceFile) -> Image.Image:
    # Pillow knows many more formats, and starts Ghostscript for one of them.
    formats = [*_SHOWABLE, "TIFF", "BMP"]
    if file.data[4:8] == b"ftyp":
        try:
            import pillow_heif
        except ImportError:
            raise KitError(
                "HEIC pictures need pip install pillow-heif; then add it again"
            ) from None
        pillow_heif.register_heif_opener()
        formats.append("HEIF")
    try:
        return Image.open(io.BytesIO(file.data), formats=formats)
    except UnidentifiedImageError:
        raise KitError("it is damaged, or not a picture") from None


def _upright(image: Image.Image) -> Image.Image:
    """The picture as a viewer shows it: turned the right way up, with no transparency."""
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise KitError(f"it has more than {MAX_MEGAPIXELS} megapixels")
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    # Light writing on a clear ground would vanish on white.
    shades = image.convert("L").histogram(mask=image.getchannel("A"))
    ground = "white" if any(shades[:128]) else "black"
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")


def _pages(image: Image.Image, first: Image.Image, file: SourceFile, ocr: Ocr) -> list[str]:
    pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if pages > MAX_PAGES:
        raise KitError(f"it has more than {MAX_PAGES:,} pages")
    texts = []
    for page in map(_upright, ImageSequence.Iterator(image)) if pages > 1 else [first]:
        file.tick()
        # A screen's letters are too small for Tesseract as they are.
        enlarge = 2 if page.width * page.height <= 2_500_000 else 1
        scale = min(enlarge, _fitting(page, _OCR_PIXELS), _OCR_SIDE / max(page.size))
        texts.append(ocr.read(_scaled(page.convert("L"), scale), dpi=200))
    return [mend_hyphens(text) for text in texts]


def _smaller_copy(image: Image.Image) -> bytes:
    copy = io.BytesIO()
    scale = min(1, _fitting(image, _COPY_PIXELS), _OCR_SIDE / max(image.size))
    _scaled(image, scale).save(copy, "JPEG", quality=80)
    return copy.getvalue()


def _fitting(image: Image.Image, pixels: int) -> float:
    return float((pixels / (image.width * image.height)) ** 0.5)


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS)


def _taken(exif: dict[int, object]) -> datetime | None:
    moment = str(exif.get(ExifTags.Base.DateTimeOriginal, "")).strip("\0 ").replace(":", "-", 2)
    zone = str(exif.get(ExifTags.Base.OffsetTimeOriginal, "")).strip("\0 :")
    with contextlib.suppress(ValueError):
        return datetime.fromisoformat(moment + zone)
    return None

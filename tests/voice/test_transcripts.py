"""Real transcripts of eSpeak's speech, by openai/whisper-tiny. `make test-voice` runs these."""

import json
import re
import shutil
import subprocess
import wave

import av
import numpy as np
import pytest

from cortive_kit import Kit
from cortive_kit.files import SourceFile
from cortive_plugins.importers.voice import _transcript
from support.envs import ROOT, environment

RATE = 22_050
PLUMBER = "Remember to call the plumber about the kitchen sink on Friday."
UMBRELLA = "Grandmother would like a yellow umbrella for her birthday."
OTHERS = """The train to London leaves at seven in the morning, so we should be there early.
Our neighbours are going away for two weeks, and have asked us to water their garden.
The library has written to say that the book about mountains must be returned.
I would like to paint the bedroom green before the winter comes.
The children need new shoes for school, and the teacher wants to see us.
We could invite some friends for dinner, and cook fish with potatoes.
The doctor says that I should walk more, and drink less coffee.
Somebody has to take the car to the garage, because the lights are not working.""".splitlines()


@pytest.fixture(scope="session")
def model():
    """The conversion needs PyTorch, so it is done once, in an environment of its own."""
    folder = ROOT / ".envs" / "whisper-tiny"
    if not (folder / "tokenizer.json").exists():
        programs = environment("converter", "torch==2.13.0", "transformers", "ctranslate2")
        options = "--model openai/whisper-tiny --quantization int8 --copy_files tokenizer.json"
        command = [programs / "ct2-transformers-converter", *options.split(), "--force"]
        subprocess.run([*command, "--output_dir", folder], check=True)
    return folder


@pytest.fixture
def record(tmp_path):
    """Writes a recording of sentences, and of pauses that are given in seconds."""

    def sound(piece):
        if not isinstance(piece, str):
            return bytes(2 * RATE * piece)
        subprocess.run(
            ["espeak-ng", "-s140", "-ven-us", "-w", tmp_path / "said", piece], check=True
        )
        with wave.open(str(tmp_path / "said")) as said:
            return said.readframes(said.getnframes())

    def write(name, *pieces, **tags):
        (file := tmp_path / "Memos" / name).parent.mkdir(exist_ok=True)
        samples = np.frombuffer(b"".join(map(sound, pieces)), np.int16)[None]
        frame = av.AudioFrame.from_ndarray(samples, "s16", "mono")
        frame.sample_rate = RATE
        codec = {".m4a": "aac", ".mp3": "mp3", ".opus": "libopus", ".wav": "pcm_s16le"}[file.suffix]
        with av.open(file, "w") as container:
            container.metadata.update(tags)
            stream = container.add_stream(codec, 48_000, layout="mono")
            container.mux([*stream.encode(frame), *stream.encode(None)])
        return file

    return write


@pytest.fixture
def kit(model):
    with Kit.open(importers={"voice": {"model": str(model)}}) as kit:
        yield kit


@pytest.mark.parametrize("suffix", [".m4a", ".mp3", ".opus", ".wav"])
def test_each_paragraph_has_its_time(kit, record, suffix):
    changes = kit.files.add(record(f"memo{suffix}", PLUMBER, 60, UMBRELLA))
    text = kit.get(changes.ids[0]).content
    assert re.fullmatch(r"0:00\n.*plumber.*\n\n1:0[345]\n.*umbrella.*", text)


def test_a_passage_is_cited_by_its_time_and_a_memo_dated_by_its_tag(cli, model, record):
    file = record("memo.m4a", *OTHERS * 4, 5, UMBRELLA, creation_time="2025-03-04T12:00:00Z")
    cli("config", "set", "importers.voice.model", model)
    assert "1 read in full" in cli("add", file)[1]
    (found,) = json.loads(cli("search", "umbrella", "--json")[1])["results"]
    assert found["date"] == "2025-03-04" and re.fullmatch(r"[23]:\d\d", found["section"])
    assert f"memo.m4a, at {found['section']}" in cli("search", "umbrella")[1]


def test_no_sentence_is_lost_or_doubled_between_windows(model, record, monkeypatch):
    monkeypatch.setattr(_transcript, "_WINDOW_SECONDS", 13)
    text, _ = _transcript.transcript(
        SourceFile(record("a.wav", *[PLUMBER, UMBRELLA] * 4)), model, ""
    )
    assert re.findall("plumber|umbrella", text) == ["plumber", "umbrella"] * 4


def test_silence_music_and_damage(kit, record):
    record("quiet.wav", 5)
    song = record("song.mp3", PLUMBER, artist="The Pipes", album="Leaks", track="1")
    song.with_name("list.mp3").write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{song}\n")
    changes = kit.files.add(song.parent)
    assert [skip.reason for skip in changes.skips] == ["it is damaged, or not a recording"]
    assert sorted(kit.get(id).content for id in changes.ids) == [
        "Recording: quiet.wav",
        "Recording: song.mp3\nThe Pipes, Leaks",
    ]


def test_the_default_model_is_awaited_and_then_used(model, record, home):
    with Kit.open() as kit:
        changes = kit.files.add(record("memo.wav", PLUMBER))
        assert "until `sync` has downloaded" in changes.warnings[0]
        shutil.copytree(model, home / "data/models/Systran--faster-whisper-small")
        assert kit.files.sync().finished == 1 and kit.search("plumber").results

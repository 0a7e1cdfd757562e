"""No upload within the stated sizes may add more than 150 MB. Each is read in a process that is capped at that."""

import json
import subprocess
import sys
import zipfile

import pytest

from providers.exports import MAX_BYTES

UNDER_A_CAP = """
import pathlib, resource, sys
from engine.errors import MatineeError
from providers.exports import read_export

cap = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + 150_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print(len(read_export(pathlib.Path(sys.argv[1]).read_bytes(), "upload.zip").watched), "films")
except MatineeError as error:
    print(error)
"""
HEADER = "Title,Year,Rating,Directors\n"
IMDB = "Const,Your Rating,Date Rated,Title,Original Title,URL,Title Type,Runtime (mins),Year,Release Date,Directors\n"


def filled(start, piece, end=""):
    return start + piece * ((MAX_BYTES - 100) // len(piece.encode())) + end


def imdb_row(n):
    imdb, title = f"tt{n:07}", f"The Long Reel Number {n}"
    return (
        f"{imdb},7,2020-03-04,{title},{title},https://www.imdb.com/title/{imdb}/,Movie,98,1996,1996-04-25,Ida Lupino\n"
    )


def trakt_item(n):
    movie = {"title": f"Reel 🎞 {n}", "year": 1990, "ids": {"imdb": f"tt{n:07}", "tmdb": n + 1}}
    return {"rated_at": "2024-01-01T20:00:00.000Z", "rating": 8, "movie": movie}


UPLOADS = {
    "a member of 60 MB": (lambda: ["[" + "{}," * 20_000_000], "json", "larger than the limit"),
    "millions of items": (lambda: [filled("[", "{},", "{}]")], "json", "lines or items"),
    "one huge item": (lambda: [filled('[{"rating":[', "{},", "{}]}]")], "json", "an item of over"),
    "one huge line": (lambda: [filled(HEADER + "🎞", "ab,")], "csv", "too long"),
    "one row of many lines": (lambda: [filled(HEADER, '"a\nb",' + "ab," * 1000)], "csv", "too long"),
    "wide text": (lambda: [filled(HEADER, "🎞" + "a" * 200 + ",1990,3,\n")], "csv", "too much text"),
    "many names": (
        lambda: [HEADER + "".join(f'{n},1990,3,"{",".join(map(str, range(50)))}"\n' for n in range(49_000))],
        "csv",
        "longer than I can keep",
    ),
    "many films": (lambda: [HEADER + "".join(f"{n},1990,3,\n" for n in range(190_000))], "csv", "at most 50,000"),
    "many files": (lambda: [HEADER + "Up,2009,3,\n" * 70_000] * 40, "csv", "lines or items"),
    "the most from IMDb": (lambda: [IMDB + "".join(map(imdb_row, range(50_000)))], "csv", "50000 films"),
    "the most from Trakt": (lambda: [json.dumps([*map(trakt_item, range(50_000))])], "json", "50000 films"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
@pytest.mark.parametrize("kind", UPLOADS)
def test_an_upload_is_read_or_refused_within_150_mb(tmp_path, kind):
    members, suffix, answer = UPLOADS[kind]
    with zipfile.ZipFile(path := tmp_path / "upload.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, text in enumerate(members()):
            archive.writestr(f"ratings-{number}.{suffix}", text)
        archive.writestr("padding.bin", bytes(MAX_BYTES - 4_000_000 if len(text) < 5e7 else 0), zipfile.ZIP_STORED)
    result = subprocess.run([sys.executable, "-c", UNDER_A_CAP, path], capture_output=True, text=True, check=False)
    assert answer in result.stdout, result.stderr[-500:]

import functools
import hashlib
import re
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from support import REFERENCE, needs_reference
from support.boxed_board import application, firmware_image
from tilebeam_host.boards import all_boards
from tilebeam_host.device import images
from tilebeam_host.errors import UserError

FILE_NAME = "ESP32_GENERIC-20260824-v1.29.0.bin"
GOOD = firmware_image("esp32")
PAGE = b"\n<!DOCTYPE html><html>Please sign in to this network</html>"


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The file that a local server offers as the official image, whose sum is that of GOOD."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv(images.SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
        monkeypatch.setitem(images.SHA256, "ESP32_GENERIC", hashlib.sha256(GOOD).hexdigest())
        yield folder / FILE_NAME
        server.shutdown()


def test_the_image_is_downloaded_once(site):
    site.write_bytes(GOOD)
    assert images.official_image("ESP32_GENERIC", "esp32").data == GOOD
    site.unlink()
    assert images.official_image("ESP32_GENERIC", "esp32").data == GOOD


def test_a_damaged_copy_in_the_cache_is_fetched_again(site, tmp_path):
    site.write_bytes(GOOD)
    images.official_image("ESP32_GENERIC", "esp32")
    (cached,) = (tmp_path / "cache").rglob("*.bin")
    cached.write_bytes(GOOD[:-5])
    assert images.official_image("ESP32_GENERIC", "esp32").data == GOOD == cached.read_bytes()


@pytest.mark.parametrize(
    "served, cause",
    [
        (None, "404"),
        (PAGE, "a web page"),
        (GOOD[:70_000], "cut off"),
        (firmware_image("esp32", 0x1E0000), "SHA-256"),
    ],
    ids=["missing", "page", "short", "other"],
)
def test_a_wrong_download_is_refused_and_not_kept(site, tmp_path, served, cause):
    if served:
        site.write_bytes(served)
    with pytest.raises(UserError, match=f"{cause}.*--firmware FILE"):
        images.official_image("ESP32_GENERIC", "esp32")
    assert not list((tmp_path / "cache").rglob("*.bin"))


@pytest.mark.parametrize(
    "chip, address", [("esp32", 0x1000), ("esp32s3", 0), ("esp32c3", 0), ("esp32c6", 0)]
)
def test_each_chip_has_its_address(tmp_path, chip, address):
    (tmp_path / "f.bin").write_bytes(firmware_image(chip))
    image = images.image_from_file(tmp_path / "f.bin", chip)
    assert image == images.Image(firmware_image(chip), address, 0x200000)


def test_an_image_merged_from_address_zero_lands_in_the_same_place(tmp_path):
    (tmp_path / "f.bin").write_bytes(b"\xff" * 0x1000 + GOOD)
    assert images.image_from_file(tmp_path / "f.bin", "esp32") == images.Image(GOOD, 4096, 2 << 20)


BAD_FILES = {
    "it is empty": b"",
    "web page": b"\xef\xbb\xbf" + PAGE,
    "not an ESP32 firmware image": b"UF2\nWQ]\x9e" + bytes(500),
    "application alone": application("esp32"),
    "is for ESP32-S3, and the board file says ESP32": firmware_image("esp32s3"),
    "bootloader is cut off or damaged": flipped(GOOD, 500),
    "partition table is damaged": flipped(GOOD, 0x7000 + 9),
    "application is cut off or damaged": flipped(GOOD, 0xF000 + 9000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name(tmp_path, cause):
    (tmp_path / "f.bin").write_bytes(BAD_FILES[cause])
    with pytest.raises(UserError, match=f"f.bin: .*{cause}.*Download"):
        images.image_from_file(tmp_path / "f.bin", "esp32")


def test_a_file_cut_anywhere_is_refused(tmp_path):
    size = len(GOOD)
    for length in [
        *range(1, 40),
        *range(40, size, 997),
        *range(0xF000, 0xF030),
        *range(size - 50, size),
    ]:
        (tmp_path / "f.bin").write_bytes(GOOD[:length])
        with pytest.raises(UserError, match="cut off"):
            images.image_from_file(tmp_path / "f.bin", "esp32")


def test_every_board_has_an_official_image():
    assert {board.firmware for board in all_boards()} <= images.SHA256.keys()


@needs_reference
def test_the_sums_are_the_recorded_ones():
    table = (REFERENCE / "notes" / "firmware.md").read_text("utf-8")
    assert dict(re.findall(r"\| `(ESP32\S+)` .*`([0-9a-f]{64})`", table)) == images.SHA256

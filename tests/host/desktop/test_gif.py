import tracemalloc
from contextlib import closing

import numpy as np
import pytest

from support.desktop import read_gif
from tilebeam_host.desktop.pictures import GifRecorder


def record(path, pictures, duration_ms):
    with closing(GifRecorder()) as gif:
        for picture in pictures:
            gif.add(picture, duration_ms)
        gif.save(path)


def moving_dot(count):
    picture = np.zeros((4, count, 3), np.uint8)
    for x in range(count):
        picture[:] = 0  # one buffer, as a display hands out
        picture[2, x] = 255, 128, 1
        yield picture


def test_256_close_colours_stay_exact_as_the_picture_changes(tmp_path):
    random = np.random.default_rng(2)
    colors = np.array([(100 + n % 16, 100 + n // 16, 7) for n in range(256)], np.uint8)
    pictures = [colors[random.integers(0, 256, (40, 50))]]
    for x, y in [(0, 0), (47, 37), (20, 5)]:
        pictures.append(pictures[-1].copy())
        pictures[-1][y : y + 3, x : x + 3] = colors[x]
    record(tmp_path / "a.gif", pictures, 50)
    assert np.array_equal([picture for picture, _ in read_gif(tmp_path / "a.gif")], pictures)


def test_more_colours_come_close(tmp_path):
    picture = np.zeros((32, 32, 3), np.uint8)
    picture[..., 0], picture[..., 1] = np.mgrid[:32, :32]
    record(tmp_path / "a.gif", [picture], 50)
    assert np.abs(read_gif(tmp_path / "a.gif")[0][0].astype(int) - picture).mean() < 1


@pytest.mark.parametrize("fps", [7, 30, 50, 60, 120])
def test_each_picture_appears_on_time_and_lasts_as_long_as_viewers_need(tmp_path, fps):
    record(tmp_path / "a.gif", moving_dot(2 * fps), 1000 / fps)
    now_ms = 0
    frames = read_gif(tmp_path / "a.gif")
    for picture, duration_ms in frames:
        assert abs(picture[2, :, 0].argmax() * 1000 / fps - now_ms) < 20
        assert duration_ms >= 20
        now_ms += duration_ms
    assert 2000 <= now_ms <= 2020
    assert len(frames) >= min(2 * fps, 80)


def test_a_still_picture_is_stored_once_until_its_duration_overflows(tmp_path):
    record(tmp_path / "a.gif", [np.zeros((2, 2, 3), np.uint8)] * 700, 1000)
    assert [duration for _, duration in read_gif(tmp_path / "a.gif")] == [655_350, 44_650]


def test_memory_does_not_grow_with_the_recording(tmp_path):
    def peak_bytes(count):
        random = np.random.default_rng(3)
        noise = (random.integers(0, 6, (128, 128, 3), np.uint8) for _ in range(count))
        tracemalloc.start()
        record(tmp_path / "a.gif", noise, 20)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    peak_bytes(2)  # Pillow imports as it goes
    short, long = peak_bytes(10), peak_bytes(100)
    assert long - short < (tmp_path / "a.gif").stat().st_size / 5

import pytest

from tilebeam import Console
from tilebeam.io.display import Display
from tilebeam.kit import Sound, Tune


@pytest.fixture
def console():
    return Console(Display(8, 8))


def listen(console, steps, fps=10):
    return [console.speaker.freq_hz for _ in zip(range(steps), console.frames(fps), strict=False)]


def test_every_note_is_in_equal_temperament():
    names = "c c# d eb e f f# g ab a bb b".split()
    notes = Tune(" ".join(f"{name}{octave}" for octave in range(1, 9) for name in names)).notes
    for number, freq_hz in enumerate(notes[::3], start=24):
        assert freq_hz == pytest.approx(440 * 2 ** ((number - 69) / 12), abs=0.6)


def test_lengths_rests_slides_and_repeated_notes(console):
    sound = Sound(console)
    sound.play(Tune("A4:3 a4:2 | - 100>500:4", beat_ms=100))
    assert listen(console, 11) == [440, 440, 0, 440, 440, 0, 100, 200, 300, 400, 0]
    assert not sound.playing


def test_music_loops_and_keeps_its_time_under_an_effect(console):
    sound = Sound(console)
    sound.music(Tune("100 200 300", beat_ms=100))
    assert listen(console, 4) == [100, 200, 300, 100]
    sound.tone(900, 200)
    assert listen(console, 4) == [900, 900, 100, 200]
    sound.stop()
    assert listen(console, 1) == [0]


def test_time_does_not_drift_at_30_fps(console):
    Sound(console).tone(440, 10_000)
    assert listen(console, 310, fps=30).count(440) == 300


def test_the_volume_changes_in_mid_note(console):
    sound = Sound(console, volume=20)
    sound.tone(440, 1000)
    volumes = []
    for sound.volume in (20, 80, 0):
        listen(console, 1)
        volumes.append(console.speaker.volume)
    assert volumes == [20, 80, 0]


@pytest.mark.parametrize("word", "h4 c c9 c##4 c4:0 c4:x c4:1:2 c4:999 5 c4> ->c4".split())
def test_a_bad_note_is_quoted(word):
    with pytest.raises(ValueError, match=f"cannot play '{word}'. Write notes like"):
        Tune("c4 " + word)


def test_other_mistakes(console):
    with pytest.raises(ValueError, match="notes is empty"):
        Tune(" | ")
    with pytest.raises(ValueError, match="must be a Tune"):
        Sound(console).play("c4")

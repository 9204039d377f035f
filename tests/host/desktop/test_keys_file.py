import pytest

from tilebeam.io.keys import ESC, LEFT, RIGHT, A
from tilebeam_host.desktop.keys_file import MAX_FILE_BYTES, KeyScript
from tilebeam_host.errors import UserError
from tilebeam_host.mirror import Controls

CLEAN = "2 right a\n1\n1 left touch 10,20\n"
STEPS = [Controls(RIGHT | A)] * 2 + [Controls(), Controls(LEFT, (10, 20)), Controls()]


def read(tmp_path, data):
    (tmp_path / "keys.txt").write_bytes(data)
    return KeyScript.read(tmp_path / "keys.txt")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        b"\n  2 Right+A  # go\n\n0 b\n01\n1, touch 10, 20, left",
        "# d\u00e9part\n".encode("cp1252") + CLEAN.encode(),
    ],
)
def test_files_as_people_save_them_give_the_same_steps(tmp_path, data):
    script = read(tmp_path, data)
    assert script.steps == 4
    assert [script.at(step) for step in range(5)] == STEPS


@pytest.mark.parametrize(
    "line, cause",
    [
        ("right 30", "'right' is not a number of steps"),
        ("-1 a", "'-1' is not a number"),
        ("1.5 a", "'1.5' is not a number"),
        ("9" * 5000, "up to 9 digits"),
        ("3 jump", "'jump' is not a key. Use left, right"),
        ("1,000 right", "'000' is not a key"),
        ("3 touch 5", "one touch, at two whole numbers"),
        ("3 touch -1,5", "one touch"),
        ("3 touch 1,1 touch 2,2", "one touch"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    with pytest.raises(UserError, match=f"keys.txt, line 3: .*{cause}"):
        read(tmp_path, f"1 a\n\n{line}\n".encode())


def test_unreadable_files(tmp_path):
    with pytest.raises(UserError, match="Save it as UTF-8"):
        read(tmp_path, CLEAN.encode("utf-16"))
    with pytest.raises(UserError, match="16 MB"):
        read(tmp_path, b"\n" * (MAX_FILE_BYTES + 1))
    with pytest.raises(UserError, match="absent.txt: cannot read"):
        KeyScript.read(tmp_path / "absent.txt")


def test_a_touch_must_be_on_the_screen():
    KeyScript("1 touch 319,239").check_touches(320, 240)
    with pytest.raises(UserError, match="line 2: touch 319,240 is off this 320x240 screen"):
        KeyScript("1\n1 touch 319,240").check_touches(320, 240)


def test_a_long_hold_is_not_spelt_out():
    assert KeyScript("999999999 esc").at(999_999_998) == Controls(ESC)


def test_recorded_steps_are_joined_into_lines():
    script = KeyScript()
    for controls in STEPS[:4]:
        script.append(controls)
    assert script.text() == CLEAN

import errno
import os
import threading
from types import SimpleNamespace

import pytest
import serial

from support.pty_board import PtyBoard
from tilebeam_host.device import ports
from tilebeam_host.device.flash import reconnect
from tilebeam_host.device.link import Link
from tilebeam_host.errors import UserError


def port(device, vid, location=None):
    return SimpleNamespace(device=device, description="USB serial", vid=vid, location=location)


BUILT_IN = port("built-in", None)
CH340 = port("usb0", 0x1A86, "1-1")
NATIVE = port("acm0", 0x303A, "1-2:1.0")
ARDUINO = port("acm7", 0x2341, "1-3:1.0")


def test_no_board(usb):
    usb.append(BUILT_IN)
    with pytest.raises(UserError, match="No board found.*data cable"):
        ports.find_port(None)


def test_the_one_likely_port_is_taken(usb):
    usb += [BUILT_IN, ARDUINO, CH340]
    assert ports.find_port(None) == "usb0"


@pytest.mark.parametrize("plugged", [[CH340, NATIVE], [ARDUINO]])
def test_no_port_is_guessed_without_a_terminal(usb, plugged):
    usb += plugged
    with pytest.raises(UserError, match=f"{plugged[0].device}.*--port"):
        ports.find_port(None)


def test_the_user_is_asked_until_the_answer_is_a_port(usb, typing):
    usb += [CH340, NATIVE]
    typing("0", "usb", " 2 ")
    assert ports.find_port(None) == "usb0"


def test_a_native_port_is_followed_to_its_new_name(usb):
    twin = port("acm5", 0x303A, "1-4:1.0")
    usb += [NATIVE, twin]
    trail = ports.Trail("acm0")
    usb[:] = [twin, port("acm2", 0x303A, "1-9:1.0")]
    assert trail.is_native and trail.device() == "acm0"
    usb.append(port("acm1", 0x303A, "1-2:1.1"))
    assert trail.device() == "acm1"


def test_micropython_is_waited_for_while_its_port_is_away(usb, flash, tmp_path, capsys):
    usb.append(port(str(tmp_path / "rom"), 0x303A, "1-2:1.0"))
    trail = ports.Trail(usb[0].device)
    usb.clear()
    with PtyBoard(flash) as board:
        threading.Timer(0.2, usb.append, [port(board.port, 0x303A, "1-2:1.1")]).start()
        with reconnect(trail) as link:
            assert link.device == board.port
    assert "press reset" in capsys.readouterr().out


def test_with_no_location_the_makers_new_port_is_followed(usb):
    usb += [port("COM3", 0x303A), port("COM4", 0x303A)]
    trail = ports.Trail("COM4")
    usb[1:] = [port("COM5", 0x2341), port("COM6", 0x303A)]
    assert trail.device() == "COM6"


def test_a_missing_port_and_a_file_are_explained(tmp_path):
    with pytest.raises(UserError, match="gone: there is no such port"):
        Link(str(tmp_path / "gone"))
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(UserError, match="cannot open it as a serial port"):
        Link(str(tmp_path / "notes"))
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_busy_port_is_explained():
    ends = os.openpty()
    with serial.Serial(os.ttyname(ends[1]), exclusive=True) as monitor:
        with pytest.raises(UserError, match="is busy. Close the program"):
            Link(monitor.port)
    for end in ends:
        os.close(end)


@pytest.mark.parametrize(
    "error, words",
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "no permission"),
        (serial.SerialException("could not open port 'COM3': PermissionError(13, 'x')"), "busy"),
        (serial.SerialException("could not open port 'COM3': FileNotFoundError(2)"), "no such"),
    ],
)
def test_pyserials_errors_on_each_system(error, words):
    assert words in str(ports.explain("PORT", error))

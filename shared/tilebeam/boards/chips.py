"""What each chip's pins and buses can do. Breaking these rules can reboot a board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable

# What a pin must be able to do.
OUTPUT = "output"
INPUT = "input"
PULLED = "pulled"
ANALOG = "analog"

# The official images, and the chip that each is for.
FIRMWARES = {
    "ESP32_GENERIC": "esp32",
    "ESP32_GENERIC-SPIRAM": "esp32",
    "ESP32_GENERIC_S3": "esp32s3",
    "ESP32_GENERIC_S3-SPIRAM_OCT": "esp32s3",
    "ESP32_GENERIC_C3": "esp32c3",
    "ESP32_GENERIC_C6": "esp32c6",
}
_PSRAM_PINS = {"ESP32_GENERIC-SPIRAM": (16, 17), "ESP32_GENERIC_S3-SPIRAM_OCT": range(33, 38)}

# SCK, MOSI and MISO that a classic ESP32 connects to each bus without the slow GPIO matrix.
_DIRECT_SPI_PINS = {1: (14, 13, 12), 2: (18, 23, 19)}
_MATRIX_BAUD = 26_666_666
# The rate is rounded to the nearest 80 MHz / n, so from here on it becomes 40 MHz.
_ROUNDS_TO_40_MHZ = 33_333_333


class Chip:
    def __init__(
        self,
        pin_count: int,
        flash: "Container[int]",
        repl: "Container[int]",
        analog: "Container[int]",
        absent: "Container[int]" = (),
        input_only: "Container[int]" = (),
        buses: int = 1,
        pwm_channels: int = 6,
        top_baud: int = 80_000_000,
    ) -> None:
        self.pin_count = pin_count
        self.flash = flash
        self.repl = repl
        self.analog = analog
        self.absent = absent
        self.input_only = input_only
        self.buses = buses  # of SPI, numbered from 1, and of I2C, numbered from 0
        self.pwm_channels = pwm_channels
        self.top_baud = top_baud


CHIPS = {
    "esp32": Chip(
        40,
        flash=range(6, 12),
        repl=(1, 3),
        analog=(0, 2, 4, 12, 13, 14, 15, 25, 26, 27, 32, 33, 34, 35, 36, 37, 38, 39),
        absent=(20, 24, 28, 29, 30, 31),
        input_only=range(34, 40),
        buses=2,
        pwm_channels=16,
    ),
    "esp32s3": Chip(
        49,
        flash=range(26, 33),
        repl=(19, 20),
        analog=range(1, 21),
        absent=range(22, 26),
        buses=2,
        pwm_channels=8,
    ),
    "esp32c3": Chip(22, flash=range(14, 18), repl=(18, 19), analog=range(5)),
    "esp32c6": Chip(31, flash=range(24, 31), repl=(12, 13), analog=range(7), top_baud=40_000_000),
}


def listed(names: "Iterable[object]") -> str:
    return ", ".join(sorted(str(name) for name in names))


def check_pin(firmware: str, name: str, pin: int, use: str) -> None:
    chip = CHIPS[FIRMWARES[firmware]]
    remedy = "Use another pin"
    if pin >= chip.pin_count or pin in chip.absent:
        fault = "does not exist on an " + FIRMWARES[firmware]
    elif pin in chip.flash:
        fault = "is wired to the flash memory"
    elif pin in chip.repl:
        fault = "carries the REPL, which deploy and Ctrl-C need"
    elif pin in _PSRAM_PINS.get(firmware, ()):
        fault = "is kept for PSRAM by the firmware " + firmware
        remedy += ", or the firmware " + firmware.split("-")[0]
    elif pin in chip.input_only and use == OUTPUT:
        fault = "is input only"
        remedy = "Use a pin below 34"
    elif pin in chip.input_only and use == PULLED:
        fault = "has no pull resistor, so it would float"
        remedy = "Use a pin below 34 or, for a button with its own resistor, set pull to false"
    elif pin not in chip.analog and use == ANALOG:
        fault = "has no ADC"
        remedy = "Use one of " + ", ".join(str(n) for n in range(64) if n in chip.analog)
    else:
        return
    raise ValueError("%s: pin %d %s. %s" % (name, pin, fault, remedy))


def check_bus_id(chip: str, name: str, bus_id: int, first: int) -> None:
    ids = range(first, first + CHIPS[chip].buses)
    if bus_id not in ids:
        raise ValueError("%s: an %s has no bus %d. Use %s" % (name, chip, bus_id, listed(ids)))


def check_spi_clock(
    chip: str, name: str, baud: int, bus_id: int, sck: int, mosi: int, miso: "int | None"
) -> None:
    top_baud = CHIPS[chip].top_baud
    if baud > top_baud:
        raise ValueError("%s: an %s cannot send at %d. Use %d" % (name, chip, baud, top_baud))
    if chip != "esp32" or baud < _ROUNDS_TO_40_MHZ:
        return
    direct = _DIRECT_SPI_PINS[bus_id]
    if (sck, mosi) != direct[:2] or miso not in (None, direct[2]):
        raise ValueError(
            "%s: these pins cannot carry %d Hz, and the board would reboot. Use %d, or wire bus "
            "%d to sck %d, mosi %d and miso %d or none"
            % ((name, baud, _MATRIX_BAUD, bus_id) + direct)
        )

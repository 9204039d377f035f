"""Power and gamma settings of the colour controllers: a command, then its arguments, in hex."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# The ST7789 is right as it comes out of reset. Its C0 in particular must stay: it alters MADCTL.
SETTINGS = {
    "st7789": "",
    "ili9341": "CF00C130 ED64031281 E8850078 CB392C003402 F720 EA0000 C023 C110 C53E28 C786 "
    "B10018 B6088227 F200 2601 "
    "E00F312B0C0E084EF1370710030E0900 E1000E1403110731C148080F0C31360F",
    # C8 unlocks the rest.
    "ili9342c": "C8FF9342 C01212 C103 C5F2 B0E0 F6010000 B608821D04 "
    "E0000C1104110837894C060C0A2E340F E1000B11051309336748070E0B2E330F",
    "st7735": "B1012C2D B2012C2D B3012C2D012C2D B407 C0A20284 C1C5 C20A00 C38A2A C48AEE C50E",
}


def settings(controller: str, own: "Sequence[str]") -> "list[bytes]":
    """The controller's settings, with a board's `own` in place of those with the same command."""
    extra = [bytes.fromhex(text) for text in own]
    replaced = {command[0]: command for command in extra}
    usual = [bytes.fromhex(text) for text in SETTINGS[controller].split()]
    known = [command[0] for command in usual]
    return [replaced.get(command[0], command) for command in usual] + [
        command for command in extra if command[0] not in known
    ]

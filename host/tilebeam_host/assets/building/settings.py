"""A game's assets.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from tilebeam_host.assets.importers.options import Options
from tilebeam_host.assets.importers.source import composed, folded, locate, read_file
from tilebeam_host.errors import UserError

SETTINGS_FILE = "assets.toml"
_ASSET_KEYS = {"anchor", "animations", "file", "frame", "keep_tiles", "size", "transparent"}


@dataclass
class Settings:
    path: Path | None = None
    assets: dict[str, Options] = field(default_factory=dict)  # by folded name
    names: dict[str, str] = field(default_factory=dict)  # as the file spells each
    pinned: dict[int, int | None] = field(default_factory=dict)  # index: 0xRRGGBB, if given
    groups: dict[str, str] = field(default_factory=dict)  # by folded name of an asset
    leave_out: list[str] = field(default_factory=list)  # folded names, with wildcards
    keep_free_bytes: int = 0  # for what the game makes as it plays; 0 leaves it to the build


def read_settings(game_dir: Path) -> Settings:
    if any(folded(path.name) == SETTINGS_FILE for path in game_dir.glob("assets/*")):
        raise UserError(f"{game_dir / 'assets' / SETTINGS_FILE}: move it up, next to game.py.")
    if not any(folded(path.name) == SETTINGS_FILE for path in game_dir.iterdir()):
        return Settings()
    path = locate(SETTINGS_FILE, game_dir / "game.py")
    try:
        top = Options(tomllib.loads(read_file(path).decode("utf-8-sig")), str(path))
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: cannot read it as TOML ({error}). Mend that, and save it as UTF-8."
        ) from error
    assets, palette = top.table("assets"), top.table("palette")
    for name, value in top.values.items():
        if name not in ("assets", "palette") and isinstance(value, dict) and _ASSET_KEYS & {*value}:
            raise UserError(f"{path}: [{name}] is not a table here. Write [assets.{name}].")
    leave_out = top.items("leave_out")
    if not all(isinstance(pattern, str) for pattern in leave_out):
        top.refuse("leave_out", 'a list of names, such as ["art/*"]')
    keep_free_kb = top.integer("keep_free_kb", 0, 1, 100_000)
    top.finish()
    settings = Settings(path, {folded(name): assets.table(name) for name in assets.values})
    settings.keep_free_bytes = 1000 * keep_free_kb
    settings.names = {folded(name): composed(name) for name in assets.values}
    settings.leave_out = [folded(pattern).replace("\\", "/") for pattern in leave_out]
    for entry in palette.items("pinned"):
        if not isinstance(entry, dict):
            palette.refuse("pinned", "a list such as [{ start = 16, count = 8 }]")
        _pin(Options(entry, f"{palette.where}, pinned"), settings.pinned)
    groups = palette.table("groups")
    palette.finish()
    for group in groups.values:
        for name in groups.items(group):
            if settings.groups.setdefault(folded(str(name)), group) != group:
                groups.refuse(group, f"a list without {name!r}, which is in another group")
    return settings


def _pin(options: Options, pinned: dict[int, int | None]) -> None:
    start = options.integer("start", 0, 1, 255)
    colors = [options.color("colors", color) for color in options.items("colors")]
    count = options.integer("count", len(colors), max(len(colors), 1), 255)
    options.finish()
    if not start or start + count > 256 or any(start + n in pinned for n in range(count)):
        options.refuse("start", "the first of free indices that all lie from 1 to 255")
    if not count:
        options.refuse("count", "the number of indices to pin, or list their colors")
    pinned.update({start + n: colors[n] if n < len(colors) else None for n in range(count)})

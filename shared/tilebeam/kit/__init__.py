"""Parts that most games need. Each is loaded when it is first imported from here."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MODULES = {
    "Body": "body",
    "Number": "number",
    "Pool": "pool",
    "Random": "random",
    "Saved": "saved",
    "Sound": "sound",
    "TextBox": "textbox",
    "Tune": "tune",
    "overlap": "boxes",
    "pixels_overlap": "pixels",
    "play_levels": "levels",
    "properties_at": "tiles",
    "solid_at": "tiles",
    "sort_by_y": "order",
    "to_back": "order",
    "to_front": "order",
}


def __getattr__(name: str) -> "Any":
    if name not in _MODULES:
        raise AttributeError("the kit has no %r. It has: %s" % (name, ", ".join(sorted(_MODULES))))
    return getattr(__import__("tilebeam.kit." + _MODULES[name], None, None, (name,)), name)

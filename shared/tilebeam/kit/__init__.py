"""Parts that most games need. Each is loaded when it is first imported from here."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A name, then its module. One string takes a board far less RAM than a dictionary.
_MODULES = (
    "Body body Number number Pool pool Random random Saved saved Sound sound TextBox textbox "
    "Tune tune overlap boxes pixels_overlap pixels play_levels levels properties_at tiles "
    "solid_at tiles sort_by_y order to_back order to_front order"
)


def __getattr__(name: str) -> "Any":
    words = _MODULES.split()
    for at in range(0, len(words), 2):
        if words[at] == name:
            return getattr(__import__(__name__ + "." + words[at + 1], None, None, (name,)), name)
    raise AttributeError("the kit has no " + name)

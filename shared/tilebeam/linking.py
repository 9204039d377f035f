"""What the engine's code tells the linker."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Function = TypeVar("Function")

# The features that an engine which is not linked does without, for lack of RAM.
forgone: "set[str]" = set()


def needs(feature: str) -> bool:
    """Might this program need `feature`? Unlinked, it might, unless that is forgone.

    The linker writes the answer in place of the call, so the argument must be a literal. What only
    a branch that is never taken uses is then left off the board.
    """
    return feature not in forgone


def mentions(names: str) -> bool:
    """Might other code name one of these attributes or keywords? Unlinked, it might.

    Spaces part the names. Linked, the branch under it is kept only if the game or kept code has
    one. It must be the first call in the test of an `if`.
    """
    return True


def rare(function: "Function") -> "Function":
    """Marks a function or method that is called seldom, and is neither a generator nor viper.

    Linked, it stays in flash with all that only such functions use, and is read in for each call.
    """
    return function

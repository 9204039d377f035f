"""The failures that the command line reports without a traceback of ours."""


class UserError(Exception):
    """A user's mistake. The message names the file or option, the cause and the remedy."""


class GameError(Exception):
    """A fault in a game. The message is the game's own traceback."""

"""Makes a board's files match the host's, so that a cut at any moment does no harm.

1. The record of our files gains the new contents.
2. New files arrive in a folder of their own and are checked. The old game is still whole.
3. A mark stops the loader, old files go, new ones move in, and the mark goes.

With no room for both versions, the mark is set and the old files go before step 2.
"""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from tilebeam_host.device import dialog, plan
from tilebeam_host.device.link import Link, pieces
from tilebeam_host.device.plan import HOME, INCOMING, Change, Found, Part, Record
from tilebeam_host.errors import GameError, UserError

# The board compiles each batch in RAM.
_STATEMENTS_A_BATCH = 16
_NAMES_SHOWN = 12
_DRAFT = ".new"


def sync(link: Link, parts: Sequence[Part], yes: bool) -> dict[str, int]:
    """Bring `parts` in step, all or none. Returns the number of new files in each that had some.

    `yes` agrees to losing files that are not ours.
    """
    with _file_work(link):
        return _sync(link, parts, yes)


@contextmanager
def _file_work(link: Link) -> Iterator[None]:
    try:
        link.load_agent()
        yield
    except GameError as error:
        cause = str(error).splitlines()[-1]
        if re.search(r"ENOSPC|OSError: 28$", cause):
            raise _full(link, "It filled up during the transfer") from error
        raise _broken(link, cause) from error


def read_file(link: Link, path: str) -> bytes:
    """A file from the board; empty if there is none."""
    link.load_agent()
    return b"".join(map(base64.b64decode, re.findall(r"data (\S+)", link.run(f"show({path!r})"))))


def folders_in(link: Link, path: str) -> set[str]:
    """The names of the folders in `path` that hold a file."""
    with _file_work(link):
        return {found[len(path) + 1 :].partition("/")[0] for found in _survey(link, [path])}


def has_file(link: Link, path: str) -> bool:
    link.load_agent()
    return bool(link.value(f"_mode({path!r})"))


def _sync(link: Link, parts: Sequence[Part], yes: bool) -> dict[str, int]:
    found: dict[str, Found] = {}
    changes = []
    for part in parts:
        above = sorted(plan.folders_of(part.roots))
        here = _survey(link, part.roots) | _survey(link, above, deep=False)
        changes.append(plan.plan_change(part, here, _read_record(link, part)))
        found |= here
    marked = _survey(link, [part.mark_path for part in parts])
    marks = [c.part.mark_path for c in changes if c.send or c.remove or c.part.mark_path in marked]
    if not marks and not any(change.record for change in changes):
        return {}

    staged = {
        plan.staged_path(change.part, path): (path, change.part.files[path])
        for change in changes
        for path in change.send
    }
    waiting = _survey(link, [INCOMING])
    arrived = {
        name
        for name, (_, data) in staged.items()
        if name in waiting and waiting[name].digest == plan.digest(data)
    }
    litter = sorted(waiting.keys() - arrived)
    missing = {name: data for name, (_, data) in staged.items() if name not in arrived}
    records = {c.part.record_path: json.dumps(c.record).encode() for c in changes if c.record}
    outgoing = sorted({path for change in changes for path in change.remove})

    block, _, _, _, free = link.value("tuple(os.statvfs('/'))")[:5]
    if not block:
        raise _broken(link, "it has no file system")
    free += sum(plan.blocks_freed(waiting[name].size, block) for name in litter)
    freed = sum(plan.blocks_freed(found[path].size, block) for path in outgoing)
    needed = plan.overhead_blocks([path for path, _ in staged.values()], found)
    needed += sum(plan.blocks_taken(len(data), block) for data in (missing | records).values())
    if staged and needed > free + freed:
        raise _full(
            link,
            f"This needs {needed * block // 1024} KB and there is room for "
            f"{(free + freed) * block // 1024} KB, so nothing was changed",
        )
    _ask_about_foreign_files(changes, yes)

    def clear_the_way() -> None:
        _batch(link, (f"create({mark!r}).close()" for mark in marks))
        _remove(link, outgoing)
        _batch(link, (f"prune({root!r})" for part in parts for root in part.roots))

    cramped = needed > free
    _remove(link, litter)
    if cramped:
        clear_the_way()
    with dialog.progress("Sending", sum(map(len, (missing | records).values()))) as advance:
        for path, data in records.items():
            _write(link, path + _DRAFT, data, advance)
            link.run(f"move({path + _DRAFT!r}, {path!r})")
        for name, data in missing.items():
            _write(link, name, data, advance)
    if not cramped:
        clear_the_way()
    _batch(link, (f"move({name!r}, {path!r})" for name, (path, _) in staged.items()))
    # After a cut in mid-rename, littlefs leaves a file out of this folder's list until a write.
    _remove(link, _survey(link, [INCOMING]))
    link.run(f"prune({INCOMING!r})")
    _remove(link, marks)
    return {change.part.name: len(change.send) for change in changes if change.send}


def _ask_about_foreign_files(changes: Sequence[Change], yes: bool) -> None:
    foreign = sorted({path for change in changes for path in change.foreign})
    if foreign:
        names = foreign[:_NAMES_SHOWN]
        if len(foreign) > _NAMES_SHOWN:
            names.append(f"and {len(foreign) - _NAMES_SHOWN} more")
        dialog.agree(
            "These files on the board would be lost. Tilebeam did not put them there, or they "
            "have been edited since (`mpremote cp :FILE .` saves a copy):\n  " + "\n  ".join(names),
            yes,
        )


def _broken(link: Link, cause: str) -> UserError:
    return UserError(
        f"{link.device}: the board could not work on its files ({cause}). Press its reset "
        "button and try again. If its file system is damaged, `tilebeam flash --reflash` "
        "erases the board and makes a new one."
    )


def _full(link: Link, how: str) -> UserError:
    return UserError(
        f"{link.device}: the board's flash is full. {how}. Delete files from the board "
        f"(`mpremote tree` lists them; saved games are in {HOME}/saves), or use smaller assets. "
        "`bench` needs room for a copy of its game beside the deployed one."
    )


def _survey(link: Link, paths: Iterable[str], deep: bool = True) -> dict[str, Found]:
    found = {}
    for line in link.lines(f"for path in {list(paths)!r}: survey(path, {deep})"):
        # A timer or thread that boot.py started may print too.
        if match := re.search(r"(\d+) ([0-9a-f]{16}) (/.*)", line):
            found[match[3]] = Found(int(match[1]), match[2])
    return found


def _read_record(link: Link, part: Part) -> Record:
    """With no readable record, no file counts as ours, and the user is asked."""
    # FAT renames by deleting the old file first, so a cut can leave only the draft.
    for path in part.record_path, part.record_path + _DRAFT:
        try:
            record = json.loads(read_file(link, path))
        except ValueError:
            continue
        if isinstance(record, dict) and all(isinstance(v, list) for v in record.values()):
            return record
    return {}


def _write(link: Link, path: str, data: bytes, advance: Callable[[int], None]) -> None:
    code, done = f"out = create({path!r})\n", 0
    for size, piece in pieces(data):
        code += f"out.write({piece})\n"
        done += size
        if done < len(data):  # the last piece goes with the check, which saves a round trip
            link.run(code)
            code = ""
        advance(size)
    # A serial line has no check of its own, and FAT reports a full disk only by a short write.
    if f" {plan.digest(data)}" not in link.run(f"{code}out.close()\nsurvey({path!r})"):
        raise UserError(
            f"{link.device}: a file was damaged on its way to the board. "
            "Run this again; if it happens again, try another cable."
        )


def _remove(link: Link, paths: Iterable[str]) -> None:
    _batch(link, (f"os.remove({path!r})" for path in paths))


def _batch(link: Link, statements: Iterable[str]) -> None:
    rest = iter(statements)
    while batch := list(islice(rest, _STATEMENTS_A_BATCH)):
        link.run("\n".join(batch))

"""Every example plays its keys.txt, and gives the same frames under both interpreters."""

import re

import pytest

from support import ROOT
from support.examples import copy_example
from tilebeam_host.testing import play

EXAMPLES = sorted(path.parent for path in ROOT.glob("examples/*/game.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_both_runtimes_give_the_same_frames(example, tmp_path):
    game = copy_example(example.name, tmp_path)
    keys = game / "keys.txt"
    # An example for one screen says so in a comment: `# run with --display ti89`.
    screen = dict(re.findall(r"--(board|display) ([\w-]+)", keys.read_text("utf-8"))[:1])
    here = play(game, keys, **screen)
    there = play(game, keys, runtime="micropython", **screen)
    assert there.checksums == here.checksums
    assert len(set(here.checksums)) > 1 or (here.picture != here.picture[0, 0]).any(), "it is blank"

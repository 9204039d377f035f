"""Random changes to paged scenes, with the smallest caches, against an independent redraw."""

import json
import random

import pytest

from support import ROOT
from support.micropython import run_micropython
from support.paged_scenes import check_paged
from support.random_scenes import random_record
from support.redraw import crcs
from tilebeam import kernels
from tilebeam.conform import scenes
from tilebeam_host.assets.building.paging import frames as cutting
from tilebeam_host.assets.building.paging.cells import page_cells
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.checks.cpus import kernel_set


def paged_record(seed, folder, monkeypatch):
    """Maps of several chunks, and some frames cut into parts. Most caches have a slot or two."""
    dice, record = random.Random(seed), random_record(seed)
    folder.mkdir()
    if seed % 4:  # these edits load a graphic whole
        steps = record["steps"]
        steps[:] = [[edit for edit in step if edit[0] not in ("pixel", "key")] for step in steps]
    graphics = [scenes._graphic(spec) for spec in record["graphics"]]
    for number, (spec, graphic) in enumerate(zip(record["graphics"], graphics, strict=True)):
        description = {name: spec[name] for name in ("width", "height", "key")}
        description |= {"anchor": [spec["left"], spec["top"]], "animations": {}}
        stored = Stored(description, [bytes(graphic.pixels)])
        monkeypatch.setattr(cutting, "_PART_BYTES", dice.choice([32, 128]))
        frames = cutting.Frames(stored, description, dice.choice([200, 5000]))
        frames.page(
            min(dice.choice([1, 1, 2, 9, 999, max(len(frames.parts) - 2, 1)]), len(frames.parts))
        )
        spec["file"] = f"graphic{number}"
        (folder / spec["file"]).write_bytes(stored.packed())
    for number, spec in enumerate(record["layers"]):
        if spec["kind"] == "map" and dice.random() < 0.7:
            spec["columns"] += dice.choice([0, 16, 30])
            spec["rows"] += dice.choice([0, 0, 20])
            layer = {name: spec[name] for name in ("columns", "rows", "bits")} | {"cells": 0}
            stored = Stored({"layers": [layer]}, [bytes(scenes._layer(spec, graphics, []).cells)])
            page_cells(stored, [layer], dice.choice([1, 1, 3]))
            spec["file"] = f"map{number}"
            (folder / spec["file"]).write_bytes(stored.packed())
    return record | {"crcs": crcs(record), "packed_bytes": dice.choice([0, 0, 300, 2000])}


@pytest.mark.parametrize(
    ("name", "seeds"),
    [
        (kernels.PLAIN, range(1000, 1002)),
        ("tilebeam_host.kernels", range(1010, 1022)),
        ("shim", range(1030, 1032)),
        ("xtensawin", range(1040, 1042)),
    ],
)
def test_every_kernel_set_matches_the_redraw(name, seeds, tmp_path, monkeypatch):
    kernels.use(name if "." in name else kernel_set(name).package)
    for seed in seeds:
        folder = tmp_path / str(seed)
        assert (seed, check_paged(paged_record(seed, folder, monkeypatch), folder)) == (seed, None)


def test_viper_on_micropython_matches_the_redraw(tmp_path, monkeypatch):
    folders = [tmp_path / str(seed) for seed in range(1100, 1116)]
    for folder in folders:
        record = paged_record(int(folder.name), folder, monkeypatch)
        (folder / "record").write_text(json.dumps(record))
    printed = run_micropython(f"""
import gc, json, sys
sys.path.append({str(ROOT / "tests" / "support")!r})
from paged_scenes import check_paged
for folder in {[str(folder) for folder in folders]!r}:
    with open(folder + "/record") as file:
        print(check_paged(json.load(file), folder) and folder or "right")
""")
    assert printed.split() == ["right"] * len(folders)

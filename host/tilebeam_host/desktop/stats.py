"""Where a run's frames went: the figures behind `--stats`."""

from dataclasses import asdict, dataclass
from typing import Any

from tilebeam_host.desktop.target import Target
from tilebeam_host.mirror import Frame


@dataclass(frozen=True, slots=True)
class StepStats:
    frame: int
    bytes_sent: int
    transfers: int
    wire_ms: float
    pixels_written: int
    heap_used_bytes: int | None

    @classmethod
    def of(cls, frame: Frame) -> "StepStats":
        return cls(
            frame.number,
            frame.bytes_sent,
            frame.transfers,
            round(frame.wire_ms, 3),
            sum(width * height for _, _, width, height in frame.written),
            frame.heap_used_bytes,
        )


def report(target: Target, fps: int, steps: list[StepStats]) -> dict[str, Any]:
    """The contents of a `--stats` file."""
    heap = [step.heap_used_bytes for step in steps if step.heap_used_bytes is not None]
    return {
        "target": target.name,
        "runtime": target.runtime,
        "width": target.width,
        "height": target.height,
        "fps": fps,
        "frames": len(steps),
        **{
            name: _summary([getattr(step, name) for step in steps])
            for name in ("bytes_sent", "transfers", "wire_ms", "pixels_written")
        },
        "heap_used_bytes": (
            {"last": heap[-1], "max": max(heap), "limit": target.heap_limit_bytes} if heap else None
        ),
        "per_frame": [asdict(step) for step in steps],
    }


def _summary(values: list[float]) -> dict[str, float]:
    return {
        "total": round(sum(values), 3),
        "mean": round(sum(values) / max(len(values), 1), 3),
        "max": max(values, default=0),
    }

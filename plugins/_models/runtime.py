"""Runs a graph on ONNX Runtime. No other module may import that library."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def switch_off_telemetry() -> None:
    """The library starts its telemetry on import, so only this variable comes early enough."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class Graph:
    """Reads one text at a time, on the caller's thread. Threads may share it.

    That needs no padding, and a quantised model's answer then never depends on the rest of a batch.
    """

    def __init__(self, file: Path) -> None:
        switch_off_telemetry()
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        setup = onnxruntime.SessionOptions()
        setup.intra_op_num_threads, setup.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(
            str(file),
            setup,
            providers=["CPUExecutionProvider"],
            # On a CPU, that fused operator is several times slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._inputs = [each.name for each in self._session.get_inputs()]

    def run(self, first: Sequence[int], second: Sequence[int] = ()) -> NDArray[np.float32]:
        """The output for the token ids of one text, or of a pair."""
        ids = np.array([[*first, *second]], dtype=np.int64)
        positions = np.arange(ids.size, dtype=np.int64)[None]
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "position_ids": positions,
            "token_type_ids": (positions >= len(first)).astype(np.int64),
        }
        feed = {name: given.get(name, np.zeros_like(ids)) for name in self._inputs}
        output: NDArray[np.float32] = self._session.run(None, feed)[0][0]
        return output

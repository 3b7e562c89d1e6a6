"""ONNX Runtime, set up for linemend. Nothing else imports it, since it must not load with its telemetry on."""

import os
from pathlib import Path

# On import, ONNX Runtime stores a device id and queues a report for Microsoft. Only this variable prevents that.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

type Session = onnxruntime.InferenceSession
_MOST_THREADS = 4


def open_session(network: Path | bytes, threads: int) -> Session:
    """`threads` is 0 to choose by the number of cores."""
    onnxruntime.disable_telemetry_events()  # Windows builds report through the system, whatever the variable says.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Each network would otherwise keep its own working memory for good, in one block.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])

"""Timing and reporting that the benchmarks share. Every figure is a ratio to a peer in one run."""

import statistics
import subprocess
import sys
import time

# The kernel's own count of peak memory would include that of the parent which forked the child.
PEAK = "print(next(l for l in open('/proc/self/status') if 'VmHWM' in l).split()[1])"


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(*actions, rounds=7):
    """The median time of each action. They take turns, so that a busy machine slows all alike."""
    samples = [[seconds(action) for action in actions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def p95(samples):
    return sorted(samples)[int(0.95 * (len(samples) - 1))]


def report(name, ours, peer, at_most):
    """Print one row: both times, their ratio and the target."""
    verdict = "met" if ours / peer <= at_most else "MISSED"
    print(
        f"{name:<44}{ours * 1000:>10.2f} ms / {peer * 1000:>9.2f} ms = {ours / peer:>6.2f}"
        f"  (target {at_most}: {verdict})",
        flush=True,
    )


def in_child(statements):
    """The seconds that the statements take in a new process, and its peak memory in MB."""
    code = (
        "import time; from cortive_kit import Kit; start = time.perf_counter(); kit = Kit.open(); "
        f"{statements}; print(time.perf_counter() - start); {PEAK}"
    )
    took, peak = run(sys.executable, "-c", code).split()
    return float(took), int(peak) / 1000


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout

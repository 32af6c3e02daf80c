"""Runs a command, and prints its seconds and the peak megabytes of its largest process.

It is a process of its own because a child's peak starts from its parent's size.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if done.returncode != (3 if "import" in sys.argv else 0):  # only refused sheets are measured
        sys.exit(f"{sys.argv[1:]} exited with {done.returncode}")
    seconds = time.perf_counter() - started
    unit = 1 if sys.platform == "darwin" else 1024
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)

"""Given an exit code and a command, prints its seconds and its largest process's peak megabytes.

It is a process of its own because a child's peak starts from its parent's size.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started, (expected, *command) = time.perf_counter(), sys.argv[1:]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if done.returncode != int(expected):
        sys.exit(f"{command} exited with {done.returncode}")
    seconds = time.perf_counter() - started
    unit = 1 if sys.platform == "darwin" else 1024
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)

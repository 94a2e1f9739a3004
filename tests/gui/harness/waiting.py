"""Waiting for conditions."""
import os
import time

# Only a failing test waits this long, so it can allow for a very busy machine.
TIMEOUT = float(os.environ.get("PIENA_TEST_TIMEOUT", 30))


def wait_until(condition, what=None, timeout=TIMEOUT):
    """Calls `condition` until it returns something true, and returns that."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (result := condition()):
        if time.monotonic() > deadline:
            code = getattr(condition, "__code__", None)
            place = f"the condition at {code.co_filename}:{code.co_firstlineno}" if code else condition
            raise AssertionError(f"Waited {timeout} s for {what or place}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.3)
    return result

"""Times the checks on the gallery, and lists their faults: python -m tests.genui.checks.measure"""

import statistics
import time
from dataclasses import replace

from genui.checks import check_view, find_browser
from genui.spec.examples import EXAMPLES
from tests.genui.checks.support import TRUSTING, subject_of_example


def main():
    browser, seconds, alarms, not_run = find_browser(), [], 0, 0
    for example in EXAMPLES:
        start = time.perf_counter()
        report = check_view(subject_of_example(example), browser, limits=replace(TRUSTING, idle_seconds=0))
        seconds.append(time.perf_counter() - start)
        alarms += report.failed
        not_run += not report.ran_in_browser
        print(f"{seconds[-1]:5.1f} s  {example.component:10}", *report.faults, flush=True)
    print(f"{len(EXAMPLES)} views: {alarms} failed, {not_run} not run in the browser")
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()

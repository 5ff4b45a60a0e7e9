"""Build, serve, test or benchmark the course. `python build.py --help` lists the commands."""

import os
import sys

# This file keeps to syntax that any Python can read, so that an old one gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "The course needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ". "
        "Install a newer one from https://www.python.org/downloads/ and run this file with it."
    )

if __name__ == "__main__":
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "site"))
    from slm_site.tasks.commands import main

    sys.exit(main())

"""`python -m slm_site` is `slm-course`, for when pip's scripts are not on PATH."""

import sys

from slm_site.commands.cli import main

if __name__ == "__main__":
    sys.exit(main())

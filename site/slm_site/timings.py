"""The command `python -m slm_site.timings`."""

from slm_site.authoring.timings import main

if __name__ == "__main__":
    main()

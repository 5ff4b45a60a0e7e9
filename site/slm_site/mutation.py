"""The command `python -m slm_site.mutation`."""

from slm_site.authoring.mutation import main

if __name__ == "__main__":
    raise SystemExit(main())

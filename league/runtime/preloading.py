"""`python -m league.runtime.preloading MODULE ARGUMENTS...` runs a module with the site loaded.

granian's workers would each load their own. Forked from here, they share one copy.
"""

import gc
import runpy
import sys
from importlib import import_module

from django.urls import reverse

if __name__ == "__main__":
    import_module("league.wsgi")
    reverse("home")  # Imports every view, and compiles every route.
    import_module("games.tables.plugins").list_working()
    # The collector writes to all that it looks at, which would give each worker a copy after all.
    gc.freeze()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

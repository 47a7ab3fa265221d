"""`python -m league.runtime.preloading MODULE ARGUMENTS...` runs a module with the site loaded.

Granian's workers are forked from it and share that memory, which saves about 35 MiB with two
workers and 145 MiB with four. With one it saves nothing.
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
    # The garbage collector writes to each object that it visits, which would unshare its page.
    gc.freeze()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

# Calls a Foobar solution with the scan on standard input. This runs in Python 2 and 3.
import os
import sys
import traceback
import types

path, prefix = sys.argv[1:3]
scan = [[cell == "O" for cell in row] for row in sys.stdin.read().split()]
sys.argv, sys.path[0] = [path], os.path.dirname(os.path.realpath(path))
module = sys.modules["solution"] = types.ModuleType("solution")
module.__file__ = path
try:
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), module.__dict__)
    function = getattr(module, "solution", None)
    result = (function if callable(function) else module.answer)(scan)
except Exception:
    # The first frame is this file's, which is no help to anybody.
    kind, error, frames = sys.exc_info()
    traceback.print_exception(kind, error, frames.tb_next)
    sys.exit(1)
sys.__stdout__.write("\n%s%s\n" % (prefix, result))

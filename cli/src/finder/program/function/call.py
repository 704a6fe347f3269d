# Calls a Foobar solution with each scan that comes as a line on standard input.
# This runs in Python 2 and 3.
import os
import sys
import traceback
import types

path, prefix = sys.argv[1:3]
# The solution finds its own standard input empty.
scans = os.fdopen(os.dup(0))
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
sys.argv, sys.path[0] = [path], os.path.dirname(os.path.realpath(path))
module = sys.modules["solution"] = types.ModuleType("solution")
module.__file__ = path


def fail(at_top_level):
    # The first frame is this file's, which is no help to anybody.
    kind, error, frames = sys.exc_info()
    traceback.print_exception(kind, error, frames.tb_next)
    if at_top_level:
        sys.stderr.write("automata: the top level has failed in line %d\n" % frames.tb_next.tb_lineno)
    sys.exit(1)


line = scans.readline()
try:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
except Exception:
    fail(False)
try:
    exec(code, module.__dict__)
except (Exception, SystemExit):
    fail(True)
try:
    function = getattr(module, "solution", None)
    if not callable(function):
        function = module.answer
    while line:
        result = function([[cell == "O" for cell in row] for row in line.split()])
        sys.__stdout__.write("\n%s%s\n" % (prefix, result))
        sys.__stdout__.flush()
        line = scans.readline()
except Exception:
    fail(False)

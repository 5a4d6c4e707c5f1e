"""Runs a Python submission for `assay check`. docs/checking-code.md has the protocol."""

import io
import json
import math
import numbers
import os
import runpy
import sys
import traceback

try:
    import numpy
except ImportError:
    numpy = None

path, name, marker = sys.argv[1:]
# What the submission reads or prints must not reach the conversation.
requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
sys.stdin = io.StringIO()
os.dup2(2, 1)


def plain(value):
    if value is None or isinstance(value, (bool, str)):
        return value
    if hasattr(value, "__array__") or hasattr(value, "tolist"):
        return plain(numpy.asarray(value).tolist() if numpy else value.tolist())
    if isinstance(value, numbers.Number):
        return float(value) if math.isfinite(value) else json.dumps(float(value))
    if isinstance(value, dict):
        return {str(key): plain(entry) for key, entry in value.items()}
    return [plain(entry) for entry in value] if hasattr(value, "__iter__") else repr(value)


def send(*message):
    replies.write(f"\n{marker}{json.dumps(message)}\n")
    replies.flush()


def receive():
    line = requests.readline()
    return json.loads(line) if line else os._exit(0)


def native(kind, value):
    if kind == "function":

        def call_back(*passed, **named):
            send("callback", value, plain([*passed, *named.values()]))
            return native("vector", receive())

        return call_back
    if kind in ("vector", "matrix"):
        return numpy.array(value, dtype=float) if numpy else value
    return int(value) if kind == "integer" else float(value)


def describe(error):
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


try:
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    function = runpy.run_path(path, run_name="submission").get(name)
    send("ready", callable(function))
except Exception as error:
    send("error", describe(error))

while True:
    times, given = receive()
    try:
        send("return", [plain(function(*(native(*each) for each in given))) for _ in range(times)])
    except Exception as error:
        send("error", describe(error))

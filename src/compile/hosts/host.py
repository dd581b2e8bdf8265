"""Runs one Python program on case after case, each in a fork of an interpreter that has run none of its code.

The messages are described in judge/hosted.rs. Whatever is not plainly the same as in a fresh process is declined.
"""

from __future__ import annotations

import _ast
import gc
import io
import os
import resource
import select
import sys
import time

VERSIONS = range(10, 15)
# These keep no state outside the process, and do not show how it was started.
KNOWN_NAMES = """__future__ abc array atexit bisect calendar cmath collections copy csv dataclasses datetime decimal enum
    fractions functools heapq io itertools json math numbers operator pprint queue random re statistics string sys
    textwrap time typing unicodedata"""
KNOWN_MODULES = set(KNOWN_NAMES.split())
# Through these, a program could see the host, or the moment at which garbage is collected.
REVEALING = {"modules", "orig_argv", "__import__", "__del__", "os", "_os"}
# The host's own calls are on the stack too.
REVEALING |= {"_getframe", "__traceback__", "f_back", "RecursionError"}
# With these, a program can have an exit hook, or a stream of its own that is flushed at the end.
ACTING_LATE = {"atexit", "open", "io", "eval", "exec", "__class__", "__builtins__"}
# A fork has other addresses, so it gives other numbers, and another order in a set of objects.
ADDRESSES = {"id", "hash"}
SETS = {"set", "frozenset", "keys"}
ONLY_CALLING = {"map", "filter", "reduce", "defaultdict", "cmp_to_key"}
# A program that has used no time for this long, with its input still open, is waiting for more.
STILL_SECONDS = 0.1
MOST_STDERR = 16 << 10


def read_exactly(size: int) -> bytes:
    """Read from the grader, with no buffer that a fork could inherit."""
    parts = []
    while size:
        parts.append(os.read(0, size))
        if not parts[-1]:
            os._exit(0)
        size -= len(parts[-1])
    return b"".join(parts)


def receive() -> list[bytes]:
    """Return the fields of the next question."""
    body, fields = io.BytesIO(read_exactly(int.from_bytes(read_exactly(4), "big"))), []
    while length := body.read(4):
        fields.append(body.read(int.from_bytes(length, "big")))
    return fields


def send(*fields: bytes) -> None:
    """Answer the grader."""
    body = b"".join(len(field).to_bytes(4, "big") + field for field in fields)
    with open(1, "wb", closefd=False) as out:
        out.write(len(body).to_bytes(4, "big") + body)


def parse(path: str) -> _ast.Module:
    """Return a file's syntax tree."""
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    return tree


def imported_by(node: object) -> list[str]:
    """Return the modules that a statement imports by their full names."""
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, _ast.ImportFrom) and not node.level else []


def nodes_in(paths: list[str]) -> list[object]:
    """Return everything in the syntax trees of these files, with their names and strings."""
    nodes: list[object] = [parse(path) for path in paths if path.endswith((".py", ".pyw"))]
    for node in nodes:
        if isinstance(node, _ast.AST):
            nodes.extend(getattr(node, field, None) for field in node._fields)
        elif isinstance(node, list):
            nodes.extend(node)
    return nodes


def keeps_functions(nodes: list[object]) -> bool:
    """Say whether a function is used as a value, and so could get into a set."""
    calls = [node for node in nodes if isinstance(node, _ast.Call)]
    called = {call.func for call in calls} | {key.value for call in calls for key in call.keywords if key.arg == "key"}
    called.update(*(call.args[:1] for call in calls if getattr(call.func, "id", None) in ONLY_CALLING))
    defined = {node.name for node in nodes if isinstance(node, _ast.FunctionDef)}
    values = [node for node in nodes if isinstance(node, (_ast.Name, _ast.Lambda)) and node not in called]
    return any(isinstance(node, _ast.Lambda) or node.id in defined for node in values)


def is_plain(nodes: list[object], own: set[str]) -> bool:
    """Say whether a program with these modules of its own does nothing that a fork would do differently."""
    words = {node for node in nodes if isinstance(node, str)}
    names = [node for node in nodes if isinstance(node, _ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, _ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, _ast.arg)}
    has_objects = "object" in words or any(isinstance(node, _ast.ClassDef) for node in nodes)
    has_sets = bool(words & SETS) or any(isinstance(node, (_ast.Set, _ast.SetComp)) for node in nodes)
    return not (
        own & (sys.stdlib_module_names | set(sys.modules))
        or {module.partition(".")[0] for node in nodes for module in imported_by(node)} - KNOWN_MODULES - own
        or words & REVEALING
        or any("/proc" in word for word in words)
        or ({name.id for name in names} - bound) & ADDRESSES
        or (has_sets and (has_objects or keeps_functions(nodes)))
    )


def needs_teardown(nodes: list[object]) -> bool:
    """Say whether anything could still print once the program's last line has run, other than a flush."""
    has_generator = any(isinstance(node, (_ast.Yield, _ast.YieldFrom, _ast.AsyncFunctionDef)) for node in nodes)
    has_cleanup = any(isinstance(node, (_ast.Try, _ast.With)) for node in nodes)
    return (has_generator and has_cleanup) or any(isinstance(node, str) and node in ACTING_LATE for node in nodes)


def import_ahead(tree: _ast.Module) -> None:
    """Import once what the program starts by importing."""
    for statement in tree.body:
        is_docstring = isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)
        if not imported_by(statement) and not is_docstring:
            return
        for module in KNOWN_MODULES.intersection(imported_by(statement)):
            __import__(module)


def state_of_folder() -> list[tuple[str, int, int]]:
    """Return what changes when anything in the working folder does."""
    paths = [os.path.join(root, name) for root, folders, files in os.walk(".") for name in folders + files]
    return [(path, os.lstat(path).st_ctime_ns, os.lstat(path).st_size) for path in paths] + [
        (".", os.lstat(".").st_mode, 0)
    ]


def open_input(text: bytes, is_held_open: bool) -> list[int]:
    """Return the program's stdin, and then its other end if it is a pipe."""
    if is_held_open:
        reader, writer = os.pipe()
        os.write(writer, text)
        return [reader, writer]
    with open(".dauber-input", "xb") as file:
        file.write(text)
    reader = os.open(file.name, os.O_RDONLY)
    os.unlink(file.name)
    return [reader]


def collect(child: int, room: dict[int, int], is_held_open: bool) -> list[bytes] | None:
    """Read each pipe to its end. Give up if one has no more room, or if the program waits for input."""
    outputs = {pipe: bytearray() for pipe in room}
    unfinished, used = list(room), -1.0
    while unfinished:
        ready = select.select(unfinished, [], [], STILL_SECONDS if is_held_open else None)[0]
        if not ready:
            # This is the number that Linux gives to another process's CPU clock.
            before, used = used, time.clock_gettime(~child << 3 | 2)
            if used == before:
                return None
        for pipe in ready:
            piece = os.read(pipe, 1 << 16)
            outputs[pipe] += piece
            if len(outputs[pipe]) > room[pipe]:
                return None
            if not piece:
                unfinished.remove(pipe)
    return [bytes(output) for output in outputs.values()]


def serve() -> list[bytes]:
    """Answer questions for ever. Only a fork returns, with the program's arguments."""
    clean = state_of_folder()
    gc.freeze()
    while True:
        mode, most_output, text, *arguments = receive()
        stdin, stdout, stderr = open_input(text, mode == b"held"), os.pipe(), os.pipe()
        child = os.fork()
        if not child:
            for number, descriptor in enumerate([stdin[0], stdout[1], stderr[1]]):
                os.dup2(descriptor, number)
            for descriptor in [*stdin, *stdout, *stderr]:
                os.close(descriptor)
            # Nothing that it starts can then outlive its case.
            resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
            return arguments
        os.close(stdout[1])
        os.close(stderr[1])
        outputs = collect(child, {stdout[0]: int(most_output), stderr[0]: MOST_STDERR}, mode == b"held")
        if outputs is None:
            os.kill(child, 9)
        _, status, usage = os.wait4(child, 0)
        for descriptor in [*stdin, stdout[0], stderr[0]]:
            os.close(descriptor)
        if outputs is None or state_of_folder() != clean:
            send(b"unclear")
        else:
            figures = [status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss << 10]
            send(b"ended", *(b"%d" % figure for figure in figures), *outputs)


def become_program(path: str, arguments: list[bytes]) -> dict[str, object]:
    """Make the interpreter as it would be had it been started on this file, and return the program's globals."""
    sys.argv = [path, *map(os.fsdecode, arguments)]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    raw = io.FileIO(0, "rb", closefd=False)
    raw.name = "<stdin>"
    stdin = io.TextIOWrapper(io.BufferedReader(raw), sys.stdin.encoding, sys.stdin.errors, newline="\n")
    vars(stdin)["mode"] = "r"
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    host, main = sys.modules["__main__"], type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    vars(main).update(
        __file__=path, __cached__=None, __loader__=loader, __builtins__=host.__builtins__, __annotations__={}
    )
    sys.modules["__main__"] = main
    return vars(main)


def leave_at_once() -> None:
    """Skip the teardown of the interpreter, which costs a fork several times as much as a small case."""
    streams = [sys.stdout, sys.stderr]
    if streams == [sys.__stdout__, sys.__stderr__] and not any(stream.closed for stream in streams):
        for stream in streams:
            stream.flush()
        os._exit(0)


def main(script: str) -> None:
    """Decline the program, or else run it in a fork for each question."""
    folder = os.path.dirname(script)
    paths = [os.path.join(root, name) for root, _, names in os.walk(folder) for name in names]
    is_familiar = sys.implementation.name == "cpython" and sys.version_info[1] in VERSIONS and sys.platform == "linux"
    is_all_source = not any(path.endswith((".pyc", ".so")) for path in paths)
    own, nodes = {name.removesuffix(".py") for name in os.listdir(folder)}, nodes_in(paths)
    if not (is_familiar and is_all_source and is_plain(nodes, own)):
        send(b"declined")
        return
    import_ahead(parse(script))
    code, can_leave = compile(parse(script), script, "exec", dont_inherit=True), not needs_teardown(nodes)
    try:
        exec(code, become_program(script, serve()))  # noqa: S102
    except SystemExit as leaving:
        if leaving.code is not None and repr(leaving.code) != "0":
            raise
    if can_leave:
        leave_at_once()


if __name__ == "__main__":
    main(sys.argv[1])

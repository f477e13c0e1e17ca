#pragma once

namespace judge::audit {

// Runs a Python program, and counts its own lines as block_counter_source counts blocks. One line can do much
// there, so byte 2 is written for a module that might search, and from a quarter of the floor.
constexpr const char* line_counter_source = R"(
def count_lines(main, floor):
    import builtins, os, sys
    report, write, end, plain_import = os.dup(2), os.write, os._exit, builtins.__import__
    harmless = set("sys os io math base64 binascii struct string zlib json collections typing time".split())
    lines = 0

    def is_own(frame):
        return not frame.f_code.co_filename.startswith(("/usr/", "/lib", "<frozen", "<builtin>"))

    def step(frame, event, argument):
        nonlocal lines
        if event == "line":
            lines += 1
            if lines >= floor:
                end(1)
            write(report, b"\1\2" if 4 * lines >= floor else b"\1")
        return step

    def watched_import(name, *rest, **named):
        if is_own(sys._getframe(1)) and name.split(".")[0] not in harmless:
            write(report, b"\2")
        return plain_import(name, *rest, **named)

    def enter(frame, event, argument):
        return step if is_own(frame) and frame.f_code is not watched_import.__code__ else None

    with open(main, "rb") as file:
        code = compile(file.read(), main, "exec")
    sys.argv[0] = main
    builtins.__import__ = watched_import
    sys.settrace(enter)
    plain_settrace, sys.settrace = sys.settrace, lambda function: end(1)
    try:
        exec(code, globals())
    finally:
        sys.settrace = plain_settrace  # PyPy calls it on the way out

count_lines(bytes.fromhex("{main}").decode("utf-8", "surrogateescape"), {floor})
)";

}  // namespace judge::audit

# The languages, by id. docs/languages.md explains the keys, and how to add rows in a file of your own.
# A file goes to the first installed row that has its ending.

cpp:
  name: C++20
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  headers: &headers [.h, .hpp, .hh, .hxx, .inc, .ipp, .tpp]
  compiler: g++
  debian_package: g++
  flags: [-std=gnu++20]
  common_flags: [-O2, -DONLINE_JUDGE, -pipe, -fmax-errors=20, -x, c++]
  # A frame over 1 GiB or of variable size touches a page in every 64 KiB, so that an absurd one reaches the
  # memory limit instead of crashing. Other frames touch nothing, whatever the distribution's default.
  x86_64_flags: &probes
    - -fstack-clash-protection
    - --param=stack-clash-protection-guard-size=30
    - --param=stack-clash-protection-probe-interval=16
  define: ["-D{name}"]
  define_with_value: ["-D{name}={value}"]
  gcc_shortcuts: true
  precompiled_header: bits/stdc++.h
  compile: [-o, "{program}", -idirafter, ., "{sources}"]
  run: ["./{program}"]
  example: "int main() {}"

cpp17: {like: cpp, name: C++17, flags: [-std=gnu++17]}

cpp23: {like: cpp, name: C++23, flags: [-std=gnu++23]}

cpp14: {like: cpp, name: C++14, flags: [-std=gnu++14]}

cpp11: {like: cpp, name: C++11, flags: [-std=gnu++11]}

c:
  name: C17
  extensions: [.c]
  headers: *headers
  compiler: gcc
  debian_package: gcc
  flags: [-std=gnu17]
  common_flags: [-O2, -DONLINE_JUDGE, -pipe, -fmax-errors=20, -x, c]
  x86_64_flags: *probes
  define: ["-D{name}"]
  define_with_value: ["-D{name}={value}"]
  gcc_shortcuts: true
  compile: [-o, "{program}", -idirafter, ., "{sources}", -lm]
  run: ["./{program}"]
  example: "int main(void) {}"

# Before CPython, since contests set their time limits for it.
pypy3:
  name: Python 3 (PyPy)
  code: python3
  extensions: [.py, .py3]
  main_files: [__main__.py, main.py]
  compiler: pypy3
  debian_package: pypy3
  compile:
    - -I
    - -X
    - int_max_str_digits=0
    - -c
    - |
      import sys
      sys.tracebacklimit = 0
      for name in sys.argv[1:]: compile(open(name, "rb").read(), name, "exec")
    - "{sources}"
  # Or it warns that it cannot read the size of the processor's cache.
  compile_environment: [PYPY_GC_NURSERY=4MB]
  run: [pypy3, -B, "{main}"]
  readable: [/etc/pypy3*]
  # Left alone, it sizes its nursery by the processor's cache and lets garbage grow past the limit.
  environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, PYPY_GC_NURSERY=4MB, "PYPY_GC_MAX={memory_mib}MB"]
  runtime_memory_mib: 64
  memory_errors: [MemoryError, Using too much memory, using too much memory, "out of memory: couldn't allocate"]
  example: "print()"

python3:
  like: pypy3
  name: Python 3 (CPython)
  compiler: python3
  debian_package: python3
  run: [python3, -B, "{main}"]
  readable: [/etc/python3*]
  environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0]
  runtime_memory_mib: 0

python2:
  like: python3
  name: Python 2
  code: python2
  extensions: [.py2]
  headers: [.py]
  shebang: python2
  compiler: python2
  debian_package: python2
  compile: [-m, py_compile, "{sources}"]
  run: [python2, -B, "{main}"]
  readable: [/etc/python2*]
  example: ""

java:
  name: Java
  extensions: [.java]
  main_class: true
  compiler: javac
  debian_package: default-jdk-headless
  version: [-J-Xmx64m, -J-XX:-UsePerfData, -version]
  flags: [-J-Xmx1g, -J-Xss64m, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData]
  compile: [-encoding, UTF-8, -proc:none, -d, "{program}", "{sources}"]
  run:
    - java
    - -Xmx{heap_mib}m
    - -Xmn{young_mib}m
    - -Xss{stack_mib}m
    - -XX:+UseSerialGC
    - -XX:-UsePerfData
    - -XX:-UseContainerSupport
    - -Dfile.encoding=UTF-8
    - -DONLINE_JUDGE=true
    - -cp
    - "{program}"
    - "{main}"
  readable: [/etc/java-*]
  socket_pairs: true
  runtime_memory_mib: 96
  memory_errors: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
  example: "class Main { public static void main(String[] words) {} }"

rust:
  name: Rust
  extensions: [.rs]
  main_files: [main.rs]
  compiler: rustc
  debian_package: rustc
  flags: [--edition=2021, -O, --cfg, online_judge]
  define: [--cfg, "{name}"]
  define_with_value: [--cfg, '{name}="{value}"']
  compile: [--crate-name, submission, --crate-type, bin, -C, strip=symbols, -o, "{program}", "{main}"]
  run: ["./{program}"]
  memory_errors: [memory allocation of]
  example: "fn main() {}"

# These serve only a package's own programs.

# A folder with __init__.py and __main__.py. Its files can import each other with or without a dot.
python3-module:
  like: python3
  name: Python 3 modules
  only_for_packages: true
  example: ""
  run:
    - python3
    - -B
    - -c
    - |
      import os, sys
      del sys.argv[0]
      folder = sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
      import importlib.util, runpy
      spec = importlib.util.spec_from_file_location("__program__", folder + "/__init__.py")
      sys.modules[spec.name] = importlib.util.module_from_spec(spec)
      spec.loader.exec_module(sys.modules[spec.name])
      runpy.run_module(spec.name + ".__main__", run_name="__main__", alter_sys=True)
    - "{main}"

ctd:
  name: Checktestdata
  only_for_packages: true
  extensions: [.ctd]
  compiler: checktestdata
  run: [checktestdata, "{main}"]

script:
  name: build and run scripts
  only_for_packages: true
  compiler: sh
  debian_package: dash
  version: [-c, echo sh]
  compile:
    - -c
    - |
      if [ -f build ]; then PATH="$PWD/.tools:$PATH" ./build || exit; fi
      [ -f run ] || { echo "error: there is no file run"; exit 1; }
  # Through the shell, which takes a script without a first line of #! as its own.
  run: [sh, -c, 'exec "$0" "$@"', ./run]
  readable: [/etc/python3*, /etc/pypy3*, /etc/java-*]
  environment: [PYTHONINTMAXSTRDIGITS=0]
  socket_pairs: true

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
  syntax: &c_syntax
    line_comments: //
    block_comments: ["/*", "*/", "#if 0", "#endif"]
    strings: '"'
    raw_strings: ['R"(', ')"']
    keywords: else switch case default break continue return goto do new delete try catch throw sizeof operator
      template namespace true false and or not
    conditions: if
    loops: for while
    types: void bool char short int long float double signed unsigned auto size_t int64_t uint64_t
    definitions: "struct class union enum #define"
    ignored_words: const constexpr static inline register volatile extern virtual override noexcept typename
    ignored_statements: "using typedef #include #pragma #if #ifdef #ifndef #elif #else #endif #undef"
    entry_points: main
    block_starts: "{"
    block_ends: "}"
    types_before_names: true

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
  syntax: *c_syntax

# Before CPython, since contests set their time limits for it.
pypy3:
  name: Python 3 (PyPy)
  code: python3
  extensions: [.py, .py3]
  main_files: [__main__.py, main.py]
  main_marks: [__main__]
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
  syntax:
    line_comments: "#"
    strings: "\"\"\" ''' \" '"
    keywords: else break continue return yield try except finally raise with as in is and or not lambda del assert
      True False None
    conditions: if elif
    loops: for while
    definitions: def class
    ignored_statements: import from global nonlocal pass
    called_implicitly: __init__ __lt__ __eq__ __hash__ __len__ __iter__ __next__ __getitem__ __setitem__ __call__
      __add__ __sub__ __mul__ __str__ __repr__ run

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
  class_archive: true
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
  syntax:
    line_comments: //
    block_comments: ["/*", "*/"]
    strings: '""" "'
    keywords: else switch case default break continue return do new try catch finally throw instanceof true false null
    conditions: if
    loops: for while
    types: void boolean byte char short int long float double var
    definitions: class interface enum
    ignored_words: public private protected static final abstract volatile
    ignored_statements: import package
    entry_points: main
    called_implicitly: run call compare compareTo equals hashCode toString iterator
    block_starts: "{"
    block_ends: "}"
    types_before_names: true

rust:
  name: Rust
  extensions: [.rs]
  main_files: [main.rs]
  main_marks: [fn main]
  compiler: rustc
  debian_package: rustc
  flags: [--edition=2021, -O, --cfg, online_judge]
  define: [--cfg, "{name}"]
  define_with_value: [--cfg, '{name}="{value}"']
  compile: [--crate-name, submission, --crate-type, bin, -C, strip=symbols, -o, "{program}", "{main}"]
  run: ["./{program}"]
  memory_errors: [memory allocation of]
  example: "fn main() {}"
  syntax:
    line_comments: //
    block_comments: ["/*", "*/"]
    nested_comments: true
    raw_strings: ['r#"', '"#']
    strings: '"'
    keywords: else match break continue return in as impl where true false
    conditions: if
    loops: for while loop
    types: let const static bool char i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64
    definitions: fn struct enum trait type macro_rules
    ignored_words: pub mut ref move unsafe
    ignored_statements: use extern
    entry_points: main
    called_implicitly: cmp partial_cmp eq fmt next add sub mul index
    block_starts: "{"
    block_ends: "}"

go:
  name: Go
  extensions: [.go]
  compiler: go
  debian_package: golang-go
  version: [version]
  # Since Go 1.20 the standard library comes only as source. Each compilation has a build cache of its own,
  # which starts with the usual packages, and Go wants its whole path.
  prebuild:
    - sh
    - -c
    - |
      GOCACHE="$PWD/.library" "$0" build bufio bytes container/... fmt io/... log math/... os reflect regexp \
        runtime/debug sort strconv strings time unicode/... && rm -f .library/trim.txt
  launcher: [sh, -c, 'GOCACHE="$PWD/.library" exec "$0" "$@"']
  compile: [build, -ldflags=-s -w, -o, "{program}", "{sources}"]
  compile_environment: [CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local, GOPATH=/nonexistent, GOMAXPROCS=2]
  error_marks: [".go:"]
  run: ["./{program}"]
  readable: [/usr/share/go-*]
  # Left alone, it collects on every core at once, and lets garbage grow past the limit.
  environment: [GOMAXPROCS=1, "GOMEMLIMIT={memory_mib}MiB"]
  event_loop: true
  runtime_memory_mib: 16
  memory_errors: ["fatal error: runtime: out of memory", "fatal error: out of memory", "fatal error: stack overflow"]
  example: "package main\nfunc main() {}"
  syntax:
    line_comments: //
    block_comments: ["/*", "*/"]
    strings: '"'
    raw_strings: ["`", "`"]
    keywords: else switch case default break continue return goto range defer go select map struct interface true
      false nil
    conditions: if
    loops: for
    types: var const bool byte rune string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64
    definitions: func type
    ignored_statements: import package
    entry_points: main init
    called_implicitly: Len Less Swap Push Pop String
    block_starts: "{"
    block_ends: "}"
    lines_end_statements: true

javascript:
  name: JavaScript (Node.js)
  extensions: [.js]
  headers: [.cjs, .mjs, .json]
  main_files: [main.js]
  main_marks: [require.main, "require('./", 'require("./', "from './", 'from "./']
  compiler: node
  debian_package: nodejs
  launcher: [sh, -c, 'for file; do "$0" --check "$file" || exit; done']
  compile: ["{sources}"]
  compile_environment: [OPENSSL_CONF=/dev/null]
  error_marks: ["SyntaxError: "]
  run:
    - node
    - --stack-size={stack_kib}
    - --max-old-space-size={heap_mib}
    - --single-threaded-gc
    - --v8-pool-size=1
    - "{main}"
  # Debian keeps these parts of Node.js outside its program.
  readable: [/usr/share/nodejs/acorn*, /usr/share/nodejs/cjs-module-lexer, /usr/share/nodejs/undici]
  environment: [OPENSSL_CONF=/dev/null]
  event_loop: true
  runtime_memory_mib: 96
  memory_errors:
    - JavaScript heap out of memory
    - "RangeError: Maximum call stack size exceeded"
    - "RangeError: Array buffer allocation failed"
    - Fatal JavaScript invalid size error
  example: "console.log()"
  syntax:
    line_comments: "// #!"
    block_comments: ["/*", "*/"]
    strings: "\" '"
    raw_strings: ["`", "`"]
    name_letters: $
    keywords: else switch case default break continue return do new try catch finally throw typeof in of yield true
      false null
    conditions: if
    loops: for while
    types: var let const
    definitions: function class
    ignored_words: async await static export
    ignored_statements: import
    block_starts: "{"
    block_ends: "}"
    lines_end_statements: true

kotlin:
  like: java
  name: Kotlin
  code: kotlin
  extensions: [.kt]
  file_classes: true
  compiler: kotlinc
  debian_package: kotlin
  # Asking the compiler itself takes a second.
  version_command: [sh, -c, 'jar=$(readlink -e "$(dirname "$(readlink -e "$0")")/../lib/kotlin-compiler.jar") && basename "$jar" .jar']
  compiles_slowly: true
  common_flags: [-J-XX:-PrintWarnings]
  compile: [-d, "{program}", "{sources}"]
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
    - "{program}:/usr/share/java/kotlin-stdlib.jar:/usr/share/java/kotlin-stdlib-jdk7.jar:/usr/share/java/kotlin-stdlib-jdk8.jar"
    - "{main}"
  readable: [/etc/java-*, /usr/share/java, /usr/share/kotlin]
  example: "fun main() {}"
  syntax:
    nested_comments: true
    keywords: else when break continue return do try catch finally throw in is as true false null
    types: val var Boolean Byte Char Short Int Long Float Double String
    definitions: fun class interface object
    ignored_words: public private protected internal inline const lateinit override tailrec
    lines_end_statements: true
    types_before_names: false

csharp:
  name: C# (Mono)
  extensions: [.cs]
  compiler: mcs
  debian_package: mono-mcs libmono-system-numerics4.0-cil
  version_command: [mono, --version]
  flags: [-optimize+, -unsafe, "-define:ONLINE_JUDGE", "-r:System.Numerics", "-codepage:utf8"]
  define: ["-define:{name}"]
  launcher: [sh, -c, 'mkdir .program && exec "$0" "$@"']
  compile: ["-out:{program}/submission.exe", "{sources}"]
  compile_environment: [MONO_DISABLE_SHARED_AREA=1]
  error_marks: [error CS]
  run: [mono, "{program}/submission.exe"]
  readable: [/etc/mono]
  environment: [MONO_DISABLE_SHARED_AREA=1, MONO_CRASH_NOFILE=1, "MONO_GC_PARAMS=major=marksweep,max-heap-size={heap_mib}m"]
  thread_priorities: true
  own_memory_map: true
  runtime_memory_mib: 48
  memory_errors: [OutOfMemoryException, StackOverflowException, Garbage collector could not allocate]
  example: "class Program { static void Main() {} }"
  syntax:
    line_comments: //
    block_comments: ["/*", "*/"]
    strings: '"'
    raw_strings: ['@"', '"']
    keywords: else switch case default break continue return goto do new try catch finally throw in is as operator
      namespace yield true false null
    conditions: if
    loops: for foreach while
    types: void bool byte char short int uint long ulong float double decimal string var
    definitions: class struct interface enum
    ignored_words: public private protected internal static readonly const sealed override virtual
    ignored_statements: "using #region #endregion #pragma #if #else #endif"
    entry_points: Main
    called_implicitly: Compare CompareTo Equals GetHashCode ToString GetEnumerator Dispose
    block_starts: "{"
    block_ends: "}"
    types_before_names: true

pascal:
  name: Pascal (Free Pascal)
  extensions: [.pas]
  headers: [.inc, .pp]
  main_files: [main.pas]
  main_marks: ["program ", "Program ", "PROGRAM "]
  compiler: fpc
  debian_package: fp-compiler
  version: [-iV]
  flags: [-O2, -Sg, -XS, -Xs, -l-, -v0ew, -dONLINE_JUDGE]
  define: ["-d{name}"]
  define_with_value: [-Sm, "-d{name}:={value}"]
  compile: ["-o{program}", "{main}"]
  error_marks: [") Error: ", ") Fatal: "]
  run: ["./{program}"]
  readable: [/etc/fpc*.cfg]
  memory_errors: [EOutOfMemory]
  example: "begin end."
  syntax:
    line_comments: //
    block_comments: ["{", "}", "(*", "*)"]
    raw_strings: ["'", "'"]
    ignore_case: true
    keywords: then else do to downto of array and or not xor div mod shl shr in break continue exit result true false
    conditions: if
    loops: for while
    types: var const boolean byte char word integer longint cardinal int64 qword real double extended string ansistring
    definitions: procedure function
    ignored_statements: program uses
    block_starts: begin case record repeat try
    block_ends: end until

haskell:
  name: Haskell
  extensions: [.hs]
  main_files: [main.hs]
  main_marks: ["main =", "main ::"]
  compiler: ghc
  debian_package: ghc
  compiles_slowly: true
  flags: [-O2, -v0, -DONLINE_JUDGE, -optl-s]
  define: ["-D{name}"]
  define_with_value: ["-D{name}={value}"]
  compile: [-o, "{program}", "{main}"]
  error_marks: [": error:"]
  run: ["./{program}"]
  readable: [/var/lib/ghc]
  memory_errors: [": out of memory", ": stack overflow", ": Heap exhausted"]
  example: "main = return ()"
  syntax:
    line_comments: --
    block_comments: ["{-", "-}"]
    nested_comments: true
    strings: '"'
    name_letters: "'"
    keywords: then else case of do in where instance class deriving data newtype type otherwise True False _
    conditions: if when
    types: Bool Char Int Integer Double String
    ignored_words: let
    ignored_statements: import module
    entry_points: main
    called_implicitly: compare show
    equations: true

ocaml:
  name: OCaml
  extensions: [.ml]
  headers: [.mli]
  compiler: ocamlopt
  debian_package: ocaml
  version: [-version]
  # The compiler wants each file after those that it uses. If they cannot be sorted, it says why.
  launcher:
    - sh
    - -c
    - |
      IFS='
      '
      files=$(find . -name '*.ml' -o -name '*.mli')
      sorted=$(ocamldep -sort $files 2>/dev/null) && files=$(printf %s "$sorted" | sed 's/ $//; s| \./|\n./|g; s/\\ / /g')
      exec "$0" "$@" $files
  flags: [-O3, -w, "-24", str.cmxa, unix.cmxa]
  compile: [-o, "{program}"]
  run: ["./{program}"]
  memory_errors: [Out_of_memory, Out of memory, out of memory, Stack_overflow, Stack overflow]
  example: "let () = ()"
  syntax:
    block_comments: ["(*", "*)"]
    nested_comments: true
    strings: '"'
    raw_strings: ["{|", "|}"]
    name_letters: "'"
    keywords: then else match with fun function when do done to downto try of type module struct ref not mod true
      false _
    conditions: if
    loops: for while
    definitions: let and
    ignored_words: rec mutable begin end
    ignored_statements: open
    statement_ends: in

ruby:
  name: Ruby
  extensions: [.rb]
  main_files: [main.rb]
  main_marks: [__FILE__, require_relative]
  compiler: ruby
  debian_package: ruby
  compile:
    - --disable-gems
    - -e
    - |
      begin
        ARGV.each { |name| RubyVM::InstructionSequence.compile_file(name) }
      rescue SyntaxError => error
        abort error.message
      end
    - "{sources}"
  error_marks: [".rb:"]
  run: [ruby, "{main}"]
  readable: [/usr/share/rubygems-integration]
  environment:
    - RUBY_THREAD_VM_STACK_SIZE={stack_bytes}
    - RUBY_THREAD_MACHINE_STACK_SIZE={stack_bytes}
    # Left alone, it lets 128 MiB of old garbage pile up.
    - RUBY_GC_OLDMALLOC_LIMIT_MAX=33554432
  runtime_memory_mib: 64
  memory_errors: [(NoMemoryError), "[FATAL] failed to allocate memory", (SystemStackError)]
  example: "puts"
  syntax:
    line_comments: "#"
    block_comments: ["=begin", "=end"]
    strings: "\" '"
    name_letters: "@$"
    keywords: else when break next return yield rescue ensure in and or not true false nil
    conditions: if elsif unless
    loops: for while until
    definitions: def class module
    ignored_words: then
    ignored_statements: require require_relative
    called_implicitly: initialize to_s each
    block_starts: do {
    block_ends: end }
    block_headings: def class module if unless while until for case begin
    lines_end_statements: true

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

#include "judge/grading/run/driver_module.hpp"

#include <algorithm>
#include <cctype>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

// Python's sys.stdlib_module_names, and the libraries that contests add.
constexpr std::string_view python_libraries =
    " "
    "abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii "
    "bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections "
    "colorsys compileall concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes "
    "curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum "
    "errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt "
    "getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp "
    "importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox "
    "mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt "
    "ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools "
    "pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile "
    "pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy "
    "sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket "
    "socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep "
    "struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios "
    "textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty "
    "turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref "
    "webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo "
    "__future__ _thread __pypy__ numpy scipy sympy sortedcontainers ";

void add_python_imports(const std::string& statement, std::vector<std::string>& modules) {
    const std::vector<std::string> words = split(statement, " \t");
    if (words.size() > 3 && words[0] == "from" && words[2] == "import") {
        if (words[1] == ".") {
            modules.push_back(words[3].substr(0, words[3].find(',')));
        } else {
            modules.push_back(words[1].substr(words[1].starts_with('.') ? 1 : 0));
        }
    } else if (words.size() > 1 && words[0] == "import") {
        for (const std::string& item : split(trimmed(statement).substr(words[0].size()), ",")) {
            const std::string_view name = trimmed(item);
            modules.emplace_back(name.substr(0, name.find(' ')));
        }
    }
}

std::vector<std::string> python_imports(std::string_view source) {
    std::vector<std::string> modules;
    for (const std::string_view line : lines_of(source)) {
        for (const std::string& statement : split(line.substr(0, line.find('#')), ";:")) {
            add_python_imports(statement, modules);
        }
    }
    std::erase_if(modules,
                  [](const std::string& name) { return contains(python_libraries, " " + name + " "); });
    return modules;
}

std::vector<std::string> rust_modules(std::string_view source) {
    std::vector<std::string> modules;
    for (const std::string_view line : lines_of(source)) {
        const std::vector<std::string> words = split(line.substr(0, line.find("//")), " \t");
        for (std::size_t at = 1; at < words.size(); ++at) {
            if (words[at - 1] == "mod" && contains(words[at], ";")) {
                modules.push_back(words[at].substr(0, words[at].find(';')));
            }
        }
    }
    return modules;
}

// JavaScript's require("./x") and from "./x.js", and Ruby's require_relative "x" and require "./x".
std::vector<std::string> quoted_modules(std::string_view source) {
    std::vector<std::string> modules;
    for (const std::string_view line : lines_of(source)) {
        const std::vector<std::string> pieces = split(line, "'\"");
        for (std::size_t at = 1; at < pieces.size(); ++at) {
            const std::string& before = pieces[at - 1];
            const bool is_import = contains(before, "require") || trimmed(before).ends_with("from");
            if (is_import && (pieces[at].starts_with("./") || contains(before, "require_relative"))) {
                modules.push_back(fs::path(pieces[at]).lexically_normal().replace_extension());
            }
        }
    }
    return modules;
}

constexpr std::string_view ocaml_libraries =
    " Arg Array ArrayLabels Atomic Bigarray Bool Buffer Bytes Char Complex Digest Either Filename Float "
    "Format Fun Gc Hashtbl In_channel Int Int32 Int64 Lazy Lexing List ListLabels Map Marshal Nativeint Obj "
    "Option Out_channel Printexc Printf Queue Random Result Scanf Seq Set Stack Stdlib Str String Sys Uchar "
    "Unit Unix ";

std::vector<std::string> ocaml_modules(std::string_view source) {
    std::vector<std::string> modules;
    std::string before;
    for (const std::string& word : split(source, " \t\n()[];,=+-*/<>|@^!")) {
        const std::string name = word.substr(0, word.find('.'));
        const bool is_used = before == "open" || name.size() + 1 < word.size();
        if (is_used && !name.empty() && std::isupper(static_cast<unsigned char>(name.front())) != 0 &&
            !contains(ocaml_libraries, " " + name + " ") && !contains(source, "module " + name)) {
            modules.push_back(lower_case(name.substr(0, 1)) + name.substr(1));
        }
        before = word;
    }
    return modules;
}

std::vector<std::string> imports_of(const toolchain::Language& language, std::string_view source) {
    if (language.code.starts_with("python")) {
        return python_imports(source);
    }
    if (language.code == "javascript" || language.code == "ruby") {
        return quoted_modules(source);
    }
    if (language.code == "ocaml") {
        return ocaml_modules(source);
    }
    return language.code == "rust" ? rust_modules(source) : std::vector<std::string>();
}

// The word after `keyword`, on the first line that starts with that in any letter case.
std::string declared_module(std::string_view source, std::string_view keyword) {
    for (const std::string_view line : lines_of(source)) {
        if (const std::vector<std::string> words = split(line, " \t;({");
            words.size() > 1 && lower_case(words[0]) == keyword) {
            const auto is_in_name = [](unsigned char letter) {
                return std::isalnum(letter) != 0 || letter == '_';
            };
            return words[1].size() < 100 && std::ranges::all_of(words[1], is_in_name) ? words[1] : "";
        }
    }
    return {};
}

// Of those that the package's files import and do not bring, the one that is `own_stem`, or else the first.
std::string lacking_module(const toolchain::Language& language,
                           const std::map<std::string, std::string>& included, const std::string& own_stem) {
    const auto is_lacking = [&](const std::string& module) {
        return !module.empty() && module.find_first_of("./") == std::string::npos &&
               std::ranges::none_of(included, [&](const auto& file) {
                   const fs::path path = file.first;
                   return (path.stem() == module && path.extension() != ".mli") ||
                          file.first.starts_with(module + "/");
               });
    };
    std::string wanted;
    for (const auto& [name, source] : included) {
        for (const std::string& module :
             imports_of(language, toolchain::is_source(language, name) ? source : "")) {
            if (is_lacking(module) && (wanted.empty() || module == own_stem)) {
                wanted = module;
            }
        }
    }
    return wanted;
}

bool is_drivers_name(const std::string& stem) {
    const std::string name = lower_case(stem);
    return name == "grader" || name == "stub" || name == "driver";
}

}  // namespace

std::optional<std::string> driver_among(const toolchain::Language& language,
                                        const std::map<std::string, std::string>& included) {
    if (language.gcc_shortcuts) {
        return std::nullopt;
    }
    const auto start_of = [&](std::map<std::string, std::string> files) {
        return toolchain::entry_point_of(
            {.name = {}, .language = language.id, .files = std::move(files), .is_directory = true});
    };
    std::string usual = start_of(included);
    if (language.main_class
            ? usual == (language.file_classes ? "MainKt" : "Main")
            : std::ranges::count(language.main_files, lower_case(fs::path(usual).filename().native())) > 0) {
        return usual;
    }
    for (const auto& [name, source] : included) {
        if (toolchain::is_source(language, name) && is_drivers_name(fs::path(name).stem())) {
            if (std::string start = start_of({{name, source}}); !start.empty()) {
                return start;
            }
        }
    }
    return std::nullopt;
}

std::string file_wanted_by_driver(const std::map<std::string, std::string>& included,
                                  const Program& submission, const std::string& module_name) {
    const toolchain::Language& language = toolchain::language_named(submission.language);
    const std::string& source = submission.files.at(toolchain::lone_file_of(submission));
    std::string module;
    if (language.code == "pascal") {
        module = lower_case(declared_module(source, "unit"));
    } else if (language.code == "haskell") {
        module = declared_module(source, "module");
    } else {
        const std::string own_stem = fs::path(submission.name).stem();
        module = lacking_module(language, included, module_name.empty() ? own_stem : module_name);
        // It may hide among the names of the language's own library.
        if (module.empty() && !contains(module_name, "/")) {
            module = module_name;
        }
    }
    const std::string ending = language.code == "python2" ? ".py" : language.extensions.front();
    return module.empty() ? "" : module + ending;
}

}  // namespace judge::grading

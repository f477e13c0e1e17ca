#include "judge/grading/run/driver_module.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"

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
        if (words.size() > 1 && words[words.size() - 2] == "mod" && words.back().ends_with(';')) {
            modules.push_back(words.back().substr(0, words.back().size() - 1));
        }
    }
    return modules;
}

}  // namespace

std::string file_wanted_by_driver(const toolchain::Language& language,
                                  const std::map<std::string, std::string>& included,
                                  const std::string& own_name) {
    if (language.code != "rust" && !language.code.starts_with("python")) {
        return {};
    }
    const auto is_lacking = [&](const std::string& module) {
        return !module.empty() && module.find_first_of("./") == std::string::npos &&
               std::ranges::none_of(included, [&](const auto& file) {
                   return fs::path(file.first).stem() == module || file.first.starts_with(module + "/");
               });
    };
    std::string wanted;
    for (const auto& [name, source] : included) {
        if (!toolchain::is_source(language, name)) {
            continue;
        }
        for (const std::string& module :
             language.code == "rust" ? rust_modules(source) : python_imports(source)) {
            const std::string file = module + fs::path(name).extension().native();
            if (is_lacking(module) && (wanted.empty() || file == own_name)) {
                wanted = file;
            }
        }
    }
    return wanted;
}

}  // namespace judge::grading

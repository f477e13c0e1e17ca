# shellcheck shell=bash
# What the other scripts share: installing what is missing, configuring and building. Sourced, not run.
# Nothing here reads stdin, changes directory, or writes to stdout, apart from fail() under --json.

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null && pwd)
cores=$(nproc)
errors_as_json=false

# Each is a Debian package and the command, header or file that shows it to be there, whoever installed it.
grading_needs=(
    g++:g++ cmake:cmake ninja-build:ninja
    libarchive-dev:archive.h libmd4c-dev:md4c.h libmd4c-html0-dev:md4c-html.h libpugixml-dev:pugixml.hpp
    libboost-dev:boost/process/v2.hpp libcli11-dev:CLI/CLI.hpp libfmt-dev:fmt/format.h
    libseccomp-dev:seccomp.h libsodium-dev:sodium.h libspdlog-dev:spdlog/spdlog.h
    libyaml-cpp-dev:yaml-cpp/yaml.h nlohmann-json3-dev:nlohmann/json.hpp zlib1g-dev:zlib.h
)
server_needs=(
    libboost-url-dev:libboost_url.so libcurl4-openssl-dev:curl/curl.h libhowardhinnant-date-dev:date/date.h
    libicu-dev:unicode/ucol.h libkainjow-mustache-dev:kainjow/mustache.hpp libnats-dev:nats/nats.h
    libsqlite3-dev:sqlite3.h libsqlitecpp-dev:SQLiteCpp/Database.h
)
# Other systems keep these elsewhere, and the pages work without them.
if [[ -e /etc/debian_version ]]; then
    server_needs+=(libjs-codemirror:/usr/share/javascript/codemirror libjs-katex:/usr/share/javascript/katex)
fi
program_needs=("${grading_needs[@]}" "${server_needs[@]}")
# For `judge statement`, a contest's booklet, and the drawings and PDF figures of statements.
printing_needs=(
    texlive-xetex:/usr/bin/xelatex lmodern:/usr/share/texmf/tex/latex/lm fontconfig:/usr/bin/fc-list
    fonts-cmu:/usr/share/fonts/truetype/cmu fonts-noto-core:/usr/share/fonts/truetype/noto/NotoNaskhArabic-Regular.ttf
    fonts-wqy-microhei:/usr/share/fonts/truetype/wqy/wqy-microhei.ttc
    librsvg2-bin:/usr/bin/rsvg-convert poppler-utils:/usr/bin/pdftoppm
)
test_needs=(
    libgmock-dev:gmock/gmock.h libgtest-dev:gtest/gtest.h librapidcheck-dev:rapidcheck.h
    libvalijson-dev:valijson/validator.hpp dpkg-dev:dpkg-shlibdeps file:file
    iproute2:/bin/ip nats-server:/usr/sbin/nats-server openssl:/usr/bin/openssl
    fish:/usr/bin/fish man-db:/usr/bin/man zsh:/usr/bin/zsh "${printing_needs[@]}"
)
# Ubuntu has it only as a snap. Without it, the tests in a browser are skipped.
if grep -qsx ID=debian /etc/os-release; then
    test_needs+=(chromium:/usr/bin/chromium chromium-driver:/usr/bin/chromedriver)
fi
# By their whole paths, as the sandbox does not search the user's.
language_needs=(
    python3:/usr/bin/python3 pypy3:/usr/bin/pypy3 default-jdk-headless:/usr/bin/javac rustc:/usr/bin/rustc
    golang-go:/usr/bin/go nodejs:/usr/bin/node kotlin:/usr/bin/kotlinc mono-mcs:/usr/bin/mcs
    libmono-system-numerics4.0-cil:/usr/lib/mono/4.5/System.Numerics.dll
    fp-compiler:/usr/bin/fpc ghc:/usr/bin/ghc ocaml:/usr/bin/ocamlopt ruby:/usr/bin/ruby
)
# shellcheck disable=SC2034 # for the scripts that build with it
clang_needs=(clang-22:clang++-22 libclang-rt-22-dev:/usr/lib/llvm-22/lib/clang/22/lib/linux/libclang_rt.asan-"$HOSTTYPE".a)
lint_needs=(clang-format-19:clang-format-19 clang-tidy-22:clang-tidy-22 eslint:eslint shellcheck:shellcheck)

say() {
    printf 'judge: %s\n' "$*" >&2
}

# fail CODE MESSAGE HINT. They go into JSON as they are, so none may hold a path, a quote or a backslash.
fail() {
    printf 'judge: %s\n  %s\n' "$2" "$3" >&2
    if $errors_as_json; then
        printf '{"schema":1,"error":{"code":"%s","message":"%s","hint":"%s"}}\n' "$1" "$2" "$3"
    fi
    exit 3
}

has() {
    if [[ $1 != *.h && $1 != *.hpp && $1 != *.so ]]; then
        [[ $1 == /* && -e $1 ]] || command -v "$1" >/dev/null
        return
    fi
    local folder prefix prefixes
    IFS=: read -ra prefixes <<<"/usr:/usr/local${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
    for prefix in "${prefixes[@]}"; do
        for folder in {include,lib}{,/"$HOSTTYPE"-linux-gnu} lib64; do
            [[ -e $prefix/$folder/$1 ]] && return
        done
    done
    return 1
}

boost_packages() {
    if grep -qs '^12\.' /etc/debian_version; then
        echo libboost1.81-dev # the default there, 1.74, is too old
    elif apt-cache show libboost-process-dev &>/dev/null; then
        echo libboost-dev libboost-process-dev
    else
        echo libboost-dev # until 1.86, Boost.Process is only headers
    fi
}

missing_packages() {
    local need
    for need; do
        if has "${need#*:}"; then
            continue
        elif [[ $need == libboost-dev:* ]]; then
            boost_packages
        elif [[ $need == libboost-url-dev:* ]] && grep -qs '^12\.' /etc/debian_version; then
            echo libboost-url1.81-dev
        else
            echo "${need%%:*}"
        fi
    done | xargs
}

install_missing() {
    local missing packages apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    has apt-get || fail missing-packages "some packages are missing, and this system has no apt-get" \
        "Install what Debian calls: $missing"
    if [[ $(id -u) != 0 ]]; then
        has sudo || fail missing-packages "some packages are missing, and there is no sudo to install them" \
            "As root, run: apt-get install $missing"
        apt=(sudo "${apt[@]}")
    fi
    say "installing $missing"
    # One unreachable source fails the update, though the others may have all that we need.
    "${apt[@]}" update </dev/null >&2 || say "could not update the package lists; trying those at hand"
    read -ra packages <<<"$(missing_packages "$@")"
    # Whether a conflicting package may go, such as another Boost, is for its owner to say.
    "${apt[@]}" install --yes --no-install-recommends --no-remove "${packages[@]}" </dev/null >&2 ||
        fail missing-packages "some packages are missing, and installing them failed" \
            "As root, run: apt-get install ${packages[*]}"
}

# is_cached DIRECTORY NAME=VALUE
is_cached() {
    [[ $(sed -n "s/^${2%%=*}:[A-Z]*=//p" "$1/CMakeCache.txt") == "${2#*=}" ]]
}

# configure PRESET DIRECTORY [NAME=VALUE...]. Keeps the other settings of a directory that is sound.
configure() {
    local preset=$1 directory=$2 setting options=()
    local unfinished=$directory/.configuring
    shift 2
    if [[ -n ${JUDGE_WARNINGS_ARE_ERRORS-} ]]; then
        set -- "$@" CMAKE_COMPILE_WARNING_AS_ERROR=ON
    fi
    if [[ -e $unfinished || ! -e $directory/build.ninja || ! -e $directory/CMakeCache.txt ]] ||
        ! is_cached "$directory" "CMAKE_HOME_DIRECTORY=$root"; then
        options=(--fresh -DJUDGE_TESTS=OFF -DJUDGE_SERVER=OFF -DJUDGE_AUTHORING=OFF "${@/#/-D}")
    else
        for setting; do
            is_cached "$directory" "$setting" || options+=("-D$setting")
        done
    fi
    ((${#options[@]} > 0)) || return 0
    say "configuring ${directory#"$root"/}"
    mkdir -p "$directory"
    : >"$unfinished"
    (cd "$root" && cmake --preset "$preset" --log-level=WARNING "${options[@]}") </dev/null >&2 ||
        fail set-up-failed "CMake could not configure the build" \
            "Its message is on stderr. judge needs Linux, GCC 12, CMake 3.25 and Boost 1.81, or later."
    rm -f "$unfinished"
}

# build DIRECTORY TARGET...
build() {
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:2}" </dev/null 2>&1 |
        sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2 ||
        fail set-up-failed "the build failed" "The cause is on stderr. To start afresh, remove build/."
}

# Runs a command while no other script sets up this checkout.
exclusively() {
    local lock
    [[ -d $root/build ]] || mkdir -p "$root/build" 2>/dev/null || true
    [[ -w $root/build ]] || fail set-up-failed "you may not write to build/ in this checkout" \
        "Use a clone of your own, or run build/bin/judge directly if its owner has built it."
    exec {lock}<"$root/build"
    if ! flock --nonblock "$lock"; then
        flock --wait 5 "$lock" || { say "waiting for another build in this checkout" && flock "$lock"; }
    fi
    "$@"
    # Closing is not enough if the build started a daemon, such as a compiler cache.
    flock --unlock "$lock"
    exec {lock}<&-
}

# set_up_program COMMAND. Grading is built first. The commands for problems and those for contests each wait for
# their first use, and from then on are kept up to date with the rest.
set_up_program() {
    if [[ $1 =~ ^(class|similar|serve|worker|submit|scoreboard|backup|adopt|ping|listen|--version)$ ]] ||
        { [[ -e $root/build/CMakeCache.txt ]] && ! is_cached "$root/build" JUDGE_SERVER=OFF; }; then
        install_missing "${program_needs[@]}"
        configure default "$root/build" JUDGE_SERVER=ON
    elif [[ $1 =~ ^(export|generate|hint|new|show|statement|stress|verify)$ ]]; then
        install_missing "${grading_needs[@]}"
        configure default "$root/build" JUDGE_AUTHORING=ON
    else
        install_missing "${grading_needs[@]}"
        configure default "$root/build"
    fi
    build "$root/build" judge
}

# set_up_tests PRESET DIRECTORY [TARGET]
set_up_tests() {
    install_missing "${program_needs[@]}" "${test_needs[@]}" ${JUDGE_TEST_ALL_LANGUAGES:+"${language_needs[@]}"}
    configure "$1" "$2" JUDGE_TESTS=ON JUDGE_SERVER=ON
    if [[ $1 == default ]]; then
        build "$2" all "${3:-tests}"
    else
        build "$2" "${3:-tests}"
    fi
}

# set_up_lint DIRECTORY
set_up_lint() {
    install_missing "${program_needs[@]}" "${test_needs[@]}" "${lint_needs[@]}"
    # Always, since only a build would notice a new file.
    mkdir -p "$1" && : >"$1/.configuring"
    configure lint "$1" JUDGE_TESTS=ON JUDGE_SERVER=ON
}

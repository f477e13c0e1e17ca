#pragma once

namespace judge::toolchain {

// The `ln` of a package's build script. The sandbox allows no links, since one could lead the judge to a file
// that the script may not read. A copy made inside the sandbox cannot.
constexpr const char* copying_ln = R"sh(#!/bin/sh
symbolic= from_here= folder= replace=
while [ $# -gt 0 ]; do
    case $1 in
        --) shift; break ;;
        --symbolic) symbolic=1 ;;
        --relative) from_here=1 ;;
        --no-target-directory | --no-dereference) replace=1 ;;
        --*) ;;
        -?*)
            case $1 in *s*) symbolic=1 ;; esac
            case $1 in *r*) from_here=1 ;; esac
            case $1 in *[Tn]*) replace=1 ;; esac
            case $1 in *t) folder=$2; shift ;; esac ;;
        *) break ;;
    esac
    shift
done
copy() {
    case $symbolic,$from_here,$1 in
        1,,[!/]*) set -- "$(dirname -- "$2")/$1" "$2" ;;
    esac
    cp -RLTf -- "$1" "$2" || exit
}
[ -z "$folder" ] || set -- "$@" "$folder"
[ $# -ne 1 ] || set -- "$1" .
for last; do :; done
while [ $# -gt 1 ]; do
    if [ -d "$last" ] && [ -z "$replace" ]; then copy "$1" "$last/$(basename -- "$1")"; else copy "$1" "$last"; fi
    shift
done
)sh";

}  // namespace judge::toolchain

#!/bin/busybox sh
# shellcheck shell=dash
# The first process of the guest that scripts/test-cgroup-v2 starts.
export PATH=/usr/bin:/bin

# The kernel's first root is not a mount like others, so we move to a tmpfs.
if [ "${1-}" != moved ]; then
    busybox mkdir /new && busybox mount -t tmpfs -o size=1g,mode=755 root /new
    busybox cp -a /bin /init /judge /lib* /usr /new/
    exec busybox switch_root /new /init moved
fi
/bin/busybox --install -s /bin
mkdir /proc /sys /dev && mkdir -m 1777 /tmp
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
mount -t cgroup2 -o nsdelegate cgroup /sys/fs/cgroup
ip link set lo up
cd /sys/fs/cgroup || exit
echo '+memory +pids' >cgroup.subtree_control
mkdir delegated shared
chown -R 65532:65532 delegated

failures=0
# within CGROUP COMMAND...
within() {
    echo "guest: in $*"
    # shellcheck disable=SC2016 # for the inner shell
    sh -c 'echo 0 >"$0/cgroup.procs" && exec "$@"' "$@" || failures=$((failures + 1))
}

printf '\nguest: Linux %s\n' "$(uname -r)"
export GTEST_COLOR=no GTEST_BRIEF=1
within . /judge/bin/sandbox_tests guest-root --gtest_filter='InEveryModeCgroup*:*Probing:*Recovery.AKilled*'
within delegated /judge/bin/sandbox_tests guest-user --gtest_filter='InEveryMode*-InEveryModeCompiler*'

# With company in its cgroup, or with the cgroup read-only, the judge must do without.
sleep 600 &
echo $! >shared/cgroup.procs
within shared /judge/bin/sandbox_tests guest-shared --gtest_filter='InEveryModeCgroup*:*Probing'
within shared /judge/bin/sandbox_tests root-container --gtest_filter='InEveryModeCgroup*:*Probing'

# This kernel's Landlock covers only files, which leaves the rest to seccomp.
within shared /judge/bin/sandbox_tests user-container --gtest_filter='InEveryModeConfinement*'

if [ -n "$(find . -name 'judge-*')$(cat delegated/cgroup.subtree_control)" ]; then
    echo "guest: a cgroup was left changed"
elif [ "$failures" = 0 ]; then
    echo "guest: all passed"
fi
poweroff -f

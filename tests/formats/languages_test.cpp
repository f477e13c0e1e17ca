#include "judge/base/environment.hpp"
#include "judge/toolchain/language.hpp"
#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// Each does what its input says, as the puppet does. "deep" recurses 200,000 calls and "fill" uses half of
// the memory, and both must pass.
constexpr const char* puppet_in_c = R"(#include <math.h>
#include <stdio.h>
#include <stdlib.h>
int deep(int n) { volatile int kept = n; return n ? deep(n - 1) + (kept > 0) : 0; }
void fill(int mib) { volatile char* p = (char*)malloc(mib << 20); for (int i = 0; i < mib << 20; i += 4096) p[i] = 1; }
int main(void) {
    char order = getchar();
    if (order == 's') for (volatile int turn = 0;; turn = 1) {}
    if (order == 'h') fill(400);
    if (order == 'f') fill(64);
    if (order == 'a') abort();
    if (order == 'd' && deep(200000) != 200000) return 1;
    puts(order == 'w' || cbrt(order) < 0 ? "no" : "ok");
})";
constexpr const char* puppet_in_python = R"(import random, sys
random.seed(1)
def deep(n): return deep(n - 1) + 1 if n else 0
order = input()[0]
while order == 's': pass
kept = [b'x' * (1 << 20) + bytes(i) for i in range({'h': 400, 'f': 64}.get(order, 0))]
if order == 'a': raise ValueError('MemoryError'[:3])
if order == 'd': sys.setrecursionlimit(10 ** 6); deep(50000)
print('no' if order == 'w' else 'ok')
)";
constexpr const char* puppet_in_java = R"(package contest;
public class Puppet {
    static int deep(int n) { return n > 0 ? deep(n - 1) + 1 : 0; }
    static volatile byte[] kept;
    public static void main(String[] words) {
        char order = new java.util.Scanner(System.in).next().charAt(0);
        while (order == 's') kept = null;
        if (order == 'h') kept = new byte[400 << 20];
        for (int garbage = 0; order == 'f' && garbage < 5; ++garbage) { kept = null; kept = new byte[64 << 20]; }
        if (order == 'a') throw new IllegalStateException("é");
        if (order == 'd') deep(200000);
        System.out.println(order == 'w' ? "no" : "ok");
    }
})";
constexpr const char* puppet_in_rust = R"(
fn deep(n: u32) -> u32 { if n == 0 { 0 } else { deep(n - 1) + unsafe { std::ptr::read_volatile(&n) }.min(1) } }
fn fill(mib: usize) { let v = vec![1u8; mib << 20]; for i in (0..v.len()).step_by(4096) { unsafe { std::ptr::read_volatile(&v[i]); } } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.trim() {
        "spin" => loop {}, "hog" => fill(400), "fill" => fill(64), "abort" => panic!(),
        "deep" => assert_eq!(deep(200000), 200000), _ => {}
    }
    println!("{}", if line.starts_with('w') { "no" } else { "ok" });
})";

struct Sample {
    Sample(const char* the_language, const char* the_file, const char* the_source)
        : language(the_language), file(the_file), source(the_source) {}

    const char* language;
    const char* file;
    const char* source;
};

class Languages : public PackageSession, public testing::WithParamInterface<Sample> {
protected:
    void SetUp() override {
        if (!toolchain::find_tool(toolchain::language_named(GetParam().language).compiler)) {
            ASSERT_FALSE(environment_variable("JUDGE_TEST_ALL_LANGUAGES")) << "not installed";
            GTEST_SKIP() << "not installed; scripts/test --all-languages installs it";
        }
        put({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1, memory: 128}\n"}});
        scratch.write(GetParam().file, GetParam().source);
    }
};

TEST_P(Languages, GetEveryVerdict) {
    put_orders({{"secret/1", "pass"},
                {"secret/2", "deep"},
                {"secret/3", "fill"},
                {"secret/4", "wrong"},
                {"secret/5", "spin"},
                {"secret/6", "hog"},
                {"secret/7", "abort"}});
    const Words arguments{"./p", GetParam().file, "--language", GetParam().language, "--all"};
    EXPECT_EQ(outcome(arguments), "WA: AC AC AC WA TLE MLE RTE");
    scratch.write(GetParam().file, std::string(GetParam().source) + "\n)(\n");
    const Json report = grade(arguments, 1);
    EXPECT_EQ(report.at("verdict"), "CE");
    EXPECT_THAT(report.at("compile").at("log").get<std::string>(), HasSubstr(GetParam().file));
}

TEST_P(Languages, RunWithEitherKindOfFileConfinement) {
    put_orders({{"secret/1", "pass"}});
    const Json layers = grade({"./p", GetParam().file, "--language", GetParam().language}, 0).at("isolation");
    if (std::ranges::count(layers, "landlock") > 0) {
        use_own_cache();
        options.environment["JUDGE_DISABLE"] = "namespaces,cgroups";
        EXPECT_EQ(outcome({"./p", GetParam().file, "--language", GetParam().language}), "AC: AC");
    }
}

INSTANTIATE_TEST_SUITE_P(
    Each, Languages,
    testing::Values(Sample{"cpp11", "a.cpp", puppet_in_c}, Sample{"cpp14", "a.cpp", puppet_in_c},
                    Sample{"cpp17", "a.cpp", puppet_in_c}, Sample{"cpp", "a.cpp", puppet_in_c},
                    Sample{"cpp23", "a.cpp", puppet_in_c}, Sample{"c", "a.c", puppet_in_c},
                    Sample{"python3", "random.py", puppet_in_python},
                    Sample{"pypy3", "random.py", puppet_in_python},
                    Sample{"java", "my solution.java", puppet_in_java},
                    Sample{"rust", "a.b.rs", puppet_in_rust}),
    [](const auto& sample) { return sample.param.language; });

TEST_P(Languages, AreNotDisturbedByAnIncludedFileOrAnOldEncoding) {
    const char* comment = std::string_view(GetParam().file).ends_with(".py") ? "#" : "//";
    scratch.write(GetParam().file, std::string(GetParam().source) + "\n" + comment + " caf\xE9 \xB9\xFA\n");
    put_orders({{"secret/1", "pass"}});
    put({{"include/default/notes.txt", "unused"}});
    EXPECT_EQ(outcome({"./p", GetParam().file, "--language", GetParam().language}), "AC: AC");
}

using OwnLanguage = PackageSession;

TEST_F(OwnLanguage, IsARowOfData) {
    scratch.write("sum.shell", "read a b; echo $((a + b))\n");
    options.environment["JUDGE_LANGUAGES"] = scratch.write(
        "mine.yaml",
        R"(shell: {extensions: [.shell], compiler: sh, version: [-c, echo 1], run: [sh, "{main}"]})");
    EXPECT_EQ(outcome({"sum", "sum.shell"}), "AC: AC AC AC");
}

TEST_F(OwnLanguage, ThatIsNotInstalledIsJeInGradeAndSkippedInVerify) {
    options.environment["JUDGE_LANGUAGES"] =
        scratch.write("mine.yaml",
                      "rare: {extensions: [.rare], compiler: no-such, run: [no-such], debian_package: rare}\n"
                      "ctd: {compiler: no-checktestdata}\npython2: {compiler: no-python2}\n");
    put_orders({{"secret/1", "pass"}});
    put({{"problem.yaml", ""},
         {"input_validators/v.ctd", ""},
         {"submissions/accepted/a.rare", ""},
         {"submissions/accepted/old.py", "print 'ok'\n"},
         {"submissions/accepted/puppet.cpp", std::string(puppet_source)}});
    EXPECT_THAT(grade({"sum", "p/submissions/accepted/a.rare"}, 3).at("message").get<std::string>(),
                HasSubstr("apt-get install rare"));
    const Json report = verify(0);
    EXPECT_EQ(column(report.at("submissions"), "status"), Json({"skipped", "skipped", "as_expected"}));
    for (const char* tool : {"no-such", "no-checktestdata", "no-python2"}) {
        EXPECT_THAT(report.at("diagnostics").dump(), HasSubstr(tool));
    }
}

}  // namespace
}  // namespace judge::test

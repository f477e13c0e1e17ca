#include "judge/base/environment.hpp"
#include "judge/toolchain/language.hpp"
#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// The package p/ has one test, whose answer is "ok".
class Habits : public PackageSession {
protected:
    Habits() {
        put({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5, memory: 256}\n"}});
        put_orders({{"secret/1", "pass"}});
    }

    static void need(const char* language) {
        if (!toolchain::find_tool(toolchain::language_named(language).compiler)) {
            ASSERT_FALSE(environment_variable("JUDGE_TEST_ALL_LANGUAGES")) << "not installed";
            GTEST_SKIP() << "not installed; scripts/test --all-languages installs it";
        }
    }

    // "WA: the message", and the compiler's log.
    std::string judged(const std::string& file, const std::string& source,
                       const std::string& language = {}) const {
        scratch.write(file, source);
        Words words{"grade", "--json", "./p", file};
        if (!language.empty()) {
            words.insert(words.end(), {"--language", language});
        }
        const Json report = valid_report(run_judge(words, options).out, "grade");
        return report.at("verdict").get<std::string>() + ": " + report.at("message").get<std::string>() +
               "\n" + report.at("compile").at("log").get<std::string>();
    }
};

class PythonHabits : public Habits {
protected:
    void SetUp() override {
        need("python3");
        need("pypy3");
    }
};

class JavaHabits : public Habits {
protected:
    void SetUp() override { need("java"); }

    std::string judged_main(const std::string& body) const {
        return judged("Main.java",
                      "public class Main { static int f() { return f() + 1; }\n"
                      "public static void main(String[] words) { " +
                          body + " } }");
    }
};

class RustHabits : public Habits {
protected:
    void SetUp() override { need("rust"); }
};

using testing::AllOf;
using testing::Not;

TEST_F(Habits, AnOlderStandardIsNamedOnlyIfItCompiles) {
    EXPECT_THAT(judged("a.cpp", "#include <iostream>\nchar s[9]; int main() { std::cin >> (s + 1); }"),
                AllOf(StartsWith("CE"), HasSubstr("--language cpp17")));
    EXPECT_THAT(judged("a.cpp", "int concept; int main() { nope; }"),
                AllOf(StartsWith("CE"), Not(HasSubstr("--language"))));
}

TEST_F(Habits, AForgottenFreopenIsNamedAndAGuardedOneIsNot) {
    const std::string call = "freopen(\"a.out\", \"w\", stdout);\n";
    EXPECT_THAT(judged("a.c", "#include <stdio.h>\nint main() {\n" + call + "puts(\"ok\"); }"),
                HasSubstr("uses freopen"));
    EXPECT_THAT(
        judged("a.c", "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\n" + call + "#endif\n}"),
        AllOf(StartsWith("WA"), Not(HasSubstr("freopen"))));
}

TEST_F(Habits, AMainBesideTheDriversIsNamed) {
    put({{"include/c/driver.c", "int main() {}"}});
    EXPECT_THAT(judged("a.c", "int main() {}"), StartsWith("CE: the problem supplies the main function"));
}

TEST_F(Habits, ASubmittedFolderGivesWayToThePackagesFiles) {
    put({{"include/c/notes.txt", ""}, {"data/secret/1.files/words.txt", ""}});
    scratch.write("mine/notes.txt/a.h", "");
    scratch.write("mine/words.txt/b.c", "#include <stdio.h>\nint main() { puts(\"ok\"); }");
    EXPECT_EQ(outcome({"./p", "mine"}), "AC: AC");
}

TEST_F(Habits, ABuildScriptMayLinkItsOwnFilesAndNoOthers) {
    put({{"output_validator/v.c", "int main() { return 42; }"},
         {"output_validator/build",
          "#!/bin/sh\nset -e\nmkdir a b\ncc -o a/v v.c\nln a/v a/w\nln -sf ../a/w b\n"
          "ln -s b c\nln -s c/w run\n"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC");
    put({{"output_validator/build", "#!/bin/sh\nln -s " + (scratch / "right.cpp") + " run\n"}});
    EXPECT_THAT(grade({"./p", "right.cpp"}, 3).at("message").get<std::string>(),
                HasSubstr("does not compile"));
}

TEST_F(Habits, NamesThatTheFormatForbidsAreNoPartOfAProgram) {
    put({{"output_validator/v.c", "int main() { return 42; }"},
         {"output_validator/v (copy).c", "int main() { return 43; }"},
         {"output_validator/old one/v.c", "int main() { return 43; }"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC");
}

TEST_F(Habits, APolygonProgramIsBuiltWithItsDeclaredStandard) {
    const auto in = [](const std::string& year) {
        return "#include <cstdio>\nstatic_assert(__cplusplus / 100 == " + year +
               ", \"\");\nint main() { std::puts(\"1\"); }";
    };
    scratch.write("q/check.cpp", in("2011"));
    scratch.write("q/gen.cpp", in("2014"));
    scratch.write("q/main.cpp", in("2017"));
    scratch.write("q/problem.xml", R"(<problem short-name="q"><judging><testset name="tests">
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
        <tests><test method="generated" cmd="gen"/></tests></testset></judging>
        <files><executables><executable><source path="gen.cpp" type="cpp.g++14"/></executable></executables></files>
        <assets><checker><source path="check.cpp" type="cpp.g++11"/></checker>
        <solutions><solution tag="main"><source path="main.cpp" type="cpp.msys2-mingw64-9-g++17"/></solution></solutions>
        </assets></problem>)");
    EXPECT_EQ(outcome({"./q", "right.cpp"}), "AC: AC");
}

TEST_F(Habits, ADiskThatFillsOnlyWhileCompilingIsJeAndItsWordsAreNot) {
    if (Command({"unshare", "--map-root-user", "--mount", "true"}).wait().exit_code != 0) {
        GTEST_SKIP() << "a small disk needs a mount namespace";
    }
    fs::create_directory(scratch / "disk");
    const auto on_small_disk = [&](const std::string& assembly) {
        Words words{"unshare",
                    "--map-root-user",
                    "--mount",
                    "sh",
                    "-c",
                    R"(mount -t tmpfs -o size=48m small "$0" && JUDGE_CACHE_DIR="$0" exec "$@")",
                    scratch / "disk"};
        const std::string source = scratch.write("a.c", "asm(\"" + assembly + "\"); int main() {}");
        const Words judge = judge_words({"grade", scratch / "p", source});
        words.insert(words.end(), judge.begin(), judge.end());
        return Command(words).wait().out;
    };
    EXPECT_THAT(on_small_disk(".fill 60000000, 1, 1"), AllOf(HasSubstr("(JE)"), HasSubstr("No space left")));
    EXPECT_THAT(on_small_disk(R"(.error \"No space left on device\")"), HasSubstr("(CE)"));
}

TEST_F(PythonHabits, ASyntaxErrorIsShownAloneWhateverItQuotes) {
    EXPECT_THAT(judged("a.py", "print('Killed signal terminated program'\n"),
                AllOf(StartsWith("CE: SyntaxError"), Not(HasSubstr("cache")), Not(HasSubstr("--language"))));
}

TEST_F(PythonHabits, NewSyntaxPassesOrPointsToCPython) {
    EXPECT_THAT(judged("a.py", "match 1:\n    case _: print('ok')\n"),
                testing::AnyOf(StartsWith("AC"), HasSubstr("--language python3")));
}

TEST_F(PythonHabits, IntegersHaveAnyNumberOfDigits) {
    for (const char* language : {"python3", "pypy3"}) {
        EXPECT_THAT(judged("a.py", "int(str(" + std::string(5000, '7') + ")); print('ok')", language),
                    StartsWith("AC"));
    }
}

TEST_F(PythonHabits, ACrashInAThreadIsNamedAndTheOutputDecides) {
    const std::string crash = "import threading\nthreading.Thread(target=lambda: [][0]).start()\n";
    for (const char* language : {"python3", "pypy3"}) {
        EXPECT_THAT(judged("a.py", crash, language),
                    AllOf(StartsWith("WA"), HasSubstr("a thread did not catch IndexError")));
        EXPECT_THAT(judged("a.py", crash + "print('ok')", language), StartsWith("AC"));
    }
}

TEST_F(PythonHabits, PyPysRefusalIsMleButItsWordsAloneAreNot) {
    EXPECT_THAT(judged("a.py", "s = '0' * (3 * 10**8)\nprint(input())"), StartsWith("MLE"));
    EXPECT_THAT(judged("a.py", "import sys; print('MemoryError', file=sys.stderr)"), StartsWith("WA"));
}

TEST_F(PythonHabits, ADriverFindsTheSubmissionUnderAnyName) {
    put({{"include/python3/main.py", "import sys, helper, math as m\nfrom answer import word\nprint(word)"},
         {"include/python3/helper.py", "import random"}});
    for (const char* name : {"answer.py", "mine.py", "main.py", "random.py"}) {
        EXPECT_THAT(judged(name, "word = 'ok'"), StartsWith("AC")) << name;
    }
}

TEST_F(PythonHabits, AValidatorIsAModuleOnCPython) {
    put({{"output_validator/__init__.py", "BASE = 40"},
         {"output_validator/near.py", "from . import BASE"},
         {"output_validator/plain.py", "MORE = 2"},
         {"output_validator/__main__.py",
          "import sys, plain\nfrom .near import BASE\n"
          "assert sys.implementation.name == 'cpython' and __name__ == '__main__'\n"
          "assert open(sys.argv[2]).read() == 'ok\\n'\nsys.exit(BASE + plain.MORE)"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC");
}

TEST_F(JavaHabits, OneArrayMayTakeNearlyAllTheLimit) {
    const std::string rest = " << 18]; java.util.Arrays.fill(all, 1); System.out.println(\"ok\");";
    EXPECT_THAT(judged_main("int[] all = new int[250" + rest), StartsWith("AC"));
    EXPECT_THAT(judged_main("int[] all = new int[260" + rest), StartsWith("MLE"));
}

TEST_F(JavaHabits, ACrashInAThreadIsNamedAboveItsManyFrames) {
    EXPECT_THAT(judged_main("new Thread(null, () -> f(), \"deep\", 1 << 20).start();"),
                HasSubstr("a thread did not catch java.lang.StackOverflowError"));
}

TEST_F(RustHabits, ASourceCannotMakeItselfALibrary) {
    EXPECT_THAT(judged("a.rs", "#![crate_type = \"lib\"]\nfn main() { println!(\"ok\"); }"),
                StartsWith("AC"));
}

TEST_F(RustHabits, ADriverFindsTheSubmissionUnderAnyName) {
    put({{"include/rust/main.rs", "mod answer;\nfn main() { println!(\"{}\", answer::WORD); }"}});
    EXPECT_THAT(judged("mine.rs", "pub const WORD: &str = \"ok\";"), StartsWith("AC"));
}

}  // namespace
}  // namespace judge::test

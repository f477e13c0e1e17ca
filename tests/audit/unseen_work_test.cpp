#include "judge/audit/unseen_work.hpp"

#include <gtest/gtest.h>

#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

std::string unseen_in(std::string_view source) {
    return audit::unseen_work(program_of(source), 1000);
}

TEST(UnseenWork, WhateverCouldSearchWhileCompilingLeavesADoubt) {
    const std::map<std::string, std::string> doubts{
        {"template <int N> struct A { int v = A<N - 1>::v; }; int x = A<9>::v;", "templates"},
        {"template <int N> int a = b<N>; template <int N> int b = a<N - 1>; int x = a<9>;", "templates"},
        {"template <class T> auto f(T t) { return f(next(t)); } int x = f(1);", "templates"},
        {"template <int N> int f(); template <int... N> int g() { return (f<N>() + ...); } int x = g<1>();",
         "templates"},
        {"#define NEXT A<N - 1>::v\ntemplate <int N> struct A { int v = NEXT; }; int x = A<9>::v;",
         "templates"},
        {"#define GENERIC template <int N>\nGENERIC struct A {};", "templates"},
        {"auto f(auto n) { if constexpr (n.more) return f(n.next); }", "templates"},
        {"int x = f(std::make_index_sequence<362880>());", "templates"},
        {"#define X(a) a a a a a a a a a\nint x = X(X(X(X(X(+1)))));", "macros"},
        {"#define NEXT_1 2\n#define CAT(a, b) a##b\nint x = CAT(NEXT_, 1);", "macros"},
        {"#include __FILE__\n", "the preprocessor"},
        {"#include \"submission.cpp\"\n", "the preprocessor"},
        {"constexpr int f(int c) { return c; }\n#define R(c) f(c) + f(c) + f(c)\nint x = R(R(R(1)));",
         "constant evaluation"},
        {"int main() { asm(\"loop: jmp loop\"); }", "assembly"}};
    for (const auto& [source, doubt] : doubts) {
        EXPECT_EQ(unseen_in(source), doubt) << source;
    }
}

TEST(UnseenWork, EverydayMacrosAndTemplatesExcuseNothing) {
    for (const char* source :
         {"#define int long long\nint x;",
          "#define rep(i) for (int i = 0; i < 9; ++i)\nvoid f() { rep(i) rep(j); }",
          "#define max(a, b) max<long>(a, b)\nlong x = max(1, max(2, 3));",
          "template <int N> struct Unused { int v = Unused<N - 1>::v; }; int main() {}",
          "template <class T> struct Box { Box() {} T v; }; Box<int> box;",
          "template <class T, class... R> void show(T t, R... r) { show(r...); } int main() { show(1, 2); }",
          "// asm, template\nconst char* s = \"asm\"; constexpr int n = 9; void f() { for (auto x : s); }"}) {
        EXPECT_EQ(unseen_in(source), "") << source;
    }
}

}  // namespace
}  // namespace judge::test

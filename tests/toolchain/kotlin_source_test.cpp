#include "judge/toolchain/source/kotlin_source.hpp"

#include <gtest/gtest.h>

namespace judge::test {
namespace {

TEST(KotlinSource, NamesTheClassThatStartsIt) {
    for (const auto& [source, name] :
         {std::pair{"fun main() {}", "MainKt"},
          {"package a.`b`\nimport c.D\nfun main(words: Array<String>) = Unit", "a.b.MainKt"},
          {"@file:JvmName(\"Start\")\npackage a\nfun main() {}", "a.Start"},
          {"data class P(val x: Int)\nobject Go { @JvmStatic fun main(w: Array<String>) {} }", "Go"},
          {"class A { companion object { @JvmStatic fun main(w: Array<String>) {} } }", "A"},
          {"class A { object B { @JvmStatic fun main(w: Array<String>) {} } }", "A$B"},
          {"/* /* */ package no { */ val s = \"${if (b) \"{\" else '\"'}\"\nfun main() {}", "MainKt"},
          {"val s = \"\"\"{\\\"\"\"\" // {\nval c = '\\''\nfun main() {}", "MainKt"},
          {"class A { fun main() {} } // fun main()", ""},
          {"", ""}}) {
        EXPECT_EQ(toolchain::main_class_of_kotlin("main.kt", source), name) << source;
    }
    EXPECT_EQ(toolchain::main_class_of_kotlin("src/1-a.kt", "fun main() {}"), "_1_aKt");
}

TEST(KotlinSource, MayEndAnywhere) {
    const std::string source = R"(@file:JvmName("S") package `a` /* */ val s = "${'\''}"; fun main() {})";
    for (std::size_t length = 0; length < source.find("() {}"); ++length) {
        EXPECT_EQ(toolchain::main_class_of_kotlin("a.kt", source.substr(0, length)), "") << length;
    }
}

}  // namespace
}  // namespace judge::test

#include "judge/authoring/mutate/mutator.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/toolchain/source/cpp_tokens.hpp"

namespace judge::authoring {
namespace {

using testing::UnorderedElementsAre;
using toolchain::cpp_tokens;
using toolchain::Token;

rc::Gen<std::string> cpp_like_text() {
    const std::vector<std::string> pieces{"a", "R", "\"", "'",  "\\",   "\n",    " ",  "/",     "*",   "#",
                                          "(", ")", "{",  "}",  "<",    ">",     ";",  "0",     "0x",  "1e",
                                          "-", ".", "=",  "if", "else", "long ", "::", "case ", "\xFF"};
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)),
                        [](const std::vector<std::string>& chosen) {
                            std::string text;
                            for (const std::string& piece : chosen) {
                                text += piece;
                            }
                            return text;
                        });
}

std::vector<std::string> mutated(const std::string& source, ChangeKind kind) {
    std::vector<std::string> sources;
    for (const Change& change : possible_changes(source)) {
        if (change.kind == kind) {
            sources.push_back(change.applied_to(source));
        }
    }
    return sources;
}

RC_GTEST_PROP(Mutator, TokensAddUpToAnyText, ()) {
    const std::string text = *cpp_like_text();
    std::string joined;
    for (const Token& token : cpp_tokens(text)) {
        RC_ASSERT(!token.text.empty());
        joined += token.text;
    }
    RC_ASSERT(joined == text);
}

RC_GTEST_PROP(Mutator, EveryChangeReplacesWhatItSays, ()) {
    const std::string text = *cpp_like_text();
    for (const Change& change : possible_changes(text)) {
        RC_ASSERT(text.substr(change.offset, change.before.size()) == change.before);
        RC_ASSERT(change.before != change.after);
    }
}

RC_GTEST_PROP(Mutator, LeavesCommentsAndStringsAlone, ()) {
    const std::string text = *cpp_like_text();
    RC_ASSERT(possible_changes("R\"end(" + text + ")end\" // 1 < 2\n/* 3 */ \"\\\" 4\" '5'\n#define A \\\n 6")
                  .empty());
}

TEST(Mutator, TellsOperatorsFromTemplatesReferencesAndStreams) {
    EXPECT_THAT(mutated("set<pair<A, B>> s = a < b;", ChangeKind::comparison),
                UnorderedElementsAre("set<pair<A, B>> s = a <= b;", "set<pair<A, B>> s = a > b;"));
    EXPECT_THAT(mutated("A& a; cout << a*b;", ChangeKind::operation),
                UnorderedElementsAre("A& a; cout << a+b;"));
}

TEST(Mutator, ChangesConstantsAndNarrowsTypes) {
    EXPECT_THAT(mutated("0x1'0u", ChangeKind::constant), UnorderedElementsAre("17u", "15u"));
    EXPECT_THAT(mutated("long long a = 1LL; int main()", ChangeKind::narrower_type),
                UnorderedElementsAre("int a = 1LL; int main()", "long long a = 1; int main()"));
}

TEST(Mutator, DropsStatementsButNotDeclarationsOrTheLastReturn) {
    EXPECT_THAT(mutated("f() { A<B> a; for (;;) g(a); return a; }", ChangeKind::dropped_statement),
                UnorderedElementsAre("f() { A<B> a; for (;;) ; return a; }"));
}

}  // namespace
}  // namespace judge::authoring

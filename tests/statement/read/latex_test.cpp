#include "judge/statement/read/latex.hpp"

#include <gmock/gmock.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/terminal_text.hpp"

namespace judge::statement {
namespace {

TEST(LatexReader, KeepsTextAndStructure) {
    for (
        const auto& [latex, html] : std::vector<std::pair<std::string, std::string>>{
            {R"(\numprint{20000} \fbox{a} \raisebox{1pt}{b} \scalebox{2}{c}\vspace{1cm})",
             "<p>20\u202F000 a b c</p>"},
            {R"(``\'e'' -- \texttt{a--b} {\bf c} \verb|%\d|)",
             "<p>“é” – <code>a--b</code> <strong>c</strong> <code>%\\d</code></p>"},
            {R"(\newcommand{\most}[1][9]{10^{#1}}$\most\le\most[18]$ \$5)",
             R"(<p><x-equation>10^{9}\le10^{18}</x-equation> $5</p>)"},
            {R"(\begin{align*}a&=\text{if $y$}\end{align*})",
             R"(<p><x-equation type="display">\begin{aligned}a&amp;=\text{if $y$}\end{aligned}</x-equation></p>)"},
            {"a% hush\n \\iffalse hush\\else b\\fi\\begin{comment}hush\\end{comment}\\todo{hush}",
             "<p>ab</p>"},
            {R"(\ref{f}\begin{figure}[h]\centering\caption{Road}\label{f}\end{figure})",
             "<p>1</p><figure><figcaption>Figure 1: Road</figcaption></figure>"},
            {R"(a\footnote{b})",
             R"(<p>a<sup><a href="#note-1">1</a></sup></p><ol class="notes"><li id="note-1"><p>b</p></li></ol>)"},
            {R"(\begin{enumerate}[(a)]\item b\end{enumerate})",
             R"(<ol><li class="labelled">(a) b</li></ol>)"},
            {R"(\begin{tabular}{|*{2}{r|}}\multicolumn{2}{l}{Both}\\\hline\multirow{2}{*}{a}&b\newline c\\&\bf d\end{tabular})",
             R"(<table><tr><th colspan="2">Both</th></tr><tr><td align="right" rowspan="2">a</td><td align="right">b<br>c</td></tr>)"
             R"(<tr><td align="right"><strong>d</strong></td></tr></table>)"},
            {R"(\createsection{\Grader}{Our grader}\Grader\OISubtask{5}{1}{a}\SubtaskWithScore{95}\begin{warning}b\end{warning})",
             "<h2>Our grader</h2><p><strong>Subtask 1</strong> (Points: 5) a</p><h2>Subtask 2 (Points: "
             "95)</h2>"
             "<blockquote><p>b</p></blockquote>"},
            {R"(\minipage{0.2\textwidth}a\endminipage\ifplastex b\else$#1$\fi)",
             R"(<p>a</p><p><x-equation>\#1</x-equation></p>)"},
            {R"(\begin{list}{}{\leftmargin=1cm}\item a \ding{51}\end{list})", "<ul><li>a ✓</li></ul>"},
            {R"(\begin{problem}{N}{in}{out}{1 s}{1 MB}<<a>>\InputFile\t{b}\Example\begin{example}\exmp{1}{2}\end{example}\end{problem})",
             "<p>«a»</p><h2>Input</h2><p><code>b</code></p>"}}) {
        const Document document = read_latex_text(latex);
        EXPECT_EQ(replace_all(html_of(document, {}), "\n", ""), html);
        EXPECT_THAT(document.losses, testing::IsEmpty()) << latex;
    }
}

TEST(LatexReader, ReportsWhatItDoesNotKnowAndKeepsItsText) {
    for (const std::string latex :
         {R"(\odd{kept})", R"(\begin{odd}kept\end{odd})", R"(kept $\odd$)", R"(kept \ref{none})",
          R"(kept \includegraphics{none})", R"(kept \input{none})", "{kept", "kept $a"}) {
        const Document document = read_latex_text("First.\n\n" + latex);
        EXPECT_THAT(words_of(document.blocks), testing::HasSubstr("kept"));
        ASSERT_EQ(document.losses.size(), 1U) << latex;
        EXPECT_EQ(document.losses[0].line, 3) << latex;
    }
}

TEST(LatexReader, RefusesWhatWouldNeverEnd) {
    EXPECT_THROW(read_latex_text(R"(\def\a{\a a a a a a a a a a a a a a a}\a)"), InputError);
    EXPECT_THROW(read_latex_text(std::string(1000, '{')), InputError);
}

TEST(LatexReader, NoMixtureLosesAWord) {
    const std::vector<std::string> pieces = split(
        R"({|}|$|&|\\|\item |\bf |\centering |\emph{|\fbox{|\odd|\hline |\footnote{|\caption{|\section{|\par |\begin{itemize}|)"
        R"(\end{itemize}|\begin{tabular}{ll}|\end{tabular}|\begin{center}|\end{center}|\multicolumn{2}{c}{|é|\href{a}{)",
        "|");
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases each time
    for (std::size_t round = 0; round < 1000; ++round) {
        std::string latex;
        for (std::size_t count = 0; count < 8; ++count) {
            latex += pieces[random() % pieces.size()] + (count == round % 8 ? " word " : "");
        }
        const Document document = read_latex_text(latex);
        ASSERT_THAT(html_of(document, {}), testing::HasSubstr("word")) << latex;
        ASSERT_THAT(terminal_text(document, {.width = 30}), testing::HasSubstr("word")) << latex;
    }
}

}  // namespace
}  // namespace judge::statement

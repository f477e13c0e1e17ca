#include "judge/statement/read/tex_vocabulary.hpp"

#include <algorithm>
#include <initializer_list>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

// From each value and the names that have it.
template <typename Value>
class NameTable {
public:
    NameTable(std::initializer_list<std::pair<Value, std::string_view>> rows) {
        for (const auto& [value, names] : rows) {
            for (const std::string& name : split(names, " ")) {
                values_.emplace(name, value);
            }
        }
    }

    std::optional<Value> find(const std::string& name) const {
        const auto found = values_.find(name);
        return found != values_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::map<std::string, Value> values_;
};

// The combining mark, and then each letter with its accented form.
const std::map<std::string, std::pair<std::string_view, std::string_view>>& tex_accents() {
    static const std::map<std::string, std::pair<std::string_view, std::string_view>> accents{
        {"'", {"\u0301", "aá eé ií oó uú yý cć nń sś zź AÁ EÉ IÍ OÓ UÚ SŚ"}},
        {"`", {"\u0300", "aà eè iì oò uù AÀ EÈ"}},
        {"^", {"\u0302", "aâ eê iî oô uû AÂ EÊ IÎ OÔ"}},
        {"\"", {"\u0308", "aä eë iï oö uü yÿ AÄ OÖ UÜ"}},
        {"~", {"\u0303", "aã nñ oõ NÑ"}},
        {"c", {"\u0327", "cç sş CÇ SŞ"}},
        {"v", {"\u030C", "cč eě nň rř sš zž CČ SŠ ZŽ"}},
        {"r", {"\u030A", "aå uů AÅ"}},
        {"H", {"\u030B", "oő uű"}},
        {"u", {"\u0306", "aă gğ"}},
        {"k", {"\u0328", "aą eę"}},
        {"=", {"\u0304", "aā eē iī oō uū"}},
        {".", {"\u0307", "zż eė Iİ"}},
        {"d", {"\u0323", ""}}};
    return accents;
}

}  // namespace

bool is_listed(std::string_view name, std::string_view names) {
    for (std::size_t start = 0; !name.empty() && (start = names.find(name, start)) != std::string_view::npos;
         ++start) {
        const std::size_t end = start + name.size();
        if ((start == 0 || names[start - 1] == ' ') && (end == names.size() || names[end] == ' ')) {
            return name != " ";
        }
    }
    return false;
}

std::string_view built_in_definitions() {
    return R"(
illustration 3 \begin{figure}\includegraphics[width=#1\textwidth]{#2}\caption*{#3}\end{figure}
problemQuote 2 \begin{quote}#1\par--- #2\end{quote}
epigraph 2 \begin{quote}#1\par#2\end{quote}
begin:Input 0 \termsection{Input}
begin:Output 0 \termsection{Output}
begin:Interaction 0 \termsection{Interaction}
begin:afterSample 0 \remainingsamples
begin:problem 5 \problemname{#1}
begin:tutorial 1 \problemname{#1}
begin:example 0 \par
begin:examplewide 0 \par
begin:examplethree 0 \par
InputFile 0 \termsection{Input}
OutputFile 0 \termsection{Output}
Interaction 0 \termsection{Interaction}
Scoring 0 \termsection{Scoring}
Note 0 \termsection{Notes}
Notes 0 \termsection{Notes}
Explanation 0 \termsection{Notes}
Explanations 0 \termsection{Notes}
Constraints 0 \termsection{Constraints}
Specification 0 \termsection{Specification}
Implementation 0 \termsection{Implementation}
Subtasks 0 \termsection{Subtasks}
Illustration 0 \termsection{Figure}
SampleGrader 0 \section*{Sample grader}
createsection 2 \def#1{\section*{#2}}
createsectionwithdescr 2 \def#1##1{\section*{#2 ##1}}
Subtask 1 \section*{\termword{Subtask} #1}
SubtaskWithScore 1 \section*{\nextsubtask{} (\termword{Points}: #1)}
OISubtask 3 \par\textbf{\nextsubtask} (\termword{Points}: #1) #3\par
IIOTsubtask 3 \OISubtask{#1}{#2}{#3}
begin:warning 0 \begin{quote}
end:warning 0 \end{quote}
begin:danger 0 \begin{quote}
end:danger 0 \end{quote}
Cpp 0 C++
ifplastex 0 \iffalse
displaysample 1 \subsection*{\termword{Sample input}}\verbatiminput{#1.in}\subsection*{\termword{Sample output}}\verbatiminput{#1.ans}
endminipage 0 \par
Example 0 \par
Examples 0 \par
frametitle 1 \section*{#1}
t 1 \texttt{#1}
enquote 1 “#1”
texorpdfstring 2 #1
centerline 1 \begin{center}#1\end{center}
nth 1 #1\textsuperscript{th}
SI 2 \num{#1}\,\text{#2}
qty 2 \num{#1}\,\text{#2}
si 1 \text{#1}
unit 1 \text{#1}
ang 1 #1°
cm 0 cm
mm 0 mm
km 0 km
kg 0 kg
kilo 0 k
centi 0 c
milli 0 m
metre 0 m
meter 0 m
second 0 s
minute 0 min
hour 0 h
gram 0 g
litre 0 l
per 0 /
squared 0 ²
percent 0 \%
N 0 \ensuremath{\mathbb{N}}
Z 0 \ensuremath{\mathbb{Z}}
Q 0 \ensuremath{\mathbb{Q}}
R 0 \ensuremath{\mathbb{R}}
bgroup 0 {
egroup 0 }
)";
}

std::optional<std::string> layout_arguments(const std::string& command) {
    static const NameTable<std::string> table{
        {"",
         "noindent indent raggedright raggedleft arraybackslash relax protect leavevmode ignorespaces unskip "
         "nobreak allowbreak sloppy fussy frenchspacing strut null maketitle makeatletter makeatother global "
         "long "
         "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sffamily sf scshape sc "
         "selectfont boldmath unboldmath begingroup endgroup endfirsthead endhead endfoot endlastfoot pause "
         "problemyamlname problemtitle FloatBarrier obeylines samepage nopagebreak phantomsection - / @ !"},
        {"*d", "vspace enlargethispage"},
        {"d",
         "pagestyle thispagestyle phantom hphantom vphantom linespread newcounter stepcounter newlength "
         "newsavebox hypersetup lstset selectlanguage hyphenation index author date noalign "
         "tikzsetnextfilename pagenumbering needspace fontfamily fontencoding fontseries fontshape urlstyle "
         "sisetup"},
        {"od", "color rowcolor cellcolor arrayrulecolor usepackage documentclass captionsetup todo setlist"},
        {"dd", "setlength addtolength setcounter addtocounter fontsize lstdefinestyle sbox settowidth"},
        {"odd", "rule"},
        {"dod", "newcolumntype"},
        {"o", "addlinespace pagebreak nolinebreak"},
        {"l",
         "vskip hskip kern looseness parindent parskip tabcolsep itemsep baselineskip leftmargin rightmargin "
         "labelwidth labelsep"},
        {"k",
         "afterpage mbox hbox vbox text textrm textsf textsc textup textmd textnormal fbox frame ovalbox "
         "shadowbox "
         "smash rlap llap MakeUppercase MakeLowercase uppercase lowercase hl"},
        {"ook", "makebox framebox"},
        {"ok", "shortstack makecell thead hyperref"},
        {"odk", "textcolor colorbox rotatebox foreignlanguage"},
        {"dk", "adjustbox hyperlink hypertarget"},
        {"dok", "scalebox"},
        {"dook", "raisebox"},
        {"*ddk", "resizebox fcolorbox"},
        {"oood", "minipage"},
        {"ooodk", "parbox"}};
    return table.find(command);
}

std::optional<EnvironmentRule> environment_rule(const std::string& name) {
    static const NameTable<EnvironmentRule> table{
        {{.arguments = "", .kind = Kind::text},
         "document samepage flushleft flushright raggedright sloppypar tiny scriptsize footnotesize small "
         "normalsize large Large landscape tabbing"},
        {{.arguments = "o", .kind = Kind::text}, "frame columns"},
        {{.arguments = "d", .kind = Kind::text}, "multicols column spacing otherlanguage adjustbox"},
        {{.arguments = "dd", .kind = Kind::text}, "CJK adjustwidth"},
        {{.arguments = "oood", .kind = Kind::text}, "minipage varwidth"},
        {{.arguments = "", .kind = Kind::centred}, "center centering"},
        {{.arguments = "", .kind = Kind::quotation},
         "quote quotation verse displayquote framed shaded abstract"},
        {{.arguments = "o", .kind = Kind::quotation}, "mdframed tcolorbox"},
        {{.arguments = "o", .kind = Kind::figure}, "figure table"},
        {{.arguments = "od", .kind = Kind::figure}, "subfigure subtable"},
        {{.arguments = "odod", .kind = Kind::figure}, "wrapfigure wraptable"},
        {{.arguments = "o", .kind = Kind::bullet_list}, "itemize compactitem description shortitems"},
        {{.arguments = "dd", .kind = Kind::bullet_list}, "list"},
        {{.arguments = "", .kind = Kind::numbered_list}, "enumerate compactenum shortnums"},
        {{.arguments = "o", .kind = Kind::table}, "tabular longtable tblr"},
        {{.arguments = "do", .kind = Kind::table}, "tabular* tabularx tabulary"},
        {{.arguments = "", .kind = Kind::monospace}, "alltt"},
        {{.arguments = "", .kind = Kind::display_maths},
         "equation displaymath align flalign alignat gather multline eqnarray"},
        {{.arguments = "", .kind = Kind::maths}, "math"},
        {{.arguments = "", .kind = Kind::image}, "tikzpicture picture circuitikz forest tikzcd"}};
    const std::optional<EnvironmentRule> rule = table.find(name);
    return rule ? rule : table.find(replace_all(name, "*", ""));
}

std::optional<std::string> text_symbol(const std::string& command) {
    static const std::map<std::string, std::string> symbols = [] {
        const std::vector<std::string> words = split(R"(
            % % $ $ & & # # _ _ { { } } ldots … dots … textellipsis … textbackslash \ textasciitilde ~
            textasciicircum ^ textunderscore _ textbar | textless < textgreater > textbraceleft { textbraceright }
            textdollar $ textquotesingle ' textquotedbl " textasciigrave ` textquoteleft ‘ textquoteright ’ lq ‘
            rq ’ textquotedblleft “ textquotedblright ” glqq „ grqq “ guillemotleft « guillemotright » og « fg »
            guillemetleft « guillemetright » flqq « frqq » textendash – textemdash — textbullet • textdegree °
            degree ° celsius °C texttrademark ™ textregistered ® textcopyright © copyright © S § P ¶ dag † ddag ‡
            pounds £ textsterling £ euro € texteuro € EUR € textyen ¥ textcent ¢ texttimes × textminus − textpm ±
            textmu µ textperiodcentered · textvisiblespace ␣ textnumero № No № checkmark ✓ textasteriskcentered *
            textrightarrow → textleftarrow ← slash / aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø ss ß l ł L Ł i ı j ȷ
            th þ TH Þ dh ð DH Ð TeX TeX LaTeX LaTeX ier er iere re ieme e)",
                                                     " \n");
        std::map<std::string, std::string> all{
            {",", "\u202F"}, {"thinspace", "\u202F"}, {"nobreakspace", "\u00A0"}, {" ", " "}};
        for (std::size_t index = 0; index + 1 < words.size(); index += 2) {
            all[words[index]] = words[index + 1];
        }
        for (const std::string& gap :
             split("; : space enspace quad qquad hfill hfil dotfill hrulefill", " ")) {
            all[gap] = " ";
        }
        return all;
    }();
    const auto found = symbols.find(command);
    return found != symbols.end() ? std::optional(found->second) : std::nullopt;
}

bool is_accent(const std::string& command) {
    return tex_accents().contains(command);
}

std::string accented(const std::string& command, const std::string& letters) {
    const std::optional<CodePoint> first = first_code_point(letters);
    if (!first) {
        return command.size() == 1 && contains("'`^\"~", command) ? command : "";
    }
    const auto& [mark, pairs] = tex_accents().at(command);
    for (const std::string& pair : split(pairs, " ")) {
        if (pair[0] == letters[0]) {
            return pair.substr(1) + letters.substr(1);
        }
    }
    return std::string(letters).insert(first->length, mark);
}

std::optional<Kind> style_of_command(const std::string& command) {
    static const NameTable<Kind> table{{Kind::emphasis, "emph textit textsl"},
                                       {Kind::strong, "textbf alert"},
                                       {Kind::monospace, "texttt path nolinkurl"},
                                       {Kind::underlined, "underline uline ul"},
                                       {Kind::struck, "sout st"},
                                       {Kind::superscript, "textsuperscript up"},
                                       {Kind::subscript, "textsubscript"}};
    return table.find(command);
}

std::optional<Kind> style_of_declaration(const std::string& command) {
    static const NameTable<Kind> table{{Kind::emphasis, "em it itshape sl slshape"},
                                       {Kind::strong, "bf bfseries"},
                                       {Kind::monospace, "tt ttfamily"},
                                       {Kind::centred, "centering center"},
                                       {Kind::text, "rm rmfamily normalfont upshape mdseries"}};
    return table.find(command);
}

std::string_view maths_commands() {
    return "frac dfrac tfrac cfrac binom dbinom tbinom choose over atop sqrt left right middle big Big bigg "
           "Bigg "
           "bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm Bigm limits nolimits displaystyle textstyle "
           "scriptstyle scriptscriptstyle text textrm texttt textit textbf textsf textnormal textup mathrm "
           "mathit "
           "mathbf mathsf mathtt mathcal mathbb mathfrak mathscr mathnormal boldsymbol pmb operatorname "
           "mathop "
           "mathbin mathrel mathord mathopen mathclose mathpunct mathclap mathllap mathrlap mathstrut rm bf "
           "it tt "
           "sf cal tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge color textcolor "
           "colorbox boxed cancel not hat widehat tilde widetilde bar vec dot ddot acute grave breve check "
           "mathring overline underline overbrace underbrace overrightarrow overleftarrow overleftrightarrow "
           "overset underset stackrel substack xrightarrow xleftarrow phantom hphantom vphantom smash hspace "
           "kern "
           "mkern hskip quad qquad enspace thinspace medspace thickspace negthinspace space nobreak "
           "allowbreak "
           "newline cr hline tag rule raisebox min max log ln lg exp gcd sin cos tan cot sec csc arcsin "
           "arccos "
           "arctan sinh cosh tanh coth lim liminf limsup sup inf det deg dim ker arg hom Pr argmin argmax "
           "pmod pod "
           "vartheta varpi varrho varsigma varkappa Upsilon aleph hbar imath jmath wp Re Im partial nabla "
           "top bot "
           "nexists complement iint iiint oint coprod bigvee bigwedge bigotimes bigodot biguplus bigsqcup "
           "bigcirc "
           "bigstar bigtriangleup bigtriangledown odot ominus oslash uplus sqcap sqcup amalg wr diamond "
           "cdotp "
           "ldotp dotsm dotsi dotso veebar barwedge boxplus boxminus boxtimes ltimes rtimes smallsetminus "
           "leqq "
           "geqq nleq ngeq nless ngtr lneq gneq lll ggg lesssim gtrsim lessgtr preceq succeq nprec nsucc "
           "simeq "
           "nsim cong ncong asymp doteq propto triangleq coloneqq eqqcolon models vdash dashv ni owns "
           "subsetneq "
           "supsetneq nsubseteq nsupseteq sqsubseteq sqsupseteq sqsubset sqsupset nparallel bowtie smile "
           "frown "
           "longrightarrow longleftarrow longleftrightarrow Longrightarrow Longleftarrow Longleftrightarrow "
           "longmapsto impliedby hookrightarrow hookleftarrow Uparrow Downarrow updownarrow Updownarrow "
           "nearrow "
           "searrow swarrow nwarrow leadsto rightsquigarrow nrightarrow nleftarrow nRightarrow "
           "rightleftarrows "
           "leftrightarrows rightleftharpoons rightharpoonup twoheadrightarrow circlearrowleft "
           "circlearrowright "
           "curvearrowleft curvearrowright square blacksquare Box Diamond lozenge blacklozenge triangleleft "
           "triangleright triangledown blacktriangle blacktriangledown blacktriangleleft blacktriangleright "
           "measuredangle clubsuit diamondsuit heartsuit spadesuit flat natural sharp checkmark therefore "
           "because "
           "surd degree dag ddag pounds lgroup rgroup ulcorner urcorner llcorner lrcorner And textbackslash "
           "textasciitilde textasciicircum textunderscore textbar textless textgreater textdollar textdegree "
           "textendash textemdash textquoteleft textquoteright textquotedblleft textquotedblright "
           "textellipsis "
           "textbraceleft textbraceright aa AA ae AE oe OE ss TeX LaTeX char";
}

}  // namespace judge::statement

#include "judge/statement/maths_text.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <utility>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

using Spellings = std::map<std::string, std::string, std::less<>>;

// From words that alternate between a name and its spelling.
Spellings spellings(std::string_view pairs) {
    const std::vector<std::string> words = split(pairs, " \n");
    Spellings table;
    for (std::size_t index = 0; index + 1 < words.size(); index += 2) {
        table.emplace(words[index], words[index + 1]);
    }
    return table;
}

// These get a space on each side.
const Spellings& maths_operators() {
    static const Spellings table = spellings(R"(
        le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ equiv ≡ sim ∼
        times × cdot · div ÷ ast * circ ∘ oplus ⊕ otimes ⊗ land ∧ wedge ∧ lor ∨ vee ∨ bmod mod mod mod
        in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ setminus ∖ mid | nmid ∤ parallel ∥
        perp ⊥ to → rightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐
        Leftrightarrow ⇔ iff ⇔ mapsto ↦ prec ≺ succ ≻)");
    return table;
}

const Spellings& maths_symbols() {
    static const Spellings table = spellings(R"(
        ldots … dots … dotsc … dotsb … cdots ⋯ vdots ⋮ ddots ⋱ pm ± mp ∓ infty ∞ sum ∑ prod ∏ int ∫ bigoplus ⊕
        bigcup ⋃ bigcap ⋂ forall ∀ exists ∃ neg ¬ lnot ¬ emptyset ∅ varnothing ∅ ell ℓ prime ′ angle ∠
        triangle △ dagger † ddagger ‡ star ⋆ bullet • uparrow ↑ downarrow ↓ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉
        langle ⟨ rangle ⟩ lvert | rvert | vert | lVert ‖ rVert ‖ Vert ‖ | ‖ lbrace { rbrace } lbrack [ rbrack ]
        { { } } % % $ $ & & # # _ _ colon : backslash \ alpha α beta β gamma γ delta δ epsilon ε varepsilon ε
        zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ
        varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω)");
    return table;
}

bool is_among(std::string_view name, std::string_view names) {
    return contains(" " + std::string(names) + " ", " " + std::string(name) + " ");
}

constexpr std::string_view maths_functions =
    "min max log ln lg exp gcd lcm sin cos tan arcsin arccos arctan lim det deg";
constexpr std::string_view maths_text_fonts =
    "text textrm texttt textit textbf textsf textsc emph mbox mathtt";
constexpr std::string_view maths_fonts =
    "mathrm mathit mathbf mathsf mathcal boldsymbol operatorname mathop underline";
constexpr std::string_view maths_layout =
    "! left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr limits nolimits displaystyle "
    "textstyle rm bf it tt hline";

// Nothing unless the table has each of its characters.
std::optional<std::string> respelt(std::string_view text, const Spellings& table) {
    std::string result;
    for (const char letter : text) {
        const auto found = table.find(std::string_view(&letter, 1));
        if (found == table.end()) {
            return std::nullopt;
        }
        result += found->second;
    }
    return result;
}

std::size_t first_character_length(std::string_view text) {
    const std::optional<CodePoint> first = first_code_point(text);
    return first ? first->length : std::min<std::size_t>(1, text.size());
}

bool is_maths_letter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

// In brackets, unless it is one character or one number.
std::string as_operand(const std::string& text) {
    const bool is_single = first_character_length(text) == text.size() ||
                           text.find_first_not_of("0123456789") == std::string::npos;
    return is_single ? text : "(" + text + ")";
}

std::string as_script(char sign, const std::string& text) {
    static const Spellings raised =
        spellings("0 ⁰ 1 ¹ 2 ² 3 ³ 4 ⁴ 5 ⁵ 6 ⁶ 7 ⁷ 8 ⁸ 9 ⁹ + ⁺ - ⁻ ( ⁽ ) ⁾ i ⁱ j ʲ k ᵏ m ᵐ n ⁿ x ˣ t ᵗ h ʰ");
    static const Spellings lowered =
        spellings("0 ₀ 1 ₁ 2 ₂ 3 ₃ 4 ₄ 5 ₅ 6 ₆ 7 ₇ 8 ₈ 9 ₉ + ₊ - ₋ = ₌ i ᵢ j ⱼ k ₖ m ₘ n ₙ x ₓ");
    if (sign == '^' && is_among(text, "∘ ′ † ‡ *")) {
        return text == "∘" ? "°" : text;
    }
    return respelt(replace_all(text, " ", ""), sign == '^' ? raised : lowered)
        .value_or(sign + as_operand(text));
}

std::string single_spaced(std::string_view text) {
    std::string result;
    for (const std::string& word : split(text, " \t\n")) {
        result += (result.empty() ? "" : " ") + word;
    }
    return result;
}

// NOLINTBEGIN(misc-no-recursion): maths nests, and `deepest` bounds it
class MathsReader {
public:
    explicit MathsReader(std::string_view latex) : rest_(latex) {}

    std::string read_all() {
        std::string text;
        while (!rest_.empty()) {
            text += item();
        }
        return single_spaced(text);
    }

private:
    static constexpr int deepest = 40;

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(char sign) { return rest_.starts_with(sign) && !take(1).empty(); }
    void skip_spaces() { take(rest_.find_first_not_of(" \t\n")); }

    std::string until(char closing) {
        std::string text;
        while (!rest_.empty() && !skip(closing)) {
            text += item();
        }
        return text;
    }

    std::string argument() {
        skip_spaces();
        return single_spaced(item());
    }

    // Keeps its spaces, and its signs mean nothing.
    std::string text_argument() {
        skip_spaces();
        const bool was_in_text = std::exchange(in_text_, true);
        std::string text = item();
        in_text_ = was_in_text;
        return text;
    }

    std::string item() {
        if (depth_ >= deepest) {
            return std::string(take(rest_.size()));
        }
        ++depth_;
        std::string text = item_that_starts(take(first_character_length(rest_)));
        --depth_;
        return text;
    }

    std::string item_that_starts(std::string_view first) {
        if (first == "{") {
            return until('}');
        }
        if (first == "\\") {
            const auto letters =
                static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_maths_letter) - rest_.begin());
            return command(take(std::max(letters, first_character_length(rest_))));
        }
        if (!in_text_ && (first == "^" || first == "_")) {
            return as_script(first[0], argument());
        }
        return !in_text_ && (first == "~" || first == "&") ? " " : std::string(first);
    }

    std::string command(std::string_view name) {
        if (const auto found = maths_operators().find(name); found != maths_operators().end()) {
            return " " + found->second + " ";
        }
        if (const auto found = maths_symbols().find(name); found != maths_symbols().end()) {
            if (is_among(name, "lfloor lceil langle lvert lVert")) {
                skip_spaces();
            }
            return found->second;
        }
        if (name == " " || name == "\n" || is_among(name, ", ; : quad qquad")) {
            return " ";
        }
        if (name == "\\") {
            return "; ";
        }
        if (is_among(name, maths_layout)) {
            if (name == "left" || name == "right") {
                skip('.');
            }
            return "";
        }
        if (is_among(name, maths_functions)) {
            return std::string(name) + (rest_.starts_with('\\') || rest_.starts_with('{') ? " " : "");
        }
        return command_with_arguments(name);
    }

    std::string command_with_arguments(std::string_view name) {
        if (is_among(name, maths_text_fonts)) {
            return text_argument();
        }
        if (is_among(name, maths_fonts)) {
            return argument();
        }
        if (is_among(name, "frac dfrac tfrac binom dbinom tbinom")) {
            const std::string upper = argument();
            const std::string lower = argument();
            return name.ends_with("frac") ? fraction(upper, lower) : "C(" + upper + ", " + lower + ")";
        }
        if (name == "sqrt") {
            const std::string degree = skip('[') ? as_script('^', until(']')) : "";
            return degree + "√" + as_operand(argument());
        }
        if (name == "pmod") {
            return " (mod " + argument() + ")";
        }
        if (name == "mathbb") {
            static const Spellings sets = spellings("N ℕ Z ℤ Q ℚ R ℝ C ℂ");
            const std::string letters = argument();
            return respelt(letters, sets).value_or(letters);
        }
        if (name == "not") {
            const std::string relation = argument();
            return " " + (relation == "=" ? "≠" : relation + "\u0338") + " ";
        }
        if (is_among(name, "bar overline hat tilde vec")) {
            return std::string(name) + "(" + argument() + ")";
        }
        return name == "begin" || name == "end" ? environment(name == "begin") : unknown(name);
    }

    // "1/2 n" could be read two ways, so a fraction that is a factor gets brackets.
    std::string fraction(const std::string& upper, const std::string& lower) const {
        const std::string text = as_operand(upper) + "/" + as_operand(lower);
        const std::string_view next = trimmed(rest_.substr(0, 8));
        const bool is_factor = !next.empty() && (std::isalnum(static_cast<unsigned char>(next[0])) != 0 ||
                                                 next[0] == '(' || next.starts_with("\\frac"));
        return is_factor ? "(" + text + ")" : text;
    }

    std::string environment(bool begins) {
        const std::string name = argument();
        if (begins && name == "array") {
            argument();  // the columns' alignment
        }
        if (name == "cases") {
            return begins ? "{ " : " }";
        }
        if (name.ends_with("matrix")) {
            return begins ? "[" : "]";
        }
        return " ";
    }

    std::string unknown(std::string_view name) {
        std::string text = "\\" + std::string(name);
        while (skip('{')) {
            text += "{" + until('}') + "}";
        }
        return text;
    }

    std::string_view rest_;
    int depth_ = 0;
    bool in_text_ = false;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string maths_text(std::string_view latex) {
    return replace_each(MathsReader(latex).read_all(), {{" ⌋", "⌋"}, {" ⌉", "⌉"}, {" ⟩", "⟩"}, {" ;", ";"}});
}

bool is_maths_symbol(std::string_view name) {
    return maths_operators().contains(name) || maths_symbols().contains(name);
}

}  // namespace judge::statement

#include "judge/contest/state/folding.hpp"

#include <unicode/translit.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "judge/base/text/text.hpp"

namespace judge::contest {

std::string folded(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return lower_case(text);
    }
    // Latin-ASCII is for letters such as Ł and ß, which are not a letter and an accent.
    static const std::unique_ptr<icu::Transliterator> folding = [] {
        UErrorCode status = U_ZERO_ERROR;
        return std::unique_ptr<icu::Transliterator>(icu::Transliterator::createInstance(
            "NFKD; [:Nonspacing Mark:] Remove; NFC; Latin-ASCII; Lower", UTRANS_FORWARD, status));
    }();
    if (!folding) {
        throw std::runtime_error("ICU has no transliteration data");
    }
    static std::mutex mutex;
    icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
    const std::scoped_lock lock(mutex);
    folding->transliterate(wide);
    std::string plain;
    return wide.toUTF8String(plain);
}

}  // namespace judge::contest

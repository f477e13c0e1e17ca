#include "judge/classroom/names.hpp"

#include <unicode/coll.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace judge::classroom {
namespace {

void require_icu(UErrorCode status) {
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
    }
}

icu::UnicodeString normalised(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normaliser = form(status);
    require_icu(status);
    icu::UnicodeString result = normaliser->normalize(icu::UnicodeString::fromUTF8(text), status);
    require_icu(status);
    return result;
}

}  // namespace

std::string composed(std::string_view text) {
    std::string result;
    normalised(text, icu::Normalizer2::getNFCInstance).toUTF8String(result);
    return result;
}

std::vector<std::string> folded_words(std::string_view name) {
    const icu::UnicodeString folded = normalised(name, icu::Normalizer2::getNFKCCasefoldInstance);
    std::vector<std::string> words(1);
    for (std::int32_t index = 0; index < folded.length(); index = folded.moveIndex32(index, 1)) {
        const UChar32 letter = folded.char32At(index);
        if (u_isalnum(letter) != 0 || u_charType(letter) == U_NON_SPACING_MARK ||
            u_charType(letter) == U_COMBINING_SPACING_MARK) {
            icu::UnicodeString(letter).toUTF8String(words.back());
        } else {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

void sort_by_name(std::vector<Student>& students) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::Collator> order(icu::Collator::createInstance(icu::Locale::getRoot(), status));
    require_icu(status);
    order->setAttribute(UCOL_NUMERIC_COLLATION, UCOL_ON, status);
    std::ranges::sort(students, [&](const Student& left, const Student& right) {
        const UCollationResult result = order->compareUTF8(left.name, right.name, status);
        return result == UCOL_EQUAL ? left.id < right.id : result == UCOL_LESS;
    });
}

}  // namespace judge::classroom

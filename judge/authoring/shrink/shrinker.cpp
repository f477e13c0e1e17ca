#include "judge/authoring/shrink/shrinker.hpp"

#include "judge/authoring/shrink/reducer.hpp"

namespace judge::authoring {

Shrunk shrink(std::string text, const std::function<bool(const std::string&)>& still_fails, Seconds time) {
    using namespace shrinking;
    Draft draft(text, still_fails, time);
    // A step of one kind can open the way for another. No text is taken twice, so this ends.
    while (true) {
        for (const auto pass :
             {remove_blocks, remove_counted_blocks, remove_words, lower_numbers, remove_letters}) {
            pass(draft);
        }
        if (draft.out_of_time() || draft.text() == text) {
            return {.text = draft.text(), .finished = !draft.out_of_time()};
        }
        text = draft.text();
    }
}

}  // namespace judge::authoring

#include "judge/authoring/shrink/shrinker.hpp"

#include "judge/authoring/shrink/reducer.hpp"

namespace judge::authoring {

Shrunk shrink(std::string text, const std::function<bool(const std::string&)>& still_fails, Seconds time) {
    using namespace shrinking;
    Reducer reducer(text, still_fails, time);
    // A step of one kind can open the way for another. No text is taken twice, so this ends.
    while (true) {
        for (const auto pass :
             {remove_blocks, remove_counted_blocks, remove_words, lower_numbers, remove_letters}) {
            pass(reducer);
        }
        if (reducer.out_of_time() || reducer.text() == text) {
            return {.text = reducer.text(), .finished = !reducer.out_of_time()};
        }
        text = reducer.text();
    }
}

}  // namespace judge::authoring

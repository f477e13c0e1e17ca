#include <nlohmann/json.hpp>

#include "judge/queue/codec.hpp"

// Sources and matches are arrays and not objects, since thousands must fit in one message.
namespace judge::queue {

Json encode(const FindSimilar& job) {
    Json sources = Json::array();
    for (const ComparedSource& it : job.sources) {
        sources.push_back({it.submission, it.source.hash, it.source.language, it.author, it.problem});
    }
    return {{"problem_id", job.package.problem_id}, {"hash", job.package.hash}, {"sources", sources}};
}

void decode(const Json& json, FindSimilar& job) {
    job = {.package = {.problem_id = json.at("problem_id"), .hash = json.at("hash")}};
    for (const Json& it : json.at("sources")) {
        job.sources.push_back({.submission = it.at(0),
                               .source = {.hash = it.at(1), .language = it.at(2)},
                               .author = it.at(3),
                               .problem = it.at(4)});
    }
}

Json encode(const SimilarityReport& report) {
    Json pairs = Json::array();
    for (const SimilarSources& pair : report.pairs) {
        Json matches = Json::array();
        for (const auto& [a, b, is_common] : pair.matches) {
            matches.push_back({a.file, a.begin, a.end, b.file, b.begin, b.end, is_common});
        }
        pairs.push_back({{"a", pair.a},
                         {"b", pair.b},
                         {"score", pair.score},
                         {"cluster", pair.cluster},
                         {"matches", matches}});
    }
    return {{"pairs", pairs}, {"found", report.found}, {"skipped", report.skipped}};
}

void decode(const Json& json, SimilarityReport& report) {
    report = {.found = json.at("found"), .skipped = json.at("skipped")};
    for (const Json& pair : json.at("pairs")) {
        report.pairs.push_back(
            {.a = pair.at("a"), .b = pair.at("b"), .score = pair.at("score"), .cluster = pair.at("cluster")});
        for (const Json& it : pair.at("matches")) {
            report.pairs.back().matches.push_back(
                {.a = {.file = it.at(0), .begin = it.at(1), .end = it.at(2)},
                 .b = {.file = it.at(3), .begin = it.at(4), .end = it.at(5)},
                 .is_common = it.at(6)});
        }
    }
}

}  // namespace judge::queue

#include "judge/package/archive/archive.hpp"

#include <rapidcheck.h>

#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class Archive : public testing::Test {
protected:
    Problem unpack(const std::string& top, std::vector<ZipEntry> entries,
                   const package::ArchiveLimits& limits = {}) const {
        entries.push_back({.name = top + "problem.yaml"});
        entries.push_back({.name = top + "data/secret/1.in", .content = "1 2"});
        entries.push_back({.name = top + "data/secret/1.ans", .content = "3"});
        return unpack_bytes(zip_of(entries), limits);
    }

    Problem unpack_bytes(const std::string& bytes, const package::ArchiveLimits& limits = {}) const {
        fs::remove_all(into);
        fs::create_directories(into);
        package::unpack_archive(scratch.write("pack.zip", bytes), into, limits);
        return package::read_unpacked(scratch / "pack.zip", into);
    }

    Scratch scratch;
    fs::path into = scratch / "cache/entry";
};

TEST_F(Archive, ThePackageMayBeAtTheTopOrInAFolder) {
    EXPECT_EQ(unpack("", {}).id, "pack");
    EXPECT_EQ(unpack("./", {}).id, "pack");
    EXPECT_EQ(unpack("sum/", {{.name = "__MACOSX/sum/._problem.yaml"}}).id, "sum");
    EXPECT_EQ(unpack("sum\\", {}).tests.size(), 1);
}

TEST_F(Archive, ALinkWithinThePackageIsFollowed) {
    const Problem problem =
        unpack("", {{.name = "data/sample/1.in", .content = "../secret/1.in", .is_link = true},
                    {.name = "data/sample/1.ans", .content = "3"}});
    EXPECT_EQ(read_file(problem.tests.front().input), "1 2");
}

TEST_F(Archive, WhatCouldLeaveTheFolderIsRefusedBeforeAnythingIsWritten) {
    const std::vector<std::pair<std::vector<ZipEntry>, std::string>> cases{
        {{{.name = "../out"}}, "\"..\""},
        {{{.name = R"(a\..\..\out)"}}, R"("..")"},
        {{{.name = scratch / "out"}}, "absolute"},
        {{{.name = "link", .content = scratch / "out", .is_link = true}}, "leads out"},
        {{{.name = "a/link", .content = "../../out", .is_link = true}}, "leads out"},
        {{{.name = "link", .content = "data", .is_link = true}, {.name = "link/out"}}, "both a folder"},
        {{{.name = "a", .content = "b", .is_link = true}, {.name = "b", .content = "a", .is_link = true}},
         "circle"},
        {{{.name = "problem.yaml"}}, "twice"},
        {{{.name = "1/2/3/4/5"}}, "folders deep"},
        {{{.name = "big", .content = std::string(2000, ' ')}}, "unpacked size"},
        {{{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d/e/f/g"}}, "more than 9 entries"}};
    for (const auto& one : cases) {
        const Diagnostic refusal =
            refusal_of([&] { unpack("", one.first, {.size = kibibytes(1), .entries = 9, .depth = 3}); });
        EXPECT_EQ(refusal.code, "bad-archive");
        EXPECT_THAT(refusal.message, HasSubstr(one.second));
        EXPECT_TRUE(fs::is_empty(into)) << one.second;
    }
    EXPECT_THAT(sorted_entries(scratch.path()), ElementsAre(scratch / "cache", scratch / "pack.zip"));
}

TEST_F(Archive, ItsPackageCannotPointOutsideItself) {
    EXPECT_THAT(
        refusal_of([&] { unpack("", {{.name = "judge.yaml", .content = "submissions: .."}}); }).message,
        HasSubstr("leads outside"));
}

TEST_F(Archive, WhatIsNoZipIsRefused) {
    const std::string whole = zip_of({{.name = "problem.yaml"}});
    for (const std::string& bytes :
         {std::string(), std::string("<html>"), whole.substr(0, whole.size() / 2)}) {
        EXPECT_EQ(refusal_of([&] { unpack_bytes(bytes); }).code, "bad-archive");
    }
}

TEST_F(Archive, WhateverItsLinksNoneThatIsUnpackedLeadsOut) {
    const auto path = rc::gen::map(rc::gen::resize(4, rc::gen::container<Words>(rc::gen::element<std::string>(
                                                          "a", "b", "data", "..", "."))),
                                   [](const Words& parts) {
                                       std::string joined = ".";
                                       for (const std::string& part : parts) {
                                           joined += "/" + part;
                                       }
                                       return joined;
                                   });
    EXPECT_TRUE(rc::check([&] {
        std::vector<ZipEntry> entries;
        for (const char* name : {"p/a", "p/data/b"}) {
            entries.push_back({.name = name, .content = *path, .is_link = true});
        }
        refusal_of([&] { unpack("p/", entries); });
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(into)) {
            std::error_code dangling;
            const fs::path target = fs::canonical(entry, dangling);
            RC_ASSERT(!entry.is_symlink() || dangling ||
                      is_beneath(target, package::unpacked_root(into) / "p"));
        }
    }));
}

}  // namespace
}  // namespace judge::test

#include "judge/web/http/spool.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/base/files/system_call.hpp"

namespace judge::web {

void Spool::append(std::string_view data) {
    size_ += Bytes{data.size()};
    memory_ += data;
    if (memory_.size() > small_body.count) {
        if (!file_) {
            ::mkdir(directory_.c_str(), 0700);  // in case it was deleted
            std::string name = directory_ / "upload-XXXXXX";
            file_ = Descriptor(checked(::mkostemp(name.data(), O_CLOEXEC), "store an upload"));
            fs::remove(name);
        }
        write_all(file_.get(), std::exchange(memory_, {}));
    }
}

void Spool::hand_to(Request& request) {
    if (!file_) {
        const auto body = std::make_shared<const std::string>(std::move(memory_));
        request.body = *body;
        request.body_owner = body;
        return;
    }
    write_all(file_.get(), memory_);
    const std::size_t size = size_.count;
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_.get(), 0);
    if (start == MAP_FAILED) {
        throw_errno("read an upload");
    }
    request.body_owner = std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); });
    request.body = {static_cast<const char*>(start), size};
}

}  // namespace judge::web

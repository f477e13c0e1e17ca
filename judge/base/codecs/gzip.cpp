#include "judge/base/codecs/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <stdexcept>

namespace judge {
namespace {

constexpr int gzip_window = MAX_WBITS + 16;

std::string run_zlib(z_stream& stream, std::string_view data, int (*step)(z_streamp, int)) {
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    std::string result;
    int status = Z_OK;
    while (status != Z_STREAM_END) {
        result.resize(2 * result.size() + 4096);
        stream.next_out = reinterpret_cast<Bytef*>(&result[stream.total_out]);
        stream.avail_out = static_cast<uInt>(result.size() - stream.total_out);
        status = step(&stream, Z_FINISH);
        if (status != Z_STREAM_END && stream.avail_out > 0) {
            throw std::runtime_error("compressed data is damaged");
        }
    }
    result.resize(stream.total_out);
    return result;
}

}  // namespace

std::string gzipped(std::string_view data) {
    z_stream stream{};
    if (deflateInit2(&stream, 3, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, deflateEnd);
    return run_zlib(stream, data, deflate);
}

std::string gunzipped(std::string_view data) {
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, inflateEnd);
    return run_zlib(stream, data, inflate);
}

}  // namespace judge

#pragma once

#include "judge/web/request_fields.hpp"

// The routes for programs that are the whole server's, and no one contest's.
namespace judge::web {

Response api_information(const RequestFields& call);
// `data_trouble` is empty if there is none.
Response health_reply(const RequestFields& call, const std::string& data_trouble);
// In the text format of Prometheus.
Response metrics(const RequestFields& call);
Response worker_file(const RequestFields& call);
Response take_worker_file(const RequestFields& call);

}  // namespace judge::web

#pragma once

#include "judge/site/import/site_definition.hpp"
#include "judge/web/site/site_request.hpp"

// Brings a site into line with the folders problems/ and contests/ of its directory. One that is broken is
// reported to the admins and stays as it was stored, and one whose files have not changed is not read.
namespace judge::service {

void seed_library(web::SiteServices& services, const fs::path& directory,
                  const site::SiteDefinition& definition);
// Returns the passwords that it generated.
std::vector<contest::Credentials> seed_contests(web::SiteServices& services, const fs::path& directory);

}  // namespace judge::service

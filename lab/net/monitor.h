#pragma once

#include <string_view>

#include "lab/net/network.h"
#include "lab/session/session.h"

namespace trails::lab {

/// The server answers this one itself, from another thread.
inline constexpr std::string_view kDownloadTarget = "/api/data.zip";

/// Whether the request bears the monitor's token.
bool authorised(const Session& session, const net::Requested& request);

/// The monitor's page, which holds no data, and for an authorised request its status and commands.
HttpResponse serveMonitor(Session& session, const net::Requested& request);

}  // namespace trails::lab

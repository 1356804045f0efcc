#pragma once

#include <memory>
#include <string>

#include "ui/desktop/toolkit/app.h"

namespace trails::desktop {

/// A subject's whole way through the study served at `host`, which is HOST or HOST:PORT. It asks
/// for the seat code unless `code` gives one. Throws InputError for a bad address.
std::unique_ptr<Screen> joinStudy(App& app, const std::string& host, const std::string& code);

}  // namespace trails::desktop

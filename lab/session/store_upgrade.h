#pragma once

#include <string>
#include <vector>

#include "storage/database.h"

// The one place that knows what stores of versions 1 and 2 lack.

namespace trails::lab {

/// Has the connection see an older store as one of the newest version, and leaves the file as it
/// is. Returns the tables that a temporary one now stands in for. Throws InputError for a bad row.
std::vector<std::string> upgradeInMemory(storage::Database& file);
/// Within a transaction that writes: puts those tables' rows into the file.
void storeUpgrade(storage::Database& file, const std::vector<std::string>& tables);

}  // namespace trails::lab

#include <cstdlib>

#include "engine/record_format.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace trails;
  Record record;
  try {
    record = parseRecord({data, size}, "fuzz", Unfinished::Allow);
  } catch (const InputError&) {
    return 0;
  }
  if (parseRecord(formatRecord(record), "written", Unfinished::Allow).events != record.events)
    std::abort();
  return 0;
}

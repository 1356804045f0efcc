#pragma once

#include "lab/study/study.h"

namespace trails::lab {

/// Works out Study::sharedPages and Study::unassigned, once the rest has been read. A waiting room
/// becomes the last shared page.
void findSharedPages(Study& study);

}  // namespace trails::lab

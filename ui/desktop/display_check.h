#pragma once

namespace trails::desktop {

/// SFML aborts the program when there is no display, so this is asked first.
bool displayAvailable();

}  // namespace trails::desktop

#pragma once

namespace trails::exec {

/// Puts a keeper process between Trails and a program. Call it between fork and exec: it forks
/// again, and returns only in the process that is to become the program.
///
/// The keeper adopts whatever the program starts. When the program exits or `lifeline` closes,
/// which it does however Trails dies, the keeper kills them all and exits. It writes two ints to
/// `lifeline`, a socket: the program's process id at once, and its wait status at the end.
void forkUnderKeeper(int lifeline);

}  // namespace trails::exec

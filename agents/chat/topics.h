#pragma once

#include "agents/chat/words.h"

namespace trails::chat {

/// `question` says whether the line is one, and `terms` is what it proposes.
Topic topicOf(const Words& words, bool question, const Terms& terms);

}  // namespace trails::chat

#pragma once

#include <optional>

#include "agents/chat/reader.h"
#include "agents/talk/pricer.h"
#include "agents/talk/remark.h"

namespace trails::talk {

// Answers to the partner's chat. They promise nothing about transfers, which the agent has yet to
// choose or may not show, and hold nothing that follows from a fact that the rules hide.

/// To the words that are not about a trade: complaints, doubts, threats and questions. `objection`
/// is to the offer that it turned down last.
Remarks answerConcern(const chat::Message& message, const View& view, const Dealings& dealings,
                      const std::optional<Objection>& objection);
/// To thanks, apologies and the like, and to a line that could not be read.
Remarks answerSmallTalk(const chat::Message& message, const View& view, const Dealings& dealings);

}  // namespace trails::talk

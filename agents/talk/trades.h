#pragma once

#include <optional>

#include "agents/chat/conversation.h"
#include "agents/talk/pricer.h"
#include "agents/talk/remark.h"

namespace trails::talk {

struct TradeAnswer {
  std::vector<Remark> sentences;
  std::optional<Offer> agreed;  ///< What the answer commits the agent to, from its side.
  std::optional<Objection> objection;
  Remarks aside;  ///< Follows the sentences, unless it has been said of late.
};

/// What an answer about a trade is worked out from.
struct Bargaining {
  const View& view;
  const Pricer& pricer;
  const Dealings& dealings;
  const Commitments& commitments;
  const chat::Conversation& conversation;
};

/// To terms, to a yes to terms, and to a call for terms. It is empty for any other message.
TradeAnswer answerTrade(const chat::Message& message, const Bargaining& bargaining);

}  // namespace trails::talk

#pragma once

#include <string>

#include "lab/client/client.h"
#include "lab/net/network.h"

namespace trails::lab {

/// Carries a client's messages, and reconnects until the client is turned away. The network and the
/// client must outlive it.
class Link {
 public:
  Link(Network& network, Address address, Client& client)
      : network_(network), address_(std::move(address)), client_(client) {}

  /// Connects if it is time to, and sends what the client has to say.
  void pump();
  /// Ignores another link's event.
  void handle(const NetEvent& event);

  ConnectionId connection() const { return connection_; }
  /// Why the latest connection ended. Empty while seated, and until the first attempt has failed.
  const std::string& trouble() const { return trouble_; }

 private:
  Network& network_;
  Address address_;
  Client& client_;
  ConnectionId connection_ = 0;
  Client::Clock::time_point nextTry_;
  Millis backoff_{};
  std::string trouble_;
};

}  // namespace trails::lab

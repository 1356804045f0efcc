#include "lab/client/link.h"

#include <algorithm>

namespace trails::lab {
namespace {

constexpr Millis kFirstRetry{25};
constexpr Millis kSlowestRetry{1000};

}  // namespace

void Link::pump() {
  if (connection_ == 0 && !client_.rejection() && Client::Clock::now() >= nextTry_)
    connection_ = network_.connect(address_);
  for (std::string& text : client_.takeOutgoing()) network_.send(connection_, std::move(text));
}

void Link::handle(const NetEvent& event) {
  if (event.connection != connection_) return;
  if (std::holds_alternative<net::Opened>(event.what)) {
    client_.opened();
  } else if (const auto* message = std::get_if<net::Received>(&event.what)) {
    const bool wasSeated = client_.seated();
    try {
      client_.receive(message->text);
    } catch (const InputError& error) {
      network_.drop(connection_, error.what());
    }
    if (wasSeated || !client_.seated()) return;
    network_.trust(connection_);
    trouble_.clear();
    backoff_ = {};
  } else if (const auto* closed = std::get_if<net::Closed>(&event.what)) {
    client_.closed();
    connection_ = 0;
    trouble_ = closed->why;
    backoff_ =
        client_.heldBack() ? kSlowestRetry : std::clamp(backoff_ * 2, kFirstRetry, kSlowestRetry);
    nextTry_ = Client::Clock::now() + backoff_;
  }
}

}  // namespace trails::lab

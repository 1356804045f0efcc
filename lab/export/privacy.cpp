#include "lab/export/privacy.h"

#include <fmt/format.h>

#include <cctype>
#include <nlohmann/json.hpp>
#include <span>

#include "engine/document.h"

namespace trails::lab {
namespace {

constexpr std::size_t kCodeLetters = 8;
/// A shorter id cannot be told from a number of points.
constexpr std::size_t kShortestMaskedId = 5;
/// One as long as this is no part of another word or number by chance.
constexpr std::size_t kUnmistakableId = 12;

/// Unlike `lowerCase`, it leaves each byte in its place.
std::string asciiLowerCase(std::string text) {
  for (char& byte : text) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  return text;
}

/// Whether two neighbours are of one word, or of one number.
bool runOn(char left, char right) {
  const auto a = static_cast<unsigned char>(left);
  const auto b = static_cast<unsigned char>(right);
  return (std::isdigit(a) != 0 && std::isdigit(b) != 0) ||
         (std::isalpha(a) != 0 && std::isalpha(b) != 0);
}

bool isIdAt(const std::string& text, std::size_t at, std::size_t size) {
  if (size >= kUnmistakableId) return true;
  const std::size_t end = at + size;
  return (at == 0 || !runOn(text[at - 1], text[at])) &&
         (end == text.size() || !runOn(text[end - 1], text[end]));
}

}  // namespace

Privacy::Privacy(Audience audience, const std::vector<Subject>& subjects,
                 const RecruitIds& recruitIds)
    : audience_(audience) {
  for (const auto& [subject, id] : recruitIds)
    if (id.size() >= kShortestMaskedId) recruitIds_.push_back(asciiLowerCase(id));
  for (const Subject& subject : subjects) {
    codes_.insert(subject.code);
    names_.push_back(isPublic() ? fmt::format("S{:04}", subject.id) : subject.code);
  }
}

const std::string& Privacy::nameOf(const Subject& subject) const {
  return names_[static_cast<std::size_t>(subject.id - 1)];
}

std::string Privacy::typed(const std::string& text) const {
  return audience_ == Audience::Public && !text.empty() ? "(withheld)" : masked(text);
}

Event Privacy::line(Event event) const {
  if (auto* chat = std::get_if<Chat>(&event)) chat->text = typed(chat->text);
  if (auto* advice = std::get_if<Advice>(&event)) advice->text = masked(advice->text);
  if (auto* fault = std::get_if<Fault>(&event)) {
    fault->text = typed(fault->text);
    fault->detail.errors = typed(fault->detail.errors);
  }
  if (auto* note = std::get_if<Note>(&event))
    note->json = isPublic() ? "null" : noteWithoutRecruitIds(note->json);
  return event;
}

std::string Privacy::masked(const std::string& text) const {
  return withoutRecruitIds(isPublic() ? withoutCodes(text) : text);
}

/// People paste theirs into chat and answers.
std::string Privacy::withoutRecruitIds(std::string text) const {
  if (recruitIds_.empty()) return text;
  const std::string lower = asciiLowerCase(text);
  for (const std::string& id : recruitIds_)
    for (auto at = lower.find(id); at != std::string::npos; at = lower.find(id, at + 1))
      if (isIdAt(lower, at, id.size())) text.replace(at, id.size(), id.size(), '*');
  return text;
}

/// Only its texts can quote a subject. Its numbers, such as a model's tokens, are data.
std::string Privacy::noteWithoutRecruitIds(const std::string& note) const {
  if (recruitIds_.empty()) return note;
  return jsonLine(Json::parse(note, [&](int /*depth*/, Json::parse_event_t event, Json& value) {
    if (event == Json::parse_event_t::value && value.is_string())
      value = withoutRecruitIds(value.get<std::string>());
    return true;
  }));
}

/// A code works in any letter case and with anything between its letters, so it is found so too.
std::string Privacy::withoutCodes(std::string text) const {
  std::vector<std::size_t> letters;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::isalnum(static_cast<unsigned char>(text[at])) == 0) continue;
    letters.push_back(at);
    if (letters.size() < kCodeLetters) continue;
    const std::span last = std::span(letters).last(kCodeLetters);
    std::string word;
    for (const std::size_t place : last) word += text[place];
    if (codes_.contains(normalCode(word)))
      for (const std::size_t place : last) text[place] = '*';
  }
  return text;
}

}  // namespace trails::lab

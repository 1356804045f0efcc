#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "coach/dialogue/dialogue.h"
#include "engine/record.h"

namespace trails::coach {

inline constexpr int kLabelsVersion = 1;

/// The dialogues in CraigslistBargain and CaSiNo files as published, and in game records. A name
/// that ends in .jsonl holds records, and a folder stands for the records below it. Throws
/// InputError.
std::vector<Dialogue> readDialogues(const std::vector<std::filesystem::path>& paths);
bool holdsRecords(const std::filesystem::path& path);

/// A game's chat so far. Add to it with `addTurn`.
Dialogue gameDialogue(const Setup& setup);
/// Adds chat, an offer, a pass or a response, which is `record.events[index]`.
void addTurn(Dialogue& dialogue, const Event& event, std::size_t index);
/// Named "game-SEED". The coached sides are those of people, real or simulated, and the outcome is
/// a side's gain over its starting score. Where a delegate took a seat, it ends with no outcome.
Dialogue gameDialogue(const Record& record);

/// Puts the labels in a file on the dialogues that it names, and counts them. Throws InputError.
std::size_t applyLabels(const std::filesystem::path& path, std::vector<Dialogue>& dialogues);

void applyShippedLabels(std::vector<Dialogue>& dialogues);

}  // namespace trails::coach

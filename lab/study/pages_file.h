#pragma once

#include <functional>

#include "engine/document.h"
#include "lab/study/study.h"

namespace trails::lab {

/// Gives the bytes of a picture that a text names. Throws InputError.
using PictureSource = std::function<std::string(const std::string& file)>;

/// Reads the text of a consent, instructions or debriefing.
using TextFormat = std::vector<Block> (*)(std::string_view text);

/// Reads all that subjects see, and lays it out as each condition's flow.
void parsePages(const Field& document, TextFormat format, const PictureSource& pictures,
                Study& study);

}  // namespace trails::lab

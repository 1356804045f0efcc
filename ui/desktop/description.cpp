#include "ui/desktop/description.h"

#include <nlohmann/json.hpp>

#include "engine/document.h"

namespace trails::desktop {

std::string describeFrame(const Ui& ui) {
  const auto corners = [](const Rect& box) { return Json::array({box.x, box.y, box.w, box.h}); };
  Json controls = Json::array();
  for (const Control& control : ui.controls())
    controls.push_back({{"id", control.id},
                        {"box", corners(control.box)},
                        {"shown", corners(control.shown)},
                        {"enabled", control.enabled}});
  Json texts = Json::array();
  for (const Mark& drawn : ui.marks())
    if (const auto* text = std::get_if<mark::Text>(&drawn.shape))
      texts.push_back(text->block->text());
  return jsonLine({{"version", kDescriptionVersion},
                   {"pointer", {ui.pointerPixel().x, ui.pointerPixel().y}},
                   {"focus", ui.focused()},
                   {"controls", controls},
                   {"texts", texts}});
}

}  // namespace trails::desktop

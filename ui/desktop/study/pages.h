#pragma once

#include <memory>
#include <string>

#include "ui/desktop/study/study_link.h"

namespace trails::desktop {

/// The screen for the page that `link` shows. It must not outlive the link, nor be drawn once the
/// link has moved on to another page.
std::unique_ptr<Screen> studyPage(StudyLink& link, const App& app, const std::string& code);

}  // namespace trails::desktop

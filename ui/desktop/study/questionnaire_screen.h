#pragma once

#include <memory>

#include "ui/desktop/study/study_link.h"

namespace trails::desktop {

/// The questions on the link's page. Its controls are "form.QUESTION" for typed answers,
/// "form.QUESTION.CHOICE" for the others, both counted from 0, and "form.done".
std::unique_ptr<Screen> questionnaireScreen(StudyLink& link);

}  // namespace trails::desktop

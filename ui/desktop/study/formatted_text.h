#pragma once

#include <map>
#include <string>
#include <vector>

#include "lab/study/blocks.h"
#include "ui/desktop/study/picture_fetch.h"
#include "ui/desktop/toolkit/ui.h"

namespace trails::desktop {

/// Draws a study's headings, emphasis, lists, tables and pictures.
class FormattedText {
 public:
  /// `server` is the HOST:PORT that the pictures come from.
  FormattedText(std::string server, Waker waker)
      : server_(std::move(server)), waker_(std::move(waker)) {}

  /// Cuts them off the top of `column`.
  void frame(Ui& ui, Rect& column, const std::vector<lab::Block>& blocks);
  /// Whether the last frame lacked a picture that is still on its way.
  bool loading() const { return loading_; }

 private:
  /// False if what came is no picture.
  bool drawPicture(Ui& ui, Rect& column, const std::string& url);

  std::string server_;
  Waker waker_;
  std::map<std::string, PictureFetch> pictures_;  ///< By their addresses.
  bool loading_ = false;
};

}  // namespace trails::desktop

#include "ui/desktop/study/picture_fetch.h"

#include <curl/curl.h>

#include <chrono>
#include <memory>

namespace trails::desktop {
namespace {

/// How long nothing at all may come. A slow line may take any time over the whole.
constexpr long kPatienceSeconds = 20;
constexpr long kLargestFile = 16L << 20;
constexpr std::chrono::milliseconds kPauseBetweenTries{250};

std::size_t keepBytes(char* data, std::size_t /*one*/, std::size_t size, void* bytes) {
  static_cast<std::string*>(bytes)->append(data, size);
  return size;
}

int askToStop(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

std::optional<std::string> fetchOnce(const std::string& url, std::stop_token stop) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  curl_easy_cleanup);
  CURL* curl = owner.get();
  std::string bytes;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  // The study's own connection takes no proxy either.
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE, kLargestFile);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keepBytes);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &bytes);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, askToStop);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
  if (curl_easy_perform(curl) != CURLE_OK) return std::nullopt;
  return bytes;
}

}  // namespace

PictureFetch::PictureFetch(const std::string& url, const Waker& waker)
    : thread_([this, url, waker](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(kPauseBetweenTries))
          if (std::optional<std::string> bytes = fetchOnce(url, stop)) {
            promised_.set_value(std::move(*bytes));
            return waker();
          }
      }) {}

const Picture* PictureFetch::picture() {
  if (bytes_.valid() && bytes_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    picture_ = Picture::decode(bytes_.get());
  return picture_ ? &*picture_ : nullptr;
}

}  // namespace trails::desktop

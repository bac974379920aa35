#include <sgdcheck/cli/terminal/style.hpp>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace sgdcheck::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) == 1 && environment("TERM") != "dumb";
}

Style Style::of(std::FILE* stream) {
  Style style{.coloured = is_terminal(stream) && environment("NO_COLOR").empty()};
  if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    style.width = std::clamp<std::size_t>(size.ws_col, 40, 120);
  }
  return style;
}

std::string Style::paint(const std::string& text, Colour colour) const {
  if (!coloured || colour == Colour::plain) {
    return text;
  }
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(colour), text);
}

}  // namespace sgdcheck::cli

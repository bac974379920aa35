#include <sgdcheck/engine/language/error.hpp>

#include <algorithm>
#include <utility>

namespace sgdcheck::language {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

}  // namespace

FormulaError::FormulaError(Source where, std::size_t offset, std::string why, std::string how)
    : std::runtime_error(how.empty() ? why : why + ". " + how),
      source(std::move(where)),
      column(1 + std::ranges::count_if(source.text.substr(0, offset), starts_character)),
      cause(std::move(why)),
      mend(std::move(how)) {}

std::string FormulaError::excerpt() const {
  constexpr std::size_t reach = 60;
  const std::size_t first = column > reach ? column - reach : 1;
  std::string line = first > 1 ? "..." : "";
  const std::size_t indent = line.size() + column - first;
  std::size_t position = 0;
  for (const char byte : source.text) {
    position += starts_character(byte) ? 1 : 0;
    if (position > column + reach) {
      line += "...";
      break;
    }
    if (position >= first) {
      line += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
  }
  return line + "\n" + std::string(indent, ' ') + "^";
}

}  // namespace sgdcheck::language

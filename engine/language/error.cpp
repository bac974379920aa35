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

}  // namespace sgdcheck::language

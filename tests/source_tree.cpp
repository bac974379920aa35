#include "source_tree.hpp"

#include <fstream>
#include <sstream>

namespace sgdcheck {

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(SGDCHECK_SOURCE_DIR) / relative;
}

std::string source_text(const std::string& relative) {
  std::ifstream file(source_path(relative));
  file.exceptions(std::ios::failbit);
  std::stringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace sgdcheck

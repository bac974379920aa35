# A script: puts the page in FOLDER together with its style sheet, its scripts and CHART_JS, and
# writes it to OUTPUT as the C++ function page_template().
file(READ ${FOLDER}/page.html page)
file(READ ${FOLDER}/page.css style)

file(GLOB own_scripts ${FOLDER}/*.js)
foreach(path ${CHART_JS} ${own_scripts})
  file(READ ${path} script)
  # A browser's tools would try to fetch the map.
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" script "${script}")
  string(APPEND scripts "<script>\n${script}</script>\n")
endforeach()

string(REPLACE "{{style}}" "${style}" page "${page}")
string(REPLACE "{{scripts}}" "${scripts}" page "${page}")

# An array, because compilers limit the length of a string literal.
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <sgdcheck/cli/reports/html_template.hpp>

std::string_view sgdcheck::cli::page_template() {
  static const unsigned char bytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")

#include <sgdcheck/cli/program/command_line.hpp>

int main(int argc, char** argv) { return static_cast<int>(sgdcheck::cli::run(argc, argv)); }

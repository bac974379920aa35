#pragma once

#include <string>

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/cli/terminal/style.hpp>
#include <sgdcheck/optimizers/tuning.hpp>

namespace sgdcheck::cli {

std::string constants_text(const Tuning& values, const Style& style);
std::string constants_json(const Tuning& values);
std::string constants_html(const Tuning& values, const Plots& plots);

}  // namespace sgdcheck::cli

#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/engine/claims/claim.hpp>

namespace sgdcheck::cli {

/// The positional `ID...`, whose values `select_claims` takes.
Option prefixes_option();

/// The built-in claims whose id starts with one of the prefixes, or all if there are none, in the
/// registry's order. Throws if a prefix matches nothing, and suggests the nearest id.
std::vector<const Claim*> select_claims(const std::vector<std::string>& prefixes);

/// The built-in claim with exactly this id. Throws likewise.
const Claim& find_claim(const std::string& id);

}  // namespace sgdcheck::cli

#pragma once

#include <functional>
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

/// The claims that `--only` names, in their own order, or all if it names none. `refusal` gives the
/// message for a name that is none of the ids.
std::vector<const Claim*> only(
    std::vector<const Claim*> claims, const std::vector<std::string>& wanted,
    const std::function<std::string(const std::string& name, const std::vector<std::string>& ids)>&
        refusal);

}  // namespace sgdcheck::cli

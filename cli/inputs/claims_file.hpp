#pragma once

#include <string>
#include <vector>

#include <sgdcheck/engine/claims/claim.hpp>

namespace sgdcheck::cli {

struct FileClaim {
  std::string path;
  Claim claim;  ///< Its id is its name, and its source is `path:line`.
};

/// The claims of all the files, in order. Throws InputError at the first fault.
std::vector<FileClaim> read_claims_files(const std::vector<std::string>& paths);

}  // namespace sgdcheck::cli

// The pages that map the papers to the claims stay true.
#include <regex>
#include <set>

#include <gtest/gtest.h>

#include <sgdcheck/engine/claims/claim.hpp>

#include "source_tree.hpp"

namespace sgdcheck {
namespace {

std::set<std::string> ids_on(const std::string& page) {
  const std::string text = source_text("docs/" + page);
  const std::regex quoted_id("`((?:pl|clt)/[^` ]+)`");
  return {std::sregex_token_iterator(text.begin(), text.end(), quoted_id, 1), {}};
}

std::set<std::string> ids_starting(const std::string& prefix) {
  std::set<std::string> ids;
  for (const Claim& claim : registry()) {
    if (claim.id.starts_with(prefix)) {
      ids.insert(claim.id);
    }
  }
  return ids;
}

void expect_all_in(const std::set<std::string>& ids, const std::set<std::string>& others,
                   const std::string& fault) {
  for (const std::string& id : ids) {
    EXPECT_TRUE(others.contains(id)) << id << fault;
  }
}

void expect_map(const std::string& page, const std::string& prefix) {
  expect_all_in(ids_starting(prefix), ids_on(page), " is missing from " + page);
  expect_all_in(ids_on(page), ids_starting(""), " is no claim");
}

TEST(Docs, TheMapOfKassingAndKruseHasExactlyItsClaims) { expect_map("kassing-kruse.md", "pl/"); }

TEST(Docs, TheMapOfBonnerjeeHanAndWuHasExactlyItsClaims) {
  expect_map("bonnerjee-han-wu.md", "clt/");
}

TEST(Docs, ThePageOfErrorsHasEveryRefutedClaim) {
  const std::set<std::string> listed = ids_on("errors.md");
  expect_all_in(listed, ids_starting(""), " is no claim");
  for (const Claim& claim : registry()) {
    EXPECT_TRUE(claim.expected != Expectation::refuted || listed.contains(claim.id)) << claim.id;
  }
}

}  // namespace
}  // namespace sgdcheck

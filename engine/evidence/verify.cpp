#include <sgdcheck/engine/evidence/verify.hpp>

#include <array>

#include <chrono>
#include <mutex>

#include <sgdcheck/engine/evidence/parallel.hpp>
#include <sgdcheck/engine/evidence/search.hpp>
#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck {
namespace {

Result gather_evidence(const Subject& subject) {
  try {
    switch (subject.claim.evidence) {
      case Evidence::solver:
        return search_and_prove(subject);
      case Evidence::statistical:
        return measure(subject);
      default:
        return search(subject);
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {.note = std::string("the check failed: ") + error.what()};
  }
}

}  // namespace

bool Result::as_expected() const {
  switch (claim->expected) {
    case Expectation::refuted:
      return verdict == Verdict::refuted;
    case Expectation::proved:
      return verdict == Verdict::proved;
    default:
      return verdict == Verdict::proved || verdict == Verdict::supported;
  }
}

std::string to_string(Verdict verdict) {
  static constexpr std::array names{"proved", "supported", "refuted", "inconclusive"};
  return names.at(static_cast<std::size_t>(verdict));
}

Result verify(const Claim& claim, const Settings& settings, Context& context) {
  const auto start = std::chrono::steady_clock::now();
  const WithPrecision own;  // This thread may be in the middle of another claim.
  const Subject subject{claim, settings, context};
  Result result = gather_evidence(subject);
  result.claim = &claim;
  if (subject.resolution() > 0) {
    result.resolution = subject.resolution();
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

Result verify(const Claim& claim, const Settings& settings) {
  Context context;
  return verify(claim, settings, context);
}

std::vector<Result> verify_all(const std::vector<const Claim*>& claims, const Settings& settings,
                               const std::function<void(const Result&)>& on_result) {
  std::vector<Result> results(claims.size());
  std::mutex reporting;
  for_each_index(claims.size(), [&](std::size_t i) {
    results[i] = verify(*claims[i], settings);
    const std::lock_guard lock(reporting);
    on_result(results[i]);
  });
  return results;
}

}  // namespace sgdcheck

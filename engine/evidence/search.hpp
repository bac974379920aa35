#pragma once

#include <sgdcheck/engine/evidence/trial.hpp>

// The three ways to a verdict. Each fills in all of a Result but its claim and its time.
namespace sgdcheck {

/// Samples cases, climbs towards the worst one of each inequality, and runs the known cases.
Result search(const Subject& subject);
/// The same with more cases and the claim's leads, for what the solver could not decide.
Result search_hard(const Subject& subject);
/// Searches, and then asks the solver.
Result search_and_prove(const Subject& subject);
/// Looks at each case with more and more samples until its intervals decide.
Result measure(const Subject& subject);

/// The result for a trial that refutes its claim or is undefined, with the case shrunk.
Result failure(const Subject& subject, const Trial& trial, const std::string& found_by);

Trial run_known_case(const Subject& subject, const NamedValues& values);

}  // namespace sgdcheck

#include <fmt/format.h>

#include <algorithm>

#include <sgdcheck/cli/program/destination.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/chains_csv.hpp>
#include <sgdcheck/cli/reports/findings.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>
#include <sgdcheck/optimizers/minima/chains.hpp>

namespace sgdcheck::cli {
namespace {

// Enough to keep many threads busy, and 50 MB of text with the most variables.
constexpr std::size_t chains_per_part = 16'384;

// Returns how many chains diverged.
std::size_t stream_chains(const minima::Model& model, const minima::Run& run, std::uint64_t seed,
                          const Destination::Append& append, bool shows_progress) {
  const Process process = minima::chains_of(model, run);
  std::optional<Progress> progress;
  if (shows_progress) {
    progress.emplace((run.chains + chains_per_part - 1) / chains_per_part, "parts");
  }
  append(fmt::format("{}\n", fmt::join(variable_names(model), ",")));
  std::size_t diverged = 0;
  for (std::size_t first = 0; first < run.chains; first += chains_per_part) {
    const Samples ends = simulate(
        process, {std::min(chains_per_part, run.chains - first), run.steps, first}, {seed});
    diverged += count_diverged(ends);
    append(chains_csv(ends));
    if (progress) {
      progress->advance();
    }
  }
  return diverged;
}

Status simulate_problem(const Arguments& arguments) {
  const Destination out(arguments.value("--output").value_or("-"));
  const std::uint64_t seed = read_settings(arguments).seed;
  const ProblemFile problem = read_problem_file(arguments);
  out.spare(problem.path);
  out.spare(problem.data_path);
  const minima::RunRequest& request = problem.request;
  const minima::Run run = minima::choose_run(problem.model, request, seed);
  if (!request.step_size || !request.decay || !request.chains || !request.steps) {
    fmt::print(stderr, "sgdcheck: the run is {}\n", run_text(run));
  }
  const bool shows_progress = !out.is_standard_output() || !is_terminal(stdout);
  std::size_t diverged = 0;
  out.write_pieces([&](const Destination::Append& append) {
    diverged = stream_chains(problem.model, run, seed, append, shows_progress);
  });
  if (diverged > 0) {
    fmt::print(stderr,
               "sgdcheck: {} of {} chains diverged; their rows have nan or inf. Try a smaller "
               "--step-size, or ranges where the loss is defined.\n",
               diverged, run.chains);
  }
  return Status::as_expected;
}

const RegisteredCommand command{{
    .name = "simulate",
    .summary = "Run chains on your own loss, and write their end points as CSV",
    .options = joined({problem_options(),
                       {seed_option(),
                        threads_option(),
                        {"--output", "FILE", "Write the CSV here, once it is complete"}}}),
    .examples = {{"fit.toml > ends.csv", "one row for each chain"},
                 {"fit.toml --chains 1e7 --steps 50", "streamed, in constant memory"}},
    .run = simulate_problem,
}};

}  // namespace
}  // namespace sgdcheck::cli

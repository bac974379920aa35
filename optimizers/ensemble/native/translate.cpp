#include <sgdcheck/optimizers/ensemble/native/translate.hpp>

#ifdef SGDCHECK_XBYAK
#include <algorithm>
#include <memory>
#include <utility>

#include <sgdcheck/optimizers/ensemble/native/assembler.hpp>

namespace sgdcheck::ensemble {
namespace {

bool has_rows(std::span<const Instruction> code) {
  return std::ranges::count(code, Code::gather, &Instruction::code) > 0;
}

/// A short loop stays in the processor's cache of decoded code. With rows of data it matters more
/// that their cells stay local to one loop.
std::size_t longest_loop(std::span<const Instruction> code) { return has_rows(code) ? 2048 : 128; }

/// Several vectors at once hide each other's latency, but share the registers. Rows of data need
/// the registers more, and overlap by themselves.
std::size_t vectors_at_once(std::span<const Instruction> code, std::size_t state_size,
                            const Kernel& kernel) {
  if (has_rows(code)) {
    return 1;
  }
  return kernel.avx_lanes == 8 && state_size <= 4 ? 4 : 2;
}

}  // namespace

void translate(Routine& routine, const std::vector<Offset>& outputs, const Kernel& kernel) {
  if (kernel.avx_lanes == 0) {
    return;
  }
  const std::span<const Instruction> code = routine.instructions;
  const std::vector<NextReads> reads = next_reads(code, outputs);
  const auto assembler =
      std::make_shared<Assembler>(kernel, vectors_at_once(code, outputs.size(), kernel));
  const std::size_t longest = longest_loop(code);
  std::vector<Instruction> translated;
  std::vector<std::pair<std::size_t, std::size_t>> entries;
  for (std::size_t i = 0; i < code.size();) {
    const auto ahead = code.subspan(i, std::min(longest, code.size() - i));
    const std::span run(ahead.begin(),
                        std::ranges::find(ahead, Code::function, &Instruction::code));
    if (run.empty()) {
      translated.push_back(code[i++]);
    } else {
      const auto its_reads = std::span(reads).subspan(i);
      entries.emplace_back(
          translated.size(),
          assembler->add_handler(run, its_reads, local_slots(run, its_reads, i + run.size())));
      translated.emplace_back();
      i += run.size();
    }
  }
  if (assembler->make_executable()) {
    for (const auto& [i, entry] : entries) {
      translated[i].handler = assembler->handler(entry);
    }
    routine = {std::move(translated), assembler};
  }
}

}  // namespace sgdcheck::ensemble
#else
void sgdcheck::ensemble::translate(Routine& /*routine*/, const std::vector<Offset>& /*outputs*/,
                                   const Kernel& /*kernel*/) {}
#endif

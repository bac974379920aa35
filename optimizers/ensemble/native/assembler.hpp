#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <xbyak/xbyak.h>

#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/native/registers.hpp>

namespace sgdcheck::ensemble {

/// Writes handlers in AVX2 or AVX-512, for the System V calling convention. A handler is a loop
/// over the tile, `parts` vectors at a time, so one of `registers_` is that many of the
/// processor's.
class Assembler : private Xbyak::CodeGenerator {
 public:
  Assembler(const Kernel& kernel, std::size_t parts);

  /// Returns where it starts. No instruction may be a `Code::function`. `locals` are from
  /// `local_slots`.
  std::size_t add_handler(std::span<const Instruction> code, std::span<const NextReads> reads,
                          std::vector<Offset> locals);
  /// Ends the writing. False if the system forbids code that is made at run time.
  bool make_executable();
  Handler handler(std::size_t start) const;

 private:
  Xbyak::Ymm vector(std::size_t number, std::size_t part) const;
  Xbyak::Ymm scratch(std::size_t i) const;
  Xbyak::RegExp in_slot(Offset slot, std::size_t part) const;

  bool stays_in_memory(Operand operand, NextRead next) const;
  void arithmetic(Instruction instruction, NextReads next);
  void compute(Code code, const Xbyak::Ymm& result, const Xbyak::Ymm& a, const Xbyak::Operand& b,
               const Xbyak::Ymm& c);
  void gather(const Instruction& instruction, const NextReads& next);
  /// Puts the offset of each lane's row into that lane's general register, for `cells`.
  void point_at_rows(Offset indices, const Column& column);
  void load_row(std::size_t lane, const Xbyak::RegExp& indices, std::uint32_t stride);
  Xbyak::Address cells(std::size_t lane) const;
  /// As many columns as lanes, in AVX2.
  void transpose_whole_rows(std::span<const Xbyak::Ymm> columns);
  /// Half as many, of which the first `needed` are wanted.
  void transpose_half_rows(std::span<const Xbyak::Ymm> columns, std::size_t needed);

  std::size_t width_;
  std::size_t lanes_;
  std::size_t parts_;
  Registers registers_;
  std::vector<Offset> locals_;
  /// The slot of indices and the stride whose products the general registers hold.
  std::optional<std::pair<Offset, std::uint32_t>> fetched_;
  std::uint32_t scale_ = 8;  ///< From those products to bytes.
};

}  // namespace sgdcheck::ensemble

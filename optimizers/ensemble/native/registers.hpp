#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <sgdcheck/optimizers/ensemble/instruction.hpp>

namespace sgdcheck::ensemble {

/// The number of the instruction that next reads a value.
using NextRead = std::size_t;
constexpr NextRead never = std::numeric_limits<NextRead>::max();

/// What becomes of an instruction's operands and results after it.
struct NextReads {
  std::array<NextRead, 4> operands;
  std::array<NextRead, gathered_columns> results;
};

/// One for each instruction. The `outputs` are read after the last.
std::vector<NextReads> next_reads(std::span<const Instruction> instructions,
                                  const std::vector<Offset>& outputs);

/// The slots, in ascending order, whose values these instructions both make and use up. `end` is
/// the number of the instruction after them.
std::vector<Offset> local_slots(std::span<const Instruction> instructions,
                                std::span<const NextReads> reads, std::size_t end);

/// Registers as a write-back cache of slots. It evicts the value that is read last (Belady's rule),
/// and never stores one that is not read again.
class Registers {
 public:
  using Move = std::function<void(std::size_t number, Offset slot)>;

  Registers(std::size_t count, Move load, Move store)
      : held_(count), load_(std::move(load)), store_(std::move(store)) {}

  /// Whether a slot is in a register, or deserves one until its next read.
  bool would_keep(Offset slot, NextRead next) const;
  /// The register of a slot. It is not evicted before `release`.
  std::size_t read(Offset slot, NextRead next);
  /// An empty register, likewise.
  std::size_t take();
  /// Whether the value in a register has been read for the last time.
  bool is_spent(std::size_t number) const { return held_[number].next == never; }
  /// Notes that a register now holds the new value of a slot.
  void write(std::size_t number, Offset slot, NextRead next);
  /// Ends an instruction.
  void release();
  /// Stores what memory lacks, and empties all registers.
  void flush();

 private:
  struct Value {
    std::optional<Offset> slot;
    NextRead next = never;
    bool is_stored = true;
    bool is_pinned = false;
  };

  void evict(std::size_t number);

  std::vector<Value> held_;
  Move load_;
  Move store_;
};

}  // namespace sgdcheck::ensemble

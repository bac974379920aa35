#include <sgdcheck/optimizers/ensemble/native/registers.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

namespace sgdcheck::ensemble {

std::vector<NextReads> next_reads(std::span<const Instruction> instructions,
                                  const std::vector<Offset>& outputs) {
  std::unordered_map<Offset, NextRead> pending;
  for (const Offset output : outputs) {
    pending[output] = instructions.size();
  }
  const auto next = [&pending](Offset slot) -> NextRead& {
    return pending.try_emplace(slot, never).first->second;
  };
  std::vector<NextReads> reads(instructions.size());
  for (std::size_t i = instructions.size(); i-- > 0;) {
    const auto operands = instructions[i].operands();
    std::ranges::transform(instructions[i].results(), reads[i].results.begin(),
                           [&](Offset result) { return std::exchange(next(result), never); });
    std::ranges::transform(operands, reads[i].operands.begin(), next, &Operand::offset);
    for (const Operand& operand : operands) {
      next(operand.offset) = i;
    }
  }
  return reads;
}

std::vector<Offset> local_slots(std::span<const Instruction> instructions,
                                std::span<const NextReads> reads, std::size_t end) {
  std::map<Offset, bool> is_local;
  const auto note = [&](Offset slot, bool is_written, NextRead next) {
    is_local.try_emplace(slot, is_written).first->second &= next == never || next < end;
  };
  for (std::size_t i = 0; i < instructions.size(); ++i) {
    for (std::size_t k = 0; k < instructions[i].operand_count; ++k) {
      note(instructions[i].operands()[k].offset, false, reads[i].operands[k]);
    }
    for (std::size_t k = 0; k < instructions[i].result_count; ++k) {
      note(instructions[i].results()[k], true, reads[i].results[k]);
    }
  }
  std::vector<Offset> slots;
  for (const auto& [slot, local] : is_local) {
    if (local) {
      slots.push_back(slot);
    }
  }
  return slots;
}

bool Registers::would_keep(Offset slot, NextRead next) const {
  return std::ranges::any_of(
      held_, [&](const Value& value) { return value.slot == slot || value.next > next; });
}

std::size_t Registers::read(Offset slot, NextRead next) {
  auto number =
      static_cast<std::size_t>(std::ranges::find(held_, slot, &Value::slot) - held_.begin());
  if (number == held_.size()) {
    number = take();
    load_(number, slot);
  }
  held_[number] = {slot, next, held_[number].is_stored, true};
  return number;
}

std::size_t Registers::take() {
  const auto victim = std::ranges::max_element(
      held_, {}, [](const Value& value) { return std::pair(!value.is_pinned, value.next); });
  const auto number = static_cast<std::size_t>(victim - held_.begin());
  evict(number);
  victim->is_pinned = true;
  return number;
}

void Registers::write(std::size_t number, Offset slot, NextRead next) {
  held_[number] = {slot, next, false, true};
}

void Registers::release() {
  for (Value& value : held_) {
    if (value.next == never) {
      value = {};
    }
    value.is_pinned = false;
  }
}

void Registers::flush() {
  for (std::size_t number = 0; number < held_.size(); ++number) {
    evict(number);
  }
}

void Registers::evict(std::size_t number) {
  const Value value = std::exchange(held_[number], {});
  if (value.slot && !value.is_stored) {
    store_(number, *value.slot);
  }
}

}  // namespace sgdcheck::ensemble

#include <sgdcheck/optimizers/ensemble/native/assembler.hpp>

#include <algorithm>
#include <bit>
#include <optional>

namespace sgdcheck::ensemble {
namespace {

namespace x86 = Xbyak::util;
using Xbyak::Ymm;

constexpr Xbyak::Reg64 memory = x86::rsi;  // A handler's second argument.
constexpr Xbyak::Reg64 cursor = x86::rdi;  // `memory`, advanced to the lanes in hand.
constexpr Xbyak::Reg64 table = x86::rax;
constexpr std::array rows{x86::rcx, x86::rdx, x86::r8,  x86::r9,
                          x86::r10, x86::r11, x86::rbx, x86::rbp};

/// For scalars, of which an instruction has two at most, and for transposing.
constexpr std::size_t scratch_count = 2;

/// Whether a and b may be swapped.
bool commutes(Code code) {
  return code != Code::copy && code != Code::subtract && code != Code::divide;
}

}  // namespace

Assembler::Assembler(const Kernel& kernel, std::size_t parts)
    : CodeGenerator(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow),
      width_(kernel.width),
      lanes_(kernel.avx_lanes),
      parts_(parts),
      registers_((kernel.avx_registers() - scratch_count) / parts,
                 [this](std::size_t number, Offset slot) {
                   for (std::size_t part = 0; part < parts_; ++part) {
                     vmovapd(vector(number, part), ptr[in_slot(slot, part)]);
                   }
                 },
                 [this](std::size_t number, Offset slot) {
                   for (std::size_t part = 0; part < parts_; ++part) {
                     vmovapd(ptr[in_slot(slot, part)], vector(number, part));
                   }
                 }) {}

std::size_t Assembler::add_handler(std::span<const Instruction> code,
                                   std::span<const NextReads> reads, std::vector<Offset> locals) {
  locals_ = std::move(locals);
  const std::size_t start = getSize();
  const bool gathers = std::ranges::count(code, Code::gather, &Instruction::code) > 0;
  if (gathers) {
    push(rbx);
    push(rbp);
  }
  mov(cursor, memory);
  Xbyak::Label loop;
  L(loop);
  fetched_.reset();
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].code == Code::gather) {
      gather(code[i], reads[i]);
    } else {
      arithmetic(code[i], reads[i]);
    }
    registers_.release();
  }
  registers_.flush();
  add(cursor, static_cast<std::uint32_t>(parts_ * lanes_ * sizeof(double)));
  lea(rax, ptr[memory + width_ * sizeof(double)]);
  cmp(cursor, rax);
  jne(loop);
  if (gathers) {
    pop(rbp);
    pop(rbx);
  }
  vzeroupper();  // Or all later SSE code on this thread is several times slower.
  ret();
  return start;
}

bool Assembler::make_executable() {
  calcJmpAddress();
  return setProtectModeRE(false);
}

Handler Assembler::handler(std::size_t start) const {
  return std::bit_cast<Handler>(getCode() + start);
}

Ymm Assembler::scratch(std::size_t i) const {
  const auto index = static_cast<int>(i);
  return lanes_ == 8 ? Xbyak::Zmm(index) : Ymm(index);
}

Ymm Assembler::vector(std::size_t number, std::size_t part) const {
  return scratch(scratch_count + number * parts_ + part);
}

Xbyak::RegExp Assembler::in_slot(Offset slot, std::size_t part) const {
  // Every turn of the loop reuses one place for a local, and these are packed to spare the cache.
  if (const auto local = std::ranges::equal_range(locals_, slot); !local.empty()) {
    const std::size_t at =
        (static_cast<std::size_t>(local.begin() - locals_.begin()) * parts_ + part) * lanes_;
    return memory + (locals_[at / width_] + at % width_) * sizeof(double);
  }
  return cursor + (slot + part * lanes_) * sizeof(double);
}

bool Assembler::stays_in_memory(Operand operand, NextRead next) const {
  // AVX-512 can broadcast a scalar from memory, but several parts had better share one load.
  return operand.is_scalar ? lanes_ == 8 && parts_ == 1
                           : !registers_.would_keep(operand.offset, next);
}

void Assembler::arithmetic(Instruction instruction, NextReads next) {
  auto& operands = instruction.operand_array;
  const auto is_folded = [&](std::size_t k) {
    return stays_in_memory(operands[k], next.operands[k]);
  };
  // Only b can be read straight from memory.
  if (commutes(instruction.code) && is_folded(0) && !is_folded(1)) {
    std::swap(operands[0], operands[1]);
    std::swap(next.operands[0], next.operands[1]);
  }
  const bool folds =
      instruction.operand_count > 1 && is_folded(1) && operands[0].offset != operands[1].offset;

  std::array<std::optional<std::size_t>, 3> numbers;
  std::array<Ymm, 3> values;
  std::optional<std::size_t> spent;
  std::size_t scalars = 0;
  for (std::size_t k = 0; k < instruction.operand_count; ++k) {
    if (k == 1 && folds) {
      continue;
    }
    if (operands[k].is_scalar) {
      values[k] = scratch(scalars++);
      vbroadcastsd(values[k], ptr[memory + operands[k].offset * sizeof(double)]);
    } else {
      const std::size_t number =
          numbers[k].emplace(registers_.read(operands[k].offset, next.operands[k]));
      spent = registers_.is_spent(number) ? number : spent;
    }
  }
  const std::size_t result = spent ? *spent : registers_.take();
  for (std::size_t part = 0; part < parts_; ++part) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = numbers[k] ? vector(*numbers[k], part) : values[k];
    }
    const auto [offset, is_scalar] = operands[1];
    const Xbyak::Address in_memory =
        is_scalar ? ptr_b[memory + offset * sizeof(double)] : ptr[in_slot(offset, part)];
    compute(instruction.code, vector(result, part), values[0],
            folds ? static_cast<const Xbyak::Operand&>(in_memory) : values[1], values[2]);
  }
  registers_.write(result, instruction.results()[0], next.results[0]);
}

void Assembler::compute(Code code, const Ymm& result, const Ymm& a, const Xbyak::Operand& b,
                        const Ymm& c) {
  // A fused instruction overwrites its first operand: a factor in form 132, the summand in 231.
  using Form = void (CodeGenerator::*)(const Xbyak::Xmm&, const Xbyak::Xmm&, const Xbyak::Operand&);
  const auto fuse = [&](Form form_132, Form form_231) {
    if (result == a || result == b) {
      (this->*form_132)(result, c, result == a ? b : a);
      return;
    }
    if (result != c) {
      vmovapd(result, c);
    }
    (this->*form_231)(result, a, b);
  };
  switch (code) {
    // clang-format off
    case Code::add: vaddpd(result, a, b); break;
    case Code::subtract: vsubpd(result, a, b); break;
    case Code::multiply: vmulpd(result, a, b); break;
    case Code::divide: vdivpd(result, a, b); break;
    case Code::product_plus: fuse(&Assembler::vfmadd132pd, &Assembler::vfmadd231pd); break;
    case Code::product_minus: fuse(&Assembler::vfmsub132pd, &Assembler::vfmsub231pd); break;
    case Code::minus_product: fuse(&Assembler::vfnmadd132pd, &Assembler::vfnmadd231pd); break;
    default: vmovapd(result, a);
      // clang-format on
  }
}

void Assembler::gather(const Instruction& instruction, const NextReads& next) {
  const std::size_t at_once = lanes_ == 4 && instruction.result_count <= 2 ? 2 : 4;
  std::vector<std::size_t> numbers(at_once);
  std::vector<Ymm> columns;
  for (std::size_t& number : numbers) {
    number = registers_.take();
    columns.push_back(vector(number, 0));
  }
  mov(table, std::bit_cast<std::uintptr_t>(instruction.column.first));
  point_at_rows(instruction.operands()[0].offset, instruction.column);
  if (columns.size() == lanes_) {
    transpose_whole_rows(columns);
  } else {
    transpose_half_rows(columns, instruction.result_count);
  }
  for (std::size_t j = 0; j < instruction.result_count; ++j) {
    registers_.write(numbers[j], instruction.results()[j], next.results[j]);
  }
}

void Assembler::point_at_rows(Offset indices, const Column& column) {
  // An address may scale a register by 1, 2, 4 or 8, so offsets also serve some shorter strides.
  for (scale_ = 1; fetched_ && scale_ <= 8; scale_ *= 2) {
    if (fetched_->first == indices && fetched_->second * scale_ == column.stride * 8 &&
        (scale_ == 8 || !column.is_distant)) {
      return;
    }
  }
  scale_ = 8;
  fetched_.emplace(indices, column.stride);
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    if (column.is_distant) {  // Asks for the next lanes' rows early.
      load_row(lane, in_slot(indices, 1), column.stride);
      prefetcht0(cells(lane));
    }
    load_row(lane, in_slot(indices, 0), column.stride);
  }
}

void Assembler::load_row(std::size_t lane, const Xbyak::RegExp& indices, std::uint32_t stride) {
  const Xbyak::Address index = qword[indices + lane * sizeof(double)];
  if (!std::has_single_bit(stride)) {
    imul(rows[lane], index, static_cast<int>(stride));
    return;
  }
  mov(rows[lane], index);
  if (stride > 1) {
    shl(rows[lane], std::countr_zero(stride));
  }
}

Xbyak::Address Assembler::cells(std::size_t lane) const {
  return ptr[table + rows[lane] * static_cast<int>(scale_)];
}

void Assembler::transpose_whole_rows(std::span<const Ymm> columns) {
  // Of two rows, the even columns go to one register and the odd ones to the next.
  const auto unpack = [&](const Ymm& even, const Ymm& odd, std::size_t lane) {
    vmovupd(odd, cells(lane));
    vunpcklpd(even, odd, cells(lane + 1));
    vunpckhpd(odd, odd, cells(lane + 1));
  };
  unpack(columns[0], columns[1], 0);
  unpack(scratch(0), scratch(1), 2);
  for (std::size_t j = 0; j < 2; ++j) {
    vperm2f128(columns[j + 2], columns[j], scratch(j), 0x31);
    vinsertf128(columns[j], columns[j], Xbyak::Xmm(scratch(j).getIdx()), 1);
  }
}

void Assembler::transpose_half_rows(std::span<const Ymm> columns, std::size_t needed) {
  const auto load_two_rows = [&](const Ymm& both, std::size_t lane) {
    const Xbyak::Zmm whole(both.getIdx());
    if (lanes_ == 8 && needed > 2) {
      vmovupd(Ymm(both.getIdx()), cells(lane));
      vinsertf64x4(whole, whole, cells(lane + 2), 1);
    } else {  // A narrower load crosses fewer cache lines.
      vmovupd(Xbyak::Xmm(both.getIdx()), cells(lane));
      lanes_ == 8 ? vinsertf64x2(whole, whole, cells(lane + 2), 2)
                  : vinsertf128(both, both, cells(lane + 2), 1);
    }
  };
  // Of four rows, the even columns go to one register and the odd ones to the next.
  for (std::size_t j = 0; j < columns.size(); j += 2) {
    load_two_rows(scratch(0), 2 * j);
    load_two_rows(scratch(1), 2 * j + 1);
    vunpcklpd(columns[j], scratch(0), scratch(1));
    if (needed > 1) {
      vunpckhpd(columns[j + 1], scratch(0), scratch(1));
    }
  }
  for (std::size_t j = 0; lanes_ == 8 && j < std::min<std::size_t>(needed, 2); ++j) {
    vshuff64x2(scratch(0), columns[j], columns[j + 2], 0b10'00'10'00);
    if (needed > j + 2) {
      vshuff64x2(columns[j + 2], columns[j], columns[j + 2], 0b11'01'11'01);
    }
    vmovapd(columns[j], scratch(0));
  }
}

}  // namespace sgdcheck::ensemble

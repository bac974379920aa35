// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_HANDLERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_HANDLERS_INL
#undef SGDCHECK_HANDLERS_INL
#else
#define SGDCHECK_HANDLERS_INL
#endif

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>

#include <sgdcheck/optimizers/ensemble/functions-inl.hpp>
#include <sgdcheck/optimizers/ensemble/instruction.hpp>

// The interpreter: each handler runs one instruction on a whole tile, from memory to memory.
HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

template <Code code>
HWY_INLINE Doubles arithmetic_of(Doubles a, Doubles b, Doubles c, Doubles /*unused*/) {
  if constexpr (code == Code::copy) {
    return a;
  } else if constexpr (code == Code::add) {
    return hn::Add(a, b);
  } else if constexpr (code == Code::subtract) {
    return hn::Sub(a, b);
  } else if constexpr (code == Code::multiply) {
    return hn::Mul(a, b);
  } else if constexpr (code == Code::divide) {
    return hn::Div(a, b);
  } else if constexpr (code == Code::product_plus) {
    return hn::MulAdd(a, b, c);
  } else if constexpr (code == Code::product_minus) {
    return hn::MulSub(a, b, c);
  } else {
    return hn::NegMulAdd(a, b, c);
  }
}

template <auto operation>
void elementwise(const Instruction& instruction, double* memory) {
  const std::array<Operand, 4> operands = instruction.operand_array;
  double* result = memory + instruction.result_array[0];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < tile_width; i += lanes) {
    const auto operand = [&](std::size_t k) HWY_ATTR {
      const double* place = memory + operands[k].offset;
      return operands[k].is_scalar ? hn::Set(f64, *place) : hn::Load(f64, place + i);
    };
    hn::Store(operation(operand(0), operand(1), operand(2), operand(3)), f64, result + i);
  }
}

/// The same bits as `elementwise`, but faster where the whole slot is in range.
inline void exponentiate_slot(const Instruction& instruction, double* memory) {
  const auto [offset, is_scalar] = instruction.operand_array[0];
  if (is_scalar || !try_exponentiate(memory + offset, memory + instruction.result_array[0])) {
    elementwise<function_of<Op::exp>>(instruction, memory);
  }
}

inline void gather(const Instruction& instruction, double* memory) {
  const double* indices = memory + instruction.operand_array[0].offset;
  const auto [first, stride, is_distant] = instruction.column;
  for (std::size_t i = 0; i < tile_width; ++i) {
    const double* cell = first + std::bit_cast<std::uint64_t>(indices[i]) * stride;
    for (const Offset result : instruction.results()) {
      memory[result + i] = *cell++;
    }
  }
}

inline Handler function_handler(Op op) {
  switch (op) {
    // clang-format off
    case Op::abs: return &elementwise<function_of<Op::abs>>;
    case Op::sqrt: return &elementwise<function_of<Op::sqrt>>;
    case Op::exp: return &exponentiate_slot;
    case Op::log: return &elementwise<function_of<Op::log>>;
    case Op::sin: return &elementwise<function_of<Op::sin>>;
    case Op::cos: return &elementwise<function_of<Op::cos>>;
    case Op::tanh: return &elementwise<function_of<Op::tanh>>;
    case Op::atan: return &elementwise<function_of<Op::atan>>;
    case Op::power: return &elementwise<function_of<Op::power>>;
    case Op::min: return &elementwise<function_of<Op::min>>;
    case Op::max: return &elementwise<function_of<Op::max>>;
    case Op::if_less: return &elementwise<function_of<Op::if_less>>;
    case Op::if_equal: return &elementwise<function_of<Op::if_equal>>;
    default: throw std::logic_error("the ensemble runner has no handler for an operation");
      // clang-format on
  }
}

inline Handler handler(Code code, Op function) {
  switch (code) {
    // clang-format off
    case Code::copy: return &elementwise<arithmetic_of<Code::copy>>;
    case Code::add: return &elementwise<arithmetic_of<Code::add>>;
    case Code::subtract: return &elementwise<arithmetic_of<Code::subtract>>;
    case Code::multiply: return &elementwise<arithmetic_of<Code::multiply>>;
    case Code::divide: return &elementwise<arithmetic_of<Code::divide>>;
    case Code::product_plus: return &elementwise<arithmetic_of<Code::product_plus>>;
    case Code::product_minus: return &elementwise<arithmetic_of<Code::product_minus>>;
    case Code::minus_product: return &elementwise<arithmetic_of<Code::minus_product>>;
    case Code::gather: return &gather;
    default: return function_handler(function);
      // clang-format on
  }
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

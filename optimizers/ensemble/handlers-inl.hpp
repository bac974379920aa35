// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_HANDLERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_HANDLERS_INL
#undef SGDCHECK_HANDLERS_INL
#else
#define SGDCHECK_HANDLERS_INL
#endif

#include <stdexcept>

#include <sgdcheck/optimizers/ensemble/functions-inl.hpp>
#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/lanes-inl.hpp>
#include <sgdcheck/optimizers/ensemble/rows-inl.hpp>

// Threaded code: each handler ends in a tail call of the next, with the accumulator as its
// arguments, so that the accumulator stays in registers.
HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

using V = Doubles;
/// Returns the instruction at which to resume, or null at the end.
using Handler = const Instruction* (*)(const Instruction*, double*, V, V, V, V, V, V, V, V);

/// The first slot of memory, which holds the accumulator during a pause.
constexpr std::size_t spill = 0;

HWY_INLINE Handler handler_of(const Instruction* at) {
  return reinterpret_cast<Handler>(at->handler);  // NOLINT(*-reinterpret-cast)
}

/// Goes on at `at` with the accumulator loaded from a slot.
HWY_INLINE const Instruction* resume(const Instruction* at, double* memory, const double* slot) {
  const auto part = [slot](std::size_t i) HWY_ATTR { return hn::Load(f64, slot + i * lanes); };
  return handler_of(at)(at, memory, part(0), part(1), part(2), part(3), part(4), part(5), part(6),
                        part(7));
}

template <class... Vectors>
HWY_INLINE void store(double* slot, Vectors... parts) {
  ((hn::Store(parts, f64, slot), slot += lanes), ...);
}

template <Kind kind>
HWY_INLINE V fetch(const double* place, std::size_t part, V accumulator) {
  if constexpr (kind == Kind::slot) {
    return hn::Load(f64, place + part * lanes);
  } else if constexpr (kind == Kind::scalar) {
    return hn::Set(f64, *place);
  } else {
    return accumulator;
  }
}

template <Code code>
HWY_INLINE V compute(V a, V b, V c) {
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

template <Code code, Kind a, Kind b = Kind::accumulator, Kind c = Kind::accumulator>
HWY_INLINE V compute_part(const Instruction* at, const double* memory, std::size_t part, V old) {
  const V first = fetch<a>(memory + at->operand(0), part, old);
  return compute<code>(first,
                       b == Kind::repeat ? first : fetch<b>(memory + at->operand(1), part, old),
                       fetch<c>(memory + at->operand(2), part, old));
}

template <Code code, bool stores, Kind... kinds>
const Instruction* arithmetic(const Instruction* at, double* memory, V v0, V v1, V v2, V v3, V v4,
                              V v5, V v6, V v7) {
  v0 = compute_part<code, kinds...>(at, memory, 0, v0);
  v1 = compute_part<code, kinds...>(at, memory, 1, v1);
  v2 = compute_part<code, kinds...>(at, memory, 2, v2);
  v3 = compute_part<code, kinds...>(at, memory, 3, v3);
  v4 = compute_part<code, kinds...>(at, memory, 4, v4);
  v5 = compute_part<code, kinds...>(at, memory, 5, v5);
  v6 = compute_part<code, kinds...>(at, memory, 6, v6);
  v7 = compute_part<code, kinds...>(at, memory, 7, v7);
  if constexpr (stores) {
    store(memory + at->result(), v0, v1, v2, v3, v4, v5, v6, v7);
  }
  return handler_of(at + 1)(at + 1, memory, v0, v1, v2, v3, v4, v5, v6, v7);
}

template <Op op, class... Vectors>
const Instruction* function(const Instruction* at, double* memory, Vectors... /*accumulator*/) {
  if (op != Op::exp || at->kinds[0] != Kind::slot ||
      !exponentiate_slot(memory + at->operand(0), memory + at->result())) {
    compute_function<op>(*at, memory);
  }
  return resume(at + 1, memory, memory + at->result());
}

template <class... Vectors>
const Instruction* gather(const Instruction* at, double* memory, Vectors... accumulator) {
  store(memory + spill, accumulator...);
  transpose_rows(memory + at->operand(0), at->fourth_operand, memory + at->result());
  return resume(at + 1, memory, memory + spill);
}

template <class... Vectors>
const Instruction* pause(const Instruction* at, double* memory, Vectors... accumulator) {
  store(memory + spill, accumulator...);
  return at + 1;
}

template <class... Vectors>
const Instruction* stop(const Instruction* /*at*/, double* /*memory*/, Vectors... /*accumulator*/) {
  return nullptr;
}

inline void run(const Instruction* code, double* memory) {
  while (code != nullptr) {
    code = resume(code, memory, memory + spill);
  }
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // The compiler leaves this out after a call with vector arguments. Without it, all later SSE
  // code on this thread is several times slower.
  _mm256_zeroupper();
#endif
}

template <Kind a, Kind b, Kind... rest>
constexpr bool ascend = a <= b;

/// Turns the kinds of an instruction into template arguments, one at a time.
template <Code code, std::size_t count, Kind... kinds>
Handler arithmetic_handler(const Instruction& instruction, bool stores) {
  if constexpr (sizeof...(kinds) == 0 && commutes(code)) {
    if (instruction.kinds[1] == Kind::repeat) {
      return arithmetic_handler<code, count, Kind::slot, Kind::repeat>(instruction, stores);
    }
  }
  if constexpr (sizeof...(kinds) < count) {
    switch (instruction.kinds[sizeof...(kinds)]) {
      case Kind::accumulator:
        return arithmetic_handler<code, count, kinds..., Kind::accumulator>(instruction, stores);
      case Kind::slot:
        return arithmetic_handler<code, count, kinds..., Kind::slot>(instruction, stores);
      default:
        return arithmetic_handler<code, count, kinds..., Kind::scalar>(instruction, stores);
    }
  } else if constexpr (commutes(code) && !ascend<kinds..., Kind::scalar>) {
    throw std::logic_error("the operands of an instruction are out of order");
  } else {
    return stores ? &arithmetic<code, true, kinds...> : &arithmetic<code, false, kinds...>;
  }
}

inline Handler function_handler(Op op) {
  switch (op) {
    // clang-format off
    case Op::abs: return &function<Op::abs>;
    case Op::sqrt: return &function<Op::sqrt>;
    case Op::exp: return &function<Op::exp>;
    case Op::log: return &function<Op::log>;
    case Op::sin: return &function<Op::sin>;
    case Op::cos: return &function<Op::cos>;
    case Op::tanh: return &function<Op::tanh>;
    case Op::atan: return &function<Op::atan>;
    case Op::power: return &function<Op::power>;
    case Op::min: return &function<Op::min>;
    case Op::max: return &function<Op::max>;
    case Op::if_less: return &function<Op::if_less>;
    case Op::if_equal: return &function<Op::if_equal>;
    default: throw std::logic_error("the ensemble runner has no handler for an operation");
      // clang-format on
  }
}

inline Handler choose_handler(const Instruction& at, Code code, Op op, bool stores) {
  switch (code) {
    // clang-format off
    case Code::copy: return arithmetic_handler<Code::copy, 1>(at, stores);
    case Code::add: return arithmetic_handler<Code::add, 2>(at, stores);
    case Code::subtract: return arithmetic_handler<Code::subtract, 2>(at, stores);
    case Code::multiply: return arithmetic_handler<Code::multiply, 2>(at, stores);
    case Code::divide: return arithmetic_handler<Code::divide, 2>(at, stores);
    case Code::product_plus: return arithmetic_handler<Code::product_plus, 3>(at, stores);
    case Code::product_minus: return arithmetic_handler<Code::product_minus, 3>(at, stores);
    case Code::minus_product: return arithmetic_handler<Code::minus_product, 3>(at, stores);
    case Code::function: return function_handler(op);
    case Code::gather: return &gather;
    case Code::pause: return &pause;
    default: return &stop;
      // clang-format on
  }
}

inline void bind(Instruction& instruction, Code code, Op op, bool stores) {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  instruction.handler = reinterpret_cast<void (*)()>(choose_handler(instruction, code, op, stores));
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include <sgdcheck/engine/numbers/algebraic.hpp>

#include <array>

#include <sgdcheck/engine/numbers/calcium.hpp>
#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

constexpr double most_work_of_a_root = 2e9;
constexpr int bisected_bits = 256;

/// Of isolating the roots of a polynomial of this degree and these bits in a coefficient. Roots may
/// agree to about as many bits, as 1e100 ± sqrt(2) do, and Arb doubles its precision for every 70.
double work_of(double degree, double height) {
  return 2e4 * degree * degree * std::exp2(height / 70);
}

bool afford(double degree, double height) {
  const double cost = work_of(degree, height);
  if (cost > static_cast<double>(precision().algebraic_work)) {
    return false;
  }
  precision().algebraic_work -= static_cast<std::int64_t>(cost);
  work_done() += static_cast<std::uint64_t>(cost);
  return true;
}

}  // namespace

struct Algebraic::Data {
  Owned<qqbar_struct, qqbar_init, qqbar_clear> number;
  std::optional<Definition> definition;

  double degree() const { return static_cast<double>(qqbar_degree(number)); }
  double height() const { return static_cast<double>(qqbar_height_bits(number)); }
};

Algebraic::Algebraic() : data_(std::make_shared<Data>()) {}

Algebraic::Algebraic(const Rational& value) : Algebraic() {
  qqbar_set_fmpq(data_->number, to_flint(value));
}

std::optional<Algebraic> Algebraic::root(const Definition& definition) {
  const auto& [coefficients, low, high] = definition;
  Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear> polynomial;
  for (slong i = 0; i < std::ssize(coefficients); ++i) {
    const FlintRational coefficient = to_flint(Rational(coefficients[i]));
    fmpz_poly_set_coeff_fmpz(polynomial, i, fmpq_numref(coefficient));
  }
  const slong degree = fmpz_poly_degree(polynomial);
  const auto height = static_cast<double>(std::abs(fmpz_poly_max_bits(polynomial)));
  if (degree < 1 || work_of(static_cast<double>(degree), height) > most_work_of_a_root) {
    return std::nullopt;
  }
  const std::shared_ptr<qqbar_struct> roots(
      _qqbar_vec_init(degree), [degree](qqbar_ptr all) { _qqbar_vec_clear(all, degree); });
  qqbar_roots_fmpz_poly(roots.get(), polynomial, 0);
  std::optional<Algebraic> found;
  for (const qqbar_struct& root : std::span(roots.get(), degree)) {
    Algebraic candidate;
    qqbar_set(candidate.data_->number, &root);
    if (qqbar_is_real(&root) != 0 && candidate.compare(Algebraic(low)) != Order::less &&
        candidate.compare(Algebraic(high)) != Order::greater) {
      if (found && found->compare(candidate) != Order::equal) {
        return std::nullopt;
      }
      candidate.data_->definition = definition;
      found = candidate;
    }
  }
  return found;
}

std::optional<Ball> Algebraic::Definition::bisected() const {
  const auto sign_at = [&](const Rational& x) {
    Rational sum;
    for (const Integer& coefficient : std::vector(coefficients.rbegin(), coefficients.rend())) {
      sum = sum * x + coefficient;
    }
    return sum.sign();
  };
  std::array ends{low, high};
  const int first = sign_at(low);
  if (first * sign_at(high) >= 0 || sign_at(0) == 0) {
    return std::nullopt;
  }
  const Integer parts = Integer(1) << bisected_bits;
  while ((ends[1] - ends[0]) * parts > mp::abs(ends[0])) {
    // An end at 0 would gain one bit of the exponent in each step.
    const Rational middle =
        (ends[0] + ends[1]) / (ends[0] == 0 || ends[1] == 0 ? parts : Integer(2));
    ends.at(sign_at(middle) == first ? 0 : 1) = middle;
  }
  const WithPrecision finest({.bits = most_bits});
  return ball_union(Ball::of(ends[0]), Ball::of(ends[1]));
}

std::optional<Algebraic> Algebraic::unary(Op op) const {
  if (op == Op::sqrt) {
    return power(Rational(1, 2));
  }
  if (op != Op::negate && op != Op::abs) {
    return std::nullopt;
  }
  Algebraic result;
  (op == Op::negate ? qqbar_neg : qqbar_abs)(result.data_->number, data_->number);
  return result;
}

std::optional<Algebraic> Algebraic::power(const Rational& exponent) const {
  const double top = std::abs(static_cast<double>(numerator(exponent)));
  const auto bottom = static_cast<double>(denominator(exponent));
  if (!afford(data_->degree() * bottom, data_->height() * std::max(top, 1.0))) {
    return std::nullopt;
  }
  Algebraic result;
  auto& number = result.data_->number;
  qqbar_root_ui(number, data_->number, static_cast<ulong>(bottom));
  qqbar_pow_ui(number, number, static_cast<ulong>(top));
  if (exponent < 0) {
    qqbar_inv(number, number);
  }
  return result;
}

std::optional<Algebraic> Algebraic::binary(Op op, const Algebraic& other) const {
  if (op == Op::power) {
    const std::optional<Rational> exponent = other.rational();
    return exponent ? power(*exponent) : std::nullopt;
  }
  const Data& a = *data_;
  const Data& b = *other.data_;
  if (!afford(a.degree() * b.degree(), a.height() * b.degree() + b.height() * a.degree())) {
    return std::nullopt;
  }
  const auto computed = [&](auto function) {
    Algebraic result;
    function(result.data_->number, a.number, b.number);
    return result;
  };
  switch (op) {
    case Op::add:
      return computed(qqbar_add);
    case Op::subtract:
      return computed(qqbar_sub);
    case Op::multiply:
      return computed(qqbar_mul);
    case Op::divide:
      return computed(qqbar_div);
    default:
      return std::nullopt;
  }
}

Order Algebraic::compare(const Algebraic& other) const {
  // Equality first: it is cheap, and then the order comes from refining until they are apart.
  if (qqbar_equal(data_->number, other.data_->number) != 0) {
    return Order::equal;
  }
  return qqbar_cmp_re(data_->number, other.data_->number) < 0 ? Order::less : Order::greater;
}

std::optional<Rational> Algebraic::rational() const {
  if (qqbar_is_rational(data_->number) == 0) {
    return std::nullopt;
  }
  FlintRational value;
  qqbar_get_fmpq(value, data_->number);
  return from_flint(value);
}

const Algebraic::Definition* Algebraic::definition() const {
  return data_->definition ? &*data_->definition : nullptr;
}

Ball Algebraic::enclosure() const {
  Ball result;
  qqbar_get_arb(result.arb, data_->number, most_bits);
  return result;
}

}  // namespace sgdcheck

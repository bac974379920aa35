#include <sgdcheck/engine/conjecture/leads.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include <sgdcheck/engine/numbers/matrix.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t roots_per_round = 3;

/// A watched term that changes its sign between two values of the coordinate.
struct Crossing {
  std::size_t term;
  double low;
  double high;
};

/// The watched terms as functions of one coordinate.
struct Line {
  const Tape& watched;
  Vector base;
  std::size_t coordinate;

  Vector point(const Real& x) const {
    Vector result = base;
    result[coordinate] = x;
    return result;
  }
  Vector at(const Real& x) const { return watched(Real(1).in(x.arithmetic()) * point(x)); }
};

double uniform(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11U), -53);
}

/// Both signs and 40 decades, densest near 1 and near the base, and another grid each time.
std::vector<double> grid(double centre, std::mt19937_64& random) {
  std::vector<double> points{0};
  for (int i = -12; i < 12; ++i) {
    const double u = (i + uniform(random)) / 12;
    const double size = std::pow(10.0, 2 * u + 18 * std::pow(u, 5));
    points.insert(points.end(), {size, -size});
  }
  for (int i = 0; i < 6 && std::isnormal(centre); ++i) {
    const double step = std::pow(10.0, -i - uniform(random));
    points.insert(points.end(), {centre * (1 + step), centre * (1 - step)});
  }
  std::ranges::sort(points);
  return points;
}

std::vector<Crossing> crossings(const Line& line, std::mt19937_64& random) {
  std::vector<Crossing> found;
  Vector before;
  double last = 0;
  for (const double x : grid(line.base[line.coordinate].to_double(), random)) {
    const Vector values = line.at(Real::floating(x));
    for (std::size_t term = 0; term < before.size(); ++term) {
      const Order a = compare(before[term], 0);
      const Order b = compare(values[term], 0);
      if ((a == Order::less && b == Order::greater) || (a == Order::greater && b == Order::less)) {
        found.push_back({term, last, x});
      }
    }
    before = values;
    last = x;
  }
  return found;
}

/// Bisection in doubles, then the secant method to nearly 300 digits.
std::optional<Real> root_of(const Line& line, Crossing crossing) {
  const auto is_negative = [&](double x) {
    return line.at(Real::floating(x))[crossing.term].to_double() < 0;
  };
  const Real scale = recentred(Real::floating(std::max(-crossing.low, crossing.high)));
  const bool starts_negative = is_negative(crossing.low);
  for (int i = 0; i < 32; ++i) {
    const double middle = (crossing.low + crossing.high) / 2;
    (is_negative(middle) == starts_negative ? crossing.low : crossing.high) = middle;
  }
  Real previous = recentred(Real::floating(crossing.low));
  Real x = recentred(Real::floating(crossing.high));
  Real previous_value = line.at(previous)[crossing.term];
  for (int i = 0; i < 10; ++i) {
    const Real value = line.at(x)[crossing.term];
    if (!is_apart(compare(value, 0))) {
      break;
    }
    const Real next = recentred(x - value * (x - previous) / (value - previous_value));
    previous = std::exchange(x, next);
    previous_value = value;
  }
  if (!std::isfinite(x.to_double())) {
    return std::nullopt;
  }
  x = recentred(x, scale * pow(10, Real(-280)));
  return recognise_fraction(x).value_or(x);
}

/// A short fraction about 10^-digits to one side of x, relative to its size.
Real beside(const Real& x, int side, int digits) {
  const Real step = (x.is(0) ? Real(1) : abs(x)) * pow(10, Real(-digits));
  Real target = x + side * step;
  for (const Real& fraction : convergents(target, 3 * digits + 3)) {
    if (compare(2 * abs(fraction - target), step) == Order::less) {
      return fraction;
    }
  }
  return target;
}

}  // namespace

std::vector<Vector> leads_from(const Vector& base, const Tape& watched, std::uint64_t seed) {
  if (base.empty()) {
    return {base};
  }
  std::mt19937_64 random(seed);
  Line line{watched, base, random() % base.size()};
  // Moving another coordinate first lets the search slide along a curve that a hypothesis pins.
  if (base.size() > 1 && random() % 4 != 0) {
    Real& other = line.base[(line.coordinate + 1 + random() % (base.size() - 1)) % base.size()];
    const auto thousandths = static_cast<int>(std::pow(1000, uniform(random)));
    const Real moved = other * ratio(1000 + (random() % 2 == 0 ? thousandths : -thousandths), 1000);
    other = std::isnormal(moved.to_double()) ? beside(moved, 1, 6) : ratio(thousandths, 1000);
  }
  const auto decades = static_cast<int>(std::pow(400, uniform(random)));
  const Real extreme = pow(10, Real(random() % 2 == 0 ? decades : -decades));
  std::vector<Vector> leads{line.point(extreme), line.point(-extreme), extreme * base};

  std::vector<Crossing> found = crossings(line, random);
  for (std::size_t i = 0; i < roots_per_round && !found.empty(); ++i) {
    std::swap(found[random() % found.size()], found.back());
    if (const std::optional<Real> root = root_of(line, found.back())) {
      const auto digits = static_cast<int>(std::pow(60, uniform(random)));
      for (const Real& x : {beside(*root, -1, digits), beside(*root, 1, digits), *root}) {
        leads.push_back(line.point(x));
      }
      // More precision can narrow the values at a point, but not over an interval.
      if (!root->is_exact()) {
        leads.push_back(line.point(recentred(*root)));
      }
    }
    found.pop_back();
  }
  return leads;
}

}  // namespace sgdcheck

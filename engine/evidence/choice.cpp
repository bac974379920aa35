#include <sgdcheck/engine/evidence/choice.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <random>
#include <vector>

#include <rapidcheck.h>

namespace sgdcheck {
namespace {

using Place = Choice::Place;

// RapidCheck scales a range by the size of the test, so every generator here runs at full size.
rc::Gen<int> from_to(int low, int high) { return rc::gen::inRange(low, high + 1); }

rc::Gen<Real> fraction_times_ten_to(int decades) {
  return rc::gen::apply(
      [](int top, int bottom, int k) { return ratio(top, bottom) * pow(10, Real(k)); },
      from_to(1, 12), from_to(1, 12), from_to(-decades, decades));
}

const rc::Gen<Real>& sizes(bool bounded) {
  static const rc::Gen<Real> uniform_odds =
      rc::gen::map(from_to(1, 999), [](int k) { return ratio(k, 1000 - k); });
  static const rc::Gen<Real> within = rc::gen::weightedOneOf<Real>(
      {{9, uniform_odds}, {7, fraction_times_ten_to(0)}, {4, fraction_times_ten_to(6)}});
  static const rc::Gen<Real> beyond = rc::gen::weightedOneOf<Real>({{8, fraction_times_ten_to(0)},
                                                                    {7, fraction_times_ten_to(2)},
                                                                    {5, fraction_times_ten_to(6)}});
  return bounded ? within : beyond;
}

/// A fraction with six significant digits, which keeps exact cases cheap.
Real short_size(double size) {
  const double bounded = std::clamp(size, 1e-9, 1e9);
  const int shift = 5 - static_cast<int>(std::floor(std::log10(bounded)));
  return Real(std::llround(bounded * std::pow(10.0, shift))) / pow(10, Real(shift));
}

std::vector<Choice> simpler(const Choice& choice, const Real& value) {
  std::vector<Choice> result;
  const Vector smallest{1, 2, ratio(1, 2), 3, ratio(1, 3), ratio(3, 2), 4, ratio(1, 4)};
  const auto fix = [&](const Real& fixed) { result.push_back({.fixed = fixed}); };
  fix(0);
  for (const Real& size : smallest) {
    result.push_back({.size = size, .negative = choice.negative});
    fix(size);
  }
  fix(-1);
  for (std::uint32_t index = 0; index < 3; ++index) {
    result.push_back({.index = index, .place = Place::on_landmark});
  }
  for (const Real& size : convergents(choice.size, 3)) {
    if (!size.is(0)) {
      result.push_back({.size = size, .negative = choice.negative});
    }
  }
  const Vector approximations = convergents(value, 12);
  std::for_each(approximations.begin(), approximations.end(), fix);
  if (const double size = log(abs(value)).to_double() / std::numbers::ln10; std::abs(size) < 1e4) {
    const auto decade = static_cast<int>(std::round(size));
    rc::seq::forEach(
        rc::seq::concat(rc::shrink::towards(decade, 0), rc::seq::just(decade)),
        [&](int k) { fix((compare(value, 0) == Order::less ? -1 : 1) * pow(10, Real(k))); });
  }
  if (const double whole = value.to_double(); std::abs(whole) < 1e9) {
    rc::seq::forEach(rc::shrink::towards(static_cast<int>(whole), 0), fix);
  }
  return result;
}

}  // namespace

struct Chooser::Stream {
  rc::Random random;

  template <class T>
  T operator()(const rc::Gen<T>& generator) {
    return generator(random.split(), rc::kNominalSize).value();
  }
};

Chooser::Chooser(std::uint64_t seed, const std::string& name) {
  // std::seed_seq is fully specified, unlike std::hash, so a seed replays on any machine.
  std::seed_seq mixer(name.begin(), name.end());
  std::array<std::uint32_t, 3> words{};
  mixer.generate(words.begin(), words.end());
  stream_ = std::make_unique<Stream>(Stream{rc::Random({seed, words[0], words[1], words[2]})});
}

Chooser::~Chooser() = default;

std::uint64_t Chooser::bits() { return stream_->random.split().next(); }

Choice Chooser::fresh(bool bounded) {
  static const rc::Gen<Place> places = rc::gen::weightedElement<Place>(
      {{15, Place::inside}, {4, Place::on_landmark}, {1, Place::beside_landmark}});
  const std::uint64_t word = bits();
  return {(*stream_)(sizes(bounded)), (word & 1U) != 0, static_cast<std::uint32_t>(word >> 32U),
          (*stream_)(places)};
}

Choices Chooser::nearby(Choices choices) {
  Stream& stream = *stream_;
  for (int moves = choices.empty() ? 0 : stream(from_to(1, 2)); moves > 0; --moves) {
    const int count = static_cast<int>(choices.size());
    Choice& choice = std::next(choices.begin(), stream(from_to(0, count - 1)))->second;
    if (stream(from_to(0, 3)) == 0) {
      const Choice::Place place = stream(from_to(0, 1)) == 0 ? Place::on_landmark : Place::inside;
      choice = fresh(false);
      choice.place = place;
      continue;
    }
    const double step = std::ldexp(stream(from_to(-1000, 1000)) / 1000.0, stream(from_to(-4, 3)));
    if (choice.fixed && std::isnormal(choice.fixed->to_double())) {
      const Real scale = pow(10, Real(-stream(from_to(0, 3)) * stream(from_to(0, 4))));
      const Real moved = *choice.fixed * (1 + scale * (short_size(std::exp(step)) - 1));
      // To a double's digits, or repeated moves would pile them up.
      choice.fixed = std::isfinite(moved.to_double())
                         ? Real::parse(to_string(moved.in(Arithmetic::floating)))
                         : moved;
    }
    choice.size = short_size(choice.size.to_double() * std::exp(step));
    choice.place = choice.place == Place::inside ? Place::inside : Place::beside_landmark;
  }
  return choices;
}

Choices shrink(Choices choices, const std::function<Real(const std::string&)>& value_of,
               const std::function<bool(const Choices&)>& accept) {
  const auto steps = [&](const Choices& from) {
    using Entry = std::pair<std::string, Choice>;
    return rc::seq::mapcat(
        rc::seq::fromContainer(std::vector<Entry>(from.begin(), from.end())),
        [&value_of, from](const Entry& entry) {
          return rc::seq::map(rc::seq::fromContainer(simpler(entry.second, value_of(entry.first))),
                              [from, name = entry.first](const Choice& choice) {
                                Choices changed = from;
                                changed[name] = choice;
                                return changed;
                              });
        });
  };
  return rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(std::move(choices), steps),
                                      accept)
      .first;
}

}  // namespace sgdcheck

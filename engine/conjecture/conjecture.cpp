#include <sgdcheck/engine/conjecture/conjecture.hpp>

#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <random>

#include <sgdcheck/engine/conjecture/instance.hpp>
#include <sgdcheck/engine/conjecture/integer_bounds.hpp>
#include <sgdcheck/engine/conjecture/leads.hpp>
#include <sgdcheck/engine/evidence/symbolic_case.hpp>
#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck {
namespace {

constexpr double seconds_of_search = 3;
constexpr std::size_t cases = 150;
constexpr std::size_t rounds_with_ends = 3;
/// The solver takes at most this many values of the integers, one after another.
constexpr double most_enumerated = 2000;
/// Instances are kept for reuse until their tapes have this many steps in all.
constexpr std::size_t most_kept_steps = 200'000;

bool is_bounded(const Range& range) { return range.low && range.high; }

bool are_few(const std::vector<Range>& ranges) {
  double count = 1;
  for (const Range& range : ranges) {
    if (!is_bounded(range) || max(abs(*range.low), abs(*range.high)).to_double() > 1e9) {
      return false;
    }
    count *= (*range.high - *range.low + 1).to_double();
  }
  return count <= most_enumerated;
}

/// The conjecture with its integers as further reals; empty if it sums or recurses over one.
std::optional<Instance> relaxation_of(Conjecture conjecture) {
  conjecture.reals.insert(conjecture.reals.end(), conjecture.integers.begin(),
                          conjecture.integers.end());
  try {
    return std::optional<Instance>(std::in_place, conjecture, Vector{});
  } catch (const std::exception&) {
    return std::nullopt;
  } catch (const Discarded&) {
    return std::nullopt;
  }
}

/// Where each case must be unrolled, most are kept short, and leads try a few long ones.
Range affordable(Range range) {
  constexpr int width = 300;
  const Real low = range.low.value_or(range.high.value_or(width / 2) - width);
  range.high = min(range.high.value_or(low + width), low + width);
  range.low = low;
  range.includes_low = range.includes_high = true;
  return range;
}

struct Unrolled {
  /// Null if the integers fail a hypothesis or are too large.
  std::shared_ptr<const Instance> instance;
  bool is_too_long = false;
};

/// Draws the integers first, since they decide how far the formulas unroll.
class Drawer {
 public:
  explicit Drawer(const Conjecture& conjecture)
      : conjecture_(conjecture),
        bounds_(integer_bounds(conjecture)),
        are_few_(are_few(bounds_)),
        relaxation_(bounds_.empty() ? std::nullopt : relaxation_of(conjecture)) {}

  Statement check(Case& draw) {
    const Vector integers = draw_integers(draw);
    std::vector<Statement> statements = dynamic_cast<SymbolicCase*>(&draw) != nullptr
                                            ? for_all_reals(draw, integers)
                                            : at_drawn_reals(draw, integers);
    for (std::size_t i = 0; i + 1 < statements.size(); ++i) {
      draw.given(statements[i]);
    }
    return std::move(statements.back());
  }

  std::vector<Vector> leads(const Vector& values, std::size_t round, std::uint64_t seed) {
    const std::size_t count = bounds_.size();
    std::vector<Vector> result;
    if (values.size() != count + conjecture_.reals.size()) {
      return result;
    }
    const Vector integers = slice(values, 0, count);
    const Vector reals = slice(values, count, conjecture_.reals.size());
    // The far ends come first, or the budget might never reach them.
    for (std::size_t j = 0; j < count && round < rounds_with_ends; ++j) {
      for (const std::optional<Real>& end : {bounds_[j].low, bounds_[j].high}) {
        if (end) {
          result.emplace_back(values)[j] = *end;
        }
      }
    }
    if (relaxation_) {
      for (const Vector& lead : leads_from(joined(reals, integers), relaxation_->watched(), seed)) {
        result.push_back(joined(slice(lead, reals.size(), count), slice(lead, 0, reals.size())));
      }
    } else if (const auto traced = unrolled(integers).instance) {
      for (const Vector& lead : leads_from(reals, traced->watched(), seed)) {
        result.push_back(joined(integers, lead));
      }
    }
    // Sampling favours round sizes, so some integers near the least one, and near this one, too.
    std::mt19937_64 random(seed);
    if (count > 0 && !relaxation_ && random() % 32 == 0) {
      result.push_back(values);
      result.back()[random() % count] = random() % 30'000;
    }
    for (int i = 0; i < 8 && count > 0; ++i) {
      const std::size_t j = random() % count;
      const auto offset = static_cast<int>(random() % (i < 7 ? 200 : 7));
      result.push_back(values);
      result.back()[j] = i < 7 ? bounds_[j].low.value_or(-100) + offset : values[j] + offset - 3;
    }
    return result;
  }

 private:
  Vector draw_integers(Case& draw) const {
    const auto whole = [](const std::optional<Real>& end) {
      return static_cast<int>(end.value().to_double());
    };
    Vector integers;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      const std::string& name = conjecture_.integers[i];
      Range range = relaxation_ ? bounds_[i] : affordable(bounds_[i]);
      range.is_hint = true;
      integers.push_back(are_few_
                             ? draw.integer(name, whole(bounds_[i].low), whole(bounds_[i].high))
                             : draw.real(name, range));
    }
    return integers;
  }

  std::vector<Statement> for_all_reals(Case& draw, const Vector& integers) const {
    Vector reals;
    for (const std::string& name : conjecture_.reals) {
      reals.push_back(draw.real(name, anywhere()));
    }
    try {
      return statements_of(conjecture_, joined(reals, integers));
    } catch (const TooLong&) {
      throw NotAlgebraic("a formula is too long to unroll for the solver");
    }
  }

  std::vector<Statement> at_drawn_reals(Case& draw, const Vector& integers) {
    const auto [traced, is_too_long] = unrolled(integers);
    // Without bounds no search is whole, and the report says how far this one came.
    if (is_too_long && std::ranges::all_of(bounds_, is_bounded)) {
      throw OutOfReach{};
    }
    if (!traced) {
      throw Discarded{};
    }
    for (std::size_t j = 0; j < integers.size() && !relaxation_; ++j) {
      draw.report("largest " + conjecture_.integers[j] + " judged", integers[j].to_double());
    }
    Vector reals;
    for (const std::string& name : conjecture_.reals) {
      reals.push_back(draw.real(name, traced->range_after(reals)));
    }
    return traced->at(reals);
  }

  Unrolled unrolled(const Vector& integers) {
    std::string key;
    for (const Real& n : integers) {
      key += to_string(n) + " ";
    }
    const std::lock_guard lock(mutex_);
    if (const auto known = instances_.find(key); known != instances_.end()) {
      return known->second;
    }
    if (kept_steps_ > most_kept_steps) {
      instances_.clear();
      kept_steps_ = 0;
    }
    Unrolled& entry = instances_[key];
    const WithPrecision for_every_case;
    try {
      entry.instance = std::make_shared<const Instance>(conjecture_, integers);
      kept_steps_ += entry.instance->watched().steps().size();
    } catch (const Discarded&) {
      return entry;
    } catch (const TooLong&) {
      entry.is_too_long = true;
    }
    return entry;
  }

  Conjecture conjecture_;
  std::vector<Range> bounds_;
  bool are_few_;
  std::optional<Instance> relaxation_;
  std::mutex mutex_;
  std::map<std::string, Unrolled> instances_;
  std::size_t kept_steps_ = 0;
};

}  // namespace

Claim with_conjecture(Claim claim, const Conjecture& conjecture) {
  const auto drawer = std::make_shared<Drawer>(conjecture);
  claim.evidence = Evidence::solver;
  claim.cases = cases;
  claim.time_limit = seconds_of_search;
  claim.digits = std::numeric_limits<int>::max();
  claim.check = [drawer](Case& draw, Context& /*use*/) { return drawer->check(draw); };
  claim.leads = [drawer](const Vector& values, std::size_t round, std::uint64_t seed) {
    return drawer->leads(values, round, seed);
  };
  return claim;
}

}  // namespace sgdcheck
